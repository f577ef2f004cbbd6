"""Each claim that the samples make, checked against the solver."""

import pytest

from tests.support import stored
from ttt_studio import PASS, Solver, StudyFile, analyse, twins
from ttt_studio.analysis.exact import verdict
from ttt_studio.analysis.shapes import attack, shape
from ttt_studio.storage import places

GOMOKU = "h8 h9 i8 f6 j7 i11 j6 f10 j8"


def holding(line):
    return {line.rules.names[m] for m, found in analyse(line).moves.items() if found.value(line.to_move) != "loss"}


def threats(line):
    """Where the side that just moved would win next."""
    again = line.play(PASS)
    return {line.rules.names[move] for move in again.legal_moves if again.play(move).result == line.mover}


@pytest.mark.parametrize("path", places.samples(), ids=lambda path: path.stem)
def test_each_sample_is_whole_credited_and_rightly_glyphed(path):
    file = StudyFile.open(path)
    assert not file.problems
    assert {note.author for node in file.game() for note in node.comments} == {"model-written"}
    for node in file.game():
        if node.glyph and node.line.rules.size <= 16:
            before, after = (verdict(line).value(node.line.mover) for line in (node.line.parent, node.line))
            assert {"!": after == before != "loss", "?": (before, after) == ("win", "draw")}.get(
                node.glyph, after == "loss" != before
            ), node


@pytest.mark.parametrize(
    ("sample", "moves", "cells"),
    [
        ("corner-trap", "a1", "b2"),
        ("corner-trap", "a1 b2 c3", "b3 a2 c2 b1"),
        ("corner-trap", "a1 b2 c3 b1", "b3"),
        ("fork", "b2", "a1 a3 c1 c3"),
        ("two-orders", "b2 a3 c1", "a1 c3"),
        ("misere", "", "b2"),
    ],
)
def test_the_moves_said_to_hold(sample, moves, cells):
    assert holding(stored(sample)[moves].line) == set(cells.split())


@pytest.mark.parametrize(
    ("sample", "moves", "cells"),
    [
        ("corner-trap", "a1 b2 c3 a3", "c1"),
        ("corner-trap", "a1 b2 c3 a3 c1", "b1 c2"),
        ("fork", "b2 b3 a3", "c1"),
        ("fork", "b2 b3 a3 c1 a1", "a2 c3"),
        ("two-orders", "c1 a3 c3 c2 a1", "b1 b2"),
        ("four-by-four", "b3 a4 b2 d4 a1 a3 c1 d3 b1", "b4 d1"),
        ("gomoku-double-three", GOMOKU + " j9 k8", "g8 l8"),
    ],
)
def test_the_threats_named(sample, moves, cells):
    assert threats(stored(sample)[moves].line) == set(cells.split())


def test_the_two_orders_meet():
    study = stored("two-orders")
    assert [twin.symmetry.name for twin in twins(study, study.line("b2 a3 c1"))] == ["mirror", "transposition"]


def test_answering_opposite_never_loses_the_misere_game():
    pending = [stored("misere").line("b2")]
    while pending:
        line = pending.pop()
        assert line.result != "o"
        replies = map(line.play, line.legal_moves)
        pending += [reply if reply.result else reply.play(8 - reply.move) for reply in replies]


def test_no_reply_stops_the_double_three():
    line = stored("gomoku-double-three").line(GOMOKU)
    for reply in map(line.play, line.legal_moves):
        fours = (reply.play(cell) for cell in ("g8", "k8", "j5", "j9") if line.rules.cell(cell) != reply.move)
        assert any(len(threats(four)) == 2 and not threats(four.play(PASS)) for four in fours), reply


@pytest.mark.parametrize(
    ("ply", "name"),
    [
        (11, "open three"),
        (12, "open three"),
        (21, ""),
        (28, "four"),
        (47, "four-three"),
        (49, "four"),
        (51, "open four"),
    ],
)
def test_the_shapes_named_in_the_whole_game(ply, name):
    line = stored("gomoku-game").played.back_to(ply)
    assert shape(line.parent, line.move, line.mover) == name


def test_the_whole_game_is_won_as_its_notes_say():
    study = stored("gomoku-game")
    played = study.played
    assert [attack(played.back_to(ply), tuple(played.moves[ply:])) for ply in (22, 38)] == ["VCT", "VCF"]
    assert [twin.symmetry.name for twin in twins(study, played.back_to(10))] == ["transposition"]
    assert Solver(64).proof(played.back_to(36)).side == "x"

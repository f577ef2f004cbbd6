"""Budgets, memory, and what one call leaves for the next."""

from itertools import count
from random import Random

import pytest

from tests.search.checker import check_line, finishing_move
from tests.search.positions import random_line, set_up
from ttt_studio.analysis.search import Proof, Prover
from ttt_studio.analysis.search.state import new_search
from ttt_studio.game import PASS, Line, cells_of

AMPLE = 60


def after_turns(turns):
    polls = count()
    return lambda: next(polls) >= turns


def test_finished_games(prover):
    assert prover.prove(Line.start().extend("a1 b1 a2 b2 a3"), 0) == Proof("x", 0, ())
    assert prover.prove(Line.start().extend("b2 a1 a2 c2 b1 b3 c1 a3 c3"), 0) == Proof("draw", None, ())


def test_no_time_gives_unknown(prover):
    assert prover.prove(Line.start("9x4k4"), 0) == Proof(None, None, ())


def test_stop_ends_a_search_that_has_no_end(prover):
    assert prover.prove(Line.start("15x15k5,misere"), 10**6, after_turns(20)).result is None


def test_short_calls_add_up(prover):
    line = Line.start("5x5k4")
    calls = next(n for n in range(100_000) if prover.prove(line, AMPLE, after_turns(2)).result == "draw")
    assert calls > 1


def test_a_proven_move_settles_its_parent(prover):
    start = Line.start("6x5k4")
    child = start.play("c3")
    assert Prover(8).prove(start, AMPLE, after_turns(1)).result is None
    assert prover.prove(child, AMPLE).result == "x"
    proof = prover.prove(start, AMPLE, after_turns(2))
    assert (proof.result, proof.moves[0]) == ("x", child.move)


def test_nothing_is_carried_over_to_other_rules(prover):
    results = [prover.prove(Line.start(rules), AMPLE).result for rules in ("3x3k3", "3x3k3,corners", "3x3k3")]
    assert results == ["draw", "x", "draw"]


def test_the_side_to_move_is_part_of_a_position(prover):
    assert [prover.prove(set_up("gomoku", "g8 h8 i8", "g3 h3 i3", side), AMPLE).result for side in "xo"] == ["x", "o"]


@pytest.mark.parametrize("megabytes", [8, 256])
def test_memory_stays_within_its_size(megabytes):
    assert 0.99e6 * megabytes < sum(part.nbytes for part in new_search(megabytes)) <= 1e6 * megabytes


def test_too_little_memory_is_refused():
    with pytest.raises(ValueError, match="at least 8 MB"):
        Prover(7)


def test_a_search_that_outgrows_its_memory_is_still_right():
    prover, line = Prover(8), Line.start("7x4k4")
    proof = prover.prove(line, AMPLE)
    assert prover._search.usage.era > 0
    assert proof.result == "draw"
    check_line(line, proof)


@pytest.mark.parametrize("rules", ["9x9k5", "9x9k5,renju", "9x9k5,exact", "9x9k5,caro", "8x8k4,exact,caro"])
def test_a_threat_wins_after_every_move_but_its_defences(prover, rules):
    rng, threats = Random(rules), 0
    while threats < 25:
        line = random_line(rng, rules, rng.randrange(10, 40))
        threat = prover.threat(line)
        if not threat or finishing_move(line, line.legal_moves) is not None:
            continue
        threats += len(threat.run) > 1
        assert line.play(PASS).extend(threat.run).result == line.mover
        for cell in cells_of(line.empty & ~threat.defences):
            end = line.play(cell)
            for move in threat.run:
                end = end if end.result or not end.empty >> move & 1 else end.play(move)
            assert end.result == line.mover or len(threat.run) == 1, (line.position, cell)


def test_a_threat_ends_where_its_vain_block_is_a_foul(prover):
    """O threatens an open four, and either end would be a double three."""
    line = set_up("renju", "c9 c10 d9 e10 h7 h6 i7 j6", "d8 e8 f8 a8")
    threat = prover.threat(line)
    assert len(threat.run) == 2
    assert line.play(PASS).extend(threat.run).result == "o"


def test_a_quiet_position_holds_no_threat(prover):
    assert prover.threat(Line.start("gomoku").extend("h8 h9 i8")) is None

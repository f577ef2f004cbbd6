"""The words of five in a row."""

import random

import pytest

from tests.search.positions import middle, random_line, set_up
from ttt_studio import PASS, Line, Rules, Solver, judge, review
from ttt_studio.analysis import Estimate, tactics
from ttt_studio.analysis.sentences import situation
from ttt_studio.analysis.shapes import shape
from ttt_studio.game import cells_of


@pytest.mark.parametrize(
    ("rules", "x", "o", "name"),
    [
        ("gomoku", "f8 g8", "", "open three"),
        ("gomoku", "e8 g8", "", "open three"),
        ("gomoku", "f8 g8", "e8", ""),
        ("gomoku", "f8 g8", "d8 j8", ""),
        ("gomoku", "e8 f8 g8", "", "open four"),
        ("gomoku", "e8 f8 g8", "d8", "four"),
        ("gomoku", "e8 f8 g8 h6 h7", "d8", "four-three"),
        ("gomoku", "f8 g8 h6 h7", "", "double-three"),
        ("gomoku", "e8 g8 i8 k8", "", "double-four"),
        ("gomoku", "d8 e8 f8 g8 i8", "", "five"),
        ("standard", "e8 f8 g8 j8", "", "four"),
        ("renju", "d8 e8 f8 g8 i8", "", "overline"),
    ],
)
def test_the_name_of_what_h8_makes(rules, x, o, name):
    line = set_up(rules, x, o)
    assert shape(line, line.rules.cell("h8"), "x") == name


@pytest.mark.parametrize("spelling", ["gomoku", "standard", "renju", "caro"])
def test_fours_and_fouls_agree_with_trying_every_cell(spelling):
    rng, rules, fours = random.Random(spelling), Rules.parse(spelling), 0
    for _ in range(12):
        line = random_line(rng, rules, 26, cells=middle(rules, 8))
        results = {move: line.play(move).result for move in line.legal_moves}
        assert set(cells_of(tactics.losing_cells(line, "x"))) == {move for move in results if results[move] == "o"}
        assert set(cells_of(tactics.winning_cells(line, "x"))) == {move for move in results if results[move] == "x"}
        for move in [] if any(results.values()) else set(middle(rules, 8)) & results.keys():
            again = line.play(move).play(PASS)
            has_five = any(again.play(cell).result == "x" for cell in set(middle(rules, 10)) & set(again.legal_moves))
            assert ("four" in shape(line, move, "x")) == has_five, (line.position, move)
            fours += has_five
    assert fours


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        ("h8 a1 i8 a15 j8", "j8 makes an open three."),
        ("h8 a1 i8 a15 j8 k8", "k8 stops the three."),
        ("h8 a1 i8 a15 j8 k8 g8 f8", "f8 blocks the four."),
        ("h8 a1 i8 a15 j6 o1 j7", "j7 threatens a double-three at j8."),
        ("h8 a1 i8 a15 j6 o1 j7 j8", "j8 takes X's double-three point."),
        ("h8 a1 i8 a15 j8 k8 g8 o1 f8", "f8 makes five and wins."),
    ],
)
def test_a_move_in_the_games_own_words(moves, text):
    assert judge(Line.start("gomoku").extend(moves)).text.startswith(text)


def test_a_run_of_threes_is_not_told_in_the_same_words_each_time():
    line = Line.start("gomoku").extend("h8 a1 i8 a15 c3 o1 d3 o15 j8 k8 e3 f3")
    assert [judged.text for _, judged in review(line).moves[-4:]] == [
        "j8 makes an open three.",
        "k8 stops the three.",
        "e3 makes another three, for an open four at b3 or f3.",
        "",
    ]


def test_a_move_with_nothing_left_to_lose_is_not_blamed():
    line, solver = Line.start("gomoku").extend("h8 a1 i8 a15 j8 o1"), Solver(16)
    solver.proof(line)
    solver.findings.knowledge.estimate(line.parent, Estimate("test", "o", 0.04, ()))
    judged = solver.findings.judge(line)
    assert (judged.grade, judged.text[:-4]) == ("best", "After o1, X makes an open four at")


def test_words_respect_renju():
    line = Line.start("renju").extend("f8 a1 g8 a3 h6 a5 h7 a15")
    assert situation(line) == "Forbidden for X: h8."
    assert judge(line.play("h8")).text == "h8 is a forbidden double-three, and loses."
    trap = set_up("renju", "f8 g8 h6 h7 m13", "i9 j10 k11", "o").play("l12")
    assert "leaves X no block, as h8 is a forbidden double-three" in judge(trap).text


def test_a_win_by_fours_is_called_a_vcf():
    # h8 is a four, which gives the diagonal a third stone; then k11 is a four on it, and a three on row 11.
    line = set_up("gomoku", "e8 f8 g8 i9 j10 l11 m11", "d8 g7 b2 c2 d2 o1 o15")
    solver = Solver(16)
    solver.proof(line)
    best = solver.findings.analysis(line).candidates[0]
    assert (best.shape, best.verdict.result) == ("VCF", "x")
    assert solver.findings.judge(best.line).text.endswith("forces i8 with a four, which begins a VCF.")


@pytest.mark.parametrize(
    ("rules", "moves", "kind"),
    [
        ("tictactoe", "a1 b2 a2 c3", "missed-block"),
        ("tictactoe", "a1 b2 c3 a3", "allowed-fork"),
        ("tictactoe", "b2 b3 b1", "missed-win"),
        ("tictactoe", "a3 c2", "allowed-win"),
        ("gomoku", "h8 h9 i8 i9 j8 a1", "missed-block"),
        ("gomoku", "h8 g8 i8 a1 j8 a15 k9 o1 k10 o15", "allowed-fork"),
        ("renju", "f8 a1 g8 a3 h6 a5 h7 a15 h8", "foul"),
    ],
)
def test_the_kind_of_a_mistake(rules, moves, kind):
    line, solver = Line.start(rules).extend(moves), Solver(16)
    solver.proof(line)
    solver.findings.knowledge.estimate(line.parent, Estimate("test", line.mover, 0.5, ()))
    assert solver.findings.judge(line).kind == kind

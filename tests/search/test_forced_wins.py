"""Wins on large boards, checked against every defence."""

from functools import cache
from itertools import islice
from random import Random

import pytest

from tests.search.checker import check_line, check_win, moves_of
from tests.search.positions import labelled, middle, random_line, renju_puzzles, set_up
from ttt_studio.analysis.search.state import FOURS
from ttt_studio.game import Line, Rules, other

AMPLE = 60


def random_wins(prover, spelling, rng):
    """Positions that are won or lost, but not at once."""
    rules = Rules.parse(spelling)
    for _ in range(3000):
        line = random_line(rng, rules, rng.randrange(8, 26), cells=middle(rules, 7))
        proof = prover.prove(line, 0.002)
        if proof.plies and 6 <= proof.plies <= 11:
            yield line, proof


@pytest.mark.parametrize(
    "rules", ["9x9k5", "9x9k5,exact", "9x9k5,renju", "9x9k5,caro", "9x9k5,exact,caro", "9x8k5,squares,no-diagonals"]
)
def test_wins_stand_against_every_defence(prover, rules):
    wins = list(islice(random_wins(prover, rules, Random(rules)), 8))
    assert len(wins) == 8
    for line, proof in wins:
        check_win(line, proof.result, moves_of(prover))


@pytest.mark.parametrize("rules", ["9x9k5", "9x9k5,renju", "9x9k5,exact,caro"])
def test_wins_by_fours_alone_stand_against_every_defence(prover, rules, monkeypatch):
    monkeypatch.setattr("ttt_studio.analysis.search.prover._methods", lambda line: [FOURS])
    rng = Random(rules)
    lines = (random_line(rng, rules, rng.randrange(20, 50)) for _ in range(3000))
    proofs = ((line, prover.prove(line, AMPLE)) for line in lines)
    wins = list(islice(((line, proof) for line, proof in proofs if proof.result and proof.plies >= 7), 6))
    assert len(wins) == 6
    for line, proof in wins:
        check_line(line, proof)
        check_win(line, proof.result, moves_of(prover))


def test_the_checker_refuses_a_false_win():
    line = set_up("9x9k5", "c5 d5 e5", "b5 a1 a2")
    with pytest.raises(AssertionError):
        check_win(line, "x", lambda each: each.legal_moves[-1])


def test_a_counter_four_spoils_a_double_three(prover):
    x = "g8 h8 i9 i10"
    assert prover.prove(set_up("gomoku", f"{x} i8", "a1 o1 a15 o15", "o"), AMPLE).result == "x"
    # O's four at f8 also stops one three, and O has time for the other.
    assert prover.prove(set_up("gomoku", f"{x} i8 f4", "f5 f6 f7 a15 g9 h10", "o"), 0.05).result != "x"


def test_o_wins_by_a_four_that_x_may_not_block(prover):
    x, o = "g8 i8 h7 h9 c3", "d4 e5 f6"
    trapped = set_up("renju", x, o, "o")
    proof = prover.prove(trapped, AMPLE)
    assert (proof.result, proof.plies, proof.moves[0]) == ("o", 3, trapped.rules.cell("g7"))
    check_line(trapped, proof)


def test_an_overline_wins_only_in_freestyle(prover):
    stones = "b5 c5 d5 f5 g5", "a1 a2 a3 a4"
    assert prover.prove(set_up("9x9k5", *stones), AMPLE)[:2] == ("x", 1)
    for option in ("exact", "renju"):
        assert prover.prove(set_up(f"9x9k5,{option}", *stones), 0.02).moves[:1] != (Rules.parse("9x9k5").cell("e5"),)


@cache
def by_minimax(rules, position):
    line = Line.start(rules, position)
    results = {after.result or by_minimax(rules, after.position) for after in map(line.play, line.legal_moves)}
    return next(each for each in (line.to_move, "draw", other(line.to_move)) if each in results)


def test_renju_endings_where_x_may_be_left_only_fouls(prover):
    rng, rules, won_by_foul = Random(2), Rules.parse("7x7k5,renju"), 0
    for _ in range(150):
        line = random_line(rng, rules, rules.size - rng.randrange(1, 5), passes=0.2)
        if line.empty.bit_count() > 5:
            continue
        proof = prover.prove(line, AMPLE)
        assert proof.result == by_minimax(rules, line.position), line.position
        check_line(line, proof)
        won_by_foul += proof.result == "o" and not line.extend(proof.moves).winning_cells
    assert won_by_foul


def test_four_chains(prover, corpus):
    for line in labelled(corpus, "four-chains", "win")[::5]:
        proof = prover.prove(line, AMPLE)
        assert proof.result == "x"
        check_line(line, proof)


@pytest.mark.parametrize("value", ["win", "loss"])
def test_turning_points(prover, corpus, value):
    for line in labelled(corpus, "turning-points", value)[::5]:
        assert prover.prove(line, AMPLE).result == (line.to_move if value == "win" else line.mover)


def test_short_renju_puzzles(prover, corpus):
    puzzles = renju_puzzles(corpus)
    for line in (puzzles[index] for index in (0, 1, 2, 3, 4, 5, 6, 7, 8, 10)):
        assert prover.prove(line, AMPLE).result == line.to_move
    for line in (puzzles[index] for index in (0, 1, 3, 4)):
        check_win(line, line.to_move, moves_of(prover))

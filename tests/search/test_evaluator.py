"""Estimates: their form on every board, the tactics that they must see, and what one call leaves for the next."""

from itertools import count
from math import inf
from random import Random

import pytest

from tests.search.positions import middle, random_line, set_up
from ttt_studio.analysis.exact import verdict
from ttt_studio.analysis.search import Evaluator, warm_up
from ttt_studio.game import Line, Rules

LEVEL = Line.start("renju").extend("h8 h7 j6 i7 i8 j8 h6 g7")


@pytest.fixture
def evaluator():
    warm_up()
    return Evaluator(8)


def best_move(evaluator, line, nodes=300):
    return evaluator.evaluate(line, inf, candidates=1, nodes=nodes).candidates[0].move


@pytest.mark.parametrize(
    "spelling",
    [
        *("gomoku", "renju", "standard", "caro", "20x20k5", "26x26k5", "9x9k5,renju", "12x9k5,exact,caro"),
        *("7x7k4,misere", "15x15k5,misere", "19x19k6", "8x8k5,squares,corners", "9x9k5,no-diagonals", "3x3k3", "9x1k2"),
    ],
)
def test_every_position_has_a_score_and_ranked_legal_lines(evaluator, spelling):
    rng, rules = Random(spelling), Rules.parse(spelling)
    for stones in (0, 1, 5, rules.size // 8, rules.size // 3, rules.size - 2):
        line = random_line(rng, rules, stones, passes=0.05)
        found = evaluator.evaluate(line, inf, candidates=4, nodes=100)
        scores = [each.score for each in found.candidates]
        assert len({each.move for each in found.candidates}) == min(4, len(line.legal_moves))
        assert scores == sorted(scores, reverse=True)
        assert 0 < scores[-1] <= scores[0] == found.score < 1
        for each in found.candidates:
            assert each.line[0] == each.move
            line.extend(each.line)


def test_no_time_still_gives_candidates(evaluator):
    assert len(evaluator.evaluate(LEVEL, 0).candidates) == 3


def test_a_finished_game_is_refused(evaluator):
    with pytest.raises(ValueError, match="finished"):
        evaluator.evaluate(Line.start().extend("a1 b1 a2 b2 a3"), 0)


def test_stop_ends_a_long_search(evaluator):
    polls = count()
    assert evaluator.evaluate(LEVEL, inf, lambda: next(polls) >= 3).nodes < 2000


def test_a_second_call_goes_on_from_the_first(evaluator):
    first, second = (evaluator.evaluate(LEVEL, inf, nodes=500) for _ in range(2))
    assert 500 <= first.nodes < 1000 <= second.nodes
    evaluator.forget()
    assert evaluator.evaluate(LEVEL, inf, nodes=500) == first


def test_a_search_goes_on_when_its_memory_is_full():
    found = Evaluator(1).evaluate(LEVEL, inf, nodes=15_000)
    assert found.nodes >= 15_000
    assert 0.25 < found.score < 0.75


def test_the_only_block_comes_first_and_the_rest_lose(evaluator):
    line = Line.start("gomoku").extend("h8 g8 i8 h9 j8 i10 k8")
    block, *others = evaluator.evaluate(line, inf, nodes=300).candidates
    assert line.rules.names[block.move] == "l8"
    for each in others:
        assert each.score < 0.05
        assert line.extend(each.line).result == "x"


def test_a_double_three_wins_in_freestyle_and_is_shunned_in_renju(evaluator):
    stones = "g8 i8 h7 h9", "c3 m3 c13 m13"
    free, renju = set_up("gomoku", *stones), set_up("renju", *stones)
    found = evaluator.evaluate(free, inf, candidates=1, nodes=3000)
    assert found.decided
    assert free.extend(found.candidates[0].line).result == "x"
    assert renju.rules.cell("h8") not in [each.move for each in evaluator.evaluate(renju, inf, nodes=300).candidates]


def test_the_networks_know_that_x_is_ahead_after_a_poor_reply(evaluator):
    poor = Line.start("gomoku").extend("h8 c3")
    assert evaluator.evaluate(poor, 0).score > 0.8
    assert best_move(evaluator, poor) in middle(poor.rules, 5)


@pytest.mark.parametrize("rules", ["3x3k3", "3x3k3,misere", "4x3k3", "4x3k3,caro"])
def test_the_best_move_keeps_the_exact_value_of_a_small_board(evaluator, rules):
    rng = Random(rules)
    for _ in range(15):
        line = random_line(rng, rules, rng.randrange(3, 7))
        assert verdict(line.play(best_move(evaluator, line, 2000))).result == verdict(line).result, line


@pytest.mark.parametrize(("rules", "nodes"), [("renju", 60), ("caro", 60), ("9x9k4,no-diagonals", 200)])
def test_it_beats_random_moves_near_its_own(evaluator, rules, nodes):
    rng, line = Random(1), Line.start(rules)
    while not line.result:
        near = [cell for cell in middle(line.rules, 7) if line.empty >> cell & 1]
        line = line.play(rng.choice(near) if line.to_move == "x" else best_move(evaluator, line, nodes))
    assert line.result == "o"

"""Strategies against brute force, and proofs against a checker that shares nothing with the search."""

import random
from dataclasses import replace

import pytest

from tests.analysis.proof_checker import check_proof
from tests.brute import Brute, word
from tests.search.positions import labelled, middle, random_line, renju_puzzles
from ttt_studio import Line, NotationError, Rules, Solver
from ttt_studio.analysis import Branch
from ttt_studio.errors import AnalysisError

DOUBLE_THREE = Line.start("gomoku").extend("h8 h9 i8 f6 j7 i11 j6 f10 j8")


@pytest.fixture(scope="module")
def solver():
    return Solver(32)


def some(rng):
    """The stand-in of a gathered defence, and one other."""
    return lambda replies: replies[:1] + rng.sample(replies[1:], min(len(replies[1:]), 1))


@pytest.mark.parametrize(
    ("moves", "side", "symmetric", "least"), [("", "x", True, 41), ("", "o", True, 127), ("a1 b1", "x", False, 22)]
)
def test_a_strategy_is_near_the_least_size_and_never_gives_up_value(solver, moves, side, symmetric, least):
    strategy, brute = solver.strategy(Line.start().extend(moves), side, symmetric=symmetric), Brute("3x3k3")
    assert least <= strategy.size <= least * 1.25
    pending = [strategy.start]
    while pending:
        line = pending.pop()
        moves = [branch.move for branch in strategy.branches(line)]
        if line.to_move == side and not line.result:
            (move,) = moves
            assert brute.value(word(line), side, move) == max(
                brute.value(word(line), side, m) for m in line.legal_moves
            )
        else:
            assert moves == line.legal_moves
        pending += map(line.play, moves)


def test_a_strategys_study_continues_each_position_once(solver):
    strategy = solver.strategy(Line.start().extend("a1 b1"), "x")
    nodes = list(strategy.study()[strategy.start].walk())
    continued = [node.line.position for node in nodes if node.children]
    assert len(continued) == len(set(continued))
    assert {node.line.position for node in nodes if not node.line.result} == set(continued)


def test_a_drawn_small_board_shows_how_the_draw_is_held(solver):
    held = solver.proof(Line.start().play("a1"))
    assert (held.side, held.verdict.result, held.branches(held.start)) == ("o", "draw", (Branch(4),))
    assert "any other move" in {node.name for node in held.study()}


def test_every_defence_to_a_double_three_is_refuted_and_most_are_gathered(solver):
    proof = solver.proof(DOUBLE_THREE)
    *real, rest = proof.branches(DOUBLE_THREE)
    assert (len(real) <= 4, rest.label(DOUBLE_THREE.rules), proof.size < 30) == (True, "any other move", True)
    assert check_proof(proof) > 200 * 200
    assert {solver.findings.verdict(node.line).result for node in proof.study()[DOUBLE_THREE].walk()} == {"x"}


def test_the_checker_rejects_a_defence_that_is_wrongly_gathered(solver):
    proof = solver.proof(DOUBLE_THREE)
    *real, rest = proof.branches(DOUBLE_THREE)
    others = tuple(move for move in DOUBLE_THREE.legal_moves if move != rest.move)
    wrong = replace(proof, steps=proof.steps | {DOUBLE_THREE.position: (rest._replace(others=others),)})
    blocks = {move for branch in real for move in (branch.move, *branch.others)}
    with pytest.raises((AssertionError, ValueError)):
        check_proof(wrong, lambda replies: sorted(replies, key=lambda move: move not in blocks)[:6])


@pytest.mark.parametrize(
    ("spelling", "stones"),
    [("4x4k3", 3), ("3x3k3,misere", 2), ("5x5k4", 14), ("5x4k3,misere", 13), ("6x6k4,exact", 22), ("6x6k4,caro", 24)],
)
def test_proofs_on_smaller_boards_hold_against_every_move(solver, spelling, stones):
    rng, checked = random.Random(spelling), 0
    for _ in range(10):
        proof = solver.proof(random_line(rng, Rules.parse(spelling), stones), 1)
        if proof and proof.is_whole and proof.verdict.result != "draw":
            checked += bool(check_proof(proof))
    assert checked


@pytest.mark.parametrize("spelling", ["gomoku", "standard", "renju"])
def test_proofs_of_five_in_a_row_hold(solver, spelling):
    rules, sizes = Rules.parse(spelling), []
    # Each of these positions has a short proof, so the search ends long before its time.
    for seed in (1, 2, 3, 4, 7, 10, 11, 14, 15, 18, 19, 20):
        rng = random.Random(seed)
        proof = solver.proof(random_line(rng, rules, 16, cells=middle(rules, 8)), 60)
        assert proof.is_whole
        check_proof(proof, some(rng))
        sizes.append(proof.size)
    assert max(sizes) > 10


def test_proofs_of_real_positions_hold(solver, corpus):
    rng = random.Random(1)
    for line in [*labelled(corpus, "turning-points", "loss")[8:12], renju_puzzles(corpus)[0]]:
        assert check_proof(solver.proof(line), some(rng))


def test_no_strategy_is_given_without_a_proof(solver):
    assert solver.proof(Line.start("gomoku").play("h8"), 0.01) is None
    with pytest.raises(AnalysisError, match="X wins in at most 4"):
        solver.strategy(DOUBLE_THREE, "o")
    with pytest.raises(NotationError, match="no side"):
        solver.strategy(Line.start(), "black")

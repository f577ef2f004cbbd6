"""The search's own form of "does this move win?" and "is it allowed?" agrees with `Rules`."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from numba import njit

from tests.search.positions import random_line, set_up
from ttt_studio.analysis.search import board as compiled_board
from ttt_studio.analysis.search.board import CELLS, EMPTY, SetBoard, completes
from ttt_studio.analysis.search.fouls import FoulReferee, is_foul
from ttt_studio.analysis.search.geometry import lay_out
from ttt_studio.analysis.search.native import zeroed
from ttt_studio.game import Line, Position, Rules, bits_of, cells_of, other

NOTHING, COMPLETES, FOUL = range(3)


@njit
def judge_every_cell(board, referee, x, o, side, judgements):
    compiled_board.set_up(board, x, o)
    for cell in range(board.size):
        if board.stones[cell] == EMPTY:
            judgements[cell] = completes(board, side, cell) * COMPLETES + is_foul(board, referee, side, cell) * FOUL


def compare(rules, positions):
    """Counts the wins and each kind of foul that the positions held."""
    board, referee, seen = zeroed(SetBoard), zeroed(FoulReferee), Counter()
    lay_out(board, rules)
    for position in positions:
        x, o, side = position
        judgements = np.zeros(CELLS, int)
        judge_every_cell(
            board, referee, x.to_bytes(85, "little"), o.to_bytes(85, "little"), int(side == "o"), judgements
        )
        for cell in cells_of(rules.full & ~(x | o)):
            wins = rules.completes(position.stones(side) | 1 << cell, position.stones(other(side)), cell, side)
            foul = side == "x" and rules.foul(x, o, cell)
            assert judgements[cell] == (COMPLETES if wins else FOUL if foul else NOTHING), (position, cell)
            seen["win" if wins else foul] += 1
    return seen


@pytest.mark.parametrize(
    "spelling",
    [
        "9x9k5",
        "9x8k4,exact",
        "9x9k4,caro",
        "8x8k3,exact,caro",
        "7x7k6,squares,corners",
        "26x26k4",
        "12x2k3,no-diagonals",
    ],
)
def test_wins(spelling):
    rng, rules = Random(spelling), Rules.parse(spelling)
    lines = [random_line(rng, rules, rng.randrange(rules.size * 3 // 4)) for _ in range(3000 // rules.size)]
    assert compare(rules, [line.position for line in lines])["win"] > 10


def test_fouls():
    rng, rules = Random(1), Rules.parse("11x10k5,renju")

    def crowded():
        cells = rng.sample(range(rules.size), rng.randrange(20, 55))
        return Position(bits_of(cells[6:]), bits_of(cells[:6]), rng.choice("xxxo"))

    seen = compare(rules, [crowded() for _ in range(200)])
    assert min(seen[kind] for kind in ("win", "overline", "double-four", "double-three")) > 50


def test_a_three_that_cannot_be_extended_does_not_count():
    real = set_up("renju", "g8 i8 h7 h9", "e8")
    false = set_up("renju", "g8 i8 h7 h9 j5 j6 j7 j9 j10", "e8")
    cell = real.rules.cell("h8")
    assert (real.play(cell).result, false.play(cell).result) == ("o", None)
    compare(real.rules, [real.position, false.position])


@pytest.mark.parametrize("k", [1, 12, 18, 26])
def test_the_largest_boards_fit(k):
    start = Line.start(f"26x26k{k},squares,corners")
    assert compare(start.rules, [Position(bits_of(range(start.rules.size - k, start.rules.size - 1)))])["win"]

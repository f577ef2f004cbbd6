"""Renju's forbidden moves, as `game.renju` defines them.

A *way* is one of the eight steps from a cell; ways `2n` and `2n + 1` run along the same line.
"""

from typing import Annotated

import numpy as np

from ttt_studio.analysis.search.board import CELLS, EMPTY, SetBoard, X
from ttt_studio.analysis.search.native import Array, compiled, count_bits, lowest_bit

_FIVE, _FOUL = -1, -2
_LINES = 0b01010101


class FoulReferee:
    """A stack of trial stones: a three counts only if the move that extends it is allowed in its turn."""

    cells: Annotated[Array, np.int64, CELLS]
    untried: Annotated[Array, np.int64, CELLS]
    threes: Annotated[Array, np.int64, CELLS]
    looked_ahead: bool
    """Set when a judgement needed trial stones."""
    read: Annotated[Array, np.int64, CELLS + 1]
    """Each empty cell that a judgement looks at gets the present `mark`. A stone elsewhere could not change it."""
    mark: int


@compiled
def is_foul(board: SetBoard, referee: FoulReferee, side: int, cell: int) -> bool:
    return board.renju and side == X and _is_forbidden(board, referee, cell)


@compiled
def _is_forbidden(board: SetBoard, referee: FoulReferee, cell: int) -> bool:
    ways = _shape(board, referee, cell)
    if ways <= 0:
        return ways == _FOUL
    referee.looked_ahead = True
    depth = 0
    referee.cells[0], referee.untried[0], referee.threes[0] = cell, ways, 0
    board.stones[cell] = X
    while True:
        forbidden = _lines_among(referee.threes[depth]) > 1
        if forbidden or not referee.untried[depth]:
            board.stones[referee.cells[depth]] = EMPTY
            if depth == 0:
                return forbidden
            depth -= 1
            allowed = not forbidden
        else:
            extension = _run(board, referee.cells[depth], lowest_bit(referee.untried[depth]))[1]
            ways = _shape(board, referee, extension)
            if ways > 0:
                depth += 1
                referee.cells[depth], referee.untried[depth], referee.threes[depth] = extension, ways, 0
                board.stones[extension] = X
                continue
            allowed = ways == 0
        tried = referee.untried[depth] & -referee.untried[depth]
        referee.untried[depth] ^= tried
        if allowed:
            referee.threes[depth] |= tried


@compiled
def _shape(board: SetBoard, referee: FoulReferee, cell: int) -> int:
    """What X makes here: `_FIVE`, `_FOUL`, the ways to extend what look like two threes, or else 0."""
    board.work += 1
    five = overline = False
    fours = threes = 0
    for line in range(0, 8, 2):
        length = 1 + _run(board, cell, line)[0] + _run(board, cell, line + 1)[0]
        five |= length == 5
        overline |= length > 5
        fives = extensions = 0
        for way in range(line, line + 2):
            gap = _run(board, cell, way)[1]
            referee.read[gap] = referee.mark
            if board.stones[gap] == EMPTY:
                beyond, end = _run(board, gap, way)
                referee.read[end] = referee.mark
                joined = length + 1 + beyond
                fives += joined == 5
                if joined == 4:
                    start = _run(board, cell, way ^ 1)[1]
                    if _is_open(board, referee, end, way) and _is_open(board, referee, start, way ^ 1):
                        extensions |= 1 << way
        fours += min(fives, 1) if length == 4 else fives
        if not fives:
            threes |= extensions
    if five:
        return _FIVE
    if overline or fours > 1:
        return _FOUL
    return threes if _lines_among(threes) > 1 else 0


@compiled
def _run(board: SetBoard, cell: int, way: int) -> tuple[int, int]:
    """How many of X's stones follow a cell, and the cell after them."""
    count, after = 0, int(board.neighbours[cell, way])
    while board.stones[after] == X:
        count, after = count + 1, int(board.neighbours[after, way])
    return count, after


@compiled
def _is_open(board: SetBoard, referee: FoulReferee, end: int, way: int) -> bool:
    """Whether a stone at this end of a four would make exactly five."""
    beyond = board.neighbours[end, way]
    referee.read[beyond] = referee.mark
    return bool(board.stones[end] == EMPTY and board.stones[beyond] != X)


@compiled
def _lines_among(ways: int) -> int:
    return count_bits((ways | ways >> 1) & _LINES)

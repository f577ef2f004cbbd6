"""Turns `Rules` into the tables of a `SetBoard`."""

from random import Random

import numpy as np

from ttt_studio.analysis.search.board import CELLS, MARGIN, OUTSIDE, SMALL_BOARD, WALL, SetBoard
from ttt_studio.game import SIDES, Line, Rules, cells_of
from ttt_studio.game.board import DIRECTIONS

_STONE_KEYS = np.frombuffer(Random(0).randbytes(2 * 8 * CELLS), np.int64).reshape(2, CELLS)
_LEAST_LEARNED_SIDE = 9
_FEWEST_ROWS = 4
"""Move ordering reads the rows up to this need, however short the sets are."""


def lay_out(board: SetBoard, rules: Rules) -> None:
    options = rules.options
    board.size = rules.size
    board.misere, board.caro, board.renju = rules.misere, "caro" in options, "renju" in options
    board.monotone = options.isdisjoint({"misere", "exact", "renju", "caro"})
    is_roomy = min(rules.width, rules.height) >= _LEAST_LEARNED_SIDE
    board.learned = rules.k == 5 and is_roomy and options <= {"exact", "renju", "caro"}
    board.exact[:] = "exact" in options or "renju" in options, "exact" in options
    board.stones[OUTSIDE] = WALL
    board.stone_keys[:] = _STONE_KEYS
    # On a large board they take longer to find than most proofs.
    symmetries = rules.symmetries[1:] if rules.size <= SMALL_BOARD else ()
    board.symmetries = len(symmetries)
    for index, symmetry in enumerate(symmetries):
        board.images[index, : rules.size] = symmetry.images
    _link_neighbours(board, rules)
    _measure_margins(board, rules)
    _list_sets(board, rules)


def _link_neighbours(board: SetBoard, rules: Rules) -> None:
    row, column = np.divmod(np.arange(rules.size), rules.width)
    steps = [(sign * across, sign * down) for across, down in DIRECTIONS for sign in (1, -1)]
    board.neighbours[:] = OUTSIDE
    for way, (across, down) in enumerate(steps):
        to_column, to_row = column + across, row + down
        inside = (to_column >= 0) & (to_column < rules.width) & (to_row >= 0) & (to_row < rules.height)
        board.neighbours[: rules.size, way] = np.where(inside, to_row * rules.width + to_column, OUTSIDE)


def _measure_margins(board: SetBoard, rules: Rules) -> None:
    row, column = np.divmod(np.arange(rules.size), rules.width)
    across = np.minimum(column, rules.width - 1 - column).clip(max=MARGIN - 1)
    down = np.minimum(row, rules.height - 1 - row).clip(max=MARGIN - 1)
    board.margins[: rules.size] = MARGIN * np.minimum(across, down) + np.maximum(across, down)


def _list_sets(board: SetBoard, rules: Rules) -> None:
    sets = rules.winning_sets
    count = len(sets)
    cells = [list(cells_of(each.cells)) for each in sets]
    lengths = np.array([len(each) for each in cells])
    board.words = words = -(-count // 64)
    board.longest = longest = max(_FEWEST_ROWS, int(lengths.max()))
    members = np.array([each + [OUTSIDE] * (longest - len(each)) for each in cells])
    ends = np.array([[*cells_of(each.ends), OUTSIDE, OUTSIDE][:2] for each in sets])
    board.lengths[:count], board.members[:count, :longest], board.ends[:count] = lengths, members, ends
    board.headings[:count] = [_heading(each, rules.width) for each in cells]
    if rules.size <= SMALL_BOARD:
        board.masks[:count] = np.array([each.cells for each in sets], np.uint64).view(np.int64)

    index = np.arange(count)[:, None]
    word, bit = index // 64, np.int64(1) << index % 64
    for table, places in ((board.through, members), (board.flanked, ends)):
        rows = np.zeros((CELLS + 1, words), np.int64)
        np.bitwise_or.at(rows, (places, word), bit)
        table[:, :words] = rows[:CELLS]
    by_need = np.zeros((longest, words), np.int64)
    np.bitwise_or.at(by_need, (lengths[:, None] - 1, word), bit)
    board.opening_rows[: 2 * by_need.size] = np.tile(by_need.ravel(), 2)


def _heading(cells: list[int], width: int) -> int:
    step = cells[1] - cells[0] if len(cells) > 1 else 1
    steps = [1, width, width + 1, width - 1]
    return steps.index(step) if step in steps and cells[-1] - cells[0] == step * (len(cells) - 1) else len(steps)


def stones_of(line: Line) -> tuple[bytes, bytes, int]:
    """X's stones and O's as `set_up` takes them, and the side to move."""
    length = line.rules.size // 8 + 1
    return line.x.to_bytes(length, "little"), line.o.to_bytes(length, "little"), SIDES.index(line.to_move)

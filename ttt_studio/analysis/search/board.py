"""The position as the search sees it: for each side, the winning sets still open to it, by the stones they need.

A *row* is a bitset with a bit for each winning set. A move shifts the mover's sets through that cell one row
down and clears the other side's. Each move writes fresh rows, so taking one back costs nothing.
"""

from typing import Annotated

import numpy as np

from ttt_studio import limits
from ttt_studio.analysis.search.native import Array, compiled, count_bits, lowest_bit

X, O, EMPTY, WALL = range(4)  # noqa: E741
NO_CELL = -1
CELLS = limits.BOARD_SIDE**2
OUTSIDE = CELLS
"""The one cell that stands for every place off the board."""
SETS = 5 * CELLS
"""At most four rows and a square start at each cell."""
WORDS = -(-SETS // 64)
POSITION_WORDS = 800
"""All the rows of one position. Long sets need more rows, but fewer of them fit on the board."""
MARGIN = 6
"""From this far in, counting the edge as 1, all cells are alike."""
SMALL_BOARD = 64
"""Up to this size the cells fit in one word."""


class SetBoard:
    size: int
    words: int
    """The length of a row."""
    longest: int
    """The rows each side has, for sets that need from one to this many stones."""
    misere: bool
    caro: bool
    renju: bool
    monotone: bool
    """No stone ever harms its owner, and only the cells of a set bear on it."""
    learned: bool
    """The network was trained for rules like these."""
    exact: Annotated[Array, np.uint8, 2]
    margins: Annotated[Array, np.uint8, CELLS]
    """How near each cell is to the edges, as one of `MARGIN` squared classes."""
    symmetries: int
    images: Annotated[Array, np.uint16, 7, CELLS]
    """Each symmetry but the identity."""
    neighbours: Annotated[Array, np.uint16, CELLS + 1, 8]
    """Four directions, each forwards and then backwards."""
    lengths: Annotated[Array, np.uint8, SETS]
    members: Annotated[Array, np.uint16, SETS, limits.BOARD_SIDE]
    ends: Annotated[Array, np.uint16, SETS, 2]
    headings: Annotated[Array, np.uint8, SETS]
    """The direction of each set, or 4 for a corner or square."""
    masks: Annotated[Array, np.int64, SETS]
    """The cells of each set, on a small board."""
    through: Annotated[Array, np.int64, CELLS, WORDS]
    flanked: Annotated[Array, np.int64, CELLS, WORDS]
    """The sets that a cell lies just beyond."""
    stone_keys: Annotated[Array, np.int64, 2, CELLS]
    opening_rows: Annotated[Array, np.int64, POSITION_WORDS]

    stones: Annotated[Array, np.uint8, CELLS + 1]
    empties: int
    key: int
    top: int
    """Where the rows of the present position start."""
    work: int
    """Grows with the time spent, by about one for each move made."""
    found: Annotated[Array, np.uint16, SETS]
    """What `find_sets` found."""
    rows: Annotated[Array, np.int64, (CELLS + 1) * POSITION_WORDS]


@compiled
def set_up(board: SetBoard, x: bytes, o: bytes) -> None:
    """Start again from two bitboards, lowest byte first."""
    board.top = board.key = 0
    board.empties = board.size
    for index in range(2 * board.longest * board.words):
        board.rows[index] = board.opening_rows[index]
    for cell in range(board.size):
        board.stones[cell] = EMPTY
    for cell in range(board.size):
        if (x[cell >> 3] | o[cell >> 3]) >> (cell & 7) & 1:
            _place(board, o[cell >> 3] >> (cell & 7) & 1, cell, 0)


@compiled
def row_of(board: SetBoard, side: int, need: int) -> int:
    """Where the row starts of the sets in which `side` lacks `need` stones."""
    return board.top + (side * board.longest + need - 1) * board.words


@compiled
def play(board: SetBoard, side: int, cell: int) -> None:
    _place(board, side, cell, 2 * board.longest * board.words)


@compiled
def take_back(board: SetBoard, cell: int) -> None:
    board.key ^= board.stone_keys[board.stones[cell], cell]
    board.stones[cell] = EMPTY
    board.empties += 1
    board.top -= 2 * board.longest * board.words


@compiled
def _place(board: SetBoard, side: int, cell: int, shift: int) -> None:
    """Add a stone, and write the rows that result `shift` words further on."""
    rows, words, longest = board.rows, board.words, board.longest
    own, theirs = row_of(board, side, 1), row_of(board, 1 - side, 1)
    for word in range(words):
        through = board.through[cell, word]
        unspoilt = ~board.flanked[cell, word] if board.exact[side] else -1
        advanced = 0
        for level in range(longest - 1, -1, -1):
            at = level * words + word
            sets = rows[np.uint64(own + at)]
            rows[np.uint64(own + at + shift)] = (sets & ~through | advanced) & unspoilt
            rows[np.uint64(theirs + at + shift)] = rows[np.uint64(theirs + at)] & ~through
            advanced = sets & through
    board.top += shift
    board.stones[cell] = side
    board.key ^= board.stone_keys[side, cell]
    board.empties -= 1
    board.work += 1
    if board.caro:
        _close_flanked(board, side, cell)


@compiled
def _close_flanked(board: SetBoard, side: int, cell: int) -> None:
    """Under caro the other side loses each set that now has `side` at both ends."""
    for word in range(board.words):
        sets = board.flanked[cell, word]
        while sets:
            index = 64 * word + lowest_bit(sets)
            if board.stones[board.ends[index, 0]] == side and board.stones[board.ends[index, 1]] == side:
                for need in range(1, board.longest + 1):
                    board.rows[row_of(board, 1 - side, need) + word] &= ~(sets & -sets)
            sets &= sets - 1


@compiled
def find_sets(board: SetBoard, side: int, need: int) -> int:
    """List in `found` the sets in which `side` lacks `need` stones, and count them."""
    row, count = row_of(board, side, need), 0
    for word in range(board.words):
        sets = board.rows[np.uint64(row + word)]
        while sets:
            board.found[np.uint64(count)] = 64 * word + lowest_bit(sets)
            count += 1
            sets &= sets - 1
    return count


@compiled
def gaps(board: SetBoard, index: int) -> tuple[int, int]:
    """The last two empty cells of a set."""
    last = before = NO_CELL
    for place in range(board.lengths[index]):
        cell = board.members[index, place]
        if board.stones[cell] == EMPTY:
            last, before = cell, last
    return last, before


@compiled
def finishing_cells(board: SetBoard, side: int) -> tuple[int, int]:
    """Up to two cells where `side` would complete a set."""
    first = NO_CELL
    for index in range(find_sets(board, side, 1)):
        cell = gaps(board, board.found[index])[0]
        if first == NO_CELL:
            first = cell
        elif cell != first:
            return first, cell
    return first, NO_CELL


@compiled
def completes(board: SetBoard, side: int, cell: int) -> bool:
    row, sets = row_of(board, side, 1), 0
    for word in range(board.words):
        sets |= board.rows[row + word] & board.through[cell, word]
    return sets != 0


@compiled
def sets_through(board: SetBoard, side: int, need: int, cell: int) -> int:
    row, sets = row_of(board, side, need), 0
    for word in range(board.words):
        sets += count_bits(board.rows[np.uint64(row + word)] & board.through[cell, word])
    return sets


@compiled
def blocks(board: SetBoard, side: int) -> tuple[int, int]:
    """The cells, at most two, where one stone of the other side stops every set that `side` is about to complete.

    There must be such a set. Its gap stops it, and under caro so does one end if the other is already taken.
    """
    count = find_sets(board, side, 1)
    first, second = gaps(board, board.found[0])[0], _closing_end(board, side, board.found[0])
    for index in range(1, count):
        gap, end = gaps(board, board.found[index])[0], _closing_end(board, side, board.found[index])
        if first != gap and first != end:
            first = NO_CELL
        if second != gap and second != end:
            second = NO_CELL
    return (second, NO_CELL) if first == NO_CELL else (first, second)


@compiled
def _closing_end(board: SetBoard, side: int, index: int) -> int:
    if board.caro:
        for end in range(2):
            if board.stones[board.ends[index, end]] == EMPTY and board.stones[board.ends[index, 1 - end]] == 1 - side:
                return int(board.ends[index, end])
    return NO_CELL

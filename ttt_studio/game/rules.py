"""Rules are data: a board size and a list of winning sets."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from itertools import product
from operator import or_
from string import ascii_lowercase
from typing import Any, NamedTuple

from ttt_studio import limits
from ttt_studio.errors import NotationError
from ttt_studio.game.board import DIRECTIONS, PASS, Position, Result, Side, cells_of, other
from ttt_studio.game.renju import Foul, FoulJudge
from ttt_studio.game.symmetry import Symmetry, board_symmetries
from ttt_studio.text import quoted

OPTIONS = ("misere", "no-diagonals", "corners", "squares", "exact", "renju", "caro")
NAMES = {
    "tictactoe": "3x3k3",
    "gomoku": "15x15k5",
    "standard": "15x15k5,exact",
    "renju": "15x15k5,renju",
    "caro": "15x15k5,caro",
}
FEW_POSITIONS_CELLS = 9
"""A board of up to this many cells has so few positions that each is worth remembering."""
_SIZE = re.compile(r"([0-9]{1,9})[x×]([0-9]{1,9})k([0-9]{1,9})")


class WinningSet(NamedTuple):
    cells: int
    ends: int = 0
    """The cells just beyond a row, which `exact`, `renju` and `caro` look at."""


_Family = tuple[int, int, list[WinningSet]]
"""The sets of one shape through a cell: all their cells, the size of each, and the sets. One count rules them out."""
_Reach = tuple[int, int, int, int, int]
"""A cell; its bit; the cells of all sets through it; the size of the least of those sets; and all other cells."""


@dataclass(frozen=True)
class Rules:
    """A board, how many in a row win, and any `OPTIONS`. Raises `NotationError` if there can be no such game."""

    width: int = 3
    height: int = 3
    k: int = 3
    options: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if not (1 <= self.width <= limits.BOARD_SIDE and 1 <= self.height <= limits.BOARD_SIDE):
            raise NotationError(f"each side of the board is 1 to {limits.BOARD_SIDE}, not {self.dimensions}")
        if unknown := sorted(self.options.difference(OPTIONS)):
            raise NotationError(f"unknown rule option {quoted(unknown[0])}; choose from {', '.join(OPTIONS)}")
        if self.k < 1 or not self.winning_sets:
            raise NotationError(f"{self.k} in a row is impossible on a {self.dimensions} board")
        if "renju" in self.options and (self.k != 5 or len(self.options) > 1 or min(self.width, self.height) < 5):
            raise NotationError("renju needs k=5, a board of at least 5×5 and no other option")

    @staticmethod
    @lru_cache(maxsize=64)
    def parse(spelling: str) -> "Rules":
        """Returns the rules spelled `WxHkK[,option…]`, or named as in `gomoku`. Raises `NotationError`."""
        head, _, tail = "".join(spelling.lower().replace("è", "e").split()).partition(",")
        size, *options = f"{NAMES.get(head, head)},{tail}".split(",")
        if not (match := _SIZE.fullmatch(size)):
            raise NotationError(
                f"{quoted(spelling)} is no rules spelling; write WxHkK as in 4x4k3, with any options "
                f"after commas, or one of {', '.join(NAMES)}"
            )
        width, height, k = map(int, match.groups())
        return Rules(width, height, k, frozenset(filter(None, options)))

    @cached_property
    def spelling(self) -> str:
        options = [option for option in OPTIONS if option in self.options]
        return ",".join([f"{self.width}x{self.height}k{self.k}", *options])

    def __reduce__(self) -> tuple[object, ...]:
        return Rules.parse, (self.spelling,)

    def __str__(self) -> str:
        return self.spelling

    def __repr__(self) -> str:
        return f"Rules.parse({self.spelling!r})"

    @property
    def dimensions(self) -> str:
        return f"{self.width}×{self.height}"

    @cached_property
    def size(self) -> int:
        return self.width * self.height

    @cached_property
    def full(self) -> int:
        """The bitboard of all cells."""
        return (1 << self.size) - 1

    @cached_property
    def misere(self) -> bool:
        return "misere" in self.options

    @cached_property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The cells as they lie, top row first."""
        return tuple(tuple(range(first, first + self.width)) for first in range(0, self.size, self.width))

    @cached_property
    def names(self) -> dict[int, str]:
        """The spelling of each move: `a1` is the bottom left cell."""
        return {
            cell: f"{ascii_lowercase[cell % self.width]}{self.height - cell // self.width}" for cell in range(self.size)
        } | {PASS: "pass"}

    @cached_property
    def cells_by_name(self) -> dict[str, int]:
        return {name: cell for cell, name in self.names.items()}

    def cell(self, name: str) -> int:
        if (cell := self.cells_by_name.get(name.lower())) is None:
            raise NotationError(self.no_cell(name))
        return cell

    def no_cell(self, name: str) -> str:
        return f"{quoted(name)} is no cell of the {self.dimensions} board (a1 to {self.names[self.width - 1]})"

    @cached_property
    def winning_sets(self) -> tuple[WinningSet, ...]:
        return tuple(dict.fromkeys([*self._straight_rows(), *self._shapes()]))

    @cached_property
    def sets_through(self) -> tuple[tuple[WinningSet, ...], ...]:
        through: list[list[WinningSet]] = [[] for _ in range(self.size)]
        for winning in self.winning_sets:
            for cell in cells_of(winning.cells):
                through[cell].append(winning)
        return tuple(map(tuple, through))

    @cached_property
    def _families(self) -> tuple[list[_Family], ...]:
        return tuple(map(_by_shape, self.sets_through))

    @cached_property
    def reaches(self) -> dict[int | str, _Reach]:
        """By cell and by name, what `Line.play` needs to tell at a glance that a move cannot end the game."""
        reaches: dict[int | str, _Reach] = {}
        for cell, families in enumerate(self._families):
            around = reduce(or_, (span for span, _, _ in families), 0)
            # Two threes take five stones, as a five does, so renju's fouls need no fewer.
            fewest = min((size for _, size, _ in families), default=1)
            reaches[cell] = reaches[self.names[cell]] = cell, 1 << cell, around, fewest, self.full ^ 1 << cell
        return reaches

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The turns and flips that map the winning sets to themselves, the identity first."""
        sets = {each.cells for each in self.winning_sets}
        candidates = board_symmetries(self.width, self.height)
        return tuple(each for each in candidates if all(each.bits(cells) in sets for cells in sets))

    def holds(self, winning: WinningSet, own: Any, theirs: Any, side: Side) -> Any:
        """Whether `own` has made this set count. The stones are bitboards, or numpy arrays of them."""
        held = own & winning.cells == winning.cells
        if "exact" in self.options or (side == "x" and "renju" in self.options):
            held &= own & winning.ends == 0
        if "caro" in self.options and winning.ends.bit_count() == 2:
            held &= theirs & winning.ends != winning.ends
        return held

    def completes(self, own: int, theirs: int, cell: int, side: Side) -> bool:
        """Whether `own`, which includes `cell`, holds a set through it."""
        for span, size, sets in self._families[cell]:
            if (own & span).bit_count() >= size:
                for winning in sets:
                    if own & winning.cells == winning.cells and self.holds(winning, own, theirs, side):
                        return True
        return False

    def fills_a_set(self, stones: int) -> bool:
        """Whether one side's stones fill any set, even one that does not count, such as part of an overline."""
        for steps, corners in self._corners_by_shape.items():
            for step in steps:
                corners &= stones >> step
                if not corners:
                    break
            else:
                return True
        return False

    @cached_property
    def _corners_by_shape(self) -> dict[tuple[int, ...], int]:
        """For each shape, as the steps from its first cell to each of its cells, the first cells of its sets."""
        corners: dict[tuple[int, ...], int] = {}
        for winning in self.winning_sets:
            cells = list(cells_of(winning.cells))
            steps = tuple(cell - cells[0] for cell in cells)
            corners[steps] = corners.get(steps, 0) | 1 << cells[0]
        return corners

    def foul(self, x: int, o: int, cell: int) -> Foul | None:
        """Returns why renju forbids X this cell, if it does. Such a move can be played, and loses."""
        return self._foul_judge.foul(x, o, cell) if self._foul_judge else None

    @cached_property
    def judge(self) -> Callable[[int, int, int, Side], Result | None]:
        """`judge(own, theirs, cell, side)` is the result once `side` has played `cell`, which `own` includes."""
        return cache(self._judge) if self.size <= FEW_POSITIONS_CELLS else self._judge

    def _judge(self, own: int, theirs: int, cell: int, side: Side) -> Result | None:
        if self.completes(own, theirs, cell, side):
            return other(side) if self.misere else side
        if side == "x" and self._foul_judge and self._foul_judge.foul(own, theirs, cell):
            return "o"
        return "draw" if own | theirs == self.full else None

    def completed(self, position: Position, side: Side) -> int:
        """The cells of every set that `side` holds."""
        own, theirs = position.stones(side), position.stones(other(side))
        return reduce(or_, (each.cells for each in self.winning_sets if self.holds(each, own, theirs, side)), 0)

    @cached_property
    def _foul_judge(self) -> FoulJudge | None:
        return FoulJudge(self.width, self.height) if "renju" in self.options else None

    def _bits(self, *places: tuple[int, int]) -> int:
        """The bitboard of those (column, row) places that are on the board."""
        return sum(1 << (r * self.width + c) for c, r in places if 0 <= c < self.width and 0 <= r < self.height)

    def _straight_rows(self) -> Iterator[WinningSet]:
        if self.k > max(self.width, self.height):
            return
        for across, down in DIRECTIONS[:2] if "no-diagonals" in self.options else DIRECTIONS:
            for cell in range(self.size):
                row, column = divmod(cell, self.width)
                before, *run, after = ((column + n * across, row + n * down) for n in range(-1, self.k + 1))
                if (cells := self._bits(*run)).bit_count() == self.k:
                    yield WinningSet(cells, self._bits(before, after))

    def _shapes(self) -> Iterator[WinningSet]:
        right, bottom = self.width - 1, self.height - 1
        if "corners" in self.options and right and bottom:
            for column, inner_column in ((0, 1), (right, right - 1)):
                for row, inner_row in ((0, 1), (bottom, bottom - 1)):
                    yield WinningSet(self._bits((column, row), (inner_column, row), (column, inner_row)))
        if "squares" in self.options:
            for row in range(bottom):
                for column in range(right):
                    yield WinningSet(self._bits(*product((column, column + 1), (row, row + 1))))


def _by_shape(sets: tuple[WinningSet, ...]) -> list[_Family]:
    by_shape: dict[int, list[WinningSet]] = {}
    for winning in sets:
        lowest_bit = winning.cells & -winning.cells
        by_shape.setdefault(winning.cells // lowest_bit, []).append(winning)
    return [
        (reduce(or_, (each.cells for each in alike)), shape.bit_count(), alike) for shape, alike in by_shape.items()
    ]

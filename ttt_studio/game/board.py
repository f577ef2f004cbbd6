"""The words every layer uses. A cell is its index in reading order; a bitboard has one bit a cell."""

from collections.abc import Iterable, Iterator
from typing import Final, Literal, NamedTuple

Side = Literal["x", "o"]
Result = Literal["x", "o", "draw"]

SIDES: Final[tuple[Side, Side]] = ("x", "o")
PASS: Final = -1
DIRECTIONS: Final = ((1, 0), (0, 1), (1, 1), (1, -1))
"""Column and row steps along a row, a column and the two diagonals."""


class Position(NamedTuple):
    """The stones and the side to move: set-ups and passes make both matter."""

    x: int = 0
    o: int = 0
    to_move: Side = "x"

    def stones(self, side: Side) -> int:
        return self.x if side == "x" else self.o

    @property
    def lead(self) -> int:
        """How many more stones one side has on its turn. No move changes it; it is 0 unless set up or passed."""
        ahead = self.stones(self.to_move).bit_count() - self.stones(other(self.to_move)).bit_count()
        return max(ahead, -ahead - 1)

    def at(self, cell: int) -> Side | None:
        return "x" if self.x >> cell & 1 else "o" if self.o >> cell & 1 else None


def other(side: Side) -> Side:
    return "o" if side == "x" else "x"


def cells_of(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bits_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))

"""The turns and flips of a rectangular board."""

from collections.abc import Callable
from typing import NamedTuple

from ttt_studio.game.board import PASS, Position, cells_of


class Symmetry(NamedTuple):
    name: str
    images: tuple[int, ...]

    def cell(self, cell: int) -> int:
        return PASS if cell == PASS else self.images[cell]

    def source(self, cell: int) -> int:
        """The cell that this symmetry carries to `cell`."""
        return PASS if cell == PASS else self.images.index(cell)

    def bits(self, bits: int) -> int:
        return sum(1 << self.images[cell] for cell in cells_of(bits))

    def position(self, position: Position) -> Position:
        return Position(self.bits(position.x), self.bits(position.o), position.to_move)


def board_symmetries(width: int, height: int) -> list[Symmetry]:
    """Each distinct one once, the identity first."""
    right, bottom = width - 1, height - 1
    moves: list[tuple[str, Callable[[int, int], tuple[int, int]]]] = [
        ("transposition", lambda column, row: (column, row)),
        ("mirror", lambda column, row: (right - column, row)),
        ("mirror", lambda column, row: (column, bottom - row)),
    ]
    if width == height:
        moves += [
            ("mirror", lambda column, row: (row, column)),
            ("mirror", lambda column, row: (right - row, bottom - column)),
            ("turn", lambda column, row: (right - row, column)),
            ("turn", lambda column, row: (row, bottom - column)),
        ]
    moves.append(("turn", lambda column, row: (right - column, bottom - row)))

    distinct: dict[tuple[int, ...], str] = {}
    for name, move in moves:
        places = (move(column, row) for row in range(height) for column in range(width))
        distinct.setdefault(tuple(row * width + column for column, row in places), name)
    return [Symmetry(name, images) for images, name in distinct.items()]

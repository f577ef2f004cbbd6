"""The turns and flips of a rectangular board."""

from collections.abc import Callable
from operator import getitem

from ttt_studio.game.board import PASS, Position, cells_of


class _ByteImages(dict[int, int]):
    """The images of eight cells in any combination, each worked out when first asked for."""

    def __init__(self, images: tuple[int, ...]) -> None:
        self._images = images

    def __missing__(self, byte: int) -> int:
        return self.setdefault(byte, sum(1 << self._images[cell] for cell in cells_of(byte)))


class Symmetry:
    """One turn or flip. `images` holds the cell that each cell is carried to."""

    def __init__(self, name: str, images: tuple[int, ...]) -> None:
        self.name = name
        self.images = images
        self._sources = {image: cell for cell, image in enumerate(images)} | {PASS: PASS}
        self._bytes = [_ByteImages(images[first : first + 8]) for first in range(0, len(images), 8)]

    def cell(self, cell: int) -> int:
        return PASS if cell == PASS else self.images[cell]

    def source(self, cell: int) -> int:
        """The cell that this symmetry carries to `cell`."""
        return self._sources[cell]

    def bits(self, bits: int) -> int:
        return sum(map(getitem, self._bytes, bits.to_bytes(len(self._bytes), "little")))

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

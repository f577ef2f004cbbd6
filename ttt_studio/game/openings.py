"""The 26 renju openings, which are named by their first three moves."""

from functools import cache
from typing import NamedTuple

from ttt_studio.errors import NotationError
from ttt_studio.game.line import Line
from ttt_studio.game.rules import Rules
from ttt_studio.text import folded, quoted

ThreeMoves = tuple[int, ...]


class Opening(NamedTuple):
    id: str
    """D for direct, where the second stone is beside the first, or I for indirect; and a number."""
    name: str
    moves: str

    def __str__(self) -> str:
        return f"{self.id} {self.name}"

    @property
    def orientations(self) -> list[ThreeMoves]:
        """The first three cells of this opening, in every turn and flip of the board."""
        rules = Rules.parse("gomoku")
        cells = [rules.cell(name) for name in self.moves.split()]
        return sorted({tuple(map(symmetry.cell, cells)) for symmetry in rules.symmetries})


OPENINGS = (
    Opening("D1", "Kansei", "h8 h9 h10"),
    Opening("D2", "Keigetsu", "h8 h9 i10"),
    Opening("D3", "Sosei", "h8 h9 j10"),
    Opening("D4", "Kagetsu", "h8 h9 i9"),
    Opening("D5", "Zangetsu", "h8 h9 j9"),
    Opening("D6", "Ugetsu", "h8 h9 i8"),
    Opening("D7", "Kinsei", "h8 h9 j8"),
    Opening("D8", "Shogetsu", "h8 h9 h7"),
    Opening("D9", "Kyugetsu", "h8 h9 i7"),
    Opening("D10", "Shingetsu", "h8 h9 j7"),
    Opening("D11", "Zuisei", "h8 h9 h6"),
    Opening("D12", "Sangetsu", "h8 h9 i6"),
    Opening("D13", "Yusei", "h8 h9 j6"),
    Opening("I1", "Chosei", "h8 i9 j10"),
    Opening("I2", "Kyogetsu", "h8 i9 j9"),
    Opening("I3", "Kosei", "h8 i9 j8"),
    Opening("I4", "Suigetsu", "h8 i9 j7"),
    Opening("I5", "Ryusei", "h8 i9 j6"),
    Opening("I6", "Ungetsu", "h8 i9 i8"),
    Opening("I7", "Hogetsu", "h8 i9 i7"),
    Opening("I8", "Rangetsu", "h8 i9 i6"),
    Opening("I9", "Gingetsu", "h8 i9 h7"),
    Opening("I10", "Myojo", "h8 i9 h6"),
    Opening("I11", "Shagetsu", "h8 i9 g7"),
    Opening("I12", "Meigetsu", "h8 i9 g6"),
    Opening("I13", "Suisei", "h8 i9 f6"),
)


def opening_of(line: Line) -> Opening | None:
    """Returns the opening that a game of five in a row on 15×15 began with, or None if it is none of the 26."""
    rules = line.rules
    if (rules.width, rules.height, rules.k) != (15, 15, 5) or line.ply < 3:
        return None
    third = line.back_to(3)
    start = third.back_to(0)
    if start.x or start.o or start.to_move != "x":
        return None
    return _by_moves().get(tuple(third.moves))


def find_opening(text: str) -> Opening:
    """Returns the opening with this id or name, in any case. Raises `NotationError` if there is none."""
    wanted = folded(text).strip()
    for opening in OPENINGS:
        if wanted in (folded(opening.id), folded(opening.name), folded(str(opening))):
            return opening
    raise NotationError(f"{quoted(text)} is no renju opening; they are D1 to D13 and I1 to I13, or a name like Kagetsu")


@cache
def _by_moves() -> dict[ThreeMoves, Opening]:
    return {moves: opening for opening in OPENINGS for moves in opening.orientations}

"""A board and all that is drawn on it, whatever its size on screen."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ttt_studio.game import PASS, Line, Position, Rules, Side
from ttt_studio.workbench.place import Grid

PLAIN_SIGNS = {"x": "X", "o": "O"}


class Caption(NamedTuple):
    """Words for a cell, from the longest to the shortest. The board shows the first that fits."""

    texts: tuple[str, ...]
    tone: str

    def within(self, width: int) -> str:
        """Returns the longest wording of no more characters, or else the shortest."""
        return next((text for text in self.texts if len(text) <= width), self.texts[-1])


class Ghost(NamedTuple):
    """A stone of a line that is only being looked at."""

    side: Side
    number: int


@dataclass
class Scene:
    rules: Rules
    grid: Grid
    position: Position
    last: int = PASS
    winning: int = 0
    """This and the next two are bitboards."""
    what_ifs: int = 0
    lit: int = 0
    signs: dict[str, str] = field(default_factory=PLAIN_SIGNS.copy)
    numbers: dict[int, int] = field(default_factory=dict)
    ghosts: dict[int, Ghost] = field(default_factory=dict)
    marks: dict[int, Caption] = field(default_factory=dict)
    tactics: dict[int, Caption] = field(default_factory=dict)
    values: dict[int, Caption] = field(default_factory=dict)
    hints: dict[int, Caption] = field(default_factory=dict)
    """Where the study goes on."""
    keys: dict[int, str] = field(default_factory=dict)

    @staticmethod
    def of(line: Line, grid: Grid | None = None, signs: dict[str, str] = PLAIN_SIGNS) -> "Scene":
        """Returns the bare board after `line`."""
        return Scene(line.rules, grid or line.rules.rows, line.position, line.move, line.winning_cells, signs=signs)

    def caption(self, cell: int) -> Caption | None:
        """Returns what matters most of an empty cell, for a board with room for one thing."""
        for layer in (self.marks, self.tactics, self.values, self.hints):
            if cell in layer:
                return layer[cell]
        return None

    def number_moves(self, line: Line, after: int = 0) -> None:
        """Numbers the moves that follow this ply, from 1."""
        self.numbers = {move: number for number, move in enumerate(line.moves[after:], 1)}

    def set_what_ifs(self, line: Line, played: Line) -> None:
        """They are the stones that `line` has put down since it left the played line."""
        shared = played.shared_with(line)
        self.what_ifs = (line.x | line.o) & ~(shared.x | shared.o)

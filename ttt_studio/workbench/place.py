"""A study as someone is looking at it: the cursor, the folds, and which way up the board is."""

from ttt_studio.game import Line
from ttt_studio.study import Node, Study
from ttt_studio.study.cursor import Cursor
from ttt_studio.study.graph import PositionGraph
from ttt_studio.study.map import StudyMap
from ttt_studio.study.notes import ANALYSIS

Grid = tuple[tuple[int, ...], ...]
"""The cells as they lie on screen, top row first."""


class Place:
    def __init__(self, study: Study, line: Line | None = None, grid: Grid | None = None) -> None:
        self.study = study
        self.graph = PositionGraph(study)
        self.map = StudyMap(self.graph)
        self.grid = grid or study.rules.rows
        self.folds: frozenset[Line] = frozenset()
        self._last_in_game: Cursor | None = None
        self._last_in_what_if: Cursor | None = None
        self.cursor = Cursor.at(study, line or study.start)

    @property
    def cursor(self) -> Cursor:
        return self._cursor

    @cursor.setter
    def cursor(self, cursor: Cursor) -> None:
        self._cursor = cursor
        if self.study.is_played(cursor.line):
            self._last_in_game = cursor
        else:
            self._last_in_what_if = cursor

    @property
    def line(self) -> Line:
        return self.cursor.line

    @property
    def ply(self) -> int:
        return self.line.ply

    @property
    def route(self) -> list[Line]:
        return self.cursor.route

    @property
    def end(self) -> Line:
        """The end of the line being followed."""
        return self.cursor.end

    @property
    def node(self) -> Node:
        return self.study[self.line]

    @property
    def is_in_game(self) -> bool:
        return self.study.is_played(self.line)

    @property
    def left_game_at(self) -> int:
        """The ply after which the line in view is a what-if."""
        return self.study.played.shared_with(self.line).ply

    def follow(self, study: Study) -> None:
        """Stays at the same place in a newer version of the study, as far as that still has it."""
        self.study = study
        self.graph.follow(study)
        self.cursor = self.cursor.refreshed(study)

    def go(self, line: Line) -> None:
        """Stays on the line being followed if `line` is a part of it."""
        on_route = self.cursor.to_ply(line.ply)
        if on_route.line == line and not self.study.is_played(line):
            self.cursor = on_route
        else:
            self.cursor = Cursor.at(self.study, line)

    def go_to_ply(self, ply: int) -> None:
        self.cursor = self.cursor.to_ply(max(ply, 0))

    def toggle(self) -> bool:
        """Goes from a what-if to the game, or back to where the last what-if was left. Returns whether it could."""
        if self.is_in_game:
            if self._last_in_what_if is None:
                return False
            self.cursor = self._last_in_what_if.refreshed(self.study)
        else:
            self.cursor = (self._last_in_game or self.cursor).refreshed(self.study).to_game(self.study)
        return True


def unreviewed(node: Node) -> Node:
    """Returns the node without the analysis's notes, which would give hidden values away."""
    return node.with_notes(tuple(note for note in node.notes if note.author != ANALYSIS))

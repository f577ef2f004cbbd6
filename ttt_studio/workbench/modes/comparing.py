"""Comparing: the line being followed and another, side by side, scrubbed together."""

from collections.abc import Iterator
from typing import NamedTuple

from ttt_studio.game import Line
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Hint, Mode, Scrubber, Stage
from ttt_studio.workbench.place import Place
from ttt_studio.workbench.spans import Span


class Comparing(Mode):
    def __init__(self, bench: Workbench, other: Line) -> None:
        self._bench = bench
        self._place = bench.place
        self.other = other
        """The end of the second line."""
        self._beyond = 0
        """How far the second line has been scrubbed past the end of the first."""
        self.go_to_ply(max(self.ply, self._place.end.shared_with(other).ply + 1))

    @property
    def ply(self) -> int:
        return self._place.line.ply + self._beyond

    @property
    def route(self) -> list[Line]:
        """Along the first line, and on along the second if that is longer."""
        first = self._place.route
        second = [*self.other.ancestry()][::-1]
        return first + second[len(first) :]

    @property
    def scrubber(self) -> Scrubber:
        return self

    @property
    def line_to_score(self) -> Line | None:
        """The second line has its turn first, since the first one's position is searched anyway."""
        is_scored = all(moment.score is not None for moment in self._bench.analyst.curve(self.other))
        return None if is_scored else self.other

    @property
    def stage(self) -> Stage:
        return "comparison"

    @property
    def banner(self) -> Span:
        return Span(" ⇄ COMPARING ", "mark cursor")

    @property
    def hints(self) -> tuple[Hint, ...]:
        return ((("back", "forward"), "scrub both"), (("toggle",), "swap"), (("back_to_game",), "close"))

    def go_to_ply(self, ply: int) -> None:
        self._place.go_to_ply(ply)
        self._beyond = max(min(ply, self.other.ply) - self._place.end.ply, 0)

    def take_action(self, name: str) -> bool:
        if name in ("compare", "back_to_game"):
            self._bench.end(Comparing)
        elif name == "forward":
            self.go_to_ply(self.ply + 1)
        elif name == "end":
            self.go_to_ply(max(self._place.end.ply, self.other.ply))
        elif name == "toggle":
            self._swap()
        else:
            return False
        return True

    def settle(self) -> None:
        if self._bench.place is not self._place or self._place.study.find(self.other) is None:
            self._bench.end(Comparing)
        elif self._place.line.ply < self._place.end.ply:
            self._beyond = 0

    def _swap(self) -> None:
        ply, first = self.ply, self._place.end
        self._place.go(self.other)
        self.other = first
        self.go_to_ply(ply)


class OtherLine(NamedTuple):
    end: Line
    name: str
    first_ply: int
    """Its first move that no line listed before it has."""


def other_lines(place: Place) -> Iterator[OtherLine]:
    """Yields every line but the one followed: the game first, and then those that part nearest to the cursor."""
    study = place.study
    if study.played != place.end:
        yield OtherLine(study.played, "The game", study.played.shared_with(place.end).ply + 1)
    path = study.path(place.end)
    for parent in sorted(path, key=lambda node: abs(node.line.ply + 1 - place.ply)):
        pending = [(child, "", child.line.ply) for child in reversed(parent.children) if child not in path]
        while pending:
            node, name, first_ply = pending.pop()
            name = node.name or name
            for child in reversed(node.children):
                goes_straight_on = child is node.children[0] and node.line != study.played
                pending.append((child, name, first_ply if goes_straight_on else child.line.ply))
            if not node.children and node.line != study.played:
                yield OtherLine(node.line, name, first_ply)

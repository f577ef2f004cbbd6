"""A place in a study, and the line being followed through it. It lives outside the tree."""

from typing import NamedTuple

from ttt_studio.game import Line
from ttt_studio.study.study import Study


class Cursor(NamedTuple):
    line: Line
    end: Line
    """The end of the line being followed, so that scrubbing back and forth stays on it."""

    @staticmethod
    def at(study: Study, line: Line) -> "Cursor":
        """On `line`, or on as much of it as the study has."""
        line = study.path(line)[-1].line
        return Cursor(line, study.end_of(line))

    def refreshed(self, study: Study) -> "Cursor":
        """The same place in a newer version."""
        end = Cursor.at(study, self.end).end
        return Cursor(end.back_to(self.line.shared_with(end).ply), end)

    def to_ply(self, ply: int) -> "Cursor":
        return Cursor(self.end.back_to(ply), self.end)

    def forward(self, study: Study) -> "Cursor":
        """One move on. Past the end of the game that is its first what-if."""
        if self.line.ply < self.end.ply:
            return self.to_ply(self.line.ply + 1)
        children = study[self.line].children
        return Cursor.at(study, children[0].line) if children else self

    def to_game(self, study: Study) -> "Cursor":
        """On the played line, where this line left it."""
        return Cursor(study.played.shared_with(self.line), study.played)

    def forks(self, study: Study) -> list[int]:
        """The plies of this line at which another move was tried too."""
        return [node.line.ply + 1 for node in study.path(self.end)[:-1] if len(node.children) > 1]

    def to_fork(self, study: Study, step: int) -> "Cursor":
        """On the next (+1) or previous (-1) fork, or else at that end of the line."""
        stops = [0, *self.forks(study), self.end.ply][::step]
        return self.to_ply(next((ply for ply in stops if (ply - self.line.ply) * step > 0), self.line.ply))

    def to_sibling(self, study: Study, step: int) -> "Cursor":
        """On the next (+1) or previous (-1) line at the nearest fork behind, or else the first one ahead."""
        if not (forks := self.forks(study)):
            return self
        ply = max((fork for fork in forks if fork <= self.line.ply), default=forks[0])
        parent, node = study.path(self.end)[ply - 1 : ply + 1]
        index = parent.children.index(node) + step
        if not 0 <= index < len(parent.children):
            return self
        return Cursor.at(study, parent.children[index].line)

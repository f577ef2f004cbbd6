"""What every export is given: the games, the part of them that is wanted, and where it goes."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ttt_studio.analysis import Findings
from ttt_studio.export.graph_files import Direction, Page
from ttt_studio.game import Line, Side
from ttt_studio.game.identity import Merge
from ttt_studio.storage import Destination
from ttt_studio.study import Study
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.study.reshape import excerpt
from ttt_studio.study.study import At


class Selection(NamedTuple):
    """Which part of a study to export, and in what shape."""

    at: At = ""
    depth: int | None = None
    expand: bool = False
    merge: Merge = "transpositions"
    authors: Collection[str] | None = None
    """Whose notes to keep; by default everyone's."""
    diagram: bool = False
    """Draw only the board at `at`."""
    games: Mapping[Line, int] | None = None
    """How many games played each move, to weight a graph's edges by."""
    page: Page | None = None
    direction: Direction | None = None
    title: str | None = None
    values: bool = True
    """Show who wins, and who is better."""
    strategy: Side | None = None
    """Export this side's strategy from `at`, in place of the study's own lines."""
    seconds: float = 10
    """How long to look for a strategy on a large board."""


@dataclass(frozen=True)
class Job:
    studies: list[Study]
    """Whole, but for the notes of authors who were left out."""
    selection: Selection
    findings: Findings
    destination: Destination
    tell: Callable[[str], None]
    """Takes whatever the user should know about the result."""

    @property
    def study(self) -> Study:
        """The game of an export that holds only one."""
        return self.studies[0]

    @property
    def explains(self) -> bool:
        """Whether the analysis may add its own words."""
        authors = self.selection.authors
        return self.selection.values and (authors is None or ANALYSIS in authors)

    def part_of(self, study: Study) -> Study:
        """Returns the selected part of a game. Raises `StudioError` if it has no such line."""
        return excerpt(study, study.line(self.selection.at), self.selection.depth, self.selection.expand)

    def parts(self) -> list[Study]:
        return [self.part_of(study) for study in self.studies]

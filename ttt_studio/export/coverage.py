"""One game as a page or a report covers it: the selected part, and what is known of the whole."""

import re
from collections.abc import Callable
from functools import cached_property

from ttt_studio.analysis import Review
from ttt_studio.export.evaluation_graph import evaluation_graph
from ttt_studio.export.job import Job
from ttt_studio.export.map_svg import map_svg
from ttt_studio.game import Line
from ttt_studio.study import Node, Note, Study
from ttt_studio.study.captions import result_caption, title
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.text import counted

_SGF_MANNER = re.compile(r"[BW]\+(R|T|F)", re.IGNORECASE)
_MANNERS = {"R": " by resignation", "T": " on time", "F": " by forfeit"}


class Coverage:
    def __init__(self, whole: Study, job: Job, number: int) -> None:
        self.whole = whole
        self.study = job.part_of(whole)
        """The part that is shown."""
        self.number = number
        self.job = job

    @property
    def title(self) -> str:
        return title(self.whole)

    @property
    def is_excerpt(self) -> bool:
        """Whether some of the played moves are left out."""
        return self.study.played.ply < self.whole.played.ply

    @property
    def excerpt_caption(self) -> str:
        if not self.is_excerpt:
            return ""
        return f"An excerpt: {self.study.played.ply} of the game's {counted(self.whole.played.ply, 'move')}."

    @property
    def outcome(self) -> str:
        """How the whole game ended. A recorded result that is not understood is given as it was written."""
        whole = self.whole
        words = result_caption(whole)
        manner = _SGF_MANNER.match(whole.root.text("result"))
        if manner and not whole.played.result:
            words += _MANNERS[manner[1].upper()]
        return words[:1].upper() + words[1:]

    @cached_property
    def review(self) -> Review:
        """Of the moves that are shown."""
        return self.job.findings.review(self.study.played)

    @property
    def summary(self) -> str:
        """Accuracy and the turning point. An excerpt has none, which would pass for the whole game's."""
        if not self.job.explains or self.is_excerpt or self.study.root.is_reviewed or not self.is_evaluated:
            return ""
        return self.review.summary

    @cached_property
    def is_evaluated(self) -> bool:
        """Whether the score is known for at least half of the moves shown."""
        played = self.study.played
        known = sum(self.job.findings.score(line) is not None for line in played.ancestry())
        return played.ply > 0 and 2 * known > played.ply + 1

    def comments(self, node: Node) -> list[Note]:
        """Returns a node's comments, but for a review's summary of more than is shown."""
        if self.is_excerpt and not node.line.ply:
            return [note for note in node.comments if note.author != ANALYSIS]
        return node.comments

    def value(self, line: Line) -> str:
        """Returns who wins or is better after `line`, or nothing if that is unknown or the game is over."""
        if line.result or not self.job.selection.values:
            return ""
        verdict = self.job.findings.verdict(line)
        if verdict.result == "draw":
            return "drawn with best play"
        return str(verdict if verdict.result else self.job.findings.score(line) or "")

    def evaluation_svg(self) -> str:
        """Returns the graph of who was better, or nothing if there would be little on it."""
        if not self.job.selection.values or not self.is_evaluated:
            return ""
        return evaluation_graph(self.job.findings.curve(self.study.played))

    def map_svg(self, fold: bool = False, wrap: int | None = None, address: Callable[[Line], str] = str) -> str:
        selection = self.job.selection
        verdict = self.job.findings.verdict if selection.values else None
        return map_svg(self.study, verdict=verdict, merge=selection.merge, fold=fold, wrap=wrap, address=address)


def coverages(job: Job) -> list[Coverage]:
    """Returns one for each game of the job."""
    return [Coverage(study, job, number) for number, study in enumerate(job.studies, 1)]

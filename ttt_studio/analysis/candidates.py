"""Every move of a position with all that is known of it, ranked."""

from dataclasses import dataclass
from typing import ClassVar

from ttt_studio.analysis import tactics
from ttt_studio.analysis.values import Analysis, chances, traps
from ttt_studio.analysis.verdicts import Verdict
from ttt_studio.game import Line


@dataclass(frozen=True)
class Candidate:
    HEADINGS: ClassVar = ("Move", "Value", "Traps", "Chances", "Tactics")

    line: Line
    """Ends with the move."""
    verdict: Verdict
    tags: list[tactics.Tag]
    motifs: list[tactics.Motif]
    losing_replies: int | None
    chances: float | None

    @property
    def replies(self) -> int:
        return len(self.line.legal_moves)

    @property
    def is_notable(self) -> bool:
        return bool(self.verdict.result or self.tags or self.motifs)

    @property
    def columns(self) -> tuple[str, ...]:
        return (
            self.line.name,
            self.verdict.as_move_by(self.line.mover),
            f"{self.losing_replies}/{self.replies}" if self.losing_replies is not None and self.replies else "",
            "" if self.chances is None else f"{self.chances:.1%}".replace("100.0", "100"),
            " ".join([*self.tags, *self.motifs]),
        )


def candidates(analysis: Analysis) -> list[Candidate]:
    """In reading order."""
    line = analysis.line
    return [
        Candidate(
            after := line.play(move),
            verdict,
            tactics.tags(line, move),
            tactics.motifs(line, move),
            traps(after),
            chances(after),
        )
        for move, verdict in analysis.moves.items()
    ]


def ranked(analysis: Analysis) -> list[Candidate]:
    """The best first; among equals, the one with the best chances. Moves of which nothing is known are left out."""

    def rank(each: Candidate) -> tuple[object, ...]:
        return (
            each.verdict.merit(each.line.mover),
            round(each.chances or 0, 4),
            each.losing_replies or 0,
            len(each.tags),
        )

    known = (each for each in candidates(analysis) if each.is_notable)
    return sorted(known, key=rank, reverse=True)

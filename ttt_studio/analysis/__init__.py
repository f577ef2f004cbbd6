"""What positions and moves are worth, and why."""

from ttt_studio.analysis.reviews import Judgement, Review, annotated, judge, review
from ttt_studio.analysis.values import Analysis, analyse, is_solved, verdict
from ttt_studio.analysis.verdicts import Verdict

__all__ = [
    "Analysis",
    "Judgement",
    "Review",
    "Verdict",
    "analyse",
    "annotated",
    "is_solved",
    "judge",
    "review",
    "verdict",
]

"""What positions and moves are worth, and why."""

from ttt_studio.analysis.engine import Engine
from ttt_studio.analysis.findings import Findings
from ttt_studio.analysis.reviews import Judgement, Review, annotated, judge, review
from ttt_studio.analysis.solver import Solver
from ttt_studio.analysis.values import Analysis, analyse, is_solved, verdict
from ttt_studio.analysis.verdicts import Verdict

__all__ = [
    "Analysis",
    "Engine",
    "Findings",
    "Judgement",
    "Review",
    "Solver",
    "Verdict",
    "analyse",
    "annotated",
    "is_solved",
    "judge",
    "review",
    "verdict",
]

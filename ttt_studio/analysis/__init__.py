"""What positions and moves are worth."""

from ttt_studio.analysis.values import Analysis, analyse, is_solved, verdict
from ttt_studio.analysis.verdicts import Verdict

__all__ = ["Analysis", "Verdict", "analyse", "is_solved", "verdict"]

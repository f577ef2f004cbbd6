"""What a move did to the value of the game."""

from typing import Literal, NamedTuple

from ttt_studio.analysis.values import Analysis
from ttt_studio.analysis.verdicts import Value, Verdict
from ttt_studio.game import Side

Grade = Literal["blunder", "mistake", "unknown", "only", "slow", "best"]
ERRORS: tuple[Grade, ...] = ("blunder", "mistake")
_WORSE: dict[Value, tuple[Value, ...]] = {"win": ("draw", "loss"), "draw": ("loss",), "loss": (), "unknown": ()}


class Grading(NamedTuple):
    grade: Grade
    before: Value
    after: Verdict
    """With its plies counted from before the move."""
    is_a_test: bool
    """The move is graded, and some move would not have held the value. Accuracy counts these."""

    def is_doubtful(self, side: Side) -> bool:
        """An error; or, where that is unproven, a move that leaves a proven win or enters a proven loss."""
        is_swing = self.before == "win" or self.after.value(side) == "loss"
        return self.grade in ERRORS or (self.grade == "unknown" and is_swing)


def grading(analysis: Analysis, move: int, verdict_after: Verdict) -> Grading:
    """A move is graded only as far as the verdicts on both sides of it allow."""
    side, before = analysis.line.to_move, analysis.value
    played = analysis.moves.get(move) or verdict_after.before_move()  # A pass is not among the moves.
    after = played.value(side)
    others = [each.value(side) for cell, each in analysis.moves.items() if cell != move]
    if before == "unknown" and after == "loss" and "draw" in others:
        before = "draw"  # At least.
    worse = [value in _WORSE[before] for value in others]

    grade: Grade = "best"
    if after in _WORSE[before]:
        grade = "blunder" if after == "loss" else "mistake"
    elif "unknown" in (before, after):
        grade = "unknown"
    elif worse and all(worse):
        grade = "only"
    elif after == before == "win" and played.is_slower_than(analysis.verdict):
        grade = "slow"
    return Grading(grade, before, played, grade in ERRORS or (grade != "unknown" and any(worse)))

"""What a move did to the value of the game, or to the score where the value is not proven."""

from typing import Literal, NamedTuple

from ttt_studio.analysis import shapes, tactics
from ttt_studio.analysis.analyses import Analysis
from ttt_studio.analysis.verdicts import Score, Value, Verdict
from ttt_studio.game import Side

Grade = Literal["blunder", "mistake", "inaccuracy", "unknown", "only", "slow", "best"]
MistakeKind = Literal["missed-win", "foul", "missed-block", "allowed-fork", "allowed-win", "weak-move"]

ERRORS: tuple[Grade, ...] = ("blunder", "mistake", "inaccuracy")
GLYPHS: dict[Grade, str] = {"blunder": "??", "mistake": "?", "inaccuracy": "?!", "slow": "?!", "only": "!"}
GRADE_WORDS: dict[Grade, str] = {
    "blunder": "a blunder",
    "mistake": "a mistake",
    "inaccuracy": "an inaccuracy",
    "unknown": "not graded",
    "only": "the only move",
    "slow": "a slower win",
    "best": "a best move",
}
KIND_WORDS: dict[MistakeKind, str] = {
    "missed-win": "missed a forced win",
    "foul": "played a move that loses at once",
    "missed-block": "missed a block",
    "allowed-fork": "allowed a fork",
    "allowed-win": "allowed a forced win",
    "weak-move": "gave up ground",
}

POINTS_LOST: dict[Grade, float] = {"blunder": 0.30, "mistake": 0.20, "inaccuracy": 0.10}
"""The least estimated loss that earns each grade. docs/analysis.md says how they were set."""
_HALVING_LOSS = 0.10
"""A move's accuracy halves with each loss of this much."""
_HOPELESS = 0.05
"""With less than this to lose, a move tests nothing."""
_WORSE: dict[Value, tuple[Value, ...]] = {"win": ("draw", "loss"), "draw": ("loss",), "loss": (), "unknown": ()}


class Grading(NamedTuple):
    grade: Grade
    before: Value
    after: Verdict
    """With its plies counted from before the move."""
    score_before: float | None
    score_after: float | None
    """Both for the mover."""
    proven: bool
    """The grade rests on proofs alone."""
    accuracy: float | None
    """From 0 to 1, or None if the move could not have gone wrong."""


def error_between(before: Score | None, after: Score | None, side: Side) -> Grade | None:
    """The grade of a move by `side` between these scores, if it is one of the `ERRORS`."""
    if not before or not after:
        return None
    lost = before.of(side) - after.of(side)
    if before.is_proven and after.is_proven and lost > 0:
        return "mistake" if after.of(side) else "blunder"
    return next((grade for grade, least in POINTS_LOST.items() if lost >= least), None)


def grading(analysis: Analysis, move: int, verdict: Verdict, score: Score | None) -> Grading:
    """`verdict` and `score` are the move's. Proofs decide where both sides of the move have one."""
    side, before = analysis.line.to_move, analysis.score
    if analysis.value == "loss" and not score:  # Only a pass can lack a verdict here.
        before = None
    if not before or not score:
        points_before, points_after = (each.of(side) if each else None for each in (before, score))
        return Grading("unknown", analysis.value, verdict, points_before, points_after, False, None)

    error = error_between(before, score, side)
    if before.is_proven and score.is_proven:
        grade, accuracy = _by_proof(analysis, move, verdict, error)
        return Grading(grade, analysis.value, verdict, before.of(side), score.of(side), True, accuracy)

    points_after = score.of(side)
    points_before = before.of(side) if before.is_proven else max(before.of(side), points_after)
    points_after = min(points_after, points_before)
    is_forced = [move] == [each for each in analysis.moves if analysis.moves[each].result != analysis.line.mover]
    grade = error or ("only" if is_forced and len(analysis.moves) > 1 else "best")
    accuracy = None
    if points_before >= _HOPELESS and (error or not tactics.blocks(analysis.line, move)):
        accuracy = 0.5 ** ((points_before - points_after) / _HALVING_LOSS)
    return Grading(grade, analysis.value, verdict, points_before, points_after, False, accuracy)


def mistake_kind(analysis: Analysis, move: int, graded: Grading) -> MistakeKind | None:
    """The first that fits an error."""
    if graded.grade not in ERRORS:
        return None
    before, after, opponent = analysis.line, analysis.line.play(move), analysis.line.mover
    if graded.before == "win":
        return "missed-win"
    if after.result == opponent:
        return "foul"
    if tactics.winning_cells(after, opponent):
        return "missed-block"
    if graded.after.result != opponent:
        return "weak-move"
    reply = tactics.forced_reply(after)
    forks = tactics.safe_forks(after)
    if reply is not None and "fork" in tactics.tags(after, reply):
        forks = [reply]
    if not forks:
        refutation = analysis.sequels.get(move, ())[:1]
        is_fork = any(shapes.shape(after, cell, opponent) in shapes.FORKS for cell in refutation)
        return "allowed-fork" if is_fork else "allowed-win"
    # Where a fork stands ready, as it does beside an open three, players of five in a row speak of blocking it.
    was_ready = before.rules.k > 3 and any(tactics.fork_cells(before, opponent) >> fork & 1 for fork in forks)
    return "missed-block" if was_ready else "allowed-fork"


def _by_proof(analysis: Analysis, move: int, verdict: Verdict, error: Grade | None) -> tuple[Grade, float | None]:
    """The grade, and an accuracy of all or nothing."""
    if error:
        return error, 0.0
    side, value = analysis.line.to_move, analysis.value
    are_worse = [each.value(side) in _WORSE[value] for cell, each in analysis.moves.items() if cell != move]
    # Without a table, the moves that would have let a win go are seldom proven to.
    is_a_test = any(are_worse) or (value == "win" and not analysis.is_exact and len(analysis.worth("unknown")) > 0)
    accuracy = 1.0 if is_a_test else None
    if are_worse and all(are_worse):
        return "only", accuracy
    if value == "win" and verdict.is_slower_than(analysis.verdict):
        return "slow", accuracy
    return "best", accuracy

"""Which live games deserve a commentator's eye. This reads what is known, and never searches."""

from typing import NamedTuple

from ttt_studio.analysis import Analysis, Findings, Score
from ttt_studio.game import Line

_ALERTING_GRADES = ("blunder", "mistake")
_DECISIVE_GAP = 0.5
"""Where the third best move gives away this much of a point, a position is as sharp as can be."""
_FORCED_WIN_SHARPNESS = 0.7


class Assessment(NamedTuple):
    sharpness: float
    """From 0 to 1: how easily the side to move can go wrong."""
    score: Score | None


def assess(line: Line, findings: Findings, is_over: bool = False) -> Assessment:
    """`is_over` spares the work for a game that was resigned or forfeited, of which a server may have thousands."""
    if is_over and not line.result:
        return Assessment(0, None)
    analysis = findings.analysis(line)
    return Assessment(_sharpness(analysis), analysis.score)


def latest_error(line: Line, after_ply: int, findings: Findings) -> Line | None:
    """Returns the line up to its last mistake or blunder, if one came after this ply."""
    for step in line.ancestry():
        if step.ply <= after_ply:
            break
        if findings.error(step) in _ALERTING_GRADES:
            return step
    return None


def _sharpness(analysis: Analysis) -> float:
    if analysis.is_exact:
        return analysis.sharpness
    if analysis.verdict.result in ("x", "o"):
        return max(analysis.sharpness, _FORCED_WIN_SHARPNESS)
    side = analysis.line.to_move
    scores = [each.score.of(side) for each in analysis.candidates[:3] if each.score]
    gap = max(scores) - min(scores) if scores else 0
    return max(analysis.sharpness, min(gap / _DECISIVE_GAP, 1))

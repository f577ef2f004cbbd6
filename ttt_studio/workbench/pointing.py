"""The candidate moves that are lettered on the board, and the one being pointed at."""

from ttt_studio.analysis import Candidate
from ttt_studio.workbench.bench import Workbench

LETTERS = "ABCDE"
GHOSTS_SHOWN = 9
_ALWAYS_LETTERED = 3
_WIDEST_GAP = 0.1
"""A later move gets a letter only if it scores within this of the best, and not merely because it was tried."""


def leading_candidates(bench: Workbench) -> list[Candidate]:
    """Returns the best few moves: of wins only the quickest, and a proven loss only if every move is one."""
    analysis = bench.analysis
    if analysis is None:
        return []
    best = analysis.candidates[: len(LETTERS)]
    if analysis.value == "win":
        return [each for each in best if each.verdict == best[0].verdict]
    playable = [each for each in best if each.verdict.value(analysis.line.to_move) != "loss"]
    close = [each for each in playable[_ALWAYS_LETTERED:] if _points(best[0]) - _points(each) <= _WIDEST_GAP]
    return (playable[:_ALWAYS_LETTERED] + close) or best[:1]


def _points(candidate: Candidate) -> float:
    return candidate.score.of(candidate.line.mover) if candidate.score else 0.0


def pointed_candidate(bench: Workbench) -> Candidate | None:
    analysis, pointed = bench.analysis, bench.view.pointed
    if analysis is None or pointed is None or pointed.parent != analysis.line:
        return None
    return analysis.candidate(pointed.move)


def point_at(bench: Workbench, move: int | None) -> None:
    """Points at a move of the position in view, or at none."""
    line = bench.place.line
    bench.view.pointed = line.play(move) if move is not None and move in line.legal_moves else None

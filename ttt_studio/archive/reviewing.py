"""The grades of the archive's games: exact on a small board, and on a large one as far as it has been searched."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from ttt_studio.analysis import Findings, Solver
from ttt_studio.analysis.reviews import Review
from ttt_studio.archive.finding import Found
from ttt_studio.formats.record import unpack_moves
from ttt_studio.game import Line

_LEAST_SECONDS, _MOST_SECONDS = 0.5, 10.0
"""For one game. With less, its grades would mean little."""


class Ranking(NamedTuple):
    swings: dict[int, float]
    """By the id of each graded game, the most instructive first."""
    ungraded: list[int]


def known_review(start: Line, packed: bytes, findings: Findings) -> Review | None:
    """Returns the review of a game, or None if it has a position that was never searched."""
    line = _searched_line(start, packed, findings)
    return None if line is None else findings.review(line)


def lines_to_search(games: Iterable[Found], findings: Findings, seconds: float) -> list[Line]:
    """Returns the first of these games that were never searched: as many as this time can do justice to."""
    return list(islice(_unsearched(games, findings), int(seconds / _LEAST_SECONDS)))


def search_lines(lines: Sequence[Line], solver: Solver, seconds: float) -> Iterator[int]:
    """Shares the time among these games, and yields how many are done."""
    for done, line in enumerate(lines, 1):
        solver.review(line, min(seconds / len(lines), _MOST_SECONDS))
        yield done


def rank_by_swing(games: Iterable[Found], findings: Findings) -> Ranking:
    """Returns these games by the points that their errors gave away."""
    swings: dict[int, float] = {}
    ungraded = []
    by_moves: dict[tuple[Line, bytes], float | None] = {}
    for game in games:
        key = game.start, game.row.packed
        if key not in by_moves:
            review = known_review(*key, findings)
            by_moves[key] = None if review is None else review.swing
        swing = by_moves[key]
        if swing is None:
            ungraded.append(game.id)
        else:
            swings[game.id] = swing
    return Ranking(dict(sorted(swings.items(), key=lambda item: -item[1])), ungraded)


def _unsearched(games: Iterable[Found], findings: Findings) -> Iterator[Line]:
    is_exact = cache(lambda start: findings.analysis(start).is_exact)
    for game in games:
        if not is_exact(game.start) and _searched_line(game.start, game.row.packed, findings) is None:
            yield game.line


def _searched_line(start: Line, packed: bytes, findings: Findings) -> Line | None:
    """Stops at the first position with no score, so most games of a large archive cost only a few moves."""
    line = start
    for move in unpack_moves(packed):
        line = line.play(move)
        if findings.score(line) is None:
            return None
    return line

"""Estimates the score of any position, and ranks its moves."""

from collections.abc import Callable
from math import inf
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ttt_studio.analysis.search.board import NO_CELL
from ttt_studio.analysis.search.native import Array
from ttt_studio.analysis.search.tree_search import Style, TreeSearch
from ttt_studio.analysis.search.version import HABITS, SHIPPED_NETWORKS, STRENGTH
from ttt_studio.analysis.search.weights import read_weights
from ttt_studio.game import Line

_STYLE = Style(
    span=8.0, root_temperature=1.3, temperature=1.2, curiosity=0.3, curiosity_growth=0.06, habit=0.7, convention=0.035
)
_FIRST_NODES, _MOST_NODES = 32, 256
"""How many positions to add between looks at the clock."""
_SUREST = 0.995
"""An estimate never claims a certain result."""
_CONFIDENCE = 1.1
"""The factor on the log-odds, chosen between the best fits to two samples of the tuning games."""


class RankedMove(NamedTuple):
    move: int
    score: float
    """The estimate for the side that makes the move."""
    line: tuple[int, ...]
    """The best play seen, starting with the move."""


class Evaluation(NamedTuple):
    score: float
    """The estimate for the side to move, where a win counts 1 and a draw ½. It is never 0 or 1."""
    candidates: tuple[RankedMove, ...]
    """Best first."""
    nodes: int
    """The effort behind it, which grows while one position is asked about."""
    decided: bool
    """The search sees a forced result. It leaves out unlikely defences, so this is no proof."""


class Evaluator:
    """Keeps what it explores until the rules change, so a repeated question resumes. For one thread at a time.

    `networks` is a folder that the training has filled. Raises `ValueError` if `megabytes` is below 1.
    """

    def __init__(self, megabytes: int = 64, networks: Path = SHIPPED_NETWORKS) -> None:
        self._search = TreeSearch(read_weights(networks / STRENGTH), read_weights(networks / HABITS), _STYLE, megabytes)
        self._last: Line | None = None
        self._nodes = 0
        self._search.explore(Line.start(), 0)  # Compile or load the search now, outside any question's time.

    def evaluate(
        self,
        line: Line,
        seconds: float,
        stop: Callable[[], bool] = lambda: False,
        candidates: int = 3,
        nodes: int | None = None,
    ) -> Evaluation:
        """Returns an estimate once the time is up, `nodes` are added, `stop()` is true or no more would help.

        It has as many `candidates` as asked for, or every legal move. Raises `ValueError` if the game is over.
        """
        if line.result:
            raise ValueError("a finished game has nothing to estimate")
        deadline = perf_counter() + seconds
        if line != self._last:
            self._last, self._nodes = line, 0
        candidates = max(candidates, 1)
        nodes_left = inf if nodes is None else nodes
        step = _FIRST_NODES
        while True:
            branches, lines, spent = self._search.explore(line, step, candidates)
            self._nodes += spent
            nodes_left -= spent
            is_listed = len(branches) >= min(len(lines), line.empty.bit_count())
            if not spent or (is_listed and (nodes_left <= 0 or perf_counter() >= deadline or stop())):
                break
            step = int(max(min(2 * step, _MOST_NODES, nodes_left), 1))
        ranked = _candidates(branches, lines)
        return Evaluation(ranked[0].score, ranked, self._nodes, bool(branches[0]["plies"]))

    def forget(self) -> None:
        """Drops all that was explored."""
        self._search.forget()
        self._last, self._nodes = None, 0


def _candidates(branches: Array, lines: Array) -> tuple[RankedMove, ...]:
    """A move that ranks lower for being unusual or little visited is not shown with a higher score."""
    ranked, ceiling = [], _SUREST
    for branch, cells in zip(branches, lines, strict=False):
        ceiling = min(ceiling, _calibrated(float(branch["score"])))
        line = cells[: np.argmax(cells == NO_CELL)].tolist()
        ranked.append(RankedMove(line[0], ceiling, tuple(line)))
    return tuple(ranked)


def _calibrated(score: float) -> float:
    score = min(max(score, 0.0), 1.0)
    won, lost = score**_CONFIDENCE, (1 - score) ** _CONFIDENCE
    return float(min(max(won / (won + lost), 1 - _SUREST), _SUREST))

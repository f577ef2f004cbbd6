"""Looks for forced wins in live games on large boards, one game at a time, leaving the search mostly to the cursor."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from ttt_studio.analysis import Verdict
from ttt_studio.game import Line, Result
from ttt_studio.tui.analyst import Analyst

_SEEN_BY_TACTICS = 3
"""A win in this many plies has had its alert already."""
_PAUSE_SECONDS = 0.2
_PATIENCE_SECONDS = 90
"""An answer may wait on the first compile, or on a review. After this it is taken for lost."""


class Scout:
    def __init__(self, analyst: Analyst, report: Callable[[str, Line, Verdict], object]) -> None:
        """`report` is told of a game's key, line and verdict when it is newly proven won."""
        self._analyst = analyst
        self._report = report
        self._waiting: dict[str, Line] = {}
        self._winners: dict[str, Result | None] = {}
        self._free_at = 0.0

    def notice(self, key: str, line: Line) -> None:
        """A game that moves again before its turn keeps its place in the queue."""
        if self._analyst.searches(line):
            self._waiting[key] = line

    def work(self) -> None:
        if self._waiting and monotonic() >= self._free_at:
            line = self._waiting.pop(key := next(iter(self._waiting)))
            self._free_at = monotonic() + _PATIENCE_SECONDS
            self._analyst.glance(line, partial(self._learn, key, line))

    def _learn(self, key: str, line: Line, verdict: Verdict) -> None:
        self._free_at = monotonic() + _PAUSE_SECONDS
        winner = self._winners.get(key)
        if verdict.result != winner and (verdict.plies or 0) > _SEEN_BY_TACTICS:
            self._report(key, line, verdict)
        # A loss is harder to prove than a win, so only the winner's own turn says that the win may be gone.
        if verdict.result or winner == line.to_move:
            self._winners[key] = verdict.result

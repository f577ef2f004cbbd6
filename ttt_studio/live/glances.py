"""Live positions taking turns at a quick search."""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple

from ttt_studio.analysis import Analysis, Analyst
from ttt_studio.game import Line

_PATIENCE_SECONDS = 90
"""An answer may wait on the first compile, or on a review. After this it is taken for lost."""


class Glance(NamedTuple):
    game: str
    """The game's key."""
    line: Line


class GlanceQueue:
    """One position is searched at a time, so that the analyst is never far from its other work."""

    def __init__(self, analyst: Analyst, then: Callable[[Glance], object], pause: float = 0) -> None:
        """`then` is told of each position once the analyst's findings hold it. `pause` is the rest after each."""
        self._analyst = analyst
        self._then = then
        self._pause = pause
        self._waiting: OrderedDict[object, Glance] = OrderedDict()
        self._free_at = 0.0

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def is_due(self) -> bool:
        return bool(self._waiting) and monotonic() >= self._free_at

    def add(self, glance: Glance, first: bool = False) -> None:
        """Adds a position, unless it is waiting already."""
        self._waiting[glance] = glance
        if first:
            self._waiting.move_to_end(glance, last=False)

    def add_latest(self, glance: Glance) -> None:
        """Adds a game's latest position, in the place of its earlier one if that is still waiting."""
        self._waiting[glance.game] = glance

    def work(self) -> None:
        """Starts the next search, if one is due."""
        if self.is_due:
            _, glance = self._waiting.popitem(last=False)
            self._free_at = monotonic() + _PATIENCE_SECONDS
            self._analyst.glance(glance.line, partial(self._finish, glance))

    def _finish(self, glance: Glance, _: Analysis) -> None:
        self._free_at = monotonic() + self._pause
        self._then(glance)

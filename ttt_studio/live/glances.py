"""Live positions taking turns at a quick search."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from time import monotonic

from ttt_studio.analysis import Analysis, Analyst
from ttt_studio.game import Line

_PATIENCE_SECONDS = 90
"""An answer may wait on the first compile, or on a review. After this it is taken for lost."""


class GlanceQueue:
    """One position is searched at a time, so that the analyst is never far from its other work."""

    def __init__(self, analyst: Analyst, then: Callable[[Hashable, Line], object], pause: float = 0) -> None:
        """`then` is told of each position once the analyst's findings hold it. `pause` is the rest after each."""
        self._analyst = analyst
        self._then = then
        self._pause = pause
        self._waiting: OrderedDict[Hashable, Line] = OrderedDict()
        self._free_at = 0.0

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def is_due(self) -> bool:
        return bool(self._waiting) and monotonic() >= self._free_at

    def add(self, key: Hashable, line: Line, first: bool = False) -> None:
        """A position takes the place of any that is waiting under the same key."""
        self._waiting[key] = line
        if first:
            self._waiting.move_to_end(key, last=False)

    def work(self) -> None:
        """Starts the next search, if one is due."""
        if self.is_due:
            key, line = self._waiting.popitem(last=False)
            self._free_at = monotonic() + _PATIENCE_SECONDS
            self._analyst.glance(line, partial(self._finish, key, line))

    def _finish(self, key: Hashable, line: Line, _: Analysis) -> None:
        self._free_at = monotonic() + self._pause
        self._then(key, line)

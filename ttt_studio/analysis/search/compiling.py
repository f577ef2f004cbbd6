"""Compiles the searches ahead of their first use, and tells how far that has come."""

from collections.abc import Callable
from functools import cache

from numba.core import event

from ttt_studio.analysis.search.evaluator import Evaluator
from ttt_studio.analysis.search.native import compiled_functions
from ttt_studio.analysis.search.prover import Prover
from ttt_studio.analysis.search.state import LEAST_MEGABYTES
from ttt_studio.game import Line


class _CompileCounter(event.Listener):  # type: ignore[misc]
    """Numba announces each function that it compiles, and none that it loads from its cache."""

    def __init__(self, progress: Callable[[float], None]) -> None:
        self._progress = progress
        self.finished = 0

    def on_start(self, _event: object) -> None:
        self._progress(min(self.finished / len(compiled_functions), 0.99))

    def on_end(self, ended: event.Event) -> None:
        self.finished += ended.data["dispatcher"] in compiled_functions


def warm_up(progress: Callable[[float], None] = lambda share: None) -> None:
    """Compiles the searches, or loads them from numba's cache, so that they keep to their time.

    `progress` is told the share that is done, up to 1, and is not called at all if nothing needs compiling.
    """
    counter = _CompileCounter(progress)
    with event.install_listener("numba:compile", counter):
        _use_everything()
    if counter.finished:
        progress(1.0)


@cache
def _use_everything() -> None:
    start, prover = Line.start(), Prover(LEAST_MEGABYTES)
    Evaluator(LEAST_MEGABYTES).evaluate(start, 0)
    prover.prove(start, 1)
    prover.threat(start)

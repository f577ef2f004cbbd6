"""Compiles the searches ahead of their first use, and tells how far that has come."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache

from numba.core import event

from ttt_studio.analysis.search.entry import advance
from ttt_studio.analysis.search.evaluator import Evaluator
from ttt_studio.analysis.search.prover import Prover
from ttt_studio.analysis.search.state import LEAST_MEGABYTES
from ttt_studio.game import Line

_EVALUATOR_FUNCTIONS, _ALL_FUNCTIONS = 72, 122
"""About how many numba compiles, its own included."""


class _Compilation(event.Listener):  # type: ignore[misc]
    """Numba announces each function that it compiles, and none that it loads from its cache.

    Compiling uses one core. So at the first, a second process starts to compile the prover into the cache.
    """

    def __init__(self, progress: Callable[[float], None]) -> None:
        self._progress = progress
        self._helper: subprocess.Popen[bytes] | None = None
        self._may_share = advance.stats.cache_path is not None and (os.cpu_count() or 1) > 1  # type: ignore[attr-defined]
        self.finished = 0

    def on_start(self, _event: event.Event) -> None:
        if self._may_share:
            self._may_share = False
            self._helper = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        self._progress(min(self.finished / (_EVALUATOR_FUNCTIONS if self._helper else _ALL_FUNCTIONS), 0.99))

    def on_end(self, _event: event.Event) -> None:
        self.finished += 1

    def wait_for_helper(self) -> None:
        """If it failed, the prover is simply compiled here."""
        self._may_share = False
        if self._helper:
            self._helper.wait()


def warm_up(progress: Callable[[float], None] = lambda share: None) -> None:
    """Compiles the searches, or loads them from numba's cache, sooner than their first use would.

    `progress` is told the share that is done, up to 1, and is not called at all if nothing needs compiling.
    """
    compilation = _Compilation(progress)
    with event.install_listener("numba:compile", compilation):
        _use_evaluator()
        compilation.wait_for_helper()
        _use_prover()
    if compilation.finished:
        progress(1.0)


@cache
def _use_evaluator() -> None:
    Evaluator(LEAST_MEGABYTES)


@cache
def _use_prover() -> None:
    Prover(LEAST_MEGABYTES).threat(Line.start())


if __name__ == "__main__":
    _use_prover()

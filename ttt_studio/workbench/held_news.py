"""News from the search that can wait a moment, so that a repaint for it never stands in the way of the next key."""

from collections.abc import Callable
from threading import Lock, Timer

_LONGEST_WAIT = 0.15


class HeldNews:
    def __init__(self, wake: Callable[[], object]) -> None:
        """`wake` is called from any thread, and must lead to `take`."""
        self.can_wait = False
        self._wake = wake
        self._news: list[Callable[[], object]] = []
        self._lock = Lock()
        self._timer: Timer | None = None

    def add(self, news: Callable[[], object]) -> None:
        """Safe to call from any thread."""
        with self._lock:
            self._news.append(news)
            if not self.can_wait:
                self._wake()
            elif self._timer is None:
                self._timer = Timer(_LONGEST_WAIT, self._wake)
                self._timer.daemon = True
                self._timer.start()

    def take(self) -> list[Callable[[], object]]:
        """Returns all that has come, in order. Until told otherwise, what comes next does not wait."""
        with self._lock:
            news, self._news = self._news, []
            if self._timer is not None:
                self._timer.cancel()
            self._timer, self.can_wait = None, False
        return news

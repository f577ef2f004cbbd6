"""Values for the screen, which never waits for one."""

from collections.abc import Callable
from threading import Thread

from ttt_studio.analysis import Verdict, is_solved, verdict
from ttt_studio.analysis.verdicts import UNKNOWN
from ttt_studio.game import Line, Rules


class Analyst:
    def __init__(self, on_news: Callable[[], object]) -> None:
        """`on_news` is called, from another thread, when there is more to show."""
        self._on_news = on_news
        self._ready: set[tuple[Rules, int]] = set()
        self._wanted: dict[tuple[Rules, int], Line] = {}
        self._thread: Thread | None = None

    def is_ready(self, line: Line) -> bool:
        """Whether `line` can be analysed at once. If not, it will be after `work`."""
        table = line.rules, line.position.lead
        if line.result or not is_solved(line.rules) or table in self._ready:
            return True
        self._wanted[table] = line
        return False

    def verdict(self, line: Line) -> Verdict:
        return verdict(line) if self.is_ready(line) else UNKNOWN

    def work(self) -> None:
        """Start on whatever was asked for in vain."""
        if self._wanted and not (self._thread and self._thread.is_alive()):
            self._thread = Thread(target=self._solve, daemon=True)
            self._thread.start()

    def _solve(self) -> None:
        while self._wanted:
            table, line = self._wanted.popitem()
            verdict(line)
            self._ready.add(table)
            self._on_news()

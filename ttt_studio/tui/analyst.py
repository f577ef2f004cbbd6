"""Analysis for the screen, which never waits for it."""

from collections.abc import Callable
from random import Random
from threading import Thread

from ttt_studio.analysis import Analysis, Judgement, Review, Verdict, analyse, is_solved, judge, review, verdict
from ttt_studio.analysis.grades import ERRORS
from ttt_studio.analysis.players import PLAYERS
from ttt_studio.analysis.values import chances
from ttt_studio.analysis.verdicts import UNKNOWN
from ttt_studio.game import Line, Rules

TableKey = tuple[Rules, int, bool]


class Analyst:
    def __init__(self, on_news: Callable[[], object]) -> None:
        """`on_news` is called, from another thread, when there is more to show."""
        self._on_news = on_news
        self._ready: set[TableKey] = set()
        self._wanted: dict[TableKey, Line] = {}
        self._thread: Thread | None = None
        self._rng = Random()

    def is_ready(self, line: Line, with_chances: bool = False) -> bool:
        """Whether `line` can be analysed at once. If not, it will be after `work`."""
        table = line.rules, line.position.lead, with_chances
        if line.result or not is_solved(line.rules) or table in self._ready:
            return True
        self._wanted[table] = line
        return False

    def verdict(self, line: Line) -> Verdict:
        return verdict(line) if self.is_ready(line) else UNKNOWN

    def analysis(self, line: Line, with_chances: bool = False) -> Analysis | None:
        return analyse(line) if self.is_ready(line, with_chances) else None

    def sentence(self, line: Line) -> str:
        return judge(line).text if line.parent and self.is_ready(line.parent) and self.is_ready(line) else ""

    def is_error(self, line: Line) -> bool:
        return judge(line).grade in ERRORS

    def judge(self, line: Line, then: Callable[[Judgement], object]) -> None:
        then(judge(line))

    def review(self, line: Line, then: Callable[[Review], object]) -> None:
        then(review(line))

    def choose(self, player: str, line: Line, then: Callable[[int], object]) -> None:
        then(PLAYERS[player](line, self._rng))

    def work(self) -> None:
        """Start on whatever was asked for in vain."""
        if self._wanted and not (self._thread and self._thread.is_alive()):
            self._thread = Thread(target=self._solve, daemon=True)
            self._thread.start()

    def _solve(self) -> None:
        while self._wanted:
            table, line = self._wanted.popitem()
            (chances if table[-1] else verdict)(line)
            self._ready.add(table)
            self._on_news()

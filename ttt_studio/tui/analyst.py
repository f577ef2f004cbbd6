"""Analysis for the screen, which never waits for it: tables are built in a thread, proofs in another process."""

from collections.abc import Callable
from functools import partial
from itertools import count
from threading import Thread
from typing import Any

from ttt_studio.analysis import Analysis, Judgement, Review, Solver, Verdict, is_solved, verdict
from ttt_studio.analysis.values import chances
from ttt_studio.analysis.verdicts import UNKNOWN
from ttt_studio.analysis.worker import Message, Worker, answer
from ttt_studio.game import Line, Rules
from ttt_studio.settings import Settings

TableKey = tuple[Rules, int, bool]
Deliver = Callable[[Callable[[], object]], object]


class Analyst:
    def __init__(self, settings: Settings, deliver: Deliver, warn: Callable[[str], object]) -> None:
        """`deliver` may be called from any thread; it runs a function on the screen's thread, and repaints."""
        self._settings = settings
        self._deliver = deliver
        self._warn = warn
        self._solver = Solver()
        self.findings = self._solver.findings
        self._ready: set[TableKey] = set()
        self._wanted: dict[TableKey, Line] = {}
        self._thread: Thread | None = None
        self._worker: Worker | None = None
        self._resting: Line | None = None
        self._waiting: dict[int, Callable[[Any], object]] = {}
        self._numbers = count(1)
        self.activity = ""
        """What the search is doing about the position in view."""

    # What is known now

    def is_ready(self, line: Line, with_chances: bool = False) -> bool:
        """Whether `line` can be analysed at once. If not, it will be after `work`."""
        table = line.rules, line.position.lead, with_chances
        if line.result or not is_solved(line.rules) or table in self._ready:
            return True
        self._wanted[table] = line
        return False

    def verdict(self, line: Line) -> Verdict:
        return self.findings.verdict(line) if self.is_ready(line) else UNKNOWN

    def analysis(self, line: Line, with_chances: bool = False) -> Analysis | None:
        return self.findings.analysis(line) if self.is_ready(line, with_chances) else None

    def sentence(self, line: Line) -> str:
        is_ready = line.parent and self.is_ready(line.parent) and self.is_ready(line)
        return self.findings.judge(line).text if is_ready else ""

    def is_doubtful(self, line: Line) -> bool:
        is_proven = any(self.findings.verdict(each).result for each in (line, line.parent) if each)
        return is_proven and self.findings.judge(line).is_doubtful

    # Questions, answered at once on a board with a table

    def judge(self, line: Line, then: Callable[[Judgement], object]) -> None:
        self._ask(line, Message("judge", line), then)

    def review(self, line: Line, then: Callable[[Review], object]) -> None:
        def learn(reviewed: Review) -> None:
            for _, judged in reviewed.moves if not is_solved(line.rules) else ():
                self.findings.learn(judged.analysis)
            then(reviewed)

        self._ask(line, Message("review", line), learn)

    def glance(self, line: Line, then: Callable[[Verdict], object]) -> None:
        def learn(analysis: Analysis) -> None:
            self.findings.learn(analysis)
            then(analysis.verdict)

        self._ask(line, Message("glance", line), learn)

    def choose(self, player: str, line: Line, then: Callable[[int], object]) -> None:
        self._ask(line, Message("choose", (player, line)), then, at_once=player != "perfect")

    def _ask(self, line: Line, question: Message, then: Callable[[Any], object], at_once: bool = False) -> None:
        if at_once or is_solved(line.rules):
            then(answer(self._solver, question))
        else:
            self._waiting[number := next(self._numbers)] = then
            self._send(question._replace(number=number))

    # In the background

    def searches(self, line: Line) -> bool:
        return bool(self._settings.search_seconds) and not (line.result or is_solved(line.rules))

    def rest_on(self, line: Line | None) -> None:
        """Search this position, and no longer the last one."""
        if line and not self.searches(line):
            line = None
        if line != self._resting:
            self._resting = line
            is_loading = self._worker is None or self.activity == "loading the search"
            self.activity = "" if line is None else "loading the search" if is_loading else "searching"
            self._send(Message("rest", line))

    def work(self) -> None:
        """Start on the tables that were asked for in vain."""
        if self._wanted and not (self._thread and self._thread.is_alive()):
            self._thread = Thread(target=self._build_tables, daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._resting = None
        if self._worker:
            self._worker.close()

    def _build_tables(self) -> None:
        while self._wanted:
            table, line = self._wanted.popitem()
            (chances if table[-1] else verdict)(line)
            self._ready.add(table)
            self._deliver(lambda: None)

    def _send(self, message: Message) -> None:
        settings = self._settings
        self._worker = self._worker or Worker(
            lambda news: self._deliver(partial(self._receive, news)),
            settings.search_seconds,
            settings.search_megabytes,
            settings.engine,
        )
        self._worker.send(message)

    def _receive(self, message: Message) -> None:
        match message.kind:
            case "analysis":
                self.findings.learn(message.content)
                self.activity = self.activity and "searching"
            case "idle" if message.content == self._resting:
                self.activity = ""
            case "answer":
                self._waiting.pop(message.number)(message.content)
            case "problem":
                self._warn(message.content)
            case "stopped":
                self._warn(message.content)
                self.activity, self._worker = "", None

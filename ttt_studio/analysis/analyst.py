"""Analysis for a screen or a server, which never waits for it: tables are built in a thread, the rest in a worker."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import count
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ttt_studio.analysis import exact, messages
from ttt_studio.analysis.analyses import Analysis
from ttt_studio.analysis.findings import Findings
from ttt_studio.analysis.judgements import Judgement
from ttt_studio.analysis.messages import News, Question, Reply, Request, SearchSettings
from ttt_studio.analysis.reviews import Moment, Review, moments
from ttt_studio.analysis.verdicts import UNKNOWN, Score, Verdict
from ttt_studio.game import Line, Rules

if TYPE_CHECKING:  # A screen is painted before anything is asked, so it need not wait for these.
    from ttt_studio.analysis.solver import Solver
    from ttt_studio.analysis.strategies import Strategy
    from ttt_studio.analysis.worker import Worker

Activity = Literal["", "loading", "searching"]
Deliver = Callable[[Callable[[], object]], object]

_CELLS_PLANNED_AT_ONCE = 9
"""With more empty cells than this, a strategy takes too long to work out between two paints."""


class _TableName(NamedTuple):
    rules: Rules
    lead: int
    with_chances: bool


class Analyst:
    """For one thread, which is called the owner's here."""

    def __init__(
        self, findings: Findings, settings: SearchSettings, deliver: Deliver, warn: Callable[[str], object]
    ) -> None:
        """`deliver` may be called from any thread, and must run a function on the owner's. `warn` is told of faults."""
        self.findings = findings
        self.version = 0
        """Grows whenever more is known."""
        self.compiled: float | None = None
        """From 0 to 1 while a first run compiles the search, and otherwise None."""
        self._settings = settings
        self._deliver = deliver
        self._warn = warn
        self._ready_tables: set[_TableName] = set()
        self._wanted_tables: dict[_TableName, Line] = {}
        self._table_builder: Thread | None = None
        self._worker: Worker | None = None
        self._is_loaded = False
        self._resting: Line | None = None
        self._has_rested = False
        self._filling: Line | None = None
        self._waiting: dict[int, Callable[[Any], object]] = {}
        self._numbers = count(1)

    # What is known now

    def verdict(self, line: Line) -> Verdict:
        return self.findings.verdict(line) if self._is_ready(line) else UNKNOWN

    def score(self, line: Line) -> Score | None:
        return self.findings.score(line) if self._is_ready(line) else None

    def curve(self, line: Line) -> list[Moment]:
        """From the start to the end of `line`."""
        return moments([(each, self.score(each)) for each in reversed(list(line.ancestry()))])

    def analysis(self, line: Line, with_chances: bool = False) -> Analysis | None:
        """None until the board's table is built. Ask `with_chances` before reading its candidates."""
        return self.findings.analysis(line) if self._is_ready(line, with_chances) else None

    def judgement(self, line: Line) -> Judgement | None:
        """Of the last move. None at the start, and until the board's table is built."""
        if line.parent and self._is_ready(line.parent) and self._is_ready(line):
            return self.findings.judge(line)
        return None

    @property
    def activity(self) -> Activity:
        """What the search is doing about the position in view."""
        if self._resting is None or self._has_rested:
            return ""
        return "searching" if self._is_loaded else "loading"

    # Questions. `then` is called on the owner's thread, at once where a table answers.

    def judge(self, line: Line, then: Callable[[Judgement], object]) -> None:
        self._ask(messages.JudgeQuestion(line), then)

    def review(self, line: Line, then: Callable[[Review], object]) -> None:
        self._ask(messages.ReviewQuestion(line), then)

    def glance(self, line: Line, then: Callable[[Analysis], object]) -> None:
        self._ask(messages.GlanceQuestion(line), then)

    def choose(self, player: str, line: Line, then: Callable[[int], object]) -> None:
        """`player` is one of the `PLAYERS`."""
        question = messages.MoveQuestion(line, player)
        if player == "perfect":
            self._ask(question, then)
        else:
            then(question.answer(self._solver))

    def proof(self, line: Line, then: "Callable[[Strategy | None], object]") -> None:
        question = messages.ProofQuestion(line)
        if line.empty.bit_count() > _CELLS_PLANNED_AT_ONCE:
            self._ask_the_worker(question, then)
        else:
            self._ask(question, then)

    # In the background

    def searches(self, line: Line) -> bool:
        """Whether resting on this position would start a search."""
        return bool(self._settings.seconds) and not exact.is_exact(line)

    def rest_on(self, line: Line | None) -> None:
        """Search this position, and no longer the last one."""
        if line and not self.searches(line):
            line = None
        if line != self._resting:
            self._resting, self._has_rested = line, False
            self._send(messages.RestOn(line))

    def fill(self, played: Line | None) -> None:
        """Give a score to each position of this game, as the position in view leaves time."""
        if played and not self.searches(played.back_to(0)):
            played = None
        if played != self._filling:
            self._filling = played
            self._send(messages.FillIn(played))

    def work(self) -> None:
        """Start on the tables that were asked for in vain."""
        if self._wanted_tables and not (self._table_builder and self._table_builder.is_alive()):
            self._table_builder = Thread(target=self._build_tables, daemon=True)
            self._table_builder.start()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = self._resting = self._filling = None
        self._waiting.clear()

    @cached_property
    def _solver(self) -> "Solver":
        """For the questions that need no search."""
        from ttt_studio.analysis.solver import Solver

        return Solver(findings=self.findings)

    def _is_ready(self, line: Line, with_chances: bool = False) -> bool:
        """Whether `line` can be analysed at once. If not, it can be after `work`."""
        if line.result or not exact.has_table(line.rules):
            return True
        table = _TableName(line.rules, line.position.lead, with_chances)
        if table not in self._ready_tables:
            self._wanted_tables[table] = line
        return table in self._ready_tables

    def _build_tables(self) -> None:
        while self._wanted_tables:
            table, line = self._wanted_tables.popitem()
            exact.verdict(line)
            if table.with_chances:
                exact.chances(line)
            self._ready_tables.add(table)
            self._deliver(self._note_more_known)

    def _note_more_known(self) -> None:
        self.version += 1

    def _ask(self, question: Question[Reply], then: Callable[[Reply], object]) -> None:
        if exact.has_table(question.line.rules):
            then(question.answer(self._solver))
        else:
            self._ask_the_worker(question, then)

    def _ask_the_worker(self, question: Question[Any], then: Callable[[Any], object]) -> None:
        number = next(self._numbers)
        self._waiting[number] = then
        self._send(messages.Ask(number, question))

    def _send(self, request: Request) -> None:
        if self._worker is None:
            from ttt_studio.analysis.worker import Worker

            begin = messages.Begin(self._settings, self.findings.knowledge.store.path)
            self._worker = Worker(begin, lambda news: self._deliver(partial(self._receive, news)))
        self._worker.send(request)

    def _receive(self, news: News) -> None:
        match news:
            case messages.Compiling(done):
                self.compiled = done
            case messages.Loaded():
                self._is_loaded, self.compiled = True, None
            case messages.Learned(entries):
                self.findings.knowledge.store.take(entries)
                self._note_more_known()
            case messages.Rested(line):
                self._has_rested |= line == self._resting
            case messages.Answered(number, reply) if number in self._waiting:
                self._waiting.pop(number)(reply)
            case messages.Failed(cause, unanswered):
                self._waiting.pop(unanswered or 0, None)
                self._warn(cause)
            case messages.Stopped():
                self._worker, self._is_loaded, self._has_rested = None, False, True
                self._waiting.clear()
                self._warn("the search stopped unexpectedly; it starts again at the next move")

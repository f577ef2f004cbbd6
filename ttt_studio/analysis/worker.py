"""The search in a process of its own, so that neither it nor its first compile can delay a key.

Messages are pickles on the child's standard input and output, which nothing else can reach.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from time import monotonic

from ttt_studio.analysis import messages
from ttt_studio.analysis.engine import Engine
from ttt_studio.analysis.findings import Findings
from ttt_studio.analysis.messages import Ask, Begin, FillIn, News, Request, RestOn
from ttt_studio.analysis.solver import Solver
from ttt_studio.errors import EngineError, StudioError
from ttt_studio.game import Line

_FIRST_SLICE, _LONGEST_SLICE = 0.03, 1.0
_STAGES = ((0.2, 0.01), (2.0, 0.15))
"""Seconds for the position in view, and then for each position of the game. After these, the former has the rest."""


class Worker:
    """The parent's end."""

    def __init__(self, begin: Begin, on_news: Callable[[News], object]) -> None:
        """`on_news` is called from another thread."""
        pipe = subprocess.PIPE
        command = [sys.executable, "-P", "-m", __name__]
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._sending = ThreadPoolExecutor(1)
        self._on_news = on_news
        self._is_closed = False
        self._sending.submit(self._write, begin)
        Thread(target=self._listen, daemon=True).start()

    def send(self, request: Request) -> None:
        self._sending.submit(self._write, request)

    def close(self) -> None:
        """The worker ends when its input does, as it does if this process is killed."""
        self._is_closed = True
        if self._process.stdin:
            self._sending.submit(self._process.stdin.close)
        self._sending.shutdown(wait=False)

    def _write(self, message: Begin | Request) -> None:
        if self._process.stdin:
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _listen(self) -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while self._process.stdout:
                news = pickle.load(self._process.stdout)
                if not self._is_closed:
                    self._on_news(news)
        self._process.wait()
        if not self._is_closed:
            self._on_news(messages.Stopped())


class _Server:
    """The child's end. Requests come first; between them it works on the position in view and on its game."""

    def __init__(self, begin: Begin) -> None:
        self._seconds = begin.settings.seconds
        self._inbox: SimpleQueue[Request] = SimpleQueue()
        self._telling = Lock()
        self._engine = self._engine_of(begin.settings.engine)
        findings = Findings(begin.store)
        findings.knowledge.store.on_save = lambda entries: self._tell(messages.Learned(entries))
        self._solver = Solver(begin.settings.megabytes, self._engine, findings)
        self._resting: Line | None = None
        self._filling: Line | None = None
        self._chores: Iterator[None] = iter(())

    def run(self) -> None:
        Thread(target=self._listen, daemon=True).start()
        while True:
            self._handle(self._inbox.get())
            try:
                while self._inbox.empty():
                    next(self._chores)
            except StopIteration:
                continue
            except StudioError as error:
                self._tell(messages.Failed(str(error)))
                self._seconds = 0  # The search cannot be loaded, and once is enough to say so.

    def _engine_of(self, command: str) -> Engine | None:
        try:
            return Engine(command, lambda cause: self._tell(messages.Failed(cause))) if command else None
        except EngineError as error:
            self._tell(messages.Failed(str(error)))
            return None

    def _listen(self) -> None:
        with suppress(EOFError):
            while True:
                self._inbox.put(pickle.load(sys.stdin.buffer))
        if self._engine:
            self._engine.close()
        os._exit(0)

    def _handle(self, request: Request) -> None:
        match request:
            case RestOn(line):
                self._resting = line
            case FillIn(line):
                self._filling = line
            case Ask(number, question):
                try:
                    self._tell(messages.Answered(number, question.answer(self._solver)))
                except StudioError as error:
                    self._tell(messages.Failed(str(error), number))
        # What has been done is in the findings, so to begin again is to go on.
        self._chores = self._work()

    def _work(self) -> Iterator[None]:
        """Pauses after each step that takes a moment."""
        line = self._resting or self._filling
        if line and self._seconds:
            self._solver.prepare(line.rules, lambda done: self._tell(messages.Compiling(done)))
            self._tell(messages.Loaded())
            for resting_seconds, filling_seconds in _STAGES:
                yield from self._deepen(min(resting_seconds, self._seconds))
                yield from self._fill_in(filling_seconds)
            yield from self._deepen(self._seconds)
        if self._resting:
            self._tell(messages.Rested(self._resting))
        self._resting = self._filling = None

    def _deepen(self, seconds: float) -> Iterator[None]:
        """In slices that double, the first of no length, so that an estimate is on screen at once."""
        line, until = self._resting, monotonic() + seconds
        while line and self._solver.wants(line, seconds) and monotonic() < until:
            entry = self._solver.findings.knowledge.entry(line)
            length = min(max(entry.searched, _FIRST_SLICE), _LONGEST_SLICE) if entry.estimate else 0
            if not self._solver.deepen(line, length, self._is_wanted):
                self._tell(messages.Rested(line))
                line = self._resting = None
            yield

    def _fill_in(self, seconds: float) -> Iterator[None]:
        for line in self._filling.ancestry() if self._filling else ():
            if self._solver.wants(line, seconds):
                self._solver.glance(line, seconds, self._is_wanted)
                yield

    def _is_wanted(self) -> bool:
        return not self._inbox.empty()

    def _tell(self, news: News) -> None:
        with self._telling:
            sys.stdout.buffer.write(pickle.dumps(news))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    _Server(pickle.load(sys.stdin.buffer)).run()

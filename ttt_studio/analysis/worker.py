"""The search in a process of its own, so that neither it nor its first compile can delay a key.

Messages are pickles on the child's standard input and output, which nothing else can reach.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from random import Random
from threading import Thread
from typing import Any, NamedTuple

from ttt_studio.analysis.engine import Engine
from ttt_studio.analysis.players import players
from ttt_studio.analysis.solver import Solver
from ttt_studio.game import Line


class Message(NamedTuple):
    """To the worker go `rest` and the questions `review`, `judge`, `glance` and `choose`.

    From it come `analysis`, `idle`, `answer`, `problem` and `stopped`.
    """

    kind: str
    content: Any
    number: int = 0
    """Pairs an answer with its question."""


class Worker:
    def __init__(self, on_message: Callable[[Message], object], seconds: float, megabytes: int, engine: str) -> None:
        """`on_message` is called from another thread. `seconds` is how long to deepen on one position."""
        command = [sys.executable, "-P", "-m", __name__, str(seconds), str(megabytes), engine]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._sending = ThreadPoolExecutor(1)
        self._on_message = on_message
        self._is_closed = False
        Thread(target=self._listen, daemon=True).start()

    def send(self, message: Message) -> None:
        self._sending.submit(self._write, message)

    def close(self) -> None:
        """The worker ends when its input does, as it does if this process is killed."""
        self._is_closed = True
        if self._process.stdin:
            self._sending.submit(self._process.stdin.close)
        self._sending.shutdown(wait=False)

    def _write(self, message: Message) -> None:
        if pipe := self._process.stdin:
            pipe.write(pickle.dumps(tuple(message)))
            pipe.flush()

    def _listen(self) -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while self._process.stdout:
                self._on_message(Message(*pickle.load(self._process.stdout)))
        self._process.wait()
        if not self._is_closed:
            self._on_message(Message("stopped", "the search stopped unexpectedly; it starts again at the next move"))


def _serve(seconds: float, megabytes: int, command: str) -> None:
    inbox: SimpleQueue[Message] = SimpleQueue()
    engine = Engine(command, lambda problem: _tell(Message("problem", problem))) if command else None
    solver = Solver(megabytes, engine)

    def listen() -> None:
        with suppress(EOFError):
            while True:
                inbox.put(Message(*pickle.load(sys.stdin.buffer)))
        if engine:
            engine.close()
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    resting: Line | None = None
    while True:
        if resting and inbox.empty():
            for analysis in solver.deepen(resting, seconds, stop=lambda: not inbox.empty()):
                _tell(Message("analysis", analysis))
            if inbox.empty():
                _tell(Message("idle", resting))
                resting = None
        elif (message := inbox.get()).kind == "rest":
            resting = message.content
        else:
            _tell(Message("answer", answer(solver, message), message.number))


def answer(solver: Solver, question: Message) -> Any:
    match question.kind, question.content:
        case "review", line:
            return solver.review(line)
        case "judge", line:
            solver.survey([line.parent, line], seconds=1)
            return solver.findings.judge(line)
        case "glance", line:
            return solver.glance(line, seconds=0.1)
        case _, (player, line):
            return players(solver)[player](line, Random())


def _tell(message: Message) -> None:
    sys.stdout.buffer.write(pickle.dumps(tuple(message)))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    _serve(float(sys.argv[1]), int(sys.argv[2]), sys.argv[3])

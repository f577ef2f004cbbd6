"""An outside engine, over the Gomocup protocol. Its command comes only from the user, never from a game file."""

import re
import shlex
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import IO

from ttt_studio.analysis.verdicts import Estimate
from ttt_studio.errors import EngineError, IllegalMoveError
from ttt_studio.game import PASS, Line, Rules, cells_of
from ttt_studio.text import quoted

_RULE_BITS = {"exact": 1, "renju": 4, "caro": 8}
_START_SECONDS = 5.0
_GRACE_SECONDS = 2.0
_PAUSE_SECONDS = 0.03  # Rapfi drops a command that arrives right after its move.
_TRIES = 3
_LONGEST_LINE = 10_000

_MOVE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})")
_SCORE = re.compile(r"\b(?:eval|score|ev)\b\W{0,2}?([+-]?M?\d+)", re.IGNORECASE)
_CELL = re.compile(r"\b([A-Za-z])(\d\d?)\b")


class Engine:
    def __init__(self, command: str, report: Callable[[str], object]) -> None:
        """`report` is told when an estimate fails, after which the work goes on without it."""
        try:
            self._command = shlex.split(command)
            self.name = Path(self._command[0]).name
        except (ValueError, IndexError):
            raise EngineError(f"{quoted(command)} is no command for an engine") from None
        self._report = report
        self._process: subprocess.Popen[str] | None = None
        self._rules: Rules | None = None
        self._tries_left: dict[Rules, int] = {}

    def estimate(self, line: Line, seconds: float) -> Estimate | None:
        rules = line.rules
        if not self._tries_left.setdefault(rules, _TRIES):
            return None
        try:
            if rules.k != 5 or not rules.options.issubset(_RULE_BITS):
                raise EngineError(f"the engine {self.name} was not asked: its protocol has no way to say {rules}")
            return self.think(line, seconds)
        except EngineError as error:
            # One that never got as far as accepting the board will do no better next time.
            self._tries_left[rules] = self._tries_left[rules] - 1 if self._rules == rules else 0
            self._report(str(error))
            return None

    def think(self, line: Line, seconds: float) -> Estimate:
        """After a failure the engine is stopped, and the next question starts it afresh."""
        try:
            if self._process is None or self._rules != line.rules:
                self._start(line.rules)
            self._send(
                f"INFO timeout_turn {max(int((seconds - _PAUSE_SECONDS) * 1000), 0)}", "BOARD", *_stones(line), "DONE"
            )
            return self._estimate(line, seconds + _GRACE_SECONDS)
        except (EngineError, IllegalMoveError, OSError) as error:
            self._kill()
            cause = f"could not be run: {error.strerror}" if isinstance(error, OSError) else str(error)
            cause = f"played an illegal move: {cause}" if isinstance(error, IllegalMoveError) else cause
            raise EngineError(f"the engine {self.name} {cause}") from None

    def close(self) -> None:
        if self._process:
            self._send("END")
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0.5)
        self._kill()

    def _start(self, rules: Rules) -> None:
        self.close()
        self._rules = None
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, errors="replace"
        )
        self._output: Queue[str | None] = Queue(maxsize=1000)
        Thread(target=_pump, args=(self._process.stdout, self._output), daemon=True).start()
        self._send(f"START {rules.width}" if rules.width == rules.height else f"RECTSTART {rules.width},{rules.height}")
        for said in self._lines(_START_SECONDS):
            if said.upper().startswith(("ERROR", "UNKNOWN")):
                raise EngineError(f"refused the {rules.dimensions} board: {quoted(said)}")
            if said.upper() == "OK":
                break
        rule = sum(_RULE_BITS.get(option, 0) for option in rules.options)
        self._send("INFO timeout_match 0", f"INFO rule {rule}")
        self._rules = rules

    def _estimate(self, line: Line, patience: float) -> Estimate:
        rules, score, output = line.rules, "", self._lines(patience)
        lines: dict[int, tuple[int, ...]] = {}
        while not (move := _MOVE.fullmatch(said := next(output))):
            if said.upper().startswith("ERROR"):
                raise EngineError(f"refused the position or its rules: {quoted(said)}")
            if found := _SCORE.search(said):
                score = found[1].upper()
                if moves := _legal_start(line, said[found.end() :]):
                    lines[moves[0]] = moves
        column, row = int(move[1]), int(move[2])
        if not (0 <= column < rules.width and 0 <= row < rules.height):
            raise IllegalMoveError(f"{said} is off the board")
        cell = line.play(row * rules.width + column).move
        time.sleep(_PAUSE_SECONDS)
        return Estimate(self.name, line.to_move, score, lines.get(cell, (cell,)))

    def _lines(self, patience: float) -> Iterator[str]:
        deadline = time.monotonic() + patience
        with suppress(Empty):
            while (remaining := deadline - time.monotonic()) > 0:
                if (said := self._output.get(timeout=remaining)) is None:
                    raise EngineError("stopped without answering")
                yield said
        raise EngineError(f"did not answer within {patience:.1f} s")

    def _send(self, *commands: str) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError):  # That it has stopped shows when its answer is awaited.
                print(*commands, sep="\n", file=self._process.stdin, flush=True)

    def _kill(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()


def _pump(stream: IO[str], output: "Queue[str | None]") -> None:
    with stream:
        while said := stream.readline(_LONGEST_LINE):
            output.put(said.strip())
    output.put(None)


def _stones(line: Line) -> Iterator[str]:
    """In the order played, which renju engines need; 1 is the engine's own stone."""
    start, position = line.back_to(0), line.position
    set_up = (cell for pair in zip_longest(cells_of(start.x), cells_of(start.o), fillvalue=PASS) for cell in pair)
    for cell in (*set_up, *line.moves):
        if cell != PASS:
            row, column = divmod(cell, line.rules.width)
            yield f"{column},{row},{1 if position.at(cell) == line.to_move else 2}"


def _legal_start(line: Line, text: str) -> tuple[int, ...]:
    """As much of a printed line as can be played. Engines count its rows from the top."""
    end, rules = line, line.rules
    with suppress(IllegalMoveError):
        for letter, number in _CELL.findall(text):
            column, row = ord(letter.lower()) - ord("a"), int(number) - 1
            end = end.play(row * rules.width + column if column < rules.width and row >= 0 else rules.size)
    return tuple(end.moves[line.ply :])

"""An outside engine, over the Gomocup protocol. Its command comes only from the user, never from a game file."""

import os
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

from ttt_studio.analysis.engine_output import line_of, thought_in
from ttt_studio.analysis.estimates import Estimate, Opinion, Stop, Variation, never
from ttt_studio.errors import EngineError, IllegalMoveError
from ttt_studio.game import PASS, Line, Rules, Side, cells_of
from ttt_studio.text import quoted

_RULE_BITS = {"exact": 1, "renju": 4, "caro": 8}
_START_SECONDS = 5.0
_GRACE_SECONDS = 2.0
_PAUSE_SECONDS = 0.03  # Rapfi drops a command that arrives right after its move.
_LEAST_MILLISECONDS = 40
"""Rapfi takes 0 for no limit, and keeps 30 in hand."""
_UNLIMITED = 2**31 - 1
_TRIES = 3
_LONGEST_LINE = 10_000
_MOVE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})")


class Engine:
    """A source of estimates, and a player. The program is started when it is first asked."""

    ranks_moves = False

    def __init__(self, command: str, report: Callable[[str], object]) -> None:
        """`report` is told when an estimate fails, after which the work goes on without it."""
        self.source = command
        self._command = _words_of(command)
        self.name = Path(self._command[0]).name
        self._report = report
        self._process: subprocess.Popen[str] | None = None
        self._output: Queue[str | None] = Queue()
        self._rules: Rules | None = None
        self._quiet_until = 0.0
        self._tries_left: dict[Rules, int] = {}

    def serves(self, rules: Rules) -> bool:
        return self._tries_left.get(rules, _TRIES) > 0

    def estimate(self, line: Line, seconds: float, stop: Stop = never, moves: int = 1) -> Estimate | None:
        """None if the engine fails, gives no score, or cannot be told the position. It ranks one move."""
        rules = line.rules
        if not self.serves(rules) or not _can_be_told(line):
            return None
        try:
            if rules.k != 5 or not rules.options.issubset(_RULE_BITS):
                raise EngineError(f"the engine {self.name} was not asked: its protocol has no way to say {rules}")
            opinion = self.think(line, seconds)
        except EngineError as error:
            # One that has not accepted the board and its rules will do no better next time.
            has_accepted = self._rules == rules
            self._tries_left[rules] = self._tries_left.get(rules, _TRIES) - 1 if has_accepted else 0
            self._report(str(error))
            return None
        if opinion.points is None:
            return None
        variation = Variation(opinion.moves, opinion.points)
        return Estimate(self.source, line.to_move, opinion.points, (variation,), _milliseconds(seconds), opinion)

    def think(self, line: Line, seconds: float) -> Opinion:
        """Raises `EngineError` on any failure. The engine is then stopped, and the next question starts it afresh."""
        try:
            if self._process is None or self._rules != line.rules:
                self._start(line.rules)
            time.sleep(max(self._quiet_until - time.monotonic(), 0))
            self._send(f"INFO timeout_turn {_milliseconds(seconds)}", "BOARD", *_stones(line), "DONE")
            return self._opinion(line, seconds + _GRACE_SECONDS)
        except OSError as error:
            cause = f"could not be run: {error.strerror}"
        except IllegalMoveError as error:
            cause = f"played an illegal move: {error}"
        except EngineError as error:
            cause = str(error)
        self._kill()
        raise EngineError(f"the engine {self.name} {cause}")

    def close(self) -> None:
        if self._process:
            time.sleep(max(self._quiet_until - time.monotonic(), 0))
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
        self._output = Queue(maxsize=1000)
        Thread(target=_pump, args=(self._process.stdout, self._output), daemon=True).start()
        self._send(f"START {rules.width}" if rules.width == rules.height else f"RECTSTART {rules.width},{rules.height}")
        for said in self._lines(_START_SECONDS):
            if said.upper().startswith(("ERROR", "UNKNOWN")):
                raise EngineError(f"refused the {rules.dimensions} board: {quoted(said)}")
            if said.upper() == "OK":
                break
        rule = sum(_RULE_BITS.get(option, 0) for option in rules.options)
        self._send("INFO timeout_match 0", f"INFO time_left {_UNLIMITED}", f"INFO rule {rule}")
        self._rules = rules

    def _opinion(self, line: Line, patience: float) -> Opinion:
        rules, thoughts = line.rules, []
        for said in self._lines(patience):
            move = _MOVE.fullmatch(said)
            if move:
                break
            if said.upper().startswith("ERROR"):
                self._rules = None
                raise EngineError(f"refused the position or its rules: {quoted(said)}")
            thought = thought_in(said)
            if thought:
                thoughts.append(thought)
        self._quiet_until = time.monotonic() + _PAUSE_SECONDS
        column, row = map(int, said.split(","))
        if not (0 <= column < rules.width and 0 <= row < rules.height):
            raise IllegalMoveError(f"{said} is off the board")
        moves = line_of(line, line.play(rules.rows[row][column]).move, thoughts)
        if not thoughts:
            return Opinion(self.name, moves)
        return Opinion(self.name, moves, thoughts[-1].score, thoughts[-1].points)

    def _lines(self, patience: float) -> Iterator[str]:
        """Never ends but by raising `EngineError`."""
        deadline = time.monotonic() + patience
        with suppress(Empty):
            while time.monotonic() < deadline:
                said = self._output.get(timeout=max(deadline - time.monotonic(), 0))
                if said is None:
                    raise EngineError("stopped without answering")
                yield said
        raise EngineError(f"did not answer within {patience:.1f} s")

    def _send(self, *commands: str) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError):  # That it has stopped shows when its answer is awaited.
                print(*commands, sep="\n", file=self._process.stdin, flush=True)

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()


def _words_of(command: str) -> list[str]:
    """A program and its arguments. A path needs no quotes, whatever it holds, and a backslash is part of it."""
    command = command.strip()
    if not command or "\0" in command:
        raise EngineError(f"{quoted(command)} is no command for an engine")
    program: list[str] = []
    for end in [len(command), *(space.start() for space in re.finditer(" ", command))]:
        path = _expanded(command[:end])
        if os.path.isfile(path) and os.path.dirname(path):  # noqa: PTH113, PTH120 (Path raises on a long name)
            program, command = [path], command[end:]
            break
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        return program + [_expanded(word) for word in words]
    except ValueError:
        raise EngineError(f"{quoted(command)} is no command for an engine: a quote is not closed") from None


def _expanded(word: str) -> str:
    return os.path.expanduser(word)  # noqa: PTH111 (Path raises on an unknown user, and drops a leading ./)


def _milliseconds(seconds: float) -> int:
    return max(int((seconds - _PAUSE_SECONDS) * 1000), _LEAST_MILLISECONDS)


def _pump(stream: IO[str], output: "Queue[str | None]") -> None:
    with stream:
        while said := stream.readline(_LONGEST_LINE):
            output.put(said.strip())
    output.put(None)


def _can_be_told(line: Line) -> bool:
    """The protocol has no word for the side to move: engines take it from the counts of the stones.

    Where the rules treat both sides alike, it does no harm if they take O for the first player.
    """
    own, theirs = (line.position.stones(side).bit_count() for side in (line.to_move, line.mover))
    if "renju" in line.rules.options:
        return theirs - own == (line.to_move == "o")
    return theirs - own in (0, 1)


def _stones(line: Line) -> Iterator[str]:
    """The sides' stones in turn, the opponent's last, and in the order played. 1 is the engine's own stone."""
    start, position = line.back_to(0), line.position
    played = [move for move in line.moves if move != PASS]

    def latest_first(side: Side) -> list[int]:
        cells = [*cells_of(start.position.stones(side)), *(move for move in played if position.at(move) == side)]
        return cells[::-1]

    pairs = list(zip_longest(latest_first(line.to_move), latest_first(line.mover)))
    for pair in reversed(pairs):
        for owner, cell in enumerate(pair, 1):
            if cell is not None:
                row, column = divmod(cell, line.rules.width)
                yield f"{column},{row},{owner}"

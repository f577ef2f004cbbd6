"""Rapfi, the peer that the benchmarks measure against. `TTT_ENGINE` is its command."""

import os
import re
import shlex
import subprocess
import time
from pathlib import Path

COMMAND = os.environ.get("TTT_ENGINE")
_RESERVE, _AIM = 0.03, 0.75
"""It keeps back 30 ms of a turn and aims to use three quarters of the rest, so its turn is made that much longer."""


class Rapfi:
    def __enter__(self):
        self._process = subprocess.Popen(shlex.split(COMMAND), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

    def say(self, *lines):
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def new_game(self, rules, seconds):
        time.sleep(0.03)  # It drops a command that comes right after its move.
        self.say(f"START {rules.width}", f"INFO rule {4 if 'renju' in rules.options else 0}", "INFO timeout_match 0")
        self.say(f"INFO timeout_turn {round(1000 * (seconds / _AIM + _RESERVE))}", "YXHASHCLEAR", "ABOUT")
        for answer in self._process.stdout:
            assert not answer.startswith("ERROR"), answer
            if answer.startswith("name="):
                return

    def cpu_seconds(self):
        user, system = Path(f"/proc/{self._process.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def think(self, line):
        """Yields its messages, and last its move."""
        width = line.rules.width
        stones = [f"{cell % width},{cell // width},{1 + (line.ply - ply) % 2}" for ply, cell in enumerate(line.moves)]
        self.say("BOARD", *stones, "DONE")
        for answer in self._process.stdout:
            if move := re.fullmatch(r"(\d+),(\d+)\s*", answer):
                yield int(move[1]) + width * int(move[2])
                return
            yield answer

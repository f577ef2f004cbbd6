"""Rapfi, the peer that the benchmarks measure against. `TTT_ENGINE` is its command."""

import os
import re
import shlex
import subprocess
import time

COMMAND = os.environ.get("TTT_ENGINE")
_RESERVE = 30
"""Milliseconds of each turn that it keeps back, and so is given on top."""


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
        self.say(f"INFO timeout_turn {round(1000 * seconds) + _RESERVE}", "YXHASHCLEAR", "ABOUT")
        next(each for each in self._process.stdout if each.startswith("name="))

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

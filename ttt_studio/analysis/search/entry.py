"""The one door from Python into compiled code."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

from numba import njit

from ttt_studio.analysis.search.board import set_up
from ttt_studio.analysis.search.descent import descend
from ttt_studio.analysis.search.lines import trace_win
from ttt_studio.analysis.search.native import OPTIONS, Array
from ttt_studio.analysis.search.state import Search

Task = tuple[bytes, bytes, int, int, int]
"""X's and O's stones, the side to move, the attacker and the method."""
Progress = tuple[int, int, int, int, bool]
"""The costs of proving that the attacker wins and that it does not. Then, for a win: its plies, the length of its
line, and whether that line reaches the end of the game."""
Entry = Callable[[Any, Task, int, Array], Progress]

_KEY_STEP = 0x2545F4914F6CDD1D


def _cached_entry(sources: int) -> Entry:
    """Numba checks only this file for changes, but it also keys its cache on the values that a closure holds."""

    def advance(parts: Any, task: Task, work: int, line: Array) -> Progress:
        _ = sources
        search = Search(*parts)
        x, o, mover, attacker, method = task
        question, root = search.question, search.path[0]
        question.attacker, question.method = attacker, method
        for side in range(2):
            question.keys[side] = (1 + side + 2 * attacker + 4 * method) * _KEY_STEP
        set_up(search.board, x, o)

        descend(search, mover, work)
        to_win, to_hold = (root.succeed, root.fail) if mover == attacker else (root.fail, root.succeed)
        line[0] = root.move
        length, is_whole = trace_win(search, mover, line) if to_win == 0 else (0, False)
        return to_win, to_hold, root.plies, length, is_whole

    entry: Entry
    try:
        entry = njit(cache=True, nogil=True, no_cfunc_wrapper=True, **OPTIONS)(advance)
    except RuntimeError:  # No folder for the cache can be written.
        entry = njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)(advance)
    return entry


advance = _cached_entry(crc32(b"".join(each.read_bytes() for each in sorted(Path(__file__).parent.glob("*.py")))))
"""Do some work on a task. The `Search` comes as a plain tuple, which numba takes in far more quickly than a named one.

A win's line is written to `line`. If a defender to move holds, `line[0]` is how.
"""

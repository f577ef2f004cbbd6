"""The one door from Python into compiled code."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from numba import njit

from ttt_studio.analysis.search.board import row_of, set_up
from ttt_studio.analysis.search.descent import descend
from ttt_studio.analysis.search.lines import trace_win
from ttt_studio.analysis.search.native import OPTIONS, Array, compiled
from ttt_studio.analysis.search.state import BLOCKING, Search

_KEY_STEP = 0x2545F4914F6CDD1D


class Task(NamedTuple):
    x: bytes
    o: bytes
    mover: int
    attacker: int
    method: int


@compiled
def _advance(search: Search, task: Task, work: int, line: Array) -> tuple[int, int, int, int]:
    board, question, root = search.board, search.question, search.path[0]
    question.attacker, question.method = task.attacker, task.method
    for side in range(2):
        question.keys[side] = (1 + side + 2 * task.attacker + 4 * task.method) * _KEY_STEP
    set_up(board, task.x, task.o)
    if task.method == BLOCKING:
        for index in range(board.longest * board.words):
            board.rows[row_of(board, 1 - task.attacker, 1) + index] = 0

    descend(search, task.mover, work)
    to_win, to_hold = (root.succeed, root.fail) if task.mover == task.attacker else (root.fail, root.succeed)
    line[0] = root.move
    length = trace_win(search, task.mover, line) if to_win == 0 and task.method != BLOCKING else 0
    return to_win, to_hold, root.plies, length


def _cached_entry(sources: int) -> Callable[..., tuple[int, int, int, int]]:
    """Numba checks only this file for changes, but it also keys its cache on the values that a closure holds."""

    def advance(parts: Any, task: Any, work: int, line: Array) -> tuple[int, int, int, int]:
        _ = sources
        return _advance(Search(*parts), Task(*task), work, line)

    entry: Callable[..., tuple[int, int, int, int]]
    try:
        entry = njit(cache=True, nogil=True, **OPTIONS)(advance)
    except RuntimeError:  # No folder for the cache can be written.
        entry = njit(nogil=True, **OPTIONS)(advance)
    return entry


advance = _cached_entry(crc32(b"".join(each.read_bytes() for each in sorted(Path(__file__).parent.glob("*.py")))))
"""Work on a task, given with the search as plain tuples, which numba takes in far more quickly than named ones.

Returns the costs of proving that the attacker wins and that it does not, then for a win its plies and the length
of its line. If a defender to move holds, `line[0]` is how.
"""

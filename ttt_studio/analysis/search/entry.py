"""The one door from Python into compiled code."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

from numba import njit

from ttt_studio.analysis.search.board import set_up
from ttt_studio.analysis.search.descent import descend
from ttt_studio.analysis.search.lines import trace_win
from ttt_studio.analysis.search.native import OPTIONS, Array, entry_point
from ttt_studio.analysis.search.playouts import explore
from ttt_studio.analysis.search.ranking import rank, trace_line
from ttt_studio.analysis.search.tree import Tree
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
        set_up(search.tactics.board, x, o)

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


SOURCES = crc32(b"".join(each.read_bytes() for each in sorted(Path(__file__).parent.glob("*.py"))))
advance = _cached_entry(SOURCES)
"""Do some work on a task. The `Search` comes as a plain tuple, which numba takes in far more quickly than a named one.

A win's line is written to `line`. If a defender to move holds, `line[0]` is how.
"""


def _cached_search(sources: int) -> Any:
    def grow(parts: Any, x: bytes, o: bytes, mover: int, nodes: int, lines: Array) -> tuple[int, int, int]:
        _ = sources
        tree = Tree(*parts)
        set_up(tree.tactics.board, x, o)
        root, spent = explore(tree, mover, nodes, len(lines))
        rank(tree, root, len(lines))
        for index in range(min(len(lines), root.tried)):
            trace_line(tree, mover, tree.branches[root.first + index], lines[index])
        return root.first, root.tried, spent

    return entry_point(grow)


grow = _cached_search(SOURCES)

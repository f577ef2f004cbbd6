"""The doors from Python into compiled code.

A `Search` or a `Tree` comes as a plain tuple, which numba takes in far more quickly than a named one.
"""

from typing import Any

from ttt_studio.analysis.search.board import NO_CELL, finishing_cells, set_up
from ttt_studio.analysis.search.descent import descend
from ttt_studio.analysis.search.fours import list_answers
from ttt_studio.analysis.search.lines import trace_win
from ttt_studio.analysis.search.native import Array, entry_point
from ttt_studio.analysis.search.playouts import explore
from ttt_studio.analysis.search.ranking import rank, trace_line
from ttt_studio.analysis.search.state import Search
from ttt_studio.analysis.search.tactics import Tactics
from ttt_studio.analysis.search.tree import Tree

Progress = tuple[int, int, int, int, bool]
"""The costs of proving that the attacker wins and that it does not. Then, for a win: its plies, the length of its
line, and whether that line reaches the end of the game."""

_KEY_STEP = 0x2545F4914F6CDD1D


@entry_point
def advance(parts: Any, x: bytes, o: bytes, mover: int, attacker: int, method: int, work: int, line: Array) -> Progress:
    """Do some work on a proof. A win's line is written to `line`. If a defender to move holds, `line[0]` is how."""
    search = Search(*parts)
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


@entry_point
def find_threat(tactics: Tactics, x: bytes, o: bytes, mover: int) -> bool:
    """Whether the mover is threatened. If so, the run is in `fours.line` and the answers are in `moves`."""
    set_up(tactics.board, x, o)
    tactics.fours.line[0], tactics.fours.line[1] = finishing_cells(tactics.board, 1 - mover)[0], NO_CELL
    return list_answers(tactics, mover) > 0


@entry_point
def grow(parts: Any, x: bytes, o: bytes, mover: int, nodes: int, lines: Array) -> tuple[int, int, int]:
    """Add to the tree, and write the line of one of the best moves into each row of `lines`.

    Returns where the root's tried branches start and how many they are, and the nodes added.
    """
    tree = Tree(*parts)
    set_up(tree.tactics.board, x, o)
    spent = explore(tree, mover, nodes, len(lines))
    root = tree.positions[tree.walk.places[0]]
    rank(tree, root, len(lines))
    for index in range(min(len(lines), root.tried)):
        trace_line(tree, mover, tree.branches[root.first + index], lines[index])
    return root.first, root.tried, spent

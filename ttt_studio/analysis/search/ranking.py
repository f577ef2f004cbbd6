"""Puts the root's moves in order, and reads their lines out of the tree."""

from math import log, sqrt

from ttt_studio.analysis.search.board import NO_CELL, finishing_cells, play, take_back
from ttt_studio.analysis.search.fours import GLANCE, win_by_fours
from ttt_studio.analysis.search.native import Array, compiled
from ttt_studio.analysis.search.tree import UNSEEN, Tree, TreeBranch, TreePosition, entry_of, tree_key

_CAUTION = 0.5
"""What a move's rank loses for having been visited only once."""
_DECIDED = 100.0
_USUAL_WHEN_DECIDED = 10
"""Among moves that all win, or all lose, being the usual one counts this much more."""


@compiled
def _merit(branch: TreeBranch, convention: float) -> float:
    """Quick wins, then undecided moves by a cautious score, then slow losses. Usual moves gain a little."""
    usual = convention * log(branch.prior)
    if branch.plies == 0:
        return branch.score - _CAUTION / sqrt(branch.visits) + usual
    if branch.plies > 0:
        return _DECIDED - log(branch.plies) + _USUAL_WHEN_DECIDED * usual
    if branch.plies == -1:
        return -2 * _DECIDED
    return log(-branch.plies) - _DECIDED + _USUAL_WHEN_DECIDED * usual


@compiled
def _best_from(branches: Array, start: int, end: int, convention: float) -> int:
    best = start
    for index in range(start + 1, end):
        if _merit(branches[index], convention) > _merit(branches[best], convention):
            best = index
    return best


@compiled
def rank(tree: Tree, root: TreePosition, candidates: int) -> None:
    """Bring the best moves to the front."""
    branches, spare = tree.branches, len(tree.branches) - 1
    for index in range(root.first, root.first + min(candidates, root.tried)):
        best = _best_from(branches, index, root.first + root.tried, tree.walk.convention)
        branches[spare] = branches[index]
        branches[index] = branches[best]
        branches[best] = branches[spare]


@compiled
def trace_line(tree: Tree, mover: int, branch: TreeBranch, line: Array) -> None:
    """Write the best play that starts with this move, followed by `NO_CELL`."""
    tactics, board = tree.tactics, tree.tactics.board
    length, plies = 0, 0
    while True:
        line[length] = branch.cell
        play(board, mover, branch.cell)
        length, mover, plies = length + 1, 1 - mover, branch.plies
        place = tree.directory[entry_of(tree.positions, tree.directory, tree_key(tree, mover))]
        position = tree.positions[place]
        if abs(plies) == 1 or place == UNSEEN or not position.tried:
            break
        branch = tree.branches[_best_from(tree.branches, position.first, position.first + position.tried, 0.0)]

    end = length
    if plies < -1 and not board.misere:
        # The tree stops where a win on the spot or by fours begins.
        line[end] = finishing_cells(board, mover)[0]
        if line[end] != NO_CELL:
            end += 1
        elif win_by_fours(tactics, mover, GLANCE):
            while tactics.fours.line[end - length] != NO_CELL:
                line[end] = tactics.fours.line[end - length]
                end += 1
    line[end] = NO_CELL
    for ply in range(length - 1, -1, -1):
        take_back(board, line[ply])

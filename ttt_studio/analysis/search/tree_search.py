"""The tree search as Python calls it, in nodes and raw scores. Estimates and self-play are both built on it."""

from typing import NamedTuple

import numpy as np

from ttt_studio.analysis.search.board import CELLS
from ttt_studio.analysis.search.entry import grow
from ttt_studio.analysis.search.geometry import lay_out, stones_of
from ttt_studio.analysis.search.native import Array
from ttt_studio.analysis.search.network import Weights
from ttt_studio.analysis.search.tree import clear_tree, new_tree
from ttt_studio.game import Line, Rules


class Style(NamedTuple):
    """How widely to search."""

    span: float
    """A move that is rated this far below the best is left out, unless it answers a threat."""
    root_temperature: float
    temperature: float
    """Above 1, priors are more even than the network has them."""
    curiosity: float
    """How much a move's prior counts against its score."""
    curiosity_growth: float
    habit: float = 0.0
    """How much the root's priors follow what people play, from 0 to 1."""
    convention: float = 0.0
    """How much the logarithm of a move's prior counts in its rank: of moves that are as good, the usual one leads."""


class RootMoves(NamedTuple):
    branches: Array
    """The root's moves that were tried, as `TreeBranch` records, best first. The next search overwrites them."""
    lines: Array
    """A row of cells for each candidate, ended by `NO_CELL`."""
    nodes: int
    """How many were added, which is 0 if no more would help."""


class TreeSearch:
    def __init__(self, weights: Weights, habits: Weights, style: Style, megabytes: int) -> None:
        self._tree = new_tree(weights, habits, megabytes)
        for name, value in style._asdict().items():
            setattr(self._tree.walk, name, value)
        self._parts = tuple(self._tree)
        self._rules: Rules | None = None

    def explore(self, line: Line, nodes: int, candidates: int = 1) -> RootMoves:
        """Adds about this many positions to what is known, and returns the root's moves. The game must not be over."""
        if line.rules != self._rules:
            lay_out(self._tree.tactics.board, line.rules)
            self._rules = line.rules
            self.forget()
        lines = np.empty((candidates, CELLS + 1), np.int16)
        first, tried, spent = grow(self._parts, *stones_of(line), nodes, lines)
        return RootMoves(self._tree.branches[first : first + tried], lines, spent)

    def forget(self) -> None:
        clear_tree(self._tree)

"""Exact values for boards of up to 16 cells, by backward induction a layer of stones at a time.

A layer is a matrix with a row for each set of taken cells, and a column for each way to share them
between the two sides. A move then maps whole rows to rows and whole columns to columns, so numpy does
the work in a few gathers, and no impossible position takes up room.
"""

from functools import lru_cache
from math import comb
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from ttt_studio.game import Position, Rules, other

Scores = NDArray[np.int8]
Bitboards = NDArray[np.uint16]


class Table:
    """Scores are for the side to move: 0 for a draw, or one more than the cells left empty at the end,
    positive for a win. So a quicker win scores higher, and a move's score is just minus the next one's.
    """

    def __init__(self, rules: Rules, lead: int) -> None:
        """Solve every position with this `Position.lead`."""
        self._rules = rules
        self._lead = lead
        every = np.arange(1 << rules.size, dtype=np.uint16)
        self._with_count: list[Bitboards] = [every[np.bitwise_count(every) == count] for count in range(rules.size + 1)]
        self._rank = np.empty(len(every), np.intp)
        for boards in self._with_count:
            self._rank[boards] = np.arange(len(boards))
        self._layers: dict[int, Scores] = {}
        for stones in range(rules.size, lead - 1, -1):
            self._layers[stones] = self._solve(stones)

    def score(self, own: int, theirs: int) -> int:
        taken = rest = own | theirs
        share = place = 0
        while rest:
            lowest = rest & -rest
            if own & lowest:
                share |= 1 << place
            rest ^= lowest
            place += 1
        return int(self._layers[place][self._rank[taken], self._rank[share]])

    def _shares(self, stones: int) -> Bitboards:
        """Each way to give the side to move its number of the taken cells; bit n is the nth taken cell."""
        own = (stones + self._lead) // 2 if (stones + self._lead) % 2 == 0 else (stones - self._lead - 1) // 2
        return self._with_count[own][: comb(stones, own)]

    def _solve(self, stones: int) -> Scores:
        rules, taken, shares = self._rules, self._with_count[stones], self._shares(stones)
        is_taken = (taken[:, None] >> np.arange(rules.size, dtype=np.uint16) & 1).astype(bool)
        taken_cells = np.nonzero(is_taken)[1].reshape(len(taken), stones)
        empty_cells = np.nonzero(~is_taken)[1].reshape(len(taken), rules.size - stones)
        scores = self._best_moves(stones, taken, shares, empty_cells)

        own = np.zeros(scores.shape, np.uint16)
        for place in range(stones):
            own |= (1 << taken_cells[:, place, None]).astype(np.uint16) * (shares >> place & 1)
        last_mover = own ^ taken[:, None]
        ended = np.zeros(scores.shape, bool)
        for winning in rules.winning_sets:
            # Only renju treats the sides differently, and its boards are too large for a table.
            ended |= rules.holds(winning, last_mover, own, "x")
        scores[ended] = (rules.size - stones + 1) * (1 if rules.misere else -1)
        return scores

    def _best_moves(self, stones: int, taken: Bitboards, shares: Bitboards, empty_cells: NDArray[np.intp]) -> Scores:
        if stones == self._rules.size:
            return np.zeros((len(taken), len(shares)), np.int8)
        # After a move the other side's share is indexed, with a gap opened where the new stone falls.
        theirs = shares.astype(np.intp) ^ (1 << stones) - 1
        gaps = [theirs >> place << place + 1 | theirs & (1 << place) - 1 for place in range(stones + 1)]
        after = np.stack([self._layers[stones + 1].take(self._rank[gap], axis=1) for gap in gaps])
        worst = np.full((len(taken), len(shares)), np.iinfo(np.int8).max, np.int8)
        for emptier, cells in enumerate(empty_cells.T):
            np.minimum(worst, after[cells - emptier, self._rank[taken | 1 << cells]], out=worst)
        return -worst


_building = Lock()
_table = lru_cache(maxsize=8)(Table)


def exact_score(rules: Rules, position: Position) -> int:
    with _building:
        table = _table(rules, position.lead)
    return table.score(position.stones(position.to_move), position.stones(other(position.to_move)))

"""Exact values for boards of up to 16 cells, by backward induction a layer of stones at a time.

A layer is a matrix with a row for each set of taken cells, and a column for each way to share them
between the two sides. A move then maps whole rows to rows and whole columns to columns, so numpy does
the work in a few gathers, and no impossible position takes up room.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ttt_studio.game import Position, Rules, other

Layer = NDArray[Any]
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
        self._with_count: list[Bitboards] = [every[np.bitwise_count(every) == n] for n in range(rules.size + 1)]
        self._rank = np.empty(len(every), np.intp)
        for boards in self._with_count:
            self._rank[boards] = np.arange(len(boards))

        self._scores: dict[int, Layer] = {}
        for stones in range(rules.size, lead - 1, -1):
            ended = self._ended(stones)
            scores = np.zeros(ended.shape, np.int8)
            if stones < rules.size:
                scores = -reduce(np.minimum, self._after_each_move(self._scores[stones + 1], stones))
            scores[ended] = (rules.size - stones + 1) * (1 if rules.misere else -1)
            self._scores[stones] = scores

    def score(self, position: Position) -> int:
        return int(self._look_up(self._scores, position))

    def chances(self, position: Position) -> float:
        """How often the side that just moved wins, never giving up value, if the other moves at random."""
        return float(self._look_up(self._chances, position))

    @cached_property
    def _chances(self) -> dict[int, Layer]:
        size = self._rules.size
        waiting = {size: (self._scores[size] < 0).astype(np.float32)}
        moving = (self._scores[size] > 0).astype(np.float32)
        for stones in range(size - 1, self._lead - 1, -1):
            scores, ended = self._scores[stones], self._ended(stones)
            average = reduce(np.add, self._after_each_move(moving, stones)) / np.float32(size - stones)
            waiting[stones] = np.where(ended, scores < 0, average)
            # Twice the value's sign outweighs any chances, so the best move is among those that keep the value.
            ranked = waiting[stones + 1] - 2 * np.sign(self._scores[stones + 1])
            best = reduce(np.maximum, self._after_each_move(ranked, stones)) - 2 * np.sign(scores)
            moving = np.where(ended, scores > 0, best)
        return waiting

    def _look_up(self, layers: dict[int, Layer], position: Position) -> Any:
        own = position.stones(position.to_move)
        taken = rest = own | position.stones(other(position.to_move))
        share = place = 0
        while rest:
            lowest = rest & -rest
            if own & lowest:
                share |= 1 << place
            rest ^= lowest
            place += 1
        return layers[place][self._rank[taken], self._rank[share]]

    def _shares(self, stones: int) -> Bitboards:
        """Each way to give the side to move its number of the taken cells; bit n is the nth taken cell."""
        own = (stones + self._lead) // 2 if (stones + self._lead) % 2 == 0 else (stones - self._lead - 1) // 2
        return self._with_count[own][: comb(stones, own)]

    def _cells(self, boards: Bitboards) -> Layer:
        """The cells of each board, a row for each."""
        bits = boards[:, None] >> np.arange(self._rules.size, dtype=np.uint16) & 1
        return np.nonzero(bits)[1].reshape(len(boards), -1)

    def _ended(self, stones: int) -> Layer:
        """Where the side that just moved holds a set."""
        taken, shares = self._with_count[stones], self._shares(stones)
        own = np.zeros((len(taken), len(shares)), np.uint16)
        for place, cells in enumerate(self._cells(taken).T):
            own |= (1 << cells[:, None]).astype(np.uint16) * (shares >> place & 1)
        last_mover = own ^ taken[:, None]
        # Only renju treats the sides differently, and its boards are too large for a table.
        held = (self._rules.holds(winning, last_mover, own, "x") for winning in self._rules.winning_sets)
        return reduce(np.logical_or, held, np.zeros(own.shape, bool))

    def _after_each_move(self, following: Layer, stones: int) -> Iterator[Layer]:
        """For the first empty cell of each position, then the second and so on: `following` after that move."""
        taken = self._with_count[stones]
        # After a move the other side's share is indexed, with a gap opened where the new stone falls.
        theirs = self._shares(stones).astype(np.intp) ^ (1 << stones) - 1
        gaps = [theirs >> place << place + 1 | theirs & (1 << place) - 1 for place in range(stones + 1)]
        by_place = np.stack([following.take(self._rank[gap], axis=1) for gap in gaps])
        for emptier, cells in enumerate(self._cells(taken ^ np.uint16(self._rules.full)).T):
            yield by_place[cells - emptier, self._rank[taken | 1 << cells]]


table_for = lru_cache(maxsize=8)(Table)

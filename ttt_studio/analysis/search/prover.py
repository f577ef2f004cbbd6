"""Shares the time among the questions that together give a position's value."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ttt_studio.analysis.search.board import CELLS, SMALL_BOARD, Board
from ttt_studio.analysis.search.entry import advance
from ttt_studio.analysis.search.fouls import Referee
from ttt_studio.analysis.search.geometry import lay_out
from ttt_studio.analysis.search.native import dtype_of, zeroed
from ttt_studio.analysis.search.state import (
    BLOCKING,
    DEPTH,
    EVERY_MOVE,
    THREATS,
    Edge,
    Fours,
    Frame,
    Moves,
    Node,
    Question,
    Search,
    Usage,
)
from ttt_studio.analysis.search.table import BUCKET, FIRST_BUCKETS
from ttt_studio.game import Line, Result, Rules, Side

LEAST_MEGABYTES = 8
_FIXED_BYTES = 6_500_000
"""The board, the stacks and the lists."""
_SIDES: tuple[Side, Side] = ("x", "o")
_LATE_GAME = 24
"""With this few empty cells, trying every move is worthwhile on a board of any size."""
_FIRST_SLICE, _LONGEST_SLICE = 50e-6, 4e-3

TUNE = np.zeros(64)
TUNE[:36] = [
    40,
    2.0,
    3,
    1.0,
    1.2,
    0.6,
    0.3,
    0.1,
    0.15,
    0.8,  # 0
    0.9,
    3.5,
    -1.0,
    0.3,
    1.0,
    1.0,
    2.0,
    0.0,
    0.0,
    -2.5,  # 10
    0.7,
    2.0,
    3.0,
    2.0,
    2.0,
    4.0,
    6.0,
    0.0,
    2.0,
    1.0,  # 20
    4.0,
    2000,
    1.5,
    1.5,
    1.5,
    2.0,
]


class Proof(NamedTuple):
    result: Result | None
    """With best play; None if unknown."""
    plies: int | None = None
    """For a win or a loss, an upper bound on the moves to the end of the game."""
    moves: tuple[int, ...] = ()
    """A legal line that shows the result. Its first move keeps a win or a draw."""


@dataclass(slots=True)
class _Inquiry:
    attacker: int
    method: int
    seconds: float = 0.0
    rank: float = 0.0
    """The lowest goes next."""


class Prover:
    """Proves results, and keeps what it learns until the rules change. For one thread at a time."""

    def __init__(self, megabytes: int = 256) -> None:
        if megabytes < LEAST_MEGABYTES:
            raise ValueError(f"the search needs at least {LEAST_MEGABYTES} MB")
        spare = megabytes * 10**6 - _FIXED_BYTES
        node, edge = dtype_of(Node), dtype_of(Edge)
        self._search = Search(
            zeroed(Board),
            zeroed(Referee),
            zeroed(Question),
            zeroed(Usage),
            zeroed(Fours),
            zeroed(Moves),
            table=np.zeros(spare // 2 // node.itemsize, node),
            edges=np.zeros(min(spare // 2 // edge.itemsize, 2**31 - 1), edge),
            path=np.zeros(DEPTH, node),
            frames=np.zeros(DEPTH, dtype_of(Frame)),
        )
        self._parts = tuple(self._search)
        self._line = np.zeros(CELLS, np.int16)
        self._rules: Rules | None = None

    def prove(self, line: Line, seconds: float, stop: Callable[[], bool] = lambda: False) -> Proof:
        """Search until there is a proof, the time is up, `stop()` is true or no method has anything left to try."""
        deadline = perf_counter() + seconds
        if line.result:
            return Proof(line.result, None if line.result == "draw" else 0)
        if line.rules != self._rules:
            self._start_afresh(line.rules)
        mover, empties = _SIDES.index(line.to_move), line.empty.bit_count()
        position = (line.x.to_bytes(CELLS // 8 + 1, "little"), line.o.to_bytes(CELLS // 8 + 1, "little"), mover)
        inquiries = [_Inquiry(side, method) for method in _methods(line.rules, empties) for side in (mover, 1 - mover)]
        held: dict[int, int] = {}
        while inquiries and (now := perf_counter()) < deadline and not stop():
            inquiry = min(inquiries, key=lambda each: each.rank)
            attacker, method = inquiry.attacker, inquiry.method
            span = min(_FIRST_SLICE + inquiry.seconds / 2, _LONGEST_SLICE, (deadline - now) / 3)
            to_win, to_hold, plies, length = advance(
                self._parts, (*position, attacker, method), int(span * 15e6) + 1, self._line
            )
            if to_win == 0 and method != BLOCKING:
                return Proof(_SIDES[attacker], min(plies, empties), tuple(self._line[:length].tolist()))
            if to_hold == 0 and method != THREATS:
                held[attacker] = int(self._line[0])
                if len(held) == 2:
                    return Proof("draw", None, (held[1 - mover],))
                inquiries = [each for each in inquiries if each.attacker != attacker]
            elif to_win == 0 or to_hold == 0:
                inquiries.remove(inquiry)
            inquiry.seconds += perf_counter() - now
            inquiry.rank = inquiry.seconds * (to_win**0.5 / 8 if method == THREATS else 1)
        return Proof(None)

    def _start_afresh(self, rules: Rules) -> None:
        search = self._search
        lay_out(search.board, rules)
        search.board.tune[:] = TUNE
        search.table[: BUCKET * FIRST_BUCKETS] = 0
        search.usage.buckets = search.usage.round = FIRST_BUCKETS
        search.usage.edges = 0
        self._rules = rules


def _methods(rules: Rules, empties: int) -> list[int]:
    if rules.misere or "caro" in rules.options:
        return [EVERY_MOVE]
    if rules.size > SMALL_BOARD:
        return [THREATS, EVERY_MOVE] if empties <= _LATE_GAME else [THREATS]
    return [THREATS, EVERY_MOVE] if "renju" in rules.options else [THREATS, BLOCKING, EVERY_MOVE]


def warm_up() -> None:
    """Compile the search, or load it from numba's cache, so that `Prover.prove` keeps its time."""
    Prover(LEAST_MEGABYTES).prove(Line.start(), 60)

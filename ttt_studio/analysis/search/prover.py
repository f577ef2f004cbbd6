"""Shares the time among the questions that together give a position's value."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ttt_studio.analysis.search.board import CELLS, NO_CELL, SMALL_BOARD
from ttt_studio.analysis.search.entry import Progress, advance, find_threat
from ttt_studio.analysis.search.geometry import lay_out, stones_of
from ttt_studio.analysis.search.state import EVERY_MOVE, FOURS, THREATS, new_search
from ttt_studio.analysis.search.table import forget_all
from ttt_studio.game import SIDES, Line, Result, Rules, bits_of

_LATE_GAME = 24
"""With this few empty cells, trying every move is worthwhile on a board of any size."""
_FIRST_TURN, _LONGEST_TURN = 150e-6, 4e-3
"""Seconds in compiled code, between looks at the clock."""
_SLOWEST_PACE, _FASTEST_PACE = 1.5e6, 1e7
"""Work a second."""
_FOURS_DELAY, _FOURS_RESTRAINT = 0.02, 30
"""The search by threats finds all but the longest wins by fours sooner, so it goes first and gets most of the time."""


class Proof(NamedTuple):
    result: Result | None
    """With best play; None if unknown."""
    plies: int | None = None
    """For a win or a loss, an upper bound on the moves to the end of the game."""
    moves: tuple[int, ...] = ()
    """A legal line that shows the result. Its first move keeps a win or a draw."""


class Threat(NamedTuple):
    run: tuple[int, ...]
    """How the game would end after a pass: fours and their blocks, up to the five or a foul."""
    defences: int
    """The bitboard of the only cells that might stop it. After any other move the same fours win."""


@dataclass(slots=True)
class _Inquiry:
    """Whether one side can force a win, by one method."""

    attacker: int
    method: int
    seconds: float = 0.0
    to_win: int = 0
    """The latest estimate of the cost of proving the win."""

    def rank(self) -> float:
        """The lowest has the next turn."""
        if self.method == THREATS:
            return self.seconds * sqrt(self.to_win) / 8  # It can only find a win, so less time if that looks far off.
        if self.method == FOURS:
            return _FOURS_DELAY + _FOURS_RESTRAINT * self.seconds
        return self.seconds


class Prover:
    """Proves results, and keeps what it learns until the rules change. For one thread at a time.

    Raises `ValueError` if `megabytes` is too few.
    """

    def __init__(self, megabytes: int = 256) -> None:
        self._search = new_search(megabytes)
        self._parts = tuple(self._search)
        self._line = np.zeros(CELLS, np.int16)
        self._run = self._search.tactics.fours.line
        self._rules: Rules | None = None
        self._pace = _FASTEST_PACE / 2
        # Compile or load the search now, so that no question's time goes to that.
        self._adopt(Rules())
        self._advance(Line.start(), _Inquiry(0, THREATS), 0)

    def prove(self, line: Line, seconds: float, stop: Callable[[], bool] = lambda: False) -> Proof:
        """Returns a proof, or no result once the time is up, `stop()` is true or nothing is left to try."""
        deadline = perf_counter() + seconds
        if line.result:
            return Proof(line.result, None if line.result == "draw" else 0)
        self._adopt(line.rules)

        mover = SIDES.index(line.to_move)
        inquiries = [_Inquiry(side, method) for method in _methods(line) for side in (mover, 1 - mover)]
        holding_move = 0
        if not line.x | line.o and self._search.tactics.board.monotone:
            # Strategy stealing: the second player has no win, and if the first has none, any opening holds.
            inquiries = [each for each in inquiries if each.attacker == mover]
            holding_move = line.rules.rows[line.rules.height // 2][line.rules.width // 2]
        may_win = {each.attacker for each in inquiries}

        while inquiries and perf_counter() < deadline and not stop():
            now = perf_counter()
            inquiry = min(inquiries, key=_Inquiry.rank)
            turn = min(_FIRST_TURN + inquiry.seconds / 2, _LONGEST_TURN, (deadline - now) / 3)
            progress = self._advance(line, inquiry, turn)
            to_win, to_hold, *_ = progress
            if to_win == 0:
                return self._win(line, inquiry, progress, deadline)
            if to_hold > 0:
                inquiry.seconds += perf_counter() - now
                inquiry.to_win = to_win
            elif inquiry.method != EVERY_MOVE:
                inquiries.remove(inquiry)
            else:
                if inquiry.attacker != mover:
                    holding_move = int(self._line[0])
                may_win.remove(inquiry.attacker)
                if not may_win:
                    return Proof("draw", None, (holding_move,))
                inquiries = [each for each in inquiries if each.attacker in may_win]
        return Proof(None)

    def threat(self, line: Line) -> Threat | None:
        """Returns the win by fours that the side which has just moved threatens, if a quick look finds one.

        The side to move may still have a win of its own on the spot.
        """
        if line.result:
            return None
        self._adopt(line.rules)
        if not find_threat(self._search.tactics, *stones_of(line)):
            return None
        run, moves = self._run, self._search.tactics.moves
        return Threat(tuple(run[: np.argmax(run == NO_CELL)].tolist()), bits_of(moves.cells[: moves.count].tolist()))

    def _adopt(self, rules: Rules) -> None:
        if rules != self._rules:
            lay_out(self._search.tactics.board, rules)
            forget_all(self._search)
            self._rules = rules

    def _advance(self, line: Line, inquiry: _Inquiry, seconds: float) -> Progress:
        """Compiled code has no clock, so it is given as much work as it has lately done in this time."""
        work, start = int(seconds * self._pace) + 1, perf_counter()
        progress = advance(self._parts, *stones_of(line), inquiry.attacker, inquiry.method, work, self._line)
        to_win, to_hold, *_ = progress
        if to_win and to_hold and seconds >= _FIRST_TURN:
            pace = work / max(perf_counter() - start, seconds / 2)
            self._pace = min(max(pace, _SLOWEST_PACE), _FASTEST_PACE)
        return progress

    def _win(self, line: Line, inquiry: _Inquiry, progress: Progress, deadline: float) -> Proof:
        """The table may have lost the end of the line. If time allows, that part is proven again."""
        _, _, plies, length, is_whole = progress
        moves = self._line[:length].tolist()
        while not is_whole and perf_counter() < deadline:
            turn = min((deadline - perf_counter()) / 3, _LONGEST_TURN)
            to_win, _, _, length, is_whole = self._advance(line.extend(moves), inquiry, turn)
            if to_win or not length:
                break
            moves += self._line[:length].tolist()
        return Proof(SIDES[inquiry.attacker], min(max(plies, len(moves)), line.empty.bit_count()), tuple(moves))


def _methods(line: Line) -> list[int]:
    if line.rules.misere:
        return [EVERY_MOVE]
    is_small = line.rules.size <= SMALL_BOARD or line.empty.bit_count() <= _LATE_GAME
    return [THREATS, EVERY_MOVE] if is_small else [THREATS, FOURS]

"""Exact answers for the boards that are small enough for a table. They assume that nobody passes from here on."""

from functools import lru_cache
from typing import TYPE_CHECKING

from ttt_studio.analysis.verdicts import UNKNOWN, Verdict
from ttt_studio.game import Line, Position, Rules, other

if TYPE_CHECKING:
    from ttt_studio.analysis.table import Table

TABLE_CELLS = 16


def has_table(rules: Rules) -> bool:
    return rules.size <= TABLE_CELLS


def is_exact(line: Line) -> bool:
    """Whether all about this position is known without a search: it has a table, or the game is over."""
    return line.rules.size <= TABLE_CELLS or line.result is not None


def verdict(line: Line) -> Verdict:
    """Unknown, unless the position is exact."""
    if line.result:
        return Verdict(line.result, None if line.result == "draw" else 0)
    if has_table(line.rules):
        return _from_table(line.rules, line.position)
    return UNKNOWN


def traps(line: Line) -> int | None:
    """How many of the replies to the last move lose. None where there is no table."""
    if not has_table(line.rules):
        return None
    return 0 if line.result else _losing_moves(line.rules, line.position)


def chances(line: Line) -> float | None:
    """How often the last mover wins, never giving up value, against random replies. None where there is no table."""
    if not has_table(line.rules):
        return None
    if line.result:
        return float(line.result == line.mover)
    return _table(line.rules, line.position).chances(line.position)


@lru_cache(maxsize=1 << 16)
def _from_table(rules: Rules, position: Position) -> Verdict:
    score = _table(rules, position).score(position)
    if not score:
        return Verdict("draw")
    winner = position.to_move if score > 0 else other(position.to_move)
    empty = rules.size - (position.x | position.o).bit_count()
    return Verdict(winner, empty - abs(score) + 1)


@lru_cache(maxsize=1 << 16)
def _losing_moves(rules: Rules, position: Position) -> int:
    line = Line.start(rules, position)
    return sum(verdict(line.play(move)).result == line.mover for move in line.legal_moves)


def _table(rules: Rules, position: Position) -> "Table":
    from ttt_studio.analysis.table import table_for  # It loads numpy, which a first paint must not wait for.

    return table_for(rules, position.lead)

"""The value of a position and of each move in it. Analysis assumes that nobody passes from here on."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ttt_studio.analysis.tactics import blocks
from ttt_studio.analysis.verdicts import UNKNOWN, Estimate, Value, Verdict
from ttt_studio.game import Line, Position, Rules, other

if TYPE_CHECKING:
    from ttt_studio.analysis.table import Table

TABLE_CELLS = 16


class Analysis(NamedTuple):
    line: Line
    verdict: Verdict
    moves: dict[int, Verdict]
    """Each legal move in reading order, with its plies counted from before it."""
    proof: tuple[int, ...] = ()
    """Where there is no table, a line that shows the verdict."""
    estimate: Estimate | None = None

    @property
    def value(self) -> Value:
        """For the side to move."""
        return self.verdict.value(self.line.to_move)

    def worth(self, value: Value) -> list[int]:
        """The moves of this value."""
        return [move for move, verdict in self.moves.items() if verdict.value(self.line.to_move) == value]

    @property
    def best_moves(self) -> list[int]:
        """Those that keep the value and are the quickest to win or slowest to lose. Empty if none is known."""
        merits = {move: verdict.merit(self.line.to_move) for move, verdict in self.moves.items()}
        best = max(merits.values(), default=None)
        result = self.verdict.result
        return [
            move for move, merit in merits.items() if merit == best and result and self.moves[move].result == result
        ]

    @property
    def best_move(self) -> int | None:
        """Of the best moves the one a person would pick: a block, or else the one that sets the most traps."""
        line = self.line
        if self.proof:
            return self.proof[0]
        return max(self.best_moves, key=lambda move: (blocks(line, move), traps(line.play(move)) or 0), default=None)

    @property
    def best_line(self) -> Line:
        """The line with best play added to its end."""
        line = self.line
        return line.extend(_best_play(line.rules, line.position) if is_solved(line.rules) else self.proof)


def is_solved(rules: Rules) -> bool:
    return rules.size <= TABLE_CELLS


def analyse(line: Line) -> Analysis:
    """From the exact table. On a larger board it knows only the moves that end the game."""
    moves = {move: verdict(line.play(move)).before_move() for move in line.legal_moves}
    return Analysis(line, verdict(line), moves)


def verdict(line: Line) -> Verdict:
    if line.result:
        return Verdict(line.result, None if line.result == "draw" else 0)
    return _from_table(line.rules, line.position) if is_solved(line.rules) else UNKNOWN


def traps(line: Line) -> int | None:
    """How many of the replies to the last move lose. None where there is no table."""
    if not is_solved(line.rules):
        return None
    return 0 if line.result else _losing_moves(line.rules, line.position)


def chances(line: Line) -> float | None:
    """How often the last mover wins, never giving up value, against random replies. None where there is no table."""
    if not is_solved(line.rules):
        return None
    return float(line.result == line.mover) if line.result else _table(line.rules, line.position).chances(line.position)


@lru_cache(maxsize=1 << 16)
def _from_table(rules: Rules, position: Position) -> Verdict:
    if not (score := _table(rules, position).score(position)):
        return Verdict("draw")
    empty = rules.size - (position.x | position.o).bit_count()
    return Verdict(position.to_move if score > 0 else other(position.to_move), empty - abs(score) + 1)


@lru_cache(maxsize=1 << 16)
def _losing_moves(rules: Rules, position: Position) -> int:
    line = Line.start(rules, position)
    return sum(verdict(line.play(move)).result == line.mover for move in line.legal_moves)


@lru_cache(maxsize=1 << 14)
def _best_play(rules: Rules, position: Position) -> tuple[int, ...]:
    line = Line.start(rules, position)
    move = analyse(line).best_move
    return () if move is None else (move, *_best_play(rules, line.play(move).position))


def _table(rules: Rules, position: Position) -> "Table":
    from ttt_studio.analysis.table import table_for

    return table_for(rules, position.lead)

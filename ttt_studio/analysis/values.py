"""The value of a position and of each move in it. Analysis assumes that nobody passes from here on."""

from functools import lru_cache
from typing import NamedTuple

from ttt_studio.analysis.verdicts import UNKNOWN, Value, Verdict
from ttt_studio.game import Line, Position, Rules, other

TABLE_CELLS = 16


class Analysis(NamedTuple):
    line: Line
    verdict: Verdict
    moves: dict[int, Verdict]
    """Each legal move in reading order, with its plies counted from before it."""

    @property
    def value(self) -> Value:
        """For the side to move."""
        return self.verdict.value(self.line.to_move)

    @property
    def best_move(self) -> int | None:
        """None when the game is over or the value unknown."""
        if self.verdict.result is None:
            return None
        return max(self.moves, key=lambda move: self.moves[move].merit(self.line.to_move), default=None)

    @property
    def best_line(self) -> Line:
        """The line with best play added to its end."""
        analysis = self
        while (move := analysis.best_move) is not None:
            analysis = analyse(analysis.line.play(move))
        return analysis.line


def is_solved(rules: Rules) -> bool:
    return rules.size <= TABLE_CELLS


def analyse(line: Line) -> Analysis:
    return Analysis(line, verdict(line), {move: verdict(line.play(move)).before_move() for move in line.legal_moves})


def verdict(line: Line) -> Verdict:
    if line.result:
        return Verdict(line.result, None if line.result == "draw" else 0)
    return _from_table(line.rules, line.position) if is_solved(line.rules) else UNKNOWN


@lru_cache(maxsize=1 << 16)
def _from_table(rules: Rules, position: Position) -> Verdict:
    from ttt_studio.analysis.table import exact_score

    if not (score := exact_score(rules, position)):
        return Verdict("draw")
    empty = rules.size - (position.x | position.o).bit_count()
    return Verdict(position.to_move if score > 0 else other(position.to_move), empty - abs(score) + 1)

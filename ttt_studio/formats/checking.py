"""From a game's bare moves to its record, by playing them."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import getitem

from ttt_studio.errors import IllegalMoveError
from ttt_studio.formats.record import Record, detail_notes, pack_moves
from ttt_studio.game import Line, Position, Side
from ttt_studio.game.rules import FEW_POSITIONS_CELLS


def checked_game(start: Line, moves: Sequence[int], assumed: bool) -> Record:
    """Returns a record of these moves, for `Record.numbered` to complete. Raises `IllegalMoveError`."""
    if start.rules.size <= FEW_POSITIONS_CELLS:
        end = reduce(getitem, moves, _successors(start.rules.spelling, start.x, start.o, start.to_move, 0)).line
        return Record(0, start, (), pack_moves(moves), end.result, assumed)
    end = start
    try:
        for move in moves:
            end = end.play(move)
    except IllegalMoveError:
        if not end.foul:
            raise
        comment, oddity = unclaimed_foul(end, moves[end.ply :])
        return Record.of_line(0, end, detail_notes({"comment": comment}), assumed)._replace(oddities=(oddity,))
    return Record(0, start, (), pack_moves(moves), end.result, assumed)


def unclaimed_foul(line: Line, later: Sequence[int]) -> tuple[str, str]:
    """Returns a comment that keeps the moves played after the foul that ends `line`, and a remark that says so."""
    foul = f"move {line.ply}, {line.name}, is a foul ({line.foul}) that was not claimed"
    names = " ".join(line.rules.names[move] for move in later)
    return f"M{foul[1:]}. Play went on: {names}", f"{foul}; the later moves are kept in a comment"


class _Successors(dict[int, "_Successors"]):
    """A position that remembers where each move leads. A small board has so few that each is checked once."""

    def __init__(self, line: Line) -> None:
        self.line = line

    def __missing__(self, move: int) -> "_Successors":
        after = self.line.play(move)
        self[move] = _successors(after.rules.spelling, after.x, after.o, after.to_move, after.ply)
        return self[move]


@lru_cache(maxsize=1 << 15)
def _successors(rules: str, x: int, o: int, to_move: Side, ply: int) -> _Successors:
    start = Line.start(rules, Position(x, o, to_move))
    return _Successors(Line(start.rules, None, start.move, ply, x, o, to_move, start.result))

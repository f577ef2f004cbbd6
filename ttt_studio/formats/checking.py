"""From a game's bare moves to its record, by playing them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import zip_longest
from operator import getitem

from ttt_studio.errors import IllegalMoveError
from ttt_studio.formats.record import Record, detail_notes, pack_moves
from ttt_studio.game import PASS, Line, Position, Side
from ttt_studio.game.rules import FEW_POSITIONS_CELLS


def checked_game(start: Line, moves: Sequence[int], assumed: bool) -> Record:
    """Returns a record of these cells and passes, for `Record.numbered` to complete. Raises `IllegalMoveError`."""
    if start.rules.size <= FEW_POSITIONS_CELLS:
        end = reduce(getitem, moves, _successors(start.rules.spelling, start.x, start.o, start.to_move, 0)).line
        return Record(0, start, (), pack_moves(moves), end.result, assumed)
    quiet = _after_quiet_moves(start, moves[:-1])
    if quiet and moves:
        with suppress(IllegalMoveError):
            return Record(0, start, (), pack_moves(moves), quiet.play(moves[-1]).result, assumed)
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


def _after_quiet_moves(start: Line, moves: Sequence[int]) -> Line | None:
    """The position after these moves, with no past, if it is plain that they are legal and end nothing.

    Stones stay where they are, so one look at the last position rules out a win at every move before it.
    """
    rules = start.rules
    if start.result or start.position != Position() or PASS in moves or len(set(moves)) < len(moves):
        return None
    reaches, has_fouls = rules.reaches, "renju" in rules.options
    x = o = 0
    for x_move, o_move in zip_longest(moves[::2], moves[1::2]):
        _, bit, around, fewest, _ = reaches[x_move]
        x |= bit
        if has_fouls and (x & around).bit_count() >= fewest and rules.foul(x, o, x_move):
            return None
        if o_move is not None:
            o |= 1 << o_move
    if rules.fills_a_set(x) or rules.fills_a_set(o):
        return None
    return Line(rules, None, PASS, len(moves), x, o, "o" if len(moves) % 2 else "x", None)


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

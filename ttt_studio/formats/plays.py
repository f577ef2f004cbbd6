"""A played line that has been checked, kept without its cells because an import meets millions."""

import struct
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import getitem
from typing import NamedTuple

from ttt_studio.game import Line, Position, Result, Side

_FEW_POSITIONS_CELLS = 9


class Play(NamedTuple):
    start: Line
    packed: bytes
    result: Result | None
    assumed: bool
    """The record did not state the rules."""

    @staticmethod
    def of(line: Line, assumed: bool) -> "Play":
        return Play(line.back_to(0), pack_moves(line.moves), line.result, assumed)

    @staticmethod
    def checked(start: Line, moves: Sequence[int], assumed: bool) -> "Play":
        if start.rules.size > _FEW_POSITIONS_CELLS:
            end = reduce(Line.play, moves, start)
        else:
            end = reduce(getitem, moves, _state(start.rules.spelling, start.x, start.o, start.to_move, 0)).line
        return Play(start, pack_moves(moves), end.result, assumed)

    @property
    def line(self) -> Line:
        return reduce(Line.play, unpack_moves(self.packed), self.start)


def pack_moves(moves: Sequence[int]) -> bytes:
    """Little-endian 16-bit numbers. The archive stores these."""
    return struct.pack(f"<{len(moves)}h", *moves)


def unpack_moves(packed: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(packed) // 2}h", packed)


class _State(dict[int, "_State"]):
    """A position that remembers where each move leads. A small board has so few that each is checked once."""

    def __init__(self, line: Line) -> None:
        self.line = line

    def __missing__(self, move: int) -> "_State":
        after = self.line.play(move)
        self[move] = _state(after.rules.spelling, after.x, after.o, after.to_move, after.ply)
        return self[move]


@lru_cache(maxsize=1 << 15)
def _state(rules: str, x: int, o: int, to_move: Side, ply: int) -> _State:
    return _State(Line.start(rules, Position(x, o, to_move))._replace(ply=ply))

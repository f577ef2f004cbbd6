"""TRANSITION."""

from typing import NamedTuple

from ttt_studio.formats.record import pack_moves as pack_moves, unpack_moves as unpack_moves
from ttt_studio.game import Line, Result


class Play(NamedTuple):
    start: Line
    packed: bytes
    result: Result | None
    assumed: bool

    @staticmethod
    def of(line: Line, assumed: bool) -> "Play":
        return Play(line.back_to(0), pack_moves(line.moves), line.result, assumed)

    @property
    def line(self) -> Line:
        return self.start.extend(unpack_moves(self.packed))

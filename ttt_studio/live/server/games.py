"""A game in play: an immutable value, which each change replaces."""

from typing import Literal, NamedTuple

from ttt_studio.archive.database import Row
from ttt_studio.archive.rows import line_of
from ttt_studio.formats.plays import pack_moves
from ttt_studio.game import Line, Result, Side, cells_of, other
from ttt_studio.live import messages

Reason = Literal["", "resignation", "forfeit"]
COLUMNS = (
    "id, game_key, x, o, event, date, x_token, o_token, revision, head, result, reason, last_request, rules, moves"
)


class LiveGame(NamedTuple):
    id: int
    key: str
    """Tells this game from one with the same id on another server."""
    x: str
    o: str
    event: str
    date: str
    x_token: str
    o_token: str
    """The hashes of the seats' tokens."""
    revision: int
    head: str
    result: Result | None
    reason: Reason
    last_request: str
    """The move request that made this head, whose repeat is acknowledged again."""
    line: Line

    @staticmethod
    def from_row(row: Row) -> "LiveGame":
        return LiveGame._make((*row[:-2], line_of(row[-2], "", row[-1])))

    @property
    def row(self) -> Row:
        return (*self[:-1], self.line.rules.spelling, pack_moves(self.line.moves))

    def on(self, line: Line, request: str = "") -> "LiveGame":
        """The revision is in the head so that a late retry cannot replay a move that was taken back."""
        revision = self.revision + 1
        return LiveGame._make((*self[:8], revision, f"{line.hash}-{revision}", line.result, "", request, line))

    def lost_by(self, side: Side, reason: Reason) -> "LiveGame":
        return self.on(self.line)._replace(result=other(side), reason=reason)

    def seat_of(self, token_hash: str) -> Side | None:
        return "x" if token_hash == self.x_token else "o" if token_hash == self.o_token else None

    @property
    def public(self) -> messages.Game:
        line = self.line
        winning = [line.rules.names[cell] for cell in cells_of(line.winning_cells)]
        return messages.Game(
            self.id, self.key, line.rules.spelling, self.x, self.o, self.event, self.date,
            line.names, self.head, self.revision, self.result, self.reason, winning,
        )  # fmt: skip

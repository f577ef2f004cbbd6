"""A game in play: an immutable value, which each change replaces."""

from typing import NamedTuple

from ttt_studio.archive.connection import Row
from ttt_studio.formats.record import pack_moves, unpack_moves
from ttt_studio.game import Line, Result, Side, cells_of, other
from ttt_studio.live import messages
from ttt_studio.live.messages import Reason

COLUMNS = (
    "id, game_key, x, o, event, date, x_token, o_token, revision, head, result, reason, last_request, rules, moves"
)


class GameHeader(NamedTuple):
    """What never changes about a game."""

    id: int
    key: str
    """Tells this game from one with the same id on another server."""
    x: str
    o: str
    event: str
    date: str


class SeatHashes(NamedTuple):
    """The hashes of the seats' tokens."""

    x: str
    o: str


class LiveGame(NamedTuple):
    header: GameHeader
    seats: SeatHashes
    line: Line
    revision: int = 0
    head: str = ""
    result: Result | None = None
    reason: Reason = ""
    last_request: str = ""
    """The move request that made this head, whose repeat is acknowledged again."""

    @staticmethod
    def from_row(row: Row) -> "LiveGame":
        *header, x_token, o_token, revision, head, result, reason, last_request, rules, moves = row
        line = Line.start(rules).extend(unpack_moves(moves))
        seats = SeatHashes(x_token, o_token)
        return LiveGame(GameHeader(*header), seats, line, revision, head, result, reason, last_request)

    @property
    def row(self) -> Row:
        """The values of `COLUMNS`."""
        header, seats, line, revision, head, result, reason, last_request = self
        moves = pack_moves(line.moves)
        return (*header, *seats, revision, head, result, reason, last_request, line.rules.spelling, moves)

    @property
    def id(self) -> int:
        return self.header.id

    def with_line(self, line: Line, request: str = "") -> "LiveGame":
        """The revision is in the head so that a late retry cannot replay a move that was taken back."""
        revision = self.revision + 1
        head = f"{abs(hash(line)):x}-{revision}"  # Unlike `line.hash`, this costs the same at any depth.
        return LiveGame(self.header, self.seats, line, revision, head, line.result, "", request)

    def lost_by(self, side: Side, reason: Reason) -> "LiveGame":
        return self.with_line(self.line)._replace(result=other(side), reason=reason)

    def seat_of(self, token_hash: str) -> Side | None:
        if token_hash == self.seats.x:
            return "x"
        return "o" if token_hash == self.seats.o else None

    @property
    def public(self) -> messages.Game:
        game_id, key, x, o, event, date = self.header
        line = self.line
        winning, foul = (winning_names(line), _foul(line)) if line.result else ([], "")
        return messages.Game(
            game_id, key, line.rules.spelling, x, o, event, date,
            line.names, self.head, self.revision, self.result, self.reason, winning, foul,
        )  # fmt: skip

    @property
    def details(self) -> dict[str, str]:
        """As a study holds them."""
        _, _, x, o, event, date = self.header
        return messages.game_details(x, o, event, date, self.result, self.reason)


def winning_names(line: Line) -> list[str]:
    return [line.rules.names[cell] for cell in cells_of(line.winning_cells)]


def _foul(line: Line) -> str:
    if line.mover == "x" and line.result == "o":
        return line.rules.foul(line.x, line.o, line.move) or ""
    return ""

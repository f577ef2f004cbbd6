"""What the server and its clients say to each other. These types also make the OpenAPI description."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ttt_studio import limits
from ttt_studio.game import Result, Side
from ttt_studio.game.results import RESULT_SPELLINGS

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_CHARACTERS)]
Word = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
Moves = Annotated[list[Word], Meta(max_length=limits.LINE_MOVES)]
GameId = Annotated[int, Meta(ge=0, lt=1 << 62)]
Reason = Literal["", "resignation", "forfeit"]

_REASON_LETTERS: dict[Reason, str] = {"": "", "resignation": "R", "forfeit": "F"}


class NewGame(Struct):
    x: Name
    o: Name
    rules: Word = "tictactoe"
    event: Word = ""


class NewTournament(Struct):
    players: Annotated[list[Name], Meta(min_length=2, max_length=limits.TOURNAMENT_PLAYERS)]
    rules: Word = "tictactoe"
    event: Word = ""
    both_sides: bool = True


class Move(Struct):
    after: Word
    move: Word


class BatchedMove(Move):
    game: GameId
    token: Word


Batch = Annotated[list[BatchedMove], Meta(max_length=limits.BATCH_MOVES)]


class Correction(Struct):
    after: Word
    moves: Moves


class Forfeit(Struct):
    side: Side


class NewCommentator(Struct):
    name: Name


class NewNote(Struct):
    line: Moves
    text: Annotated[str, Meta(max_length=limits.SHARED_NOTE_CHARACTERS)] = ""


class Head(Struct):
    head: str


class MoveOutcome(Struct, omit_defaults=True):
    status: int
    head: str = ""
    error: str = ""


class Seats(Struct):
    id: int
    head: str
    x: str
    o: str
    tokens: dict[Side, str]


class Seat(Struct):
    side: Side


class Commentator(Struct):
    name: str
    token: str


class Game(Struct, tag="game"):
    """A game as it stands. The event for any change to a game is the game."""

    id: int
    key: str
    rules: str
    x: str
    o: str
    event: str
    date: str
    moves: list[str]
    head: str
    revision: int
    result: Result | None
    reason: Reason
    winning_cells: list[str]
    foul: str = ""
    """If X lost a game of renju by the last move: `overline`, `double-four` or `double-three`."""

    @property
    def details(self) -> dict[str, str]:
        """As a study holds them."""
        return game_details(self.x, self.o, self.event, self.date, self.result, self.reason)


class PublishedNote(Struct, tag="note"):
    """A published what-if or comment. It replaces the same author's earlier one on the same line."""

    id: int
    game: int
    author: str
    line: list[str]
    text: str
    result: Result | None = None
    """Of the line, if it ends the game."""
    winning_cells: list[str] = []


class GamePage(Struct):
    games: list[Game]
    next: int | None
    last_event: int
    """Follow the events after this one, and nothing is missed."""
    bookmark: str = ""
    """Stands for that event in this database, and in no other."""


class NotePage(Struct):
    notes: list[PublishedNote]
    next: int | None


class Changes(Struct):
    events: list[Game | PublishedNote]
    bookmark: str
    more: bool


class StandingRow(Struct):
    player: str
    games: int
    wins: int
    draws: int
    losses: int
    points: float


class EventTable(Struct):
    event: str
    standings: list[StandingRow]
    crosstable: list[list[str]]
    """The headings, and then a row for each player with cells such as `1.5/2`: points, out of games."""


class PositionScore(Struct):
    score: float | None
    """X's expected score, or null until it is known."""
    proven: bool
    text: str
    error: str | None
    """`inaccuracy`, `mistake` or `blunder`, if the move that led here was one."""


class GameEvaluation(Struct):
    head: str
    positions: list[PositionScore]
    """The start, and the position after each move."""
    graph: str
    """As SVG."""


class ErrorAnswer(Struct):
    error: str


def game_details(x: str, o: str, event: str, date: str, result: Result | None, reason: Reason) -> dict[str, str]:
    """Returns them as a study holds them. The result is spelled as in SGF, such as `B+R`, and is empty during play."""
    spelled = RESULT_SPELLINGS[result] + _REASON_LETTERS[reason] if result else ""
    return {"x": x, "o": o, "event": event, "date": date, "result": spelled}

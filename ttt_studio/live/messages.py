"""What the server and its clients say to each other. These types also make the OpenAPI description."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ttt_studio import limits
from ttt_studio.game import Result, Side
from ttt_studio.study.study import RESULT_SPELLINGS

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_CHARACTERS)]
Word = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
Moves = Annotated[list[Word], Meta(max_length=limits.LINE_MOVES)]
GameId = Annotated[int, Meta(ge=0, lt=1 << 62)]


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


class Outcome(Struct, omit_defaults=True):
    status: int
    head: str = ""
    error: str = ""


class Seats(Struct):
    id: int
    head: str
    x: str
    o: str
    tokens: dict[Side, str]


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
    reason: Literal["", "resignation", "forfeit"]
    winning_cells: list[str]

    @property
    def details(self) -> dict[str, str]:
        result = RESULT_SPELLINGS[self.result] + self.reason[:1].upper() if self.result else ""
        return {"x": self.x, "o": self.o, "event": self.event, "date": self.date, "result": result}


class Note(Struct, tag="note"):
    """A published what-if or comment. It replaces the same author's earlier one on the same line."""

    id: int
    game: int
    author: str
    line: list[str]
    text: str


class Games(Struct):
    games: list[Game]
    next: int | None
    last_event: int
    """Follow the events after this one, and nothing is missed."""


class Notes(Struct):
    notes: list[Note]
    next: int | None


class Standing(Struct):
    player: str
    games: int
    wins: int
    draws: int
    losses: int
    points: float


class Problem(Struct):
    error: str

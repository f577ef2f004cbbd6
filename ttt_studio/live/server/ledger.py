"""The live tables, written a batch at a time.

Every change is a numbered event, and writers take turns, so all servers on one database see one order. A server
remembers games between batches, and forgets one as soon as another server's event names it.
"""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import json

from ttt_studio.archive import Database
from ttt_studio.archive.rows import Stored, row_of
from ttt_studio.archive.storing import add_games, remove_games
from ttt_studio.formats.plays import Play
from ttt_studio.formats.record import Record, detail_notes
from ttt_studio.live import messages
from ttt_studio.live.server.games import COLUMNS, LiveGame

CHANNEL = "ttt_studio_events"
_SOURCE = 0
"""In the archive, the source of the games played here."""
_REMEMBERED_GAMES = 30_000
_CHANGING = ("x_token", "o_token", "revision", "head", "result", "reason", "last_request", "moves")
_UPDATE = "ON CONFLICT (id) DO UPDATE SET " + ", ".join(f"{name} = excluded.{name}" for name in _CHANGING)


class Event(NamedTuple):
    id: int
    game: int
    data: str


class Ledger:
    def __init__(self, database: Database, last_event: int) -> None:
        self.database = database
        self.last_event = last_event
        self._games: OrderedDict[int, LiveGame] = OrderedDict()
        self._changed: dict[int, LiveGame] = {}
        self._archived: dict[int, LiveGame] = {}
        self._events: list[Event] = []

    def catch_up(self) -> list[Event]:
        """The events that other servers have added."""
        query = "SELECT id, game, data FROM live_events WHERE id > ? ORDER BY id"
        events = [Event(*row) for row in self.database.run(query, [self.last_event])]
        for event in events:
            self._games.pop(event.game, None)
            self.last_event = event.id
        return events

    @contextmanager
    def batch(self) -> Iterator[list[Event]]:
        """One transaction. Once it ends, the list holds its events, after any that came before. If it fails,
        this ledger no longer matches the database and must be thrown away.
        """
        with self.database.transaction():
            events = self.catch_up()
            self._changed, self._archived, self._events = {}, {}, []
            yield events
            self._write()
        events += self._events

    def game(self, game_id: int) -> LiveGame | None:
        if not (game := self._changed.get(game_id) or self._games.get(game_id)):
            row = self.database.one(f"SELECT {COLUMNS} FROM live_games WHERE id = ?", [game_id])
            game = self._remember(LiveGame.from_row(row)) if row else None
        return game

    def next_game_id(self) -> int:
        stored = self.database.run("SELECT max(id) FROM live_games")[0][0] or 0
        return max([stored, *self._changed]) + 1

    def put(self, game: LiveGame, old: LiveGame | None) -> None:
        """A finished game goes into the archive, and comes out again if a correction reopens it."""
        self._changed[game.id] = self._remember(game)
        if old and old.result and not self._archived.pop(game.id, None):
            remove_games(self.database, "source = ? AND number = ?", [_SOURCE, game.id])
        if game.result:
            self._archived[game.id] = game
        self.announce(game.id, game.public)

    def announce(self, game_id: int, message: messages.Game | messages.Note) -> None:
        self.last_event += 1
        self._events.append(Event(self.last_event, game_id, json.encode(message).decode()))

    def _remember(self, game: LiveGame) -> LiveGame:
        self._games[game.id] = game
        self._games.move_to_end(game.id)
        if len(self._games) > _REMEMBERED_GAMES:
            self._games.popitem(last=False)
        return game

    def _write(self) -> None:
        database = self.database
        database.insert(f"live_games ({COLUMNS})", (game.row for game in self._changed.values()), _UPDATE)
        database.insert("live_events (id, game, data)", self._events)
        add_games(database, [_archive_row(game) for game in self._archived.values()])
        if self._events and database.is_postgres:
            database.run(f"NOTIFY {CHANNEL}")


def _archive_row(game: LiveGame) -> Stored:
    play = Play.of(game.line, assumed=False)
    return row_of(_SOURCE, Record(game.id, play, detail_notes(game.public.details)), play)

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
from ttt_studio.archive.served import ServedGame, add_published_notes, add_served_games, remove_served_games
from ttt_studio.archive.sources import SERVER
from ttt_studio.live.messages import Game, PublishedNote
from ttt_studio.live.server.games import COLUMNS, LiveGame

CHANNEL = "ttt_studio_events"
_REMEMBERED_GAMES = 30_000
_CHANGING = ("x_token", "o_token", "revision", "head", "result", "reason", "last_request", "moves")
_UPDATE = "ON CONFLICT (id) DO UPDATE SET " + ", ".join(f"{name} = excluded.{name}" for name in _CHANGING)


class StoredEvent(NamedTuple):
    id: int
    game: int
    data: str
    """A `Game` or a `PublishedNote`, as JSON."""


class Ledger:
    def __init__(self, database: Database, last_event: int) -> None:
        self.database = database
        self.last_event = last_event
        self._games: OrderedDict[int, LiveGame] = OrderedDict()
        self._changed: dict[int, LiveGame] = {}
        self._unarchived: set[int] = set()
        self._annotated: set[int] = set()
        self._events: list[StoredEvent] = []

    def catch_up(self) -> list[StoredEvent]:
        """Returns the events that other servers have added."""
        query = "SELECT id, game, data FROM live_events WHERE id > ? ORDER BY id"
        events = [StoredEvent(*row) for row in self.database.run(query, [self.last_event])]
        for event in events:
            self._games.pop(event.game, None)
            self.last_event = event.id
        return events

    @contextmanager
    def batch(self) -> Iterator[list[StoredEvent]]:
        """One transaction. Once it ends, the list holds its events, after any that came before.

        If it fails, this ledger no longer matches the database and must be thrown away.
        """
        with self.database.transaction():
            events = self.catch_up()
            self._changed, self._unarchived, self._annotated, self._events = {}, set(), set(), []
            yield events
            self._write()
        events += self._events

    def game(self, game_id: int) -> LiveGame | None:
        game = self._changed.get(game_id) or self._games.get(game_id)
        if game is None:
            row = self.database.one(f"SELECT {COLUMNS} FROM live_games WHERE id = ?", [game_id])
            game = self._remember(LiveGame.from_row(row)) if row else None
        return game

    def next_game_id(self) -> int:
        stored = self.database.run("SELECT max(id) FROM live_games")[0][0] or 0
        return max([stored, *self._changed]) + 1

    def put(self, game: LiveGame, old: LiveGame | None) -> None:
        """A finished game goes into the archive, and comes out again if a correction reopens it."""
        self._changed[game.id] = self._remember(game)
        if old and old.result:
            self._unarchived.add(game.id)
        self._announce(game.id, game.public)

    def put_note(self, game: LiveGame, note: PublishedNote, line_hash: str) -> None:
        """The note's id must be that of the next event. If the game is in the archive, the note joins it there."""
        then = "ON CONFLICT (game, author, line) DO UPDATE SET event = excluded.event"
        row = (game.id, note.author, line_hash, note.id)
        self.database.insert("live_notes (game, author, line, event)", [row], then)
        if game.result:
            self._annotated.add(game.id)
        self._announce(game.id, note)

    def _announce(self, game_id: int, message: Game | PublishedNote) -> None:
        self.last_event += 1
        self._events.append(StoredEvent(self.last_event, game_id, json.encode(message).decode()))

    def _remember(self, game: LiveGame) -> LiveGame:
        game_id = game.id
        self._games[game_id] = game
        self._games.move_to_end(game_id)
        if len(self._games) > _REMEMBERED_GAMES:
            self._games.popitem(last=False)
        return game

    def _write(self) -> None:
        database = self.database
        database.insert(f"live_games ({COLUMNS})", (game.row for game in self._changed.values()), _UPDATE)
        database.insert("live_events (id, game, data)", self._events)
        remove_served_games(database, sorted(self._unarchived))
        finished = [ServedGame(game.id, game.line, game.details) for game in self._changed.values() if game.result]
        add_served_games(database, finished)
        add_published_notes(database, sorted(self._annotated.union(game.id for game in finished)))
        if self._events and database.is_postgres:
            database.run(f"NOTIFY {CHANNEL}")


def archive_earlier_notes(database: Database) -> None:
    """An archive of version 1 took in finished games without their notes. This gives them to those games."""
    query = "SELECT DISTINCT game FROM live_notes JOIN games ON source = ? AND number = game WHERE sgf = ''"
    with database.transaction():
        add_published_notes(database, [game_id for (game_id,) in database.run(query, [SERVER])])

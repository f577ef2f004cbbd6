"""What anyone may read. These run on a connection of their own, and never hold up the writer."""

from collections.abc import Sequence
from zlib import crc32

from msgspec import json

from ttt_studio import limits
from ttt_studio.analysis.standings import Pairing, Standing, crosstable, standings
from ttt_studio.archive import Database
from ttt_studio.live import messages
from ttt_studio.live.server.games import COLUMNS, LiveGame
from ttt_studio.live.server.ledger import StoredEvent
from ttt_studio.live.server.referee import RefusalError

PAGE = 200
_STATES = {"all": "1 = 1", "playing": "result IS NULL", "over": "result IS NOT NULL"}
_OTHER_DATABASE = "this server has had no such event; it may have a new database"


def last_event(database: Database) -> int:
    return int(database.run("SELECT max(id) FROM live_events")[0][0] or 0)


def bookmark(database: Database, event_id: int) -> str:
    """Returns a name for an event that no other database has, since a game's events hold its random key."""
    row = database.one("SELECT data FROM live_events WHERE id = ?", [event_id])
    return f"{event_id}-{crc32(row[0].encode()) if row else 0:x}"


def resume_point(database: Database, after: int | None, since: str | None) -> int:
    """Returns the id of the event to go on from: the one given, a bookmark's, or else the last.

    Raises a 409 if this database has had no such event.
    """
    latest = last_event(database)
    if after is None and since is not None:
        number = since.partition("-")[0]
        if not (number.isascii() and number.isdigit() and len(number) <= 18):
            raise RefusalError(400, "since must be a bookmark")
        after = int(number)
        if since != bookmark(database, after):
            raise RefusalError(409, _OTHER_DATABASE)
    if after is not None and after > latest:
        raise RefusalError(409, _OTHER_DATABASE)
    return latest if after is None else after


def game(database: Database, game_id: int) -> LiveGame:
    row = database.one(f"SELECT {COLUMNS} FROM live_games WHERE id = ?", [game_id])
    if row is None:
        raise RefusalError(404, f"there is no game {game_id}")
    return LiveGame.from_row(row)


def games(database: Database, state: str, before: int | None, limit: int) -> messages.GamePage:
    """The newest first."""
    if state not in _STATES:
        raise RefusalError(400, f"state is one of {', '.join(_STATES)}")
    latest, limit = last_event(database), max(min(limit, PAGE), 1)
    query = f"SELECT {COLUMNS} FROM live_games WHERE {_STATES[state]} AND id < ? ORDER BY id DESC LIMIT ?"
    rows = database.run(query, [1 << 62 if before is None else before, limit + 1])
    page = [LiveGame.from_row(row).public for row in rows[:limit]]
    has_more = len(rows) > limit
    return messages.GamePage(page, page[-1].id if has_more else None, latest, bookmark(database, latest))


def notes(database: Database, game_id: int | None, after: int) -> messages.NotePage:
    of_game, parameters = _matching("live_notes.game", game_id)
    query = f"SELECT data FROM live_notes JOIN live_events ON id = event WHERE {of_game} AND id > ? ORDER BY id LIMIT ?"
    rows = database.run(query, [*parameters, after, PAGE])
    page = [json.decode(data, type=messages.PublishedNote) for (data,) in rows]
    return messages.NotePage(page, page[-1].id if len(page) == PAGE else None)


def events(database: Database, game_id: int | None, after: int) -> list[StoredEvent]:
    of_game, parameters = _matching("game", game_id)
    query = f"SELECT id, game, data FROM live_events WHERE {of_game} AND id > ? ORDER BY id LIMIT ?"
    return [StoredEvent(*row) for row in database.run(query, [*parameters, after, PAGE])]


def changes(database: Database, game_id: int | None, since: str | None) -> messages.Changes:
    after = resume_point(database, None, since)
    page = events(database, game_id, after)
    decoded = [json.decode(event.data, type=messages.Game | messages.PublishedNote) for event in page]
    return messages.Changes(decoded, bookmark(database, page[-1].id if page else after), len(page) == PAGE)


def standing_rows(database: Database, event: str | None) -> list[messages.StandingRow]:
    return [_standing_row(standing) for standing in standings(_results(database, event))]


def event_tables(database: Database, wanted: Sequence[str]) -> list[messages.EventTable]:
    """Of these events, or with none named of the latest ones."""
    if not wanted:
        query = "SELECT event FROM live_games GROUP BY event ORDER BY max(id) DESC LIMIT ?"
        wanted = [event for (event,) in database.run(query, [PAGE])][::-1]
    return [_event_table(database, event) for event in dict.fromkeys(wanted)]


def _event_table(database: Database, event: str) -> messages.EventTable:
    table = crosstable(_results(database, event))
    fits = len(table.standings) <= limits.TOURNAMENT_PLAYERS  # It grows with the square of their number.
    rows = [table.headings, *table.rows()] if fits else []
    return messages.EventTable(event, [_standing_row(standing) for standing in table.standings], rows)


def _results(database: Database, event: str | None) -> dict[Pairing, int]:
    of_event, parameters = _matching("event", event and event.replace("\0", ""))
    query = f"SELECT x, o, result, count(*) FROM live_games WHERE {of_event} GROUP BY x, o, result"
    return {(x, o, result): count for x, o, result, count in database.run(query, parameters)}


def _standing_row(each: Standing) -> messages.StandingRow:
    return messages.StandingRow(each.player, each.games, each.wins, each.draws, each.losses, each.points)


def _matching(column: str, value: object) -> tuple[str, list[object]]:
    """A condition and its parameters. None matches everything."""
    return ("1 = 1", []) if value is None else (f"{column} = ?", [value])

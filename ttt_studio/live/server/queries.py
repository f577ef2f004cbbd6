"""What anyone may read. These run on a connection of their own, and never hold up the writer."""

from msgspec import json

from ttt_studio.analysis.matches import standings
from ttt_studio.archive import Database
from ttt_studio.live import messages
from ttt_studio.live.server.games import COLUMNS, LiveGame
from ttt_studio.live.server.ledger import Event
from ttt_studio.live.server.referee import RefusalError

PAGE = 200
_STATES = {"all": "1 = 1", "playing": "result IS NULL", "over": "result IS NOT NULL"}


def last_event(database: Database) -> int:
    return int(database.run("SELECT max(id) FROM live_events")[0][0] or 0)


def game(database: Database, game_id: int) -> messages.Game:
    if not (row := database.one(f"SELECT {COLUMNS} FROM live_games WHERE id = ?", [game_id])):
        raise RefusalError(404, f"there is no game {game_id}")
    return LiveGame.from_row(row).public


def games(database: Database, state: str, before: int | None, limit: int) -> messages.Games:
    """The newest first."""
    if state not in _STATES:
        raise RefusalError(400, f"state is one of {', '.join(_STATES)}")
    event, limit = last_event(database), max(min(limit, PAGE), 1)
    query = f"SELECT {COLUMNS} FROM live_games WHERE {_STATES[state]} AND id < ? ORDER BY id DESC LIMIT ?"
    rows = database.run(query, [1 << 62 if before is None else before, limit + 1])
    page = [LiveGame.from_row(row).public for row in rows[:limit]]
    return messages.Games(page, page[-1].id if rows[limit:] else None, event)


def notes(database: Database, game_id: int | None, after: int) -> messages.Notes:
    of_game, parameters = _of_game("live_notes.game", game_id)
    query = f"SELECT data FROM live_notes JOIN live_events ON id = event WHERE {of_game} AND id > ? ORDER BY id LIMIT ?"
    page = [json.decode(data, type=messages.Note) for (data,) in database.run(query, [*parameters, after, PAGE])]
    return messages.Notes(page, page[-1].id if len(page) == PAGE else None)


def events(database: Database, game_id: int | None, after: int) -> list[Event]:
    of_game, parameters = _of_game("game", game_id)
    query = f"SELECT id, game, data FROM live_events WHERE {of_game} AND id > ? ORDER BY id LIMIT ?"
    return [Event(*row) for row in database.run(query, [*parameters, after, PAGE])]


def table(database: Database, event: str | None) -> list[messages.Standing]:
    where, parameters = ("1 = 1", []) if event is None else ("event = ?", [event.replace("\0", "")])
    rows = database.run(
        f"SELECT x, o, result, count(*) FROM live_games WHERE {where} GROUP BY x, o, result", parameters
    )
    return [
        messages.Standing(each.player, each.games, each.wins, each.draws, each.losses, each.points)
        for each in standings({(x, o, result): games for x, o, result, games in rows})
    ]


def _of_game(column: str, game_id: int | None) -> tuple[str, list[int]]:
    return ("1 = 1", []) if game_id is None else (f"{column} = ?", [game_id])

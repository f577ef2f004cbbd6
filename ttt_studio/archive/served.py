"""The games that were played on the tournament server. Call these inside a transaction."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ttt_studio.archive.connection import Connection, Row
from ttt_studio.archive.rows import COLUMNS, record_of, row_of
from ttt_studio.archive.sources import SERVER, release
from ttt_studio.archive.storing import writing_games
from ttt_studio.formats import Record
from ttt_studio.formats.record import detail_notes
from ttt_studio.game import Line
from ttt_studio.study import Study


class ServedGame(NamedTuple):
    id: int
    """The server's own."""
    line: Line
    details: dict[str, str]


def add_served_games(database: Connection, games: Sequence[ServedGame]) -> None:
    """Adds finished games. Each counts, however like another it is, and no import or `forget` removes it."""
    if games:
        with writing_games(database) as writer:
            writer.add(SERVER, [_row(game) for game in games])


def add_published_notes(database: Connection, ids: Sequence[int]) -> None:
    """Gives these games, if they are in the archive, just the notes that are now published on them."""
    query = "SELECT live_notes.game, data FROM live_notes JOIN live_events ON id = event WHERE live_notes.game IN (…)"
    published: defaultdict[int, list[dict[str, Any]]] = defaultdict(list)
    for number, data in database.run_for(f"{query} ORDER BY id", ids):
        published[number].append(json.loads(data))
    annotated = {}
    query = f"SELECT {COLUMNS}, id FROM games WHERE source = ? AND number IN (…)"
    for row in database.run_for(query, published, [SERVER]):
        record = record_of(row)
        assert record.line is not None
        study = Study.of(record.line, **record.details)
        for note in published[record.number]:
            study = study.comment(study.start.extend(note["line"]), note["text"], note["author"])
        annotated[row[-1]] = row_of(Record.of(record.number, study))
    if annotated:
        with writing_games(database) as writer:
            writer.replace(annotated)


def remove_served_games(database: Connection, ids: Sequence[int]) -> None:
    """Takes out the games that the server knows by these ids, as when a correction reopens them."""
    found = database.run_for("SELECT id FROM games WHERE source = ? AND number IN (…)", ids, [SERVER])
    if found:
        with writing_games(database) as writer:
            release(writer, SERVER, [game for (game,) in found])


def _row(game: ServedGame) -> Row:
    return row_of(Record.of_line(game.id, game.line, detail_notes(game.details)))

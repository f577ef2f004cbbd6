"""The games that were played on the tournament server. Call these inside a transaction."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt_studio.archive.database import Database
from ttt_studio.archive.rows import row_of
from ttt_studio.archive.storing import add_games, remove_games
from ttt_studio.formats import Record
from ttt_studio.formats.record import detail_notes
from ttt_studio.game import Line
from ttt_studio.study import Study


class ServedGame(NamedTuple):
    id: int
    line: Line
    details: dict[str, str]
    study: Study | None = None


def add_served_games(database: Database, games: Sequence[ServedGame]) -> None:
    records = [
        Record.of(game.id, game.study) if game.study else Record.of_line(game.id, game.line, detail_notes(game.details))
        for game in games
    ]
    add_games(database, [row_of(0, record, record.play) for record in records])


def remove_served_games(database: Database, ids: Sequence[int]) -> None:
    for number in ids:
        remove_games(database, "source = 0 AND number = ?", [number])

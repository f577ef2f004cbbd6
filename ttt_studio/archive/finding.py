"""Finding games by player, event, date, result or position."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ttt_studio.archive.database import Database
from ttt_studio.archive.positions import id_range, walk
from ttt_studio.archive.rows import COLUMNS, GameRow, Played, name_key, start_of
from ttt_studio.errors import ArchiveError
from ttt_studio.formats.plays import pack_moves
from ttt_studio.game import PASS, Line, Result, Rules
from ttt_studio.text import folded

_FIRST_PAGE, _LARGEST_PAGE = 200, 20_000
_A_PASS = pack_moves([PASS])


class Filter(NamedTuple):
    """Which games count. Names are compared without regard to case."""

    player: str = ""
    """Plays either side."""
    x: str = ""
    o: str = ""
    event: str = ""
    """A part of the event's name or of the game's title."""
    since: str = ""
    until: str = ""
    """ISO dates, or their beginnings: until `2024` takes in all of that year."""
    result: Result | None = None
    rules: Rules | None = None

    def where(self) -> tuple[str, list[object]]:
        is_first, is_second = (f"({name} <> '' AND {name} = ?)" for name in ("first_player", "second_player"))
        part = "%" + folded(self.event).replace("!", "!!").replace("%", "!%").replace("_", "!_") + "%"
        conditions: list[tuple[object, str, list[object]]] = [
            (self.player, f"({is_first} OR {is_second})", [name_key(self.player)] * 2),
            (self.x, f"{is_first} AND x <> ''", [name_key(self.x)]),
            (self.o, f"{is_second} AND o <> ''", [name_key(self.o)]),
            (self.event, "about LIKE ? ESCAPE '!'", [part]),
            (self.since, "date >= ?", [self.since]),
            (self.until, "date <> '' AND substr(date, 1, ?) <= ?", [len(self.until), self.until]),
            (self.result, "result = ?", [self.result]),
            (self.rules, "rules = ?", [str(self.rules)]),
        ]
        wanted = [each for each in conditions if each[0]]
        return " AND ".join(sql for _, sql, _ in wanted) or "1 = 1", [
            value for *_, values in wanted for value in values
        ]


def distinct_games(database: Database, chosen: Filter) -> dict[Played, int]:
    """How many times each was played."""
    where, parameters = chosen.where()
    columns = "rules, setup, moves, result"
    rows = database.run(f"SELECT {columns}, count(*) FROM games WHERE {where} GROUP BY {columns}", parameters)
    return {row[:4]: row[4] for row in rows}


def count_without_sides(database: Database, chosen: Filter) -> int:
    """The games whose record does not say who had X."""
    where, parameters = chosen.where()
    return int(database.run(f"SELECT count(*) FROM games WHERE {where} AND x = '' AND o = ''", parameters)[0][0])


class Found(NamedTuple):
    id: int
    row: GameRow


def game_by_id(database: Database, game_id: int) -> Found:
    if not (0 <= game_id < 1 << 63 and (row := database.one(f"SELECT {COLUMNS} FROM games WHERE id = ?", [game_id]))):
        raise ArchiveError(f"{database.name} has no game {game_id}")
    return Found(game_id, GameRow(*row))


def find_games(
    database: Database, chosen: Filter, through: Line | None = None, symmetric: bool = True
) -> Iterator[Found]:
    """The latest imported first. `through` keeps those that reach its position, by any move order."""
    left: float = float("inf")
    if through:
        chosen, ids = chosen._replace(rules=through.rules), id_range(through, symmetric)
        left = database.run("SELECT sum(games) FROM tallies WHERE id BETWEEN ? AND ?", [ids[0], ids[-1]])[0][0] or 0
    where, parameters = chosen.where()
    last, size = (1 << 63) - 1, _FIRST_PAGE
    query = f"SELECT id, {COLUMNS} FROM games WHERE {where} AND id < ? ORDER BY id DESC LIMIT ?"
    while left > 0 and (rows := database.run(query, [*parameters, last, size])):
        last, size = rows[-1][0], min(size * 4, _LARGEST_PAGE)
        page = [Found(row[0], GameRow(*row[1:])) for row in rows]
        page = _reaching(page, through, ids) if through else page
        left -= len(page)
        yield from page


def _reaching(page: list[Found], line: Line, ids: range) -> list[Found]:
    stones = (line.x | line.o).bit_count()
    hits: list[Found] = []
    for setup, group in groupby(sorted(page, key=lambda found: found.row.setup), key=lambda found: found.row.setup):
        games = list(group)
        # A game that has no passes is past the position once it has more stones.
        moves = [each.row.moves if _A_PASS in each.row.moves else each.row.moves[: 2 * stones] for each in games]
        for indexes, met in walk(start_of(str(line.rules), setup), moves):
            hits += [games[index] for index in indexes[((met >= ids[0]) & (met <= ids[-1])).any(axis=1)]]
    return sorted(hits, key=lambda found: -found.id)

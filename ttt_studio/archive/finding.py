"""Finding games by player, event, date, result, opening or position."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from ttt_studio.analysis.standings import Pairing
from ttt_studio.archive.connection import Connection, Row
from ttt_studio.archive.positions import steps_from, walk
from ttt_studio.archive.rows import COLUMNS, DATE, MOVES, PLAY_COLUMNS, SETUP, name_key, record_of, start_of
from ttt_studio.archive.tallies import tallies_within
from ttt_studio.errors import ArchiveError, NotationError
from ttt_studio.formats import Record
from ttt_studio.formats.record import pack_moves
from ttt_studio.game import PASS, Line, Result, Rules, Side
from ttt_studio.game.openings import find_opening
from ttt_studio.study import Study
from ttt_studio.text import folded, quoted

Order = Literal["imported", "date", "length"]
"""The latest imported first, the latest played first, or the longest first."""

_ORDERS: dict[Order, str] = {"imported": "", "date": "date", "length": "length(moves)"}
_FIRST_PAGE, _LARGEST_PAGE = 200, 20_000
_LARGEST_ID = (1 << 63) - 1
_A_PASS = pack_moves([PASS])
_IS_FIRST = "(first_player <> '' AND first_player = ?)"
_IS_SECOND = "(second_player <> '' AND second_player = ?)"

Condition = tuple[str, list[object]]
"""SQL and its parameters."""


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
    opening: str = ""
    """One of renju's, by its number or name: `D4` or `Kagetsu`."""
    ids: tuple[int, ...] = ()

    def where(self) -> Condition:
        """Returns the SQL for this filter. Raises `NotationError` if the result or the opening is none."""
        conditions = list(self._conditions())
        sql = " AND ".join(sql for sql, _ in conditions)
        return sql or "1 = 1", [value for _, values in conditions for value in values]

    def _conditions(self) -> Iterator[Condition]:
        if self.player:
            yield f"({_IS_FIRST} OR {_IS_SECOND})", [name_key(self.player)] * 2
        if self.x:
            yield f"{_IS_FIRST} AND x <> ''", [name_key(self.x)]
        if self.o:
            yield f"{_IS_SECOND} AND o <> ''", [name_key(self.o)]
        if self.event:
            part = folded(self.event).replace("!", "!!").replace("%", "!%").replace("_", "!_")
            yield "about LIKE ? ESCAPE '!'", [f"%{part}%"]
        if self.since:
            yield "date >= ?", [self.since]
        if self.until:
            yield "date <> '' AND substr(date, 1, ?) <= ?", [len(self.until), self.until]
        if self.result:
            if self.result not in ("x", "o", "draw"):
                raise NotationError(f"{quoted(self.result)} is no result; choose from x, o, draw")
            yield "result = ?", [self.result]
        if self.rules:
            yield "rules = ?", [str(self.rules)]
        if self.opening:
            starts: list[object] = [pack_moves(moves) for moves in find_opening(self.opening).orientations]
            slots = ", ".join("?" * len(starts))
            yield f"substr(rules, 1, 7) = '15x15k5' AND setup = '' AND substr(moves, 1, 6) IN ({slots})", starts
        if self.ids:
            yield f"id IN ({', '.join('?' * len(self.ids))})", list(self.ids)


EVERY_GAME = Filter()


class Found(NamedTuple):
    id: int
    row: Record
    """The game, as the archive holds it."""
    date: str
    """In ISO spelling, or empty."""

    @property
    def start(self) -> Line:
        assert self.row.start is not None  # A refused game is never stored.
        return self.row.start

    @property
    def line(self) -> Line:
        line = self.row.line
        assert line is not None
        return line

    @property
    def study(self) -> Study:
        study = self.row.study
        assert study is not None
        return study


def game_by_id(database: Connection, game_id: int) -> Found:
    """Returns the game with this id. Raises `ArchiveError` if there is none."""
    if 0 <= game_id <= _LARGEST_ID:
        for row in _rows_by_id(database, [game_id]):
            return _found(row)
    raise ArchiveError(f"{database.name} has no game {game_id}")


def find_games(
    database: Connection,
    chosen: Filter = EVERY_GAME,
    through: Line | None = None,
    symmetric: bool = True,
    order: Order = "imported",
) -> Iterator[Found]:
    """Yields the games that the filter leaves. `through` keeps those that reach its position, by any move order.

    Raises `NotationError` if `order` is none of the three.
    """
    if order not in _ORDERS:
        raise NotationError(f"{quoted(order)} is no order; choose from {', '.join(_ORDERS)}")
    if through is None:
        for page in _pages(database, chosen, order):
            yield from map(_found, page)
        return
    steps = steps_from(through, symmetric)
    left = sum(map(sum, tallies_within(database, steps).values()))
    pages = _pages(database, chosen._replace(rules=through.rules), order)
    while left > 0 and (page := next(pages, [])):
        reaching = _reaching(page, through, steps)
        left -= len(reaching)
        yield from map(_found, reaching)


def distinct_games(database: Connection, chosen: Filter, side: Side | None = None) -> list[Row]:
    """Returns each game's `PLAY_COLUMNS`, how many times it was played and its highest id, the latest first.

    `side` keeps those in which the filter's player had that side.
    """
    where, parameters = chosen.where()
    if side is not None:
        on_side, values = (Filter(x=chosen.player) if side == "x" else Filter(o=chosen.player)).where()
        where, parameters = f"{where} AND {on_side}", parameters + values
    columns = ", ".join(PLAY_COLUMNS)
    query = f"SELECT {columns}, count(*), max(id) FROM games WHERE {where} GROUP BY {columns} ORDER BY max(id) DESC"
    return database.run(query, parameters)


def rules_played(database: Connection) -> list[Rules]:
    """Returns the rules of the latest games: the commonest first."""
    latest = "SELECT rules FROM games ORDER BY id DESC LIMIT ?"
    query = f"SELECT rules FROM ({latest}) AS latest GROUP BY rules ORDER BY count(*) DESC, rules"
    return [Rules.parse(rules) for (rules,) in database.run(query, [_LARGEST_PAGE])]


def count_games(database: Connection, chosen: Filter = EVERY_GAME) -> int:
    """Returns how many games the filter leaves."""
    where, parameters = chosen.where()
    return int(database.run(f"SELECT count(*) FROM games WHERE {where}", parameters)[0][0])


def results_by_event(database: Connection, chosen: Filter = EVERY_GAME) -> dict[str, Counter[Pairing]]:
    """Returns each event's results, the latest imported last. Only games that name both players count."""
    where, parameters = chosen.where()
    query = f"""
        SELECT event, first_player, second_player, min(x), min(o), result, count(*) FROM games
        WHERE {where} AND x <> '' AND o <> '' GROUP BY event, first_player, second_player, result ORDER BY min(id)
    """
    spellings: dict[str, str] = {}
    events: defaultdict[str, Counter[Pairing]] = defaultdict(Counter)
    for event, first, second, x, o, result, games in database.run(query, parameters):
        events[event][spellings.setdefault(first, x), spellings.setdefault(second, o), result or None] += games
    return dict(events)


def _pages(database: Connection, chosen: Filter, order: Order) -> Iterator[list[Row]]:
    """Rows with their ids at the end. The first pages are short, since most callers want only a few."""
    where, parameters = chosen.where()
    size = _FIRST_PAGE
    if order == "imported":
        last = _LARGEST_ID
        query = f"SELECT {COLUMNS}, id FROM games WHERE {where} AND id <= ? ORDER BY id DESC LIMIT ?"
        while rows := database.run(query, [*parameters, last, size]):
            yield rows
            last, size = rows[-1][-1] - 1, min(size * 4, _LARGEST_PAGE)
        return
    query = f"SELECT id FROM games WHERE {where} ORDER BY {_ORDERS[order]} DESC, id DESC"
    ids = [game_id for (game_id,) in database.run(query, parameters)]
    first = 0
    while first < len(ids):
        yield _rows_by_id(database, ids[first : first + size])
        first, size = first + size, min(size * 4, _LARGEST_PAGE)


def _rows_by_id(database: Connection, ids: list[int]) -> list[Row]:
    """In the order of the ids."""
    rows = {row[-1]: row for row in database.run_for(f"SELECT {COLUMNS}, id FROM games WHERE id IN (…)", ids)}
    return [rows[game_id] for game_id in ids if game_id in rows]


def _found(row: Row) -> Found:
    return Found(row[-1], record_of(row), row[DATE])


def _reaching(page: list[Row], line: Line, steps: range) -> list[Row]:
    stones = (line.x | line.o).bit_count()
    by_setup: defaultdict[str, list[Row]] = defaultdict(list)
    for row in page:
        by_setup[row[SETUP]].append(row)
    ids: set[int] = set()
    for setup, rows in by_setup.items():
        # A game that has no passes is past the position once it has more stones.
        games = [row[MOVES] if _A_PASS in row[MOVES] else row[MOVES][: 2 * stones] for row in rows]
        owners, taken = walk(start_of(str(line.rules), setup), games)
        is_hit = (taken >= np.uint64(steps[0])) & (taken <= np.uint64(steps[-1]))
        ids.update(rows[index][-1] for index in owners[is_hit].tolist())
    return [row for row in page if row[-1] in ids]

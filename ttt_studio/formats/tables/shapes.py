"""The three shapes of a table of games: a game a row, a column a move, and a row a move."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, groupby, islice, pairwise
from typing import NamedTuple
from unicodedata import normalize

from ttt_studio.errors import Remedy
from ttt_studio.formats.fields import PADDING, PEOPLE_JOINER, Facts, GameFields, with_result
from ttt_studio.formats.format import NoGamesError
from ttt_studio.formats.tables.columns import FACTS, Columns
from ttt_studio.game.results import RESULT_SPELLINGS, parse_result
from ttt_studio.text import quoted

ROWS_JUDGED = 100
"""How many rows tell whether a table is one of games."""
_FAILED = re.compile(r"false|no|0|.*(invalid|illegal|taken|occupied|bounds|fail|error|reject).*", re.IGNORECASE)
_LIKE_MOVES = re.compile(r"""[\s\[\]({"']*(?:(?:[a-z]?\d|pass|--).*)?""", re.IGNORECASE | re.DOTALL)
FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run a cell that begins so, unless an apostrophe goes first."""


class TableRow(NamedTuple):
    place: int
    columns: Columns | None
    cells: Sequence[str]
    fault: str = ""

    def at(self, index: int | None) -> str:
        """Returns the text of a cell, which is empty if there is no such column."""
        if index is None or index >= len(self.cells):
            return ""
        text = self.cells[index].strip().rstrip("\0").replace("\xa0", " ")
        return text[1:] if text[:1] == "'" and FORMULA.match(text) else text


class _MoveRow(NamedTuple):
    game: str
    place: int
    ply: int | None
    move: str
    facts: str
    """As JSON."""


def games_in(rows: Iterable[TableRow]) -> Iterator[GameFields]:
    """Yields the games of a table of any shape. Raises `NoGamesError` if nothing parts one from the next."""
    remaining = iter(rows)
    for row in remaining:
        if row.columns and not row.fault and row.columns.is_a_row_a_move:
            yield from _games_in_move_rows(chain([row], remaining))
        else:
            yield _game_in_row(row)


def refuse_other_tables(rows: Iterable[TableRow]) -> None:
    """Raises `NoGamesError` if the column that is named like one of moves holds words, or counts of moves."""
    lists, single_moves = [], []
    for row in islice(rows, ROWS_JUDGED):
        if row.columns and row.columns.is_a_row_a_move:
            single_moves.append(move_in(row))
        elif row.columns and not row.columns.numbered_moves:
            lists.append(_whole(row.at(row.columns.roles["moves"])))
    cells = list(filter(None, lists + single_moves))
    if cells and not any(map(_LIKE_MOVES.fullmatch, cells)):
        raise NoGamesError(f"found no game: the column of moves holds {quoted(cells[0])}", Remedy("columns"))
    # Three digits or more may be a game of tic-tac-toe, run together.
    counts = [cell for cell in lists if cell.isdecimal() and len(cell) <= 2 and not cell.startswith("0")]
    if all(map(str.isdecimal, cells)) and 2 * len(counts) > len(cells):
        raise NoGamesError("found no game: the column of moves holds a count in each row", Remedy("columns"))


def is_failed(row: TableRow) -> bool:
    """Whether the row holds an attempt at a move that was not allowed."""
    return bool(row.columns and _FAILED.fullmatch(row.at(row.columns.roles.get("valid"))))


def move_in(row: TableRow) -> str:
    """Returns the one move of a row, as a move list would spell it."""
    roles = row.columns.roles if row.columns else {}
    if "row" in roles and "column" in roles:
        down, across = _whole(row.at(roles["row"])), _whole(row.at(roles["column"]))
        return across + down if across.isalpha() else f"({down},{across})"
    return _token(row.at(roles.get("move")))


def _game_in_row(row: TableRow) -> GameFields:
    columns = row.columns
    if columns is None or row.fault:
        return row.place, "", (), row.fault
    facts = _facts(row, columns)
    if columns.numbered_moves:
        moves = [_token(row.at(index)) or "?" for index in columns.numbered_moves]
        return _joined(row.place, " ".join(moves).rstrip("? ").split(), facts)
    if len(row.cells) <= columns.roles["moves"]:
        return row.place, "", (), "the row ends before its moves"
    return row.place, *with_result(row.at(columns.roles["moves"]), facts), ""


def _games_in_move_rows(rows: Iterable[TableRow]) -> Iterator[GameFields]:
    """One game's rows may lie anywhere in the file, so they are sorted on disk."""
    import sqlite3

    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE moves (game, place, ply, move, facts)")
        has_failures = False
        for row in rows:
            if row.columns is None or row.fault or not row.columns.is_a_row_a_move:
                yield _game_in_row(row)
            elif is_failed(row):
                has_failures = True
            else:
                spool.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", _move_row(row, row.columns))
        ordered = spool.execute("SELECT * FROM moves ORDER BY min(place) OVER (PARTITION BY game), place")
        for _, moves_of_game in groupby(map(_MoveRow._make, ordered), key=lambda move: move.game):
            for moves in _split_at_restarts(moves_of_game):
                yield _game_of_moves(moves, may_skip_numbers=has_failures)


def _move_row(row: TableRow, columns: Columns) -> _MoveRow:
    if not (columns.game or "ply" in columns.roles):
        cause = "found no game: a row may hold one move, but no column says of which game"
        raise NoGamesError(cause, Remedy("columns", ("game=NAME",)))
    game = repr([_whole(normalize("NFKC", row.at(index))) for index in columns.game])
    ply = _whole(row.at(columns.roles.get("ply")))
    number = int(ply) if ply.isdecimal() and len(ply) < 9 else None
    move = move_in(row).encode(errors="replace").decode()
    return _MoveRow(game, row.place, number, move, json.dumps(_facts(row, columns, "side")))


def _split_at_restarts(moves: Iterable[_MoveRow]) -> Iterator[list[_MoveRow]]:
    """Where the first move's number comes round again, another game has begun."""
    game: list[_MoveRow] = []
    for move in moves:
        if game and move.ply is not None and move.ply == game[0].ply and move.ply != game[-1].ply:
            yield game
            game = []
        game.append(move)
    yield game


def _game_of_moves(moves: list[_MoveRow], may_skip_numbers: bool) -> GameFields:
    place = moves[0].place
    numbers = [move.ply for move in moves if move.ply is not None]
    if len(numbers) == len(moves):
        moves.sort(key=lambda move: move.ply or 0)
        if not may_skip_numbers and (missing := _first_missing(sorted(numbers))):
            return place, "", (), f"move {missing} is missing"
    rows = [dict(json.loads(move.facts)) for move in moves]
    sides = "".join(row.get("side", "?") for row in rows).lower()
    if len(sides) == len(rows) and (repeat := re.search("xx|oo", sides)):
        return place, "", (), f"move {repeat.end()} is by the side that has just moved"

    # The result may stand on the last row alone; anything else is as the first move has it.
    facts = rows[-1] | rows[0]
    if "result" in rows[-1]:
        facts["result"] = rows[-1]["result"]
    if side := facts.pop("side", ""):
        facts.setdefault("first", side)
    return _joined(place, [move.move or "?" for move in moves], tuple(facts.items()))


def _first_missing(numbers: list[int]) -> int | None:
    """A first number above 2 is taken for a count that runs on through the file."""
    if numbers[0] == 2:
        return 1
    return next((ply + 1 for ply, later in pairwise(numbers) if later > ply + 1), None)


def _joined(place: int, moves: list[str], facts: Facts) -> GameFields:
    fault = f"move {moves.index('?') + 1} is missing" if "?" in moves else ""
    return place, " ".join(moves), facts, fault


def _facts(row: TableRow, columns: Columns, *more: str) -> Facts:
    roles = columns.roles
    facts = tuple([(role, text) for role in (*FACTS, *more) if role in roles and (text := row.at(roles[role]))])
    if (columns.other_results or len(columns.pairings) > 1) and (result := _result(row, columns)):
        facts = tuple((dict(facts) | {"result": result}).items())
    if columns.people and (names := PEOPLE_JOINER.join(filter(None, map(row.at, columns.people)))):
        return (*facts, ("people", names))
    return facts


def _result(row: TableRow, columns: Columns) -> str:
    """From the first column that says who won: one may hold only `resigned`, or the winner's id and not the name."""
    pairings = [(row.at(x), row.at(o)) for x, o in columns.pairings] or [("", "")]
    for text in map(row.at, [columns.roles.get("result"), *columns.other_results]):
        players = next((pairing for pairing in pairings if text in pairing), pairings[0])
        is_a_mere_number = _whole(text).isdecimal() and text not in players
        if not is_a_mere_number and (result := parse_result(text, *players)):
            return "Draw" if result == "draw" else RESULT_SPELLINGS[result]
    return ""


def _token(text: str) -> str:
    """One move, or nothing for padding."""
    if pair := re.fullmatch(r"[\[(]?(\d+)\s*,\s*(\d+)[\])]?", text):
        return f"({pair[1]},{pair[2]})"
    return "" if _whole(text).lower() in PADDING else _whole(text)


def _whole(text: str) -> str:
    """A spreadsheet writes 4 as 4.0 in a column that has gaps."""
    return text.removesuffix(".0")

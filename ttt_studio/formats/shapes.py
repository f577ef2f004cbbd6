"""The three shapes of a table of games: a game a row, a column a move, and a row a move."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby, pairwise
from typing import Any, NamedTuple
from unicodedata import normalize

from ttt_studio.errors import ReadError
from ttt_studio.formats.columns import FACTS, Columns
from ttt_studio.formats.fields import Facts, RawGame
from ttt_studio.text import quoted

_PADDING = frozenset({"", "?", "-", "-1", "na", "n/a", "nan", "none", "null"})
_FAILED = re.compile(r"false|no|0|.*(invalid|illegal|taken|occupied|bounds|fail|error|reject).*", re.IGNORECASE)
FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run a cell that begins so, unless an apostrophe goes first."""


class Row(NamedTuple):
    place: int
    columns: Columns | None
    cells: Sequence[str]
    fault: str = ""

    def at(self, index: int | None) -> str:
        text = self.cells[index].strip() if index is not None and index < len(self.cells) else ""
        return text[1:] if text[:1] == "'" and FORMULA.match(text) else text


def unknown_columns(seen: str) -> ReadError:
    return ReadError(f"found no moves, and no column of them, in {quoted(seen)}; name it with --columns moves=NAME")


def games_in(rows: Iterable[Row]) -> Iterator[RawGame]:
    """One game's rows may lie anywhere in the file, so those are sorted on disk."""
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE moves (game, place, ply, move, facts)")
        has_failures = False
        for row in rows:
            columns = row.columns
            if columns is None or row.fault:
                yield row.place, "", (), row.fault
            elif columns.is_a_row_a_move:
                if not (columns.game or "ply" in columns.roles):
                    raise ReadError(
                        "a row holds one move, but nothing says of which game; name it with --columns game=NAME"
                    )
                has_failures |= (failed := is_failed(row))
                if not failed:
                    ply = _whole(row.at(columns.roles.get("ply")))
                    game = repr([_whole(normalize("NFKC", row.at(index))) for index in columns.game])
                    fields = (game, row.place, int(ply) if ply.isdecimal() and len(ply) < 9 else None, move_in(row))
                    spool.execute(
                        "INSERT INTO moves VALUES (?, ?, ?, ?, ?)", (*fields, json.dumps(_facts(row, columns, "side")))
                    )
            elif columns.numbered_moves:
                moves = [_token(row.at(index)) or "?" for index in columns.numbered_moves]
                yield _joined(row.place, " ".join(moves).rstrip("? ").split(), _facts(row, columns))
            else:
                fault = "the row ends before its moves" * (len(row.cells) <= columns.roles["moves"])
                yield row.place, row.at(columns.roles["moves"]), _facts(row, columns), fault
        ordered = spool.execute("SELECT * FROM moves ORDER BY min(place) OVER (PARTITION BY game), place")
        for _, moves_of_game in groupby(ordered, key=lambda move: move[0]):
            yield from (_from_moves(moves, has_failures) for moves in _split_at_restarts(moves_of_game))


def _split_at_restarts(moves: Iterable[tuple[Any, ...]]) -> Iterator[list[tuple[Any, ...]]]:
    """Where the first move's number comes round again, another game has begun."""
    game: list[tuple[Any, ...]] = []
    for move in moves:
        if game and move[2] is not None and move[2] == game[0][2] != game[-1][2]:
            yield game
            game = []
        game.append(move)
    yield game


def _from_moves(moves: list[tuple[Any, ...]], may_skip_numbers: bool) -> RawGame:
    place = moves[0][1]
    if all(move[2] is not None for move in moves):
        moves.sort(key=lambda move: move[2])
        # A first number above 2 is taken for a count that runs on through the file.
        numbers = [0] * (moves[0][2] == 2) + [move[2] for move in moves]
        if not may_skip_numbers and (gaps := [ply + 1 for ply, later in pairwise(numbers) if later > ply + 1]):
            return place, "", (), f"move {gaps[0]} is missing"
    rows = [dict(json.loads(move[4])) for move in moves]
    # The result may stand on the last row alone; anything else is as the first move has it.
    facts = rows[-1] | rows[0] | {role: text for role, text in rows[-1].items() if role == "result"}
    sides = "".join(row.get("side", "?") for row in rows).lower()
    if side := facts.pop("side", ""):
        facts.setdefault("first", side)
    if repeat := re.search("xx|oo", sides) if len(sides) == len(rows) else None:
        return place, "", (), f"move {repeat.end()} is by the side that has just moved"
    return _joined(place, [move[3] or "?" for move in moves], tuple(facts.items()))


def _joined(place: int, moves: list[str], facts: Facts) -> RawGame:
    fault = f"move {moves.index('?') + 1} is missing" if "?" in moves else ""
    return place, " ".join(moves), facts, fault


def _facts(row: Row, columns: Columns, *more: str) -> Facts:
    return tuple((role, text) for role in (*FACTS, *more) if (text := row.at(columns.roles.get(role))))


def is_failed(row: Row) -> bool:
    return bool(row.columns and _FAILED.fullmatch(row.at(row.columns.roles.get("valid"))))


def move_in(row: Row) -> str:
    roles = row.columns.roles if row.columns else {}
    if "row" in roles and "column" in roles:
        down, across = _whole(row.at(roles["row"])), _whole(row.at(roles["column"]))
        return across + down if across.isalpha() else f"({down},{across})"
    return _token(row.at(roles.get("move")))


def _token(text: str) -> str:
    """One move, or nothing for padding."""
    if pair := re.fullmatch(r"[\[(]?(\d+)\s*,\s*(\d+)[\])]?", text):
        return f"({pair[1]},{pair[2]})"
    return "" if _whole(text).lower() in _PADDING else _whole(text)


def _whole(text: str) -> str:
    """A spreadsheet writes 4 as 4.0 in a column that has gaps."""
    return text.removesuffix(".0")

"""Adding and removing games together with their tallies. Call these inside a transaction."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from ttt_studio.archive.database import Database
from ttt_studio.archive.positions import tally
from ttt_studio.archive.rows import NO_TEXT, GameRow, Played

_PLAYED, _NO_TEXT, _TEXT = itemgetter(slice(2, 6)), itemgetter(slice(7)), itemgetter(slice(7, None))
_SUMS = ", ".join(f"{name} = tallies.{name} + excluded.{name}" for name in ("games", "x_wins", "o_wins", "draws"))


def add_games(database: Database, rows: Sequence[tuple[Any, ...]]) -> None:
    """Each row is a source, a number in it, and a `GameRow`'s fields."""
    if not rows:
        return
    columns = ("source", "number", *GameRow._fields)
    if all(map(NO_TEXT.__eq__, map(_TEXT, rows))):  # As from a move list. Binding empty text is half the cost.
        database.insert(f"games ({', '.join(columns[: -len(NO_TEXT)])})", map(_NO_TEXT, rows))
    else:
        database.insert(f"games ({', '.join(columns)})", rows)
    _count(database, Counter(map(_PLAYED, rows)))


def remove_games(database: Database, condition: str, parameters: Sequence[object]) -> None:
    removed = database.run(f"DELETE FROM games WHERE {condition} RETURNING rules, setup, moves, result", parameters)
    _count(database, {played: -times for played, times in Counter(removed).items()})


def _count(database: Database, games: Mapping[Played, int]) -> None:
    if games:
        rows = np.column_stack(tally(games))
        database.insert(
            "tallies",
            (row for part in np.array_split(rows, len(rows) // 10_000 + 1) for row in part.tolist()),
            f"ON CONFLICT (id) DO UPDATE SET {_SUMS}",
        )

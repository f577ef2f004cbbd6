"""Adding and removing games together with their tallies. Call these inside a transaction."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import itemgetter

import numpy as np

from ttt_studio.archive.database import Database
from ttt_studio.archive.positions import tally
from ttt_studio.archive.rows import STORED_COLUMNS, Played, Stored, with_text

_SUMS = ", ".join(f"{name} = tallies.{name} + excluded.{name}" for name in ("games", "x_wins", "o_wins", "draws"))


def add_games(database: Database, rows: Sequence[Stored]) -> None:
    """Where none has text, as from a move list, leaving it out halves the cost."""
    if widths := set(map(len, rows)):
        columns = ", ".join(STORED_COLUMNS[: max(widths)])
        database.insert(f"games ({columns})", rows if len(widths) == 1 else map(with_text, rows))
        _count(database, Counter(map(itemgetter(slice(2, 6)), rows)))


def remove_games(database: Database, condition: str, parameters: Sequence[object]) -> int:
    removed = database.run(f"DELETE FROM games WHERE {condition} RETURNING rules, setup, moves, result", parameters)
    _count(database, {played: -times for played, times in Counter(removed).items()})
    return len(removed)


def _count(database: Database, games: Mapping[Played, int]) -> None:
    if games:
        rows = np.column_stack(tally(games))
        database.insert(
            "tallies",
            (row for part in np.array_split(rows, len(rows) // 10_000 + 1) for row in part.tolist()),
            f"ON CONFLICT (id) DO UPDATE SET {_SUMS}",
        )

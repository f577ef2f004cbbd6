"""Adding, changing and removing games together with their tallies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from ttt_studio.archive.connection import Connection, Row
from ttt_studio.archive.positions import count_moves
from ttt_studio.archive.rows import ALL_COLUMNS, BARE_COLUMNS, PLAY_COLUMNS, content_of, play_of, with_text
from ttt_studio.archive.tallies import add_tallies

_PLAY = ", ".join(PLAY_COLUMNS)
_CONTENT = [name for name in ALL_COLUMNS if name != "number"]


class GameWriter:
    """Works inside a transaction. It gathers new rows and all changes to the tallies, to write many at once."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._new_rows: list[Row] = []
        self._plays: Counter[Row] = Counter()

    def add(self, source_id: int, rows: Sequence[Row]) -> None:
        """Adds games, which queries see after `write_games`."""
        self._new_rows += [(source_id, *row) for row in rows]
        self._plays.update(map(play_of, rows))

    def replace(self, rows: Mapping[int, Row]) -> None:
        """Changes the games with these ids, each of which keeps its source and its number there."""
        self._plays.subtract(self.connection.run_for(f"SELECT {_PLAY} FROM games WHERE id IN (…)", rows))
        self._plays.update(map(play_of, rows.values()))
        changes = ((game_id, *content_of(row)) for game_id, row in rows.items())
        self.connection.update("games", _CONTENT, changes)

    def remove(self, ids: Iterable[int]) -> None:
        """Takes out games that no other source holds."""
        self._plays.subtract(self.connection.run_for(f"DELETE FROM games WHERE id IN (…) RETURNING {_PLAY}", ids))

    def write_games(self) -> None:
        rows, self._new_rows = self._new_rows, []
        if all(len(row) == 1 + len(BARE_COLUMNS) for row in rows):
            self.connection.insert(f"games (source, {', '.join(BARE_COLUMNS)})", rows)
        else:
            whole_rows = ((row[0], *with_text(row[1:])) if len(row) <= len(ALL_COLUMNS) else row for row in rows)
            self.connection.insert(f"games (source, {', '.join(ALL_COLUMNS)})", whole_rows)

    def write_all(self) -> None:
        """Leaves the archive consistent, so that the transaction may be committed."""
        self.write_games()
        changed = {play: times for play, times in self._plays.items() if times}
        self._plays.clear()
        add_tallies(self.connection, count_moves(changed))


@contextmanager
def writing_games(connection: Connection) -> Iterator[GameWriter]:
    """Gives a writer, and writes what it has gathered at the end. Call this inside a transaction."""
    writer = GameWriter(connection)
    yield writer
    writer.write_all()

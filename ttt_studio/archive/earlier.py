"""Telling which games of a changed file are new."""

from collections.abc import Iterable

from ttt_studio.archive.database import Database
from ttt_studio.archive.rows import MOVES, STORED_COLUMNS, Stored, with_text

_NUMBER, _SETUP, _RESULT, _X, _TITLE = map(STORED_COLUMNS.index, ("number", "setup", "result", "x", "title"))
_PAGE = 50_000


class Earlier:
    """The games that a file gave before, each of which can stand for one that it gives now."""

    def __init__(self, database: Database, source_id: int) -> None:
        self._ids: dict[int, list[int]] = {}
        self._unfinished: dict[int, tuple[int, int]] = {}
        """Id and identity, by number in the file."""
        self._placed: dict[int, tuple[int, int | None]] = {}
        """Id, and hash of the row unless it has grown, by number in the file."""
        self.count = last = 0
        columns = ", ".join(STORED_COLUMNS[:_TITLE])
        query = f"SELECT {columns}, id FROM games WHERE source = ? AND id > ? ORDER BY id LIMIT ?"
        while rows := database.run(query, [source_id, last, _PAGE]):
            self.count, last = self.count + len(rows), rows[-1][-1]
            for row in rows:
                self._ids.setdefault(identity := _identity(row), []).append(row[-1])
                if not row[_RESULT]:
                    self._unfinished[row[_NUMBER]] = row[-1], identity
        for ids in self._ids.values():
            ids.reverse()

    def place(self, rows: Iterable[Stored]) -> None:
        """Before a reading with other flags: tie each game to its place in the file, by what the old flags read."""
        for row in rows:
            if game_id := self.same(row):
                self._placed[row[_NUMBER]] = game_id, hash(row)
            elif game_id := self.shorter(row):
                self._placed[row[_NUMBER]] = game_id, None

    @property
    def still_placed(self) -> list[int]:
        """Games that only the old flags found in the file."""
        return [game_id for game_id, _ in self._placed.values()]

    def misread(self, row: Stored) -> int | None:
        """Use up a game that the old flags read otherwise in this place."""
        placed = self._placed.get(row[_NUMBER])
        return self._placed.pop(row[_NUMBER])[0] if placed and placed[1] != hash(row) else None

    def same(self, row: Stored) -> int | None:
        """Use up a game that is this one."""
        if placed := self._placed.pop(row[_NUMBER], None):
            return placed[0]
        ids = self._ids.get(_identity(with_text(row)))
        return ids.pop() if ids else None

    def shorter(self, row: Stored) -> int | None:
        """Use up a game that stood in this place unfinished, and has grown into this one."""
        game_id, identity = self._unfinished.get(row[_NUMBER], (0, 0))
        if game_id in self._ids.get(identity, ()):
            row = with_text(row)
            for length in range(0, len(row[MOVES]) + 1, 2):
                if _identity((*row[:MOVES], row[MOVES][:length], "", *row[_RESULT + 1 :])) == identity:
                    self._ids[identity].remove(game_id)
                    return game_id
        return None

    def is_replaced_by(self, rows: Iterable[Stored]) -> bool:
        """Whether these are other games under the old name, as from a bot's next run, and not an edit.

        An edit keeps nearly all of the old games, or adds nearly none. This uses the games up.
        """
        found = [bool(self.same(row) or self.shorter(row)) for row in rows]
        fewer = min(self.count, len(found))
        return sum(found) < fewer - max(fewer // 10, fewer > 1)


def _identity(row: Stored) -> int:
    """Start, moves, result, players, event and date."""
    return hash((*row[_SETUP : _RESULT + 1], *row[_X:_TITLE]))

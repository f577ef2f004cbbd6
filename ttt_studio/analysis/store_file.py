"""The SQLite file in which all windows and commands share what they have learned.

It is a cache, so no failure of it is an error: a damaged file is begun again, and one that cannot be used is done
without. Each row carries a checksum that covers the program's version, so a damaged or outdated row is not believed.
"""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from msgspec import msgpack

from ttt_studio import limits
from ttt_studio.analysis.entries import Entry, Key
from ttt_studio.analysis.search.version import evaluation_version

_VERSION = "2"
"""Changes with the layout of an `Entry`, and with any correction to the prover."""
_SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS entries (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        key BLOB NOT NULL UNIQUE,
        entry BLOB NOT NULL,
        checksum INTEGER NOT NULL
    );
"""
_PASSING_TROUBLES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
)
"""These come from the machine or from other users of the file. Damage can show as any other error."""
_PATIENCE_SECONDS = 2
_MOST_NEWS = 5_000
_decoder = msgpack.Decoder(Entry)


class StoreFile:
    """For one thread at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._seed = crc32((_VERSION + evaluation_version()).encode())
        self._connection: sqlite3.Connection | None = None
        self._last_seen = 0
        """Rows are numbered as they are written, so those above this are news."""

    def read(self, keys: Sequence[Key]) -> dict[Key, Entry]:
        """The entries that there are for these keys."""
        with self._shrugging_off_failure():
            query = f"SELECT key, entry, checksum FROM entries WHERE key IN ({','.join('?' * len(keys))})"
            return self._believed(self._open().execute(query, keys).fetchall())
        return {}

    def news(self) -> dict[Key, Entry] | None:
        """What others have written since the last call, or None if that is too much to list."""
        with self._shrugging_off_failure():
            return self._news(self._open())
        return {}

    def write(self, merged_with: Callable[[dict[Key, Entry] | None], Mapping[Key, Entry]]) -> None:
        """`merged_with` is given the news, and returns the entries to write. Nobody else writes in between."""
        with self._shrugging_off_failure(), self._open() as connection:
            connection.execute("BEGIN IMMEDIATE")
            entries = merged_with(self._news(connection))
            encoded = ((key, msgpack.encode(entry)) for key, entry in entries.items())
            rows = [(key, entry, crc32(key + entry, self._seed)) for key, entry in encoded]
            connection.executemany("REPLACE INTO entries (key, entry, checksum) VALUES (?, ?, ?)", rows)
            self._last_seen = _highest_number(connection)
            connection.execute("DELETE FROM entries WHERE number <= ?", [self._last_seen - limits.KNOWN_POSITIONS])

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._path, _PATIENCE_SECONDS, check_same_thread=False)
            self._connection.executescript(_SCHEMA)
            self._last_seen = _highest_number(self._connection)
        return self._connection

    def _news(self, connection: sqlite3.Connection) -> dict[Key, Entry] | None:
        first, last = self._last_seen + 1, _highest_number(connection)
        self._last_seen = last
        if last - first >= _MOST_NEWS:
            return None
        query = "SELECT key, entry, checksum FROM entries WHERE number BETWEEN ? AND ?"
        return self._believed(connection.execute(query, (first, last)).fetchall())

    def _believed(self, rows: list[tuple[object, object, object]]) -> dict[Key, Entry]:
        entries = {}
        for key, entry, checksum in rows:
            if isinstance(key, bytes) and isinstance(entry, bytes) and checksum == crc32(key + entry, self._seed):
                entries[key] = _decoder.decode(entry)
        return entries

    @contextmanager
    def _shrugging_off_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError:
            self.close()
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote the damaged bytes.
            self.close()
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _PASSING_TROUBLES:
                for ending in ("", "-wal", "-shm"):
                    with suppress(OSError):
                        Path(f"{self._path}{ending}").unlink()


def _highest_number(connection: sqlite3.Connection) -> int:
    number: int = connection.execute("SELECT coalesce(max(number), 0) FROM entries").fetchone()[0]
    return number

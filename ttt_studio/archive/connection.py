"""One connection, to SQLite or to PostgreSQL, for SQL that is written once."""

import math
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

from ttt_studio.errors import ArchiveError
from ttt_studio.storage.files import locked

Row = tuple[Any, ...]

_WAIT_SECONDS = 60
_WRITING_LOCK, _IMPORTING_LOCK = 0x747474_01, 0x747474_02
_ROWS_AT_ONCE = 200
_VALUES_AT_ONCE = 500


def is_postgres_url(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


class Connection:
    """For one thread at a time. Parameters are written `?`, and every failure is an `ArchiveError`.

    Nothing is left on a PostgreSQL session between transactions, since a pooler such as pgbouncer may give
    each transaction another one.
    """

    def __init__(self, location: str) -> None:
        self.location = location
        self.is_postgres = is_postgres_url(location)
        self.name = _without_secrets(location) if self.is_postgres else location
        self._errors: type[Exception] = sqlite3.Error
        with self._explained():
            self._driver: Any = self._connect_postgres() if self.is_postgres else self._connect_sqlite()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.close()

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        """Returns the statement's rows, if it gives any."""
        if self.is_postgres:
            sql = sql.replace("?", "%s")
        try:
            cursor = self._driver.execute(sql, parameters)
            return cursor.fetchall() if cursor.description else []
        except self._errors as error:
            raise self._refusal(error) from None

    def one(self, sql: str, parameters: Sequence[object] = ()) -> Row | None:
        """Returns the statement's first row, if it gives any."""
        rows = self.run(sql, parameters)
        return rows[0] if rows else None

    def run_for(self, sql: str, values: Iterable[object], before: Sequence[object] = ()) -> list[Row]:
        """Returns the rows of a statement with `IN (…)` in it, for any number of values.

        `before` are the parameters that precede the list.
        """
        rows: list[Row] = []
        values = iter(values)
        while some := list(islice(values, _VALUES_AT_ONCE)):
            rows += self.run(sql.replace("(…)", _slots(1, len(some))), [*before, *some])
        return rows

    def insert(self, into: str, rows: Iterable[Sequence[object]], then: str = "") -> None:
        """Adds many rows a statement, which is about twice as quick as one. `then` follows the values."""
        rows = iter(rows)
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            slots = _slots(len(some), len(some[0]))
            self.run(f"INSERT INTO {into} VALUES {slots} {then}", list(chain.from_iterable(some)))

    def update(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Sets these columns in many rows, each given as its id and then the values."""
        settings = ", ".join(f"{name} = new.column{place}" for place, name in enumerate(columns, 2))
        rows = iter(rows)
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            values = f"(VALUES {_slots(len(some), len(some[0]))}) AS new"
            query = f"UPDATE {table} SET {settings} FROM {values} WHERE {table}.id = new.column1"
            self.run(query, list(chain.from_iterable(some)))

    def tables(self) -> set[str]:
        """Returns the names of the tables."""
        if self.is_postgres:
            rows = self.run("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        else:
            rows = self.run("SELECT name FROM sqlite_master")
        return {name for (name,) in rows}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Writers take turns, so what one reads here stays true until it commits. Readers are never held up."""
        try:
            self._begin()
            yield
            self.run("COMMIT")
        except BaseException:
            with self._explained():
                self._driver.rollback()
            raise

    def commit_so_far(self) -> None:
        """Inside a transaction: makes its work last, and lets other writers have a turn."""
        self.run("COMMIT")
        self._begin()

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Imports take turns too, or two of one file would each find it new."""
        self.require_writable()
        if not self.is_postgres:
            with locked(Path(self.location), seconds=math.inf):
                yield
            return
        # An import is many transactions, so one on another connection holds its lock.
        with Connection(self.location) as holder:
            holder.run("BEGIN")
            holder.run("SET LOCAL idle_in_transaction_session_timeout = 0")
            holder.run("SELECT pg_advisory_xact_lock(?)", [_IMPORTING_LOCK])
            yield
            holder.run("COMMIT")

    def notifications(self, channel: str) -> Iterator[object]:
        """Yields PostgreSQL's notifications as they come. Through a pooler, none may."""
        self.run(f"LISTEN {channel}")
        with self._explained():
            yield from self._driver.notifies()

    def read_only_cause(self) -> str:
        """Returns why nothing can be written here, or nothing if it can."""
        if self.is_postgres:
            is_read_only = self.one("SHOW transaction_read_only") == ("on",)
            return "the database is read-only" if is_read_only else ""
        path = Path(self.location).resolve()
        if not path.exists():
            return ""
        if not os.access(path, os.W_OK):
            return "the file is read-only"
        if not os.access(path.parent, os.W_OK):
            return "its folder is read-only"
        return ""

    def require_writable(self) -> None:
        """Raises `ArchiveError`, with the cause, if nothing can be written here."""
        if cause := self.read_only_cause():
            raise ArchiveError(f"{self.name} cannot be changed: {cause}")

    def switch_to_copy(self) -> None:
        """Goes on with a temporary copy of this SQLite file."""
        with self._explained(), closing(self._driver) as original:
            self._driver = _open_sqlite("")
            original.backup(self._driver)

    def _begin(self) -> None:
        if self.is_postgres:
            self.run("BEGIN")
            self.run("SELECT pg_advisory_xact_lock(?)", [_WRITING_LOCK])
        else:
            self.run("BEGIN IMMEDIATE")

    def _connect_sqlite(self) -> sqlite3.Connection:
        path = Path(self.location).resolve()
        if not self.read_only_cause():
            return _open_sqlite(path.as_uri())
        # A reader too makes files beside the archive, to meet its writers. Without those, there is no writer.
        has_log = path.with_name(f"{path.name}-wal").exists()
        mode = "mode=ro" if has_log else "immutable=1"
        return _open_sqlite(f"{path.as_uri()}?{mode}")

    def _connect_postgres(self) -> Any:
        try:
            import psycopg
        except ImportError:
            raise ArchiveError("PostgreSQL needs an extra: install ttt_studio with pip install '.[postgres]'") from None
        self._errors = psycopg.Error
        try:
            # Left to a database in SQL_ASCII, text would come back as bytes.
            return psycopg.connect(
                self.location, autocommit=True, connect_timeout=10, prepare_threshold=None, client_encoding="utf8"
            )
        except psycopg.ProgrammingError:
            # The complaint would quote the URL, password and all.
            raise ArchiveError(f"{self.name}: the URL is malformed") from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self._errors as error:
            raise self._refusal(error) from None

    def _refusal(self, error: Exception) -> ArchiveError:
        first_line = str(error).partition("\n")[0]
        return ArchiveError(f"{self.name}: {first_line}")


def _open_sqlite(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA cache_size = -24000")  # Kilobytes.
    return connection


def _without_secrets(url: str) -> str:
    """A password may stand before the host, or among the parameters."""
    return re.sub(r"//.*@", "//", url).partition("?")[0]


@cache
def _slots(rows: int, columns: int) -> str:
    return ",".join([f"({','.join('?' * columns)})"] * rows)

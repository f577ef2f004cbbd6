"""One connection, to SQLite or to PostgreSQL, for SQL that is written once."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

from ttt_studio.archive import schema
from ttt_studio.errors import ArchiveError
from ttt_studio.storage import places
from ttt_studio.storage.files import make_folder

Row = tuple[Any, ...]
_WAIT_SECONDS = 60
_WRITING, _IMPORTING = 0x747474_01, 0x747474_02  # PostgreSQL advisory locks.
_ROWS_AT_ONCE = 200


def default_location() -> str:
    return str(places.folders().user_data_path / "archive.sqlite")


class Database:
    """For one thread at a time. Parameters are written `?`."""

    def __init__(self, location: str | Path | None = None, create: bool = False) -> None:
        """`location` is a path or a `postgresql://` URL; by default, a file in the user's data folder."""
        self.location = str(location or default_location())
        self.is_postgres = self.location.startswith(("postgresql://", "postgres://"))
        # A URL may hold a password.
        self.name = (
            re.sub(r"//.*@|\?.*", lambda m: "//" * (m[0][0] == "/"), self.location)
            if self.is_postgres
            else self.location
        )
        self._errors: tuple[type[Exception], ...] = (sqlite3.Error,)
        with self._explained():
            self._connection: Any = self._connect_postgres() if self.is_postgres else self._connect_sqlite(create)
        self._check_schema(create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        with self._explained():
            cursor = self._connection.execute(self._dialect(sql), parameters)
            return cursor.fetchall() if cursor.description else []

    def one(self, sql: str, parameters: Sequence[object] = ()) -> Row | None:
        return next(iter(self.run(sql, parameters)), None)

    def insert(self, into: str, rows: Iterable[Sequence[object]], then: str = "") -> None:
        """Many rows a statement, which is about twice as quick as one. `then` follows the values."""
        rows = iter(rows)
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            self.run(
                f"INSERT INTO {into} VALUES {_slots(len(some), len(some[0]))} {then}", list(chain.from_iterable(some))
            )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Writers take turns, so what one reads here stays true until it commits. Readers are never held up."""
        self.run("BEGIN" if self.is_postgres else "BEGIN IMMEDIATE")
        try:
            if self.is_postgres:
                self.run("SELECT pg_advisory_xact_lock(?)", [_WRITING])
            yield
            self.run("COMMIT")
        except BaseException:
            with self._explained():
                self._connection.rollback()
            raise

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Imports take turns too, or two of one file would each find it new."""
        if self.is_postgres:
            self.run("SELECT pg_advisory_lock(?)", [_IMPORTING])
            try:
                yield
            finally:
                self.run("SELECT pg_advisory_unlock(?)", [_IMPORTING])
        else:
            from filelock import FileLock

            path = Path(self.location).resolve()
            with FileLock(path.with_name(f".{path.name}.lock")):
                yield

    def notifications(self, channel: str) -> Iterator[object]:
        """PostgreSQL's, as they come."""
        self.run(f"LISTEN {channel}")
        with self._explained():
            yield from self._connection.notifies()

    def _connect_sqlite(self, create: bool) -> sqlite3.Connection:
        if not (create or Path(self.location).exists()):
            raise ArchiveError(f"there is no archive at {self.name} yet; ttt-studio import makes one")
        if self.location == default_location():
            make_folder(Path(self.location).parent)
        connection = sqlite3.connect(
            self.location, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA cache_size = -100000")
        return connection

    def _connect_postgres(self) -> Any:
        try:
            import psycopg
        except ImportError:
            raise ArchiveError("PostgreSQL needs an extra: install ttt_studio with pip install '.[postgres]'") from None
        try:
            connection = psycopg.connect(self.location, autocommit=True, connect_timeout=10)
        except psycopg.Error as error:
            # A complaint about the URL's spelling quotes it, password and all.
            cause = _first_line(error) if isinstance(error, psycopg.OperationalError) else "the URL is malformed"
            raise ArchiveError(f"{self.name}: {cause}") from None
        self._errors = (psycopg.Error,)
        return connection

    def _check_schema(self, create: bool) -> None:
        if "ttt_schema" not in (tables := self._tables()):
            if not create or (tables and not self.is_postgres):
                raise ArchiveError(f"{self.name} is no ttt_studio archive")
            self._create()
        if (version := self.one("SELECT version FROM ttt_schema")) != (schema.VERSION,):
            raise ArchiveError(
                f"{self.name} has schema version {version and version[0]}; this ttt_studio reads {schema.VERSION}"
            )

    def _tables(self) -> set[str]:
        listing = (
            "tablename FROM pg_tables WHERE schemaname = current_schema()"
            if self.is_postgres
            else "name FROM sqlite_master"
        )
        return {name for (name,) in self.run(f"SELECT {listing}")}

    def _create(self) -> None:
        if self.is_postgres:
            types = {"serial": "BIGSERIAL PRIMARY KEY", "key": "BIGINT PRIMARY KEY", "blob": "BYTEA"}
        else:
            types = {"serial": "INTEGER PRIMARY KEY", "key": "INTEGER PRIMARY KEY", "blob": "BLOB"}
            self.run("PRAGMA journal_mode = WAL")
        with self.transaction():
            if "ttt_schema" not in self._tables():
                for statement in filter(
                    str.strip, schema.TABLES.format(text="TEXT NOT NULL DEFAULT ''", **types).split(";\n")
                ):
                    self.run(statement)
                self.run("INSERT INTO ttt_schema VALUES (?)", [schema.VERSION])

    def _dialect(self, sql: str) -> str:
        return sql.replace("?", "%s") if self.is_postgres else sql

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self._errors as error:
            raise ArchiveError(f"{self.name}: {_first_line(error)}") from None


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


@cache
def _slots(rows: int, columns: int) -> str:
    return ",".join([f"({','.join('?' * columns)})"] * rows)

"""Opening an archive: finding it, making it, and bringing an older one up to date."""

from pathlib import Path

from ttt_studio.archive import schema
from ttt_studio.archive.connection import Connection, is_postgres_url
from ttt_studio.archive.migration import migrate_from_version_1
from ttt_studio.errors import ArchiveError
from ttt_studio.storage import places
from ttt_studio.storage.files import make_folder


def default_location() -> str:
    return str(places.folders().user_data_path / "archive.sqlite")


class Database(Connection):
    """A connection to an archive of the current version."""

    def __init__(self, location: str | Path | None = None, create: bool = False) -> None:
        """`location` is a path or a `postgresql://` URL; by default, a file in the user's data folder.

        Raises `ArchiveError` if there is no archive there and `create` is false, or if something else is there.
        """
        location = str(location or default_location())
        if not (create or is_postgres_url(location) or Path(location).exists()):
            raise ArchiveError(f"there is no archive at {location} yet; ttt-studio import makes one")
        if location == default_location():
            make_folder(Path(location).parent)
        super().__init__(location)
        try:
            self._prepare(create)
        except BaseException:
            self.close()
            raise

    def _prepare(self, create: bool) -> None:
        tables = self.tables()
        if "ttt_schema" not in tables:
            # A PostgreSQL database may be shared with other programs; a SQLite file is not.
            is_anothers = bool(tables) and not self.is_postgres
            if is_anothers or not create:
                raise ArchiveError(f"{self.name} is no ttt_studio archive")
            self._create()
        version = self._version()
        if version == 1:
            self._migrate()
        elif version != schema.VERSION:
            raise ArchiveError(f"{self.name} has schema version {version}; this ttt_studio reads {schema.VERSION}")

    def _version(self) -> object:
        row = self.one("SELECT version FROM ttt_schema")
        return row[0] if row else None

    def _create(self) -> None:
        self.require_writable()
        if not self.is_postgres:
            self.run("PRAGMA journal_mode = WAL")
        with self.transaction():
            if "ttt_schema" not in self.tables():  # Another process may have come first.
                schema.create(self)

    def _migrate(self) -> None:
        if cause := self.read_only_cause():
            if self.is_postgres:
                raise ArchiveError(f"{self.name} is of version 1, and cannot be brought up to date: {cause}")
            self.switch_to_copy()
        with self.transaction():
            if self._version() == 1:
                migrate_from_version_1(self)

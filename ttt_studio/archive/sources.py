"""Which files the archive has read, and which games each of them holds.

A game's row names one source that holds it, and `copies` names any others. It stays while it has one.
"""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ttt_studio.archive.connection import Connection, Row
from ttt_studio.archive.rows import ALL_COLUMNS, COLUMNS
from ttt_studio.archive.storing import GameWriter, writing_games
from ttt_studio.formats import ReadOptions
from ttt_studio.game import Rules

STANDARD_INPUT = "-"
"""The path of whatever came through a pipe."""
SERVER = 0
"""The id of the source of the games that were played on the server, which has no row."""
READERS = 2
"""Raise this when files come to be read better, so that importing them again corrects their games."""
DIGEST_CHARACTERS = 20
_BLOCK = 1 << 20
_PAGE = 20_000


class SourceFile(NamedTuple):
    """A file as it was last read, or games that it once had."""

    id: int
    path: str
    """A member of a zip has the zip's path, as if that were a folder."""
    digest: str
    size: int
    flags: str
    games: int | None
    """How many it holds, once those are exactly the games of the file, with no problem."""
    readers: int = READERS
    is_former: int = False
    """The file has since dropped these games, or was overwritten."""

    @property
    def options(self) -> ReadOptions:
        flags = json.loads(self.flags)
        if "rules" in flags:
            flags["rules"] = Rules.parse(flags["rules"])
        return ReadOptions(**flags)

    def is_up_to_date(self, path: str, digest: str, options: ReadOptions) -> bool:
        """Returns whether reading this file under these options would give just the games that it holds."""
        is_same_reading = (self.path, self.digest, self.options) == (path, digest, options)
        return is_same_reading and self.games is not None and self.readers == READERS

    def is_gone(self) -> bool:
        """Returns whether these games are certainly no longer at this path."""
        if self.path == STANDARD_INPUT:
            return False
        if self.is_former:
            return True
        try:
            Path(self.path).stat()
        except OSError as error:
            # A file in a zip is taken to be there as long as the zip is.
            is_missing = isinstance(error, FileNotFoundError)
            return is_missing and not any(parent.is_file() for parent in Path(self.path).parents)
        return False

    def is_rewritten(self) -> bool:
        """Returns whether the file has changed since it was read, other than by growing."""
        path = Path(self.path)
        with suppress(OSError):
            if self.path != STANDARD_INPUT and path.is_file():
                with path.open("rb") as file:
                    return digest_of(file, self.size or path.stat().st_size) != self.digest
        return False


class Forgotten(NamedTuple):
    removed: int
    kept: int
    """Games that stay, because other files hold them too."""


_SOURCE_COLUMNS = ", ".join(SourceFile._fields)
_ON_CONFLICT = "ON CONFLICT (id) DO UPDATE SET " + ", ".join(
    f"{name} = excluded.{name}" for name in SourceFile._fields[1:]
)
_COPY_COLUMNS = ", ".join("copies.number" if name == "number" else name for name in ALL_COLUMNS)


def digest_of(file: BinaryIO, size: int) -> str:
    """Returns the digest of the first `size` bytes."""
    digest = sha256()
    while size > 0 and (block := file.read(min(size, _BLOCK))):
        digest.update(block)
        size -= len(block)
    return digest.hexdigest()[:DIGEST_CHARACTERS]


@cache
def flags_of(options: ReadOptions) -> str:
    """Returns the options as they are stored."""
    return json.dumps({name: str(value) for name, value in options._asdict().items() if value})


def source_path(path: Path) -> str:
    """Returns the path by which the archive knows this file or folder."""
    if str(path) == STANDARD_INPUT:
        return STANDARD_INPUT
    return storable(str(path.resolve()))


def storable(path: str) -> str:
    """Returns the path with any bytes that are no text spelled out."""
    return path.encode(errors="backslashreplace").decode()


def sources_where(connection: Connection, condition: str, parameters: list[object]) -> list[SourceFile]:
    return [
        SourceFile(*row)
        for row in connection.run(f"SELECT {_SOURCE_COLUMNS} FROM sources WHERE {condition}", parameters)
    ]


def sources_by_id(connection: Connection, ids: Iterable[int]) -> list[SourceFile]:
    return [
        SourceFile(*row) for row in connection.run_for(f"SELECT {_SOURCE_COLUMNS} FROM sources WHERE id IN (…)", ids)
    ]


def save_sources(connection: Connection, sources: Iterable[SourceFile]) -> None:
    rows = (source._replace(is_former=int(source.is_former)) for source in sources)
    connection.insert(f"sources ({_SOURCE_COLUMNS})", rows, _ON_CONFLICT)


def note_export(connection: Connection, path: Path, games: list[int]) -> None:
    """Remembers which games were written to this file, so that they are known again whatever its format left out."""
    if connection.read_only_cause():
        return
    with path.open("rb") as file:
        digest = digest_of(file, path.stat().st_size)
    connection.insert(
        "exports", [(digest, json.dumps(games))], "ON CONFLICT (digest) DO UPDATE SET games = excluded.games"
    )


def exported_games(connection: Connection, digest: str) -> list[int]:
    """Returns the ids of the games that were written to the file with this digest, if it came from the archive."""
    row = connection.one("SELECT games FROM exports WHERE digest = ?", [digest])
    return json.loads(row[0]) if row else []


def has_exports(connection: Connection) -> bool:
    return connection.one("SELECT 1 FROM exports LIMIT 1") is not None


def held_rows(connection: Connection, source_id: int) -> Iterator[Row]:
    """Yields the rows of this source's games in no order, each with its number there, and its id at the end."""
    own = "games WHERE source = ? AND number >= ? AND number < ?"
    last = connection.run("SELECT max(number) FROM games WHERE source = ?", [source_id])[0][0]
    for first in range(0, 0 if last is None else last + 1, _PAGE):
        yield from connection.run(f"SELECT {COLUMNS}, id FROM {own}", [source_id, first, first + _PAGE])
    copied = "copies JOIN games ON id = game WHERE copies.source = ?"
    yield from connection.run(f"SELECT {_COPY_COLUMNS}, id FROM {copied}", [source_id])


def hold(connection: Connection, source_id: int, numbers: Mapping[int, int]) -> None:
    """Makes this source hold the games with these ids, at these numbers."""
    query = "SELECT id, source FROM games WHERE id IN (…)"
    own = {game for game, holder in connection.run_for(query, numbers) if holder == source_id}
    connection.update("games", ["number"], ((game, numbers[game]) for game in own))
    copies = ((source_id, number, game) for game, number in numbers.items() if game not in own)
    connection.insert("copies", copies, "ON CONFLICT (source, game) DO UPDATE SET number = excluded.number")


def release(writer: GameWriter, source_id: int, games: Collection[int]) -> int:
    """Ends this source's hold on these games. Removes those that no other holds, and returns how many."""
    connection = writer.connection
    copied = connection.run_for(
        "DELETE FROM copies WHERE source = ? AND game IN (…) RETURNING game", games, [source_id]
    )
    own = set(games).difference(game for (game,) in copied)
    query = "SELECT game, source, number FROM copies WHERE game IN (…)"
    heirs = {row[0]: row for row in connection.run_for(query, own)}
    connection.update("games", ["source", "number"], heirs.values())
    inherited = "DELETE FROM copies WHERE game IN (…) AND source = (SELECT source FROM games WHERE id = game)"
    connection.run_for(inherited, heirs)
    writer.remove(own - heirs.keys())
    return len(own) - len(heirs)


def held_ids(connection: Connection, source_id: int) -> list[int]:
    """Returns the ids of this source's games."""
    query = "SELECT id FROM games WHERE source = ? UNION ALL SELECT game FROM copies WHERE source = ?"
    return [game for (game,) in connection.run(query, [source_id, source_id])]


def holds_any(connection: Connection, source_id: int) -> bool:
    query = "SELECT 1 FROM games WHERE source = ? UNION ALL SELECT 1 FROM copies WHERE source = ? LIMIT 1"
    return connection.one(query, [source_id, source_id]) is not None


def sources_under(connection: Connection, path: Path | str) -> list[SourceFile]:
    """Returns the sources at this path, or inside it if it is a folder or a zip."""
    name = source_path(Path(path))
    folder = name.removesuffix(os.sep) + os.sep
    # A link that was found in a folder is known by its own name, not by its target's.
    link = storable(str(Path(path).parent.resolve() / Path(path).name))
    return sources_where(connection, "path IN (?, ?) OR substr(path, 1, length(?)) = ?", [name, link, folder, folder])


def forget_sources(connection: Connection, paths: Iterable[Path | str]) -> Forgotten:
    """Forgets these files, folders and zips, `-` being standard input, and returns what became of their games."""
    games: set[int] = set()
    removed = 0
    with connection.importing(), connection.transaction(), writing_games(connection) as writer:
        ids = {source.id for path in paths for source in sources_under(connection, path)}
        for source_id in sorted(ids, reverse=True):
            held = held_ids(connection, source_id)
            games.update(held)
            removed += release(writer, source_id, held)
        connection.run_for("DELETE FROM sources WHERE id IN (…)", ids)
    return Forgotten(removed, len(games) - removed)


def forget(database: Connection, path: Path | str) -> int:
    """Takes out the games that only this file, folder or zip holds, and returns how many."""
    return forget_sources(database, [path]).removed

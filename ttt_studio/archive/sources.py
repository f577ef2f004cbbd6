"""Which files the archive has read, and how."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from ttt_studio.archive.database import Database
from ttt_studio.archive.storing import remove_games
from ttt_studio.formats import ReadOptions
from ttt_studio.game import Rules

NAMELESS = "-"
"""Begins the name of a source that has no file: standard input, or a run that was overwritten."""
_NO_COINCIDENCE = 1_000
"""Two files of this many bytes that are the same are copies. Shorter ones may be two games with the same moves."""
_COLUMNS = "id, path, digest, flags, games"


class Imported(NamedTuple):
    """A file, as it was last read."""

    id: int
    name: str
    digest: str
    options: ReadOptions
    games: int | None
    """None until all of it is in, with no problem."""


def source_name(path: Path) -> str:
    return str(path.resolve()).encode(errors="replace").decode()


def find_source(database: Database, name: str, digest: str, size: int) -> Imported | None:
    """The one of this name, or else the one that this file was moved or copied from."""
    if own := database.one(f"SELECT {_COLUMNS} FROM sources WHERE path = ?", [name]):
        return _imported(own)
    for old in map(_imported, database.run(f"SELECT {_COLUMNS} FROM sources WHERE digest = ?", [digest])):
        if not (old.name.startswith(NAMELESS) or name.startswith(NAMELESS) or Path(old.name).exists()):
            update_source(database, moved := old._replace(name=name))
            return moved
        if size >= _NO_COINCIDENCE:
            return old
    return None


def add_source(database: Database, name: str, digest: str, options: ReadOptions) -> Imported:
    query = f"INSERT INTO sources (path, digest, flags) VALUES (?, ?, ?) RETURNING {_COLUMNS}"
    return _imported(database.run(query, [name, digest, _flags(options)])[0])


def update_source(database: Database, source: Imported) -> None:
    database.run(
        "UPDATE sources SET path = ?, digest = ?, flags = ?, games = ? WHERE id = ?",
        [source.name, source.digest, _flags(source.options), source.games, source.id],
    )


def forget(database: Database, path: Path | str) -> int:
    """Take out the games of this file, or of the files in this folder. Returns how many."""
    name = source_name(Path(path))
    folder = name.removesuffix(os.sep) + os.sep
    query = "DELETE FROM sources WHERE path = ? OR substr(path, 1, ?) = ? RETURNING id"
    with database.importing(), database.transaction():
        sources = database.run(query, [name, len(folder), folder])
        return sum(remove_games(database, "source = ?", source) for source in sources)


def _flags(options: ReadOptions) -> str:
    return json.dumps({name: str(value) for name, value in options._asdict().items() if value})


def _imported(row: tuple[Any, ...]) -> Imported:
    source_id, name, digest, text, games = row
    flags = json.loads(text)
    options = ReadOptions(**flags | {"rules": Rules.parse(flags["rules"]) if "rules" in flags else None})
    return Imported(source_id, name, digest, options, games)

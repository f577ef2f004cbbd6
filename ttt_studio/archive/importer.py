"""Bringing files into the archive, a batch at a time, so that an interrupted import can simply be run again."""

import gc
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from ttt_studio.archive.database import Database
from ttt_studio.archive.earlier import Earlier, Stored
from ttt_studio.archive.rows import row_of, with_text
from ttt_studio.archive.storing import add_games, remove_games
from ttt_studio.errors import ArchiveError, NotationError, ReadError, StudioError
from ttt_studio.formats import ReadOptions, Record
from ttt_studio.formats.dates import date_order
from ttt_studio.formats.reading import collector_paused, files_in, stream_records
from ttt_studio.formats.source import Source
from ttt_studio.storage.files import STANDARD_INPUT, cause_of

_BATCH_MOVES = 1_000_000
_TICK = 2_000
_NO_COINCIDENCE = 1_000
"""Two files of this many bytes that are the same are copies. Shorter ones may be two games with the same moves."""

Report = Callable[[str], object]


@dataclass
class Totals:
    added: int = 0
    known: int = 0
    problems: int = 0


class Importer:
    def __init__(
        self,
        database: Database,
        options: ReadOptions | None = None,
        report: Report = lambda problem: None,
        progress: Callable[[int], object] = lambda done: None,
    ) -> None:
        """`report` is told of each bad or odd game, and `progress` of the bytes read so far."""
        self._database = database
        self._options = options or ReadOptions()
        self._report = report
        self._progress = progress
        self._totals = Totals()
        self._bytes_done = 0
        self._rows: list[tuple[Any, ...]] = []
        self._moves = 0
        self._outgrown: list[int] = []
        self._finished: dict[str, list[tuple[int, int]]] = {}

    def run(self, paths: Iterable[Path | str]) -> Totals:
        with self._database.importing(), collector_paused():
            for path in dict.fromkeys(files_in(map(Path, paths))):
                try:
                    self._import(path)
                except ArchiveError:
                    raise
                except (StudioError, OSError) as error:
                    self._refuse(path, cause_of(error) if isinstance(error, OSError) else str(error))
                    self._flush()
            self._flush()
        return self._totals

    def _refuse(self, path: Path, problem: str) -> None:
        self._totals.problems += 1
        self._report(f"{path}: {problem}")

    def _import(self, shown: Path) -> None:
        with ExitStack() as stack:
            path = shown.resolve()
            if shown == STANDARD_INPUT:
                path = Path(stack.enter_context(TemporaryDirectory())) / "input"
                with path.open("wb") as copy:
                    shutil.copyfileobj(sys.stdin.buffer, copy)
            with path.open("rb") as file:
                digest, size = file_digest(file, "sha256").hexdigest(), file.tell()
            name = f"-{digest}" if shown == STANDARD_INPUT else str(path).encode(errors="replace").decode()
            if (source_id := self._source_id(name, digest, size)) is not None:
                self._read(shown, path, source_id, digest)
        self._bytes_done += size
        self._progress(self._bytes_done)

    def _source_id(self, name: str, digest: str, size: int) -> int | None:
        """None if all of this file is in already, under this name or another."""
        database = self._database
        if digest in self._finished and size >= _NO_COINCIDENCE:
            self._flush()
        own = database.one("SELECT id, digest, games FROM sources WHERE path = ?", [name])
        if own:
            if own[1] == digest:
                self._totals.known += own[2]
            return None if own[1] == digest else int(own[0])
        for source_id, old_name, games in database.run(
            "SELECT id, path, games FROM sources WHERE digest = ?", [digest]
        ):
            if was_moved := not (old_name.startswith("-") or name.startswith("-") or Path(old_name).exists()):
                database.run("UPDATE sources SET path = ? WHERE id = ?", [name, source_id])
            if was_moved or size >= _NO_COINCIDENCE:
                self._totals.known += games
                return None
        return self._new_source(name)

    def _read(self, shown: Path, path: Path, source_id: int, digest: str) -> None:
        streams: list[BinaryIO] = []

        def open_bytes() -> BinaryIO:
            streams.append(stream := path.open("rb"))
            return stream

        source = Source(str(shown), open_bytes, self._options.encoding)
        earlier = Earlier(self._database, source_id)
        if earlier.count:
            if earlier.is_replaced_by(row for _, row in self._rows_of(source, source_id) if row):
                source_id = self._retired(source_id)
            earlier = Earlier(self._database, source_id)
        problems, games = self._totals.problems, 0
        for record, row in self._rows_of(source, source_id):
            if record.problem:
                self._refuse(shown, record.problem)
            if record.notes and record.contradiction:
                self._report(f"{shown}: {record.contradiction}")
            if row:
                games += 1
                if not (earlier.count and self._is_known(row, earlier)):
                    self._rows.append(row)
                    self._moves += len(row[4]) // 2 + 1
            if not record.number % _TICK:
                self._progress(self._bytes_done + next((each.tell() for each in streams if not each.closed), 0))
                self._flush_if_full()
        if problems == self._totals.problems:  # Otherwise a later run, perhaps with other flags, reads it again.
            self._finished.setdefault(digest, []).append((games, source_id))
        self._flush_if_full()

    def _rows_of(self, source: Source, source_id: int) -> Iterator[tuple[Record, Stored]]:
        """A game that is refused has an empty row."""
        order = self._options.dates
        for record in stream_records(source, self._options):
            if not (play := record.play) or record.cut_short:
                yield record, ()
                continue
            try:
                row = row_of(source_id, record, play, order)
            except NotationError as error:
                if not (order := date_order(_dates(stream_records(source, self._options)))):
                    raise ReadError(f"game {record.number}: {error}") from None
                row = row_of(source_id, record, play, order)
            yield record, row

    def _is_known(self, row: Stored, earlier: Earlier) -> bool:
        """If it is, its notes are brought up to date. If it was known unfinished, that one will go."""
        if game_id := earlier.same(row):
            self._totals.known += 1
            if sgf := with_text(row)[-1]:
                self._database.run("UPDATE games SET sgf = ? WHERE id = ? AND sgf <> ?", [sgf, game_id, sgf])
            return True
        self._outgrown += filter(None, [earlier.shorter(row)])
        return False

    def _retired(self, source_id: int) -> int:
        """Leave a source's games in the archive under no name, and give its name to a new one."""
        with self._database.transaction():
            ((name,),) = self._database.run("SELECT path FROM sources WHERE id = ?", [source_id])
            self._database.run("UPDATE sources SET path = ? WHERE id = ?", [f"-{source_id}", source_id])
            return self._new_source(name)

    def _new_source(self, name: str) -> int:
        return int(self._database.run("INSERT INTO sources (path) VALUES (?) RETURNING id", [name])[0][0])

    def _flush_if_full(self) -> None:
        if self._moves >= _BATCH_MOVES:
            self._flush()

    def _flush(self) -> None:
        database = self._database
        with database.transaction():
            for game_id in self._outgrown:
                remove_games(database, "id = ?", [game_id])
            add_games(database, self._rows)
            for digest, sources in self._finished.items():
                for games, source_id in sources:
                    database.run("UPDATE sources SET digest = ?, games = ? WHERE id = ?", [digest, games, source_id])
        self._totals.added += len(self._rows)
        self._rows, self._moves, self._outgrown, self._finished = [], 0, [], {}
        gc.collect(0)  # The little that readers leave behind, since the collector is paused.


def _dates(records: Iterable[Record]) -> Iterator[str]:
    return (note.text for record in records for note in record.notes if note.kind == "date")

"""Bringing files into the archive, a batch at a time, so that an interrupted import can simply be run again."""

import gc
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from ttt_studio.archive.database import Database
from ttt_studio.archive.earlier import Earlier
from ttt_studio.archive.incoming import IncomingFile
from ttt_studio.archive.rows import MOVES, SGF, Stored, with_text
from ttt_studio.archive.sources import NAMELESS, Imported, add_source, find_source, update_source
from ttt_studio.archive.storing import add_games, remove_games
from ttt_studio.errors import ArchiveError, StudioError
from ttt_studio.formats import ReadOptions
from ttt_studio.formats.reading import collector_paused, files_in
from ttt_studio.storage.files import cause_of

_BATCH_MOVES = 1_000_000
_TICK = 2_000
_REMOVED_AT_ONCE = 2_000
_NO_FLAGS = ReadOptions()

Report = Callable[[str], object]


@dataclass
class Totals:
    added: int = 0
    known: int = 0
    reread: int = 0
    """Games that were there, and that other flags have now changed."""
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
        self._options = options or _NO_FLAGS
        self._report = report
        self._progress = progress
        self._totals = Totals()
        self._bytes_done = 0
        self._rows: list[Stored] = []
        self._moves = 0
        self._replaced: list[int] = []
        self._finished: dict[int, Imported] = {}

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
            file = IncomingFile(shown, stack)
            source = self._source_of(file)
            if source.games is not None and self._options in (source.options, _NO_FLAGS):
                self._totals.known += source.games
            else:
                self._read(file, source)
        self._bytes_done += file.size
        self._progress(self._bytes_done)

    def _source_of(self, file: IncomingFile) -> Imported:
        """Games that were overwritten by others stay in the archive, under no name."""
        database = self._database
        if not (old := find_source(database, file.name, file.digest, file.size)):
            return add_source(database, file.name, file.digest, self._options)
        if waiting := self._finished.get(old.id):
            self._flush()
            return waiting
        if old.digest == file.digest:
            return old
        options = old.options
        if options != self._options and not any(file.rows(old.id, options)) and any(file.rows(old.id, self._options)):
            options = self._options  # The old flags no longer read any game of the file.
        is_another_run = Earlier(database, old.id).is_replaced_by(file.rows(old.id, options))
        with database.transaction():
            if is_another_run:
                update_source(database, old._replace(name=f"{NAMELESS}{old.id}"))
                return add_source(database, file.name, file.digest, self._options)
            update_source(database, edited := old._replace(digest=file.digest, options=options, games=None))
            return edited

    def _read(self, file: IncomingFile, source: Imported) -> None:
        earlier = Earlier(self._database, source.id)
        options = source.options if earlier.count and self._options == _NO_FLAGS else self._options
        if earlier.count and options != source.options:
            earlier.place(file.rows(source.id, source.options))
        problems, games = self._totals.problems, 0
        for record, row in file.records(source.id, options):
            if record.problem:
                self._refuse(file.shown, record.problem)
            if record.notes and record.contradiction:
                self._report(f"{file.shown}: {record.contradiction}")
            if row:
                games += 1
                if not (earlier.count and self._is_known(row, earlier)):
                    self._rows.append(row)
                    self._moves += len(row[MOVES]) // 2 + 1
            if not record.number % _TICK:
                self._progress(self._bytes_done + file.bytes_read)
                self._flush_if_full()
        if is_whole := problems == self._totals.problems:
            self._replaced += earlier.still_placed
        self._finished[source.id] = source._replace(options=options, games=games if is_whole else None)
        self._flush_if_full()

    def _is_known(self, row: Stored, earlier: Earlier) -> bool:
        """If it is, its notes are brought up to date. If it was known unfinished or misread, that one will go."""
        if game_id := earlier.misread(row):
            self._replaced.append(game_id)
            self._totals.reread += 1
            self._totals.added -= 1  # Its new row is counted with the rest.
            return False
        if game_id := earlier.same(row):
            self._totals.known += 1
            if sgf := with_text(row)[SGF]:
                self._database.run("UPDATE games SET sgf = ? WHERE id = ? AND sgf <> ?", [sgf, game_id, sgf])
            return True
        self._replaced += filter(None, [earlier.shorter(row)])
        return False

    def _flush_if_full(self) -> None:
        if self._moves >= _BATCH_MOVES:
            self._flush()

    def _flush(self) -> None:
        database = self._database
        with database.transaction():
            for first in range(0, len(self._replaced), _REMOVED_AT_ONCE):
                some = self._replaced[first : first + _REMOVED_AT_ONCE]
                remove_games(database, f"id IN ({', '.join('?' * len(some))})", some)
            add_games(database, self._rows)
            for source in self._finished.values():
                update_source(database, source)
        self._totals.added += len(self._rows)
        self._rows, self._moves, self._replaced, self._finished = [], 0, [], {}
        gc.collect(0)  # The little that readers leave behind, since the collector is paused.

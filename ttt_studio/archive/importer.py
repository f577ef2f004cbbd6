"""Bringing files into the archive, a batch at a time, so that an interrupted import can simply be run again."""

import gc
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from ttt_studio.archive import schema, sources
from ttt_studio.archive.connection import Connection
from ttt_studio.archive.incoming import BATCH_MOVES, FileReading, IncomingFile, digested, drained, is_pipe
from ttt_studio.archive.recognising import Recognition, held_games, known_identities
from ttt_studio.archive.sources import STANDARD_INPUT, SourceFile
from ttt_studio.archive.storing import GameWriter, writing_games
from ttt_studio.archive.vanished import VanishedFiles
from ttt_studio.archive.versions import pair_edited
from ttt_studio.errors import ArchiveError, ReadError, StudioError
from ttt_studio.formats import GameFile, NoGamesError, PassedOver, ReadOptions, walk
from ttt_studio.formats.reading import collector_paused
from ttt_studio.storage.files import cause_of

_NO_OPTIONS = ReadOptions()
_BATCH_FILES = 20_000


@dataclass
class Totals:
    """What an import did. The first four count games."""

    added: int = 0
    known: int = 0
    """Those that were there already, as they are."""
    updated: int = 0
    """Those that were there, and have now been corrected or have grown."""
    ambiguous: int = 0
    """Those of the added that have no names or dates, and the same moves as a game of another file."""
    files: int = 0
    kept_options: int = 0
    """Files of a folder that were not read under the given options, because they have been read under others."""
    problems: int = 0
    remarks: list[str] = field(default_factory=list)
    """On games that were added, but are odd."""
    passed_over: list[PassedOver] = field(default_factory=list)


class Importer:
    def __init__(
        self,
        database: Connection,
        options: ReadOptions | None = None,
        report: Callable[[StudioError], object] = lambda problem: None,
        progress: Callable[[int], object] = lambda done: None,
    ) -> None:
        """`report` is told of each bad game or file, and `progress` of the bytes read so far."""
        self._database = database
        self._options = options or _NO_OPTIONS
        self._report = report
        self._progress = progress
        self._totals = Totals()
        self._bytes_done = 0
        self._batch: list[IncomingFile] = []
        self._batch_moves = 0
        self._unsaved: list[SourceFile] = []
        self._paths_met: set[str] = set()
        self._claimed: set[int] = set()
        self._last_old_source = 0
        self._vanished = VanishedFiles(database, 0)
        self._is_indexed = False
        self._has_exports = False
        self._source_ids = count(1)

    def run(self, paths: Iterable[Path | str]) -> Totals:
        """Imports files, folders and zips, `-` being standard input. Raises `ArchiveError` if the archive fails."""
        with self._database.importing(), collector_paused():
            self._last_old_source = self._database.run("SELECT max(id) FROM sources")[0][0] or 0
            self._source_ids = count(self._last_old_source + 1)
            self._vanished = VanishedFiles(self._database, self._last_old_source)
            self._has_exports = sources.has_exports(self._database)
            for path in dict.fromkeys(map(Path, paths)):
                if is_pipe(path):
                    self._take_pipe(path)
                else:
                    self._take_path(path)
            self._store_batch()
            self._index_identities()
        return self._totals

    def _take_pipe(self, pipe: Path) -> None:
        with ExitStack() as stack:
            try:
                file = drained(pipe, stack)
            except OSError as error:
                self._refuse(ReadError(cause_of(error)).within(pipe))
            else:
                self._take_file(file, STANDARD_INPUT)

    def _take_path(self, path: Path) -> None:
        resolved, depth = sources.source_path(path), len(path.parts)
        for found in walk([path]):
            if isinstance(found, PassedOver):
                self._pass_over(found)
                continue
            inside = [*found.path.parts[depth:], found.member] if found.member else found.path.parts[depth:]
            known_as = sources.storable(os.sep.join([resolved.removesuffix(os.sep), *inside]))  # noqa: PTH118
            if known_as not in self._paths_met:
                self._paths_met.add(known_as)
                self._take_file(found, known_as)

    def _pass_over(self, file: PassedOver) -> None:
        if file.reason == "broken" and file.error is not None:
            self._refuse(file.error.within(file.name))
        else:
            self._totals.passed_over.append(file)

    def _refuse(self, problem: StudioError) -> None:
        self._totals.problems += 1
        self._report(problem)

    def _take_file(self, file: GameFile, path: str) -> None:
        self._totals.files += 1
        try:
            incoming = self._read(file, path)
        except ArchiveError:
            raise
        except StudioError as error:
            self._refuse(error.within(file.name))
        except OSError as error:
            self._refuse(ReadError(cause_of(error)).within(file.name))
        else:
            if incoming is not None:
                self._queue(file, incoming)
        self._bytes_done += file.size
        self._progress(self._bytes_done)
        if self._batch_moves >= BATCH_MOVES or len(self._batch) >= _BATCH_FILES:
            self._store_batch()

    def _read(self, file: GameFile, path: str) -> IncomingFile | None:
        """Returns None for a file that needs no reading, because it is in the archive as it is."""
        file, digest = digested(file)
        earlier, twin = self._earlier_self(path, digest)
        options = self._options_for(earlier, twin, is_named=not file.was_found)
        if earlier is not None and earlier.is_up_to_date(path, digest, options):
            self._totals.known += earlier.games or 0
            self._note_options(options)
            return None
        if earlier is None or earlier.digest == digest or earlier.options == self._options:
            now, as_before = self._reading(file, options), None
        else:
            now, as_before = self._read_changed(file, earlier, options)
        if earlier is None and twin is None and self._last_old_source:
            earlier = self._vanished.corrected_in(now, self._claimed)
            if earlier is not None:
                self._claimed.add(earlier.id)
        self._note_options(now.options)
        source = SourceFile(next(self._source_ids), path, digest, file.size, sources.flags_of(now.options), None)
        exported = sources.exported_games(self._database, digest) if self._has_exports else []
        return IncomingFile(source, now, earlier, as_before, exported)

    def _read_changed(
        self, file: GameFile, earlier: SourceFile, options: ReadOptions
    ) -> tuple[FileReading, FileReading | None]:
        """Returns the reading that counts, and the one under the earlier options if that is needed to compare.

        Those options hold only if this is still the file that they were given for, and not other games.
        """
        as_before = self._reading(file, earlier.options)
        if not (as_before.games and pair_edited(held_games(self._database, earlier.id), as_before.fingerprints())):
            as_before.close()
            return self._reading(file, self._options), None
        if options == earlier.options:
            return as_before, None
        return self._reading(file, options), as_before

    def _reading(self, file: GameFile, options: ReadOptions) -> FileReading:
        return FileReading(file, options, lambda done: self._progress(self._bytes_done + done))

    def _note_options(self, used: ReadOptions) -> None:
        if self._options not in (used, _NO_OPTIONS):
            self._totals.kept_options += 1

    def _earlier_self(self, path: str, digest: str) -> tuple[SourceFile | None, SourceFile | None]:
        """Returns the source that this file was, at this path or before it was moved; and one with its very bytes."""
        if not self._last_old_source:
            return None, None
        condition = "(path = ? OR digest = ?) AND is_former = 0 AND id <= ?"
        found = sources.sources_where(self._database, condition, [path, digest, self._last_old_source])
        twins = [source for source in found if source.digest == digest and source.id not in self._claimed]
        # Each lot of standard input is a file of its own.
        own = [source for source in (twins if path == STANDARD_INPUT else found) if source.path == path]
        earlier = own[0] if own else next(filter(SourceFile.is_gone, twins), None)
        if earlier is not None:
            self._claimed.add(earlier.id)
        return earlier, next(iter(twins), None)

    def _options_for(self, earlier: SourceFile | None, twin: SourceFile | None, is_named: bool) -> ReadOptions:
        """Options given with a folder are meant for its new files. Those given with a file are meant for it."""
        are_given = self._options != _NO_OPTIONS
        if earlier is not None and not (are_given and is_named):
            return earlier.options
        if twin is not None and not are_given:
            return twin.options
        return self._options

    def _queue(self, file: GameFile, incoming: IncomingFile) -> None:
        reading = incoming.reading
        for problem in reading.problems:
            if isinstance(problem, NoGamesError) and file.was_found:
                self._totals.files -= 1
                self._totals.passed_over.append(PassedOver(file.name, "broken", problem))
            else:
                self._refuse(problem.within(file.name))
        self._totals.remarks += [f"{file.name}: {remark}" for remark in reading.remarks]
        if reading.games:
            self._batch.append(incoming)
            self._batch_moves += reading.moves

    def _store_batch(self) -> None:
        batch, self._batch, self._batch_moves = self._batch, [], 0
        if not batch:
            return
        database = self._database
        with database.transaction(), writing_games(database) as writer:
            met: set[int] = set()
            if database.one("SELECT 1 FROM games LIMIT 1"):
                self._index_identities()
                met = known_identities(database, chain.from_iterable(file.reading.identities for file in batch))
            for file in batch:
                self._store_file(writer, file, met)
                file.close()
                if file is not batch[-1]:
                    met.update(file.reading.identities)
            self._save_sources()
        batch.clear()
        gc.collect(0)  # The little that readers leave behind, since the collector is paused.

    def _store_file(self, writer: GameWriter, file: IncomingFile, met: set[int]) -> None:
        """`met` has the identities that other games share with this file's."""
        known: set[int] = set()
        if file.earlier is not None or file.exported or not met.isdisjoint(file.reading.identities):
            writer.write_games()
            self._index_identities()
            self._save_sources()
            recognition = Recognition(writer, file, self._source_ids)
            recognition.run()
            known = recognition.known
            self._totals.known += len(known) - recognition.updated
            self._totals.updated += recognition.updated
            self._totals.ambiguous += recognition.count_ambiguous(met)

        first = 0
        for rows in file.reading.batches():
            if first:
                self._unsaved.append(file.source)
                self._save_sources()
                writer.write_all()
                self._database.commit_so_far()
            new_rows = [row for index, row in enumerate(rows, first) if index not in known] if known else rows
            writer.add(file.source.id, new_rows)
            self._totals.added += len(new_rows)
            first += len(rows)
            self._progress(self._bytes_done)
        is_whole = not file.reading.problems
        self._unsaved.append(file.source._replace(games=file.reading.games if is_whole else None))

    def _index_identities(self) -> None:
        if not self._is_indexed:
            schema.index_identities(self._database)
            self._is_indexed = True

    def _save_sources(self) -> None:
        sources.save_sources(self._database, self._unsaved)
        self._unsaved = []

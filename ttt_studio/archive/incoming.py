"""A file on its way into the archive. It is read whole before any of it is stored."""

import marshal
import shutil
import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, BinaryIO

from ttt_studio.archive.connection import Row
from ttt_studio.archive.fingerprints import Fingerprint, fingerprint
from ttt_studio.archive.rows import IDENTITY, MOVES, row_of
from ttt_studio.archive.sources import STANDARD_INPUT, SourceFile, digest_of
from ttt_studio.errors import NotationError, ReadError, StudioError
from ttt_studio.formats import GameFile, ReadOptions, Record, stream_records
from ttt_studio.formats.dates import DateOrder, date_order
from ttt_studio.storage.files import cause_of

BATCH_MOVES = 750_000
"""So many are held in memory, and stored in one transaction."""
_SMALL_FILE_BYTES = 1 << 20
_GAMES_A_TICK = 2_000


class FileReading:
    """A file's games under one set of options, as rows. All but the last batch of them wait on disk."""

    def __init__(self, file: GameFile, options: ReadOptions, progress: Callable[[int], object]) -> None:
        """`progress` is told now and then how many of the file's bytes have been read."""
        self.options = options
        self.identities = array("q")
        self.moves = 0
        self.problems: list[StudioError] = []
        self.remarks: list[str] = []
        self._rows: list[Row] = []
        self._spool: IO[bytes] | None = None
        self._spooled_sizes: list[int] = []
        self._order = options.dates
        try:
            self._read(file, progress)
        except StudioError as error:
            self.problems.append(error)
        except OSError as error:
            self.problems.append(ReadError(cause_of(error)))

    @property
    def games(self) -> int:
        return len(self.identities)

    def batches(self) -> Iterator[list[Row]]:
        if self._spool is not None:
            self._spool.seek(0)
            for size in self._spooled_sizes:
                yield marshal.loads(self._spool.read(size))
        yield self._rows

    def rows(self) -> Iterator[Row]:
        for batch in self.batches():
            yield from batch

    def fingerprints(self) -> list[Fingerprint]:
        return [fingerprint(row) for row in self.rows()]

    def close(self) -> None:
        self._rows = []
        if self._spool is not None:
            self._spool.close()

    def _read(self, file: GameFile, progress: Callable[[int], object]) -> None:
        streams: list[BinaryIO] = []

        def open_in_view() -> BinaryIO:
            streams.append(file.open())
            return streams[-1]

        room = BATCH_MOVES
        for record in stream_records(file._replace(open=open_in_view), self.options):
            if record.problem:
                self.problems.append(record.problem)
            if record.start is None or record.cut_short:
                continue
            if record.notes or record.oddities:
                self.remarks += record.remarks
            try:
                row = row_of(record, self._order)
            except NotationError as error:
                row = row_of(record, self._learn_date_order(file, record, error))
            self._rows.append(row)
            self.identities.append(row[IDENTITY])
            self.moves += len(row[MOVES]) // 2 + 1
            if self.moves >= room:
                self._spool_rows()
                room = self.moves + BATCH_MOVES
            if record.number % _GAMES_A_TICK == 0 and not streams[-1].closed:
                progress(streams[-1].tell())

    def _learn_date_order(self, file: GameFile, record: Record, ambiguity: NotationError) -> DateOrder:
        """From the file's other dates. Raises `ReadError` if they do not tell either."""
        records = stream_records(file, self.options)
        self._order = date_order(note.text for each in records for note in each.notes if note.kind == "date")
        if self._order is None:
            raise ReadError(f"game {record.number}: {ambiguity}", ambiguity.remedy) from None
        return self._order

    def _spool_rows(self) -> None:
        if self._spool is None:
            self._spool = TemporaryFile()  # noqa: SIM115
        self._spooled_sizes.append(self._spool.write(marshal.dumps(self._rows)))
        self._rows = []


@dataclass
class IncomingFile:
    source: SourceFile
    """What the archive will know of it."""
    reading: FileReading
    earlier: SourceFile | None = None
    """What it knew of the file before."""
    as_before: FileReading | None = None
    """The file under the options that it was read with before, if both it and they have changed."""
    exported: Sequence[int] = ()
    """The ids of its games, if it was written from the archive."""

    def close(self) -> None:
        self.reading.close()
        if self.as_before is not None:
            self.as_before.close()


def digested(file: GameFile) -> tuple[GameFile, str]:
    """Returns the file and its digest. A small one is then held in memory, which saves opening it again."""
    if file.size > _SMALL_FILE_BYTES:
        with file.open() as stream:
            return file, digest_of(stream, file.size)
    data = file.read()
    return file._replace(size=len(data), open=partial(BytesIO, data)), digest_of(BytesIO(data), len(data))


def is_pipe(path: Path) -> bool:
    return str(path) == STANDARD_INPUT or path.is_fifo()


def drained(pipe: Path, stack: ExitStack) -> GameFile:
    """Returns a pipe's bytes as a file that lasts as long as `stack`, since they may be read more than once."""
    stream = sys.stdin.buffer if str(pipe) == STANDARD_INPUT else stack.enter_context(pipe.open("rb"))
    copy = Path(stack.enter_context(TemporaryDirectory())) / "input"
    with copy.open("wb") as file:
        shutil.copyfileobj(stream, file)
    return GameFile.on_disk(copy, name=str(pipe))

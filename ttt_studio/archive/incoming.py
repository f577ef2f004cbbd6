"""A file on its way into the archive, which may take more than one reading."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ttt_studio.archive.rows import Stored, row_of
from ttt_studio.archive.sources import NAMELESS, source_name
from ttt_studio.errors import NotationError, ReadError, StudioError
from ttt_studio.formats import ReadOptions, Record
from ttt_studio.formats.dates import date_order
from ttt_studio.formats.reading import stream_records
from ttt_studio.formats.source import Source
from ttt_studio.storage.files import STANDARD_INPUT


class IncomingFile:
    def __init__(self, path: Path, stack: ExitStack) -> None:
        """A pipe is copied to a file that lasts as long as `stack`."""
        self.shown = self._path = path
        if is_pipe := path == STANDARD_INPUT or path.is_fifo():
            pipe = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            self._path = Path(stack.enter_context(TemporaryDirectory())) / "input"
            with self._path.open("wb") as copy:
                shutil.copyfileobj(pipe, copy)
        with self._path.open("rb") as file:
            self.digest, self.size = file_digest(file, "sha256").hexdigest(), file.tell()
        self._stream: BinaryIO = file
        self.name = NAMELESS + self.digest if is_pipe else source_name(path)

    @property
    def bytes_read(self) -> int:
        return 0 if self._stream.closed else self._stream.tell()

    def records(self, source_id: int, options: ReadOptions) -> Iterator[tuple[Record, Stored]]:
        """Each with its row, which is empty for a game that is refused."""
        source, order = Source(str(self.shown), self._open, options.encoding), options.dates
        for record in stream_records(source, options):
            if not (play := record.play) or record.cut_short:
                yield record, ()
                continue
            try:
                row = row_of(source_id, record, play, order)
            except NotationError as error:
                if not (order := date_order(_dates(stream_records(source, options)))):
                    raise ReadError(f"game {record.number}: {error}") from None
                row = row_of(source_id, record, play, order)
            yield record, row

    def rows(self, source_id: int, options: ReadOptions) -> Iterator[Stored]:
        """Just the games that can be read, to compare with those in the archive."""
        with suppress(StudioError):
            yield from (row for _, row in self.records(source_id, options) if row)

    def _open(self) -> BinaryIO:
        self._stream = self._path.open("rb")
        return self._stream


def _dates(records: Iterable[Record]) -> Iterator[str]:
    return (note.text for record in records for note in record.notes if note.kind == "date")

"""From a file to its games, whatever its format."""

import gc
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from pathlib import Path

from ttt_studio import limits
from ttt_studio.errors import ReadError
from ttt_studio.formats.json_tables import JSON_LINES, read_json
from ttt_studio.formats.move_lists import is_move_list, read_move_list
from ttt_studio.formats.piskvork import is_psq, read_psq, read_rec
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.sgf import read_sgf
from ttt_studio.formats.shapes import unknown_columns
from ttt_studio.formats.source import Source
from ttt_studio.formats.tables import find_header, read_table

ENDINGS = ("sgf", "psq", "rec", "txt", "csv", "tsv", "json", *JSON_LINES)
_SGF = re.compile(r"^\s*\(\s*;|\(\s*;\s*[A-Z]+\[", re.MULTILINE)
_JSON = re.compile(r'\s*(\{|\[\s*[\[{"])')


def files_in(paths: Iterable[Path]) -> list[Path]:
    """In a folder, the files with a known ending. Hidden ones, and companions, which repeat games, are left."""

    def is_wanted(path: Path, folder: Path) -> bool:
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        return (
            path.suffix.lower()[1:] in ENDINGS
            and not (is_hidden or path.name.endswith(".study.sgf"))
            and path.is_file()
        )

    return [
        file
        for path in paths
        for file in (sorted(each for each in path.rglob("*") if is_wanted(each, path)) if path.is_dir() else [path])
    ]


def stream_records(source: Source, options: ReadOptions) -> Iterator[Record]:
    """The contents decide the format; the ending only where they cannot."""
    head, ending = source.head, source.ending
    if not head.strip():
        raise ReadError("the file is empty")
    if _is_sgf(source):
        with source.text(newline="") as text:
            yield from read_sgf(text, options)
    elif ending == "psq" or is_psq(head):
        yield read_psq(source, options)
    elif ending == "rec":
        yield read_rec(source, options)
    elif _JSON.match(head) or ending == "json" or (ending in JSON_LINES and "\n{" in head):
        yield from read_json(source, options)
    elif header := find_header(head, options):
        yield from read_table(source, header, options)
    elif is_move_list(head) and not options.columns:
        yield from read_move_list(source, options)
    else:
        raise unknown_columns(next(filter(str.strip, head.splitlines())))


def read_records(data: bytes, options: ReadOptions, name: str = "study.sgf") -> list[Record]:
    source = Source(name, lambda: BytesIO(data), options.encoding)
    if _is_sgf(source):  # Each node has a semicolon, so this is known before any is built.
        limits.check(data.count(b";"), limits.STUDY_NODES, "nodes in one open file", "import takes any number of games")
    with collector_paused():
        if not (records := list(islice(stream_records(source, options), limits.FILE_GAMES + 1))):
            raise ReadError("there is no game in the file")
        limits.check(len(records), limits.FILE_GAMES, "games in one open file", "import takes any number")
        return records


def _is_sgf(source: Source) -> bool:
    """In a table, SGF that is not at the very start is the text of a cell."""
    find = _SGF.match if source.ending in ("csv", "tsv", "json", *JSON_LINES) else _SGF.search
    return source.ending == "sgf" or bool(find(source.head))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Games make no cycles, and searching a growing heap for them doubles the time to read it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

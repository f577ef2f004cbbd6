"""From a file's bytes to its games."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ttt_studio.errors import ReadError
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.sgf import read_sgf
from ttt_studio.text import quoted

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "gb18030", "cp932", "big5", "cp949")


def read_records(data: bytes, options: ReadOptions) -> list[Record]:
    text = decode(data, options.encoding)
    if not text.strip():
        raise ReadError("the file is empty")
    with _collector_paused():
        return list(read_sgf(text, options))


def decode(data: bytes, encoding: str | None) -> str:
    import chardet

    # A file's own `CA` is too often false to be asked.
    encoding = encoding or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise ReadError(f"{quoted(str(encoding))} is no encoding") from None
    except UnicodeError:
        raise ReadError(f"the file is not {encoding or 'readable'} text; name its encoding with --encoding") from None
    return re.sub(r"\r\n|\n\r|\r", "\n", text) if "\r" in text else text


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A tree has no cycles, and searching a growing one for them doubles the time to read it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

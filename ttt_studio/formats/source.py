"""A file as text that can be read more than once, a piece at a time."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse
from pathlib import PurePath
from typing import BinaryIO, TextIO

from ttt_studio import limits
from ttt_studio.errors import ReadError
from ttt_studio.text import quoted

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "gb18030", "cp932", "big5", "cp949")
_BLOCK = 1 << 16
_SAMPLE = 1 << 20
_WORD = re.compile(rb"(?:[\x80-\xff][@-~]?|\w)+")  # The second byte of a character may look like a bracket.


class Source:
    def __init__(self, name: str, open_bytes: Callable[[], BinaryIO], encoding: str | None = None) -> None:
        import chardet

        self.path = PurePath(name)
        self._open_bytes = open_bytes
        # A file's own word on its encoding is too often false to be asked.
        self._encoding = encoding or (
            chardet.detect(self._sample(), include_encodings=ENCODINGS, max_bytes=2 * _SAMPLE)["encoding"] or "utf-8"
        )
        with self.text() as text:
            self.head = text.read(_BLOCK)

    @property
    def ending(self) -> str:
        return self.path.suffix.lower().removeprefix(".")

    @contextmanager
    def text(self, newline: str | None = None) -> Iterator[TextIO]:
        with self._open_bytes() as file:
            try:
                text = io.TextIOWrapper(file, self._encoding, newline=newline)
            except LookupError:
                raise ReadError(f"{quoted(self._encoding)} is no encoding") from None
            try:
                yield text
            except UnicodeError:
                raise ReadError(f"the file is not {self._encoding} text; name its encoding with --encoding") from None

    def lines(self) -> Iterator[str]:
        with self.text() as text:
            for number, line in enumerate(iter(partial(text.readline, limits.RECORD_LINE_CHARACTERS + 1), ""), 1):
                if len(line) > limits.RECORD_LINE_CHARACTERS:
                    raise ReadError(f"line {number}: more than {len(line) - 1:,} characters in one line, the limit")
                yield line

    def _sample(self) -> bytes:
        """The words that are more than ASCII. Among moves and dates, a few names would be too faint to tell by."""
        sample = b""
        with self._open_bytes() as file:
            while len(sample) < _SAMPLE and (block := file.read(_BLOCK) + file.readline(_BLOCK)):
                sample += block if not (sample and block.isascii()) else b""
        words = dict.fromkeys(filterfalse(bytes.isascii, _WORD.findall(sample)))
        return sample if b"\0" in sample else b"\n".join(words)  # UTF-16 cannot be cut into words.

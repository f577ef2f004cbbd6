"""What is in a file, as bytes or as text, to be read more than once and a piece at a time."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import BinaryIO, TextIO

from ttt_studio import limits
from ttt_studio.errors import LimitError, ReadError, Remedy
from ttt_studio.formats.charsets import codec_name, encoding_of
from ttt_studio.text import quoted

_HEAD = 1 << 16
_BLOCK = 1 << 22
_DECLARATION = re.compile(rb"""(?:CA\s{0,9}\[\s{0,9}|<\?xml[^>]{0,99}encoding=["'])([\w.:\- ]{1,40}?)\s{0,9}[\]"']""")
_CONTROLS = re.compile(r"[\0-\x07\x0e-\x19\x1c-\x1f]")
_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF", b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"SQLite ")


def ending_of(name: str) -> str:
    """Returns what follows the last dot of a file's name, in small letters."""
    _, dot, ending = name.rpartition(".")
    return ending.lower() if dot and ending.isalnum() else ""


class Content:
    """One file as the formats see it. They tell their own by `first_bytes` or `head`."""

    def __init__(self, name: str, open_bytes: Callable[[], BinaryIO], encoding: str | None = None) -> None:
        self.name = name
        self.ending = ending_of(name)
        self._given = encoding
        with open_bytes() as file:
            self.first_bytes = file.read(_HEAD)
        self._is_small = len(self.first_bytes) < _HEAD
        self.bytes = partial(io.BytesIO, self.first_bytes) if self._is_small else open_bytes
        self.guessed_encoding = ""
        """Set once the text has been read, if nothing vouches for its encoding."""

    @cached_property
    def head(self) -> str:
        """The beginning of the text, or nothing if the file is binary."""
        if self.first_bytes.startswith(_MEDIA):
            return ""
        head = self.first_bytes.decode(self._encoding, "replace").removeprefix("\ufeff")
        # A study's comments may hold any character.
        if not head.startswith("(;") and len(_CONTROLS.findall(head.rstrip("\0"))) > max(len(head) // 50, 1):
            return ""
        return head.replace("\r\n", "\n").replace("\r", "\n") if "\r" in head else head

    @cached_property
    def head_lines(self) -> list[str]:
        """The whole lines of `head`."""
        lines = ["" if line.startswith("```") else line for line in self.head.split("\n")]
        return lines if self._is_small or len(lines) == 1 else lines[:-1]

    @contextmanager
    def text(self, newline: str | None = None) -> Iterator[TextIO]:
        """Opens the text. Reading it raises `ReadError` where it is not in its encoding."""
        encoding = self._encoding
        with self.bytes() as file:
            text = io.TextIOWrapper(file, encoding, newline=newline)
            try:
                if text.read(1) != "\ufeff":
                    text.seek(0)
                yield text
            except UnicodeError:
                raise ReadError(f"the file is not {encoding} text", Remedy("encoding")) from None

    def lines(self) -> Iterator[str]:
        """Yields each line with its line break, and a blank one for the fence around text copied from Markdown.

        Raises `LimitError` at a line that is too long.
        """
        longest = limits.RECORD_LINE_CHARACTERS
        with self.text() as text:
            for number, line in enumerate(iter(partial(text.readline, longest + 1), ""), 1):
                if len(line) > longest and not line.endswith("\n"):
                    raise LimitError(f"line {number}: more than {longest:,} characters in one line, which is the limit")
                yield "\n" if line.startswith("```") else line

    def filled_lines(self) -> Iterator[tuple[int, str]]:
        """Yields the number and the stripped text of each line that holds more than separators."""
        for number, line in enumerate(self.lines(), 1):
            if text := line.strip().strip(",; \t"):
                yield number, text

    @cached_property
    def _encoding(self) -> str:
        if self._given:
            if name := codec_name(self._given):
                return name
            raise ReadError(f"{quoted(self._given)} is no encoding", Remedy("encoding"))
        block = self._block_beyond_ascii()
        if not block:
            return "utf-8"
        declared = [name.decode() for name in _DECLARATION.findall(block) or _DECLARATION.findall(self.first_bytes)]
        encoding = encoding_of(block, declared[0] if declared else None)
        # Games that were joined into one file may each declare another.
        is_mixed = encoding.name != "utf-8" and len(set(map(codec_name, declared))) > 1
        if encoding.is_guessed or is_mixed:
            self.guessed_encoding = encoding.name
        return encoding.name

    def _block_beyond_ascii(self) -> bytes:
        """A file of any size is read a block at a time, and ASCII is the same in every encoding."""
        with self.bytes() as file:
            while block := file.read(_BLOCK):
                if not block.isascii():
                    # The block must not end within a character. In UTF-16 it does not, and half a line break would.
                    return block if b"\0" in block[:100] else block + file.readline(_BLOCK)
        return b""

"""SGF's brackets and semicolons, with no meaning given to them."""

import re
from collections.abc import Iterator
from math import inf
from typing import TextIO

from ttt_studio import limits
from ttt_studio.errors import ReadError
from ttt_studio.text import quoted

RawNode = tuple[bool, str | None, str, str, int]
"""Whether a variation opens; the colour and point of a leading move; the other properties; variations closed."""
Property = tuple[str, str]
"""An identifier and one value, its escapes still in place."""

_INSIDE = r"[^\\\]]*(?:\\.[^\\\]]*)*"
_NAME = r"[A-Za-z0-9]+"
_AFTER_A_VALUE = rf"\s*(?:[A-Z0-9][A-Za-z0-9]*\s*\[|[\[;]|\)\s*(?:[();]|\n|\Z)|\(\s*(?:[;()]|{_NAME}\[)|\Z)"
# Some sites leave a `]` in a name unescaped. It is the name's own if what follows could not follow a value.
_NAMING = r"P[BWC]|[BW][RT]|EV|GN|CP|US"
_INSIDE_A_NAME = rf"{_INSIDE}(?:\](?!{_AFTER_A_VALUE})[^\\\];\n]*){{0,9}}"
_PROPERTIES = rf"(?:\s*(?:(?:{_NAMING})\[{_INSIDE_A_NAME}\]|{_NAME}\s*\[{_INSIDE}\])(?:\s*\[{_INSIDE}\])*+)*+"
_NODE = re.compile(rf"\s*(?:(\()\s*;?|;)\s*(?:([BW])\[([a-z]*)\](?!\s*\[))?({_PROPERTIES})([\s)]*)", re.DOTALL)
_PROPERTY = re.compile(rf"({_NAMING})\[({_INSIDE_A_NAME})\]|({_NAME})?\s*\[({_INSIDE})\]", re.DOTALL)
_BARE_BRACKET = re.compile(r"(\\.)|\]", re.DOTALL)
_CUT_OFF = re.compile(rf"\s*(?:{_NAME})?\s*(?:\[{_INSIDE}\\?)?\Z", re.DOTALL)
_GAME = re.compile(r"\(\s*(?:;|[A-Z]+\[)")
_HEADED_GAME = re.compile(r"\(\s*;[^;()]{0,2000}?\b(?:GM|FF|SZ)\[")
_STRAY_MOVE = re.compile(r";\s*[BW]\[")
_ESCAPE = re.compile(r"\\\n|\\(.)")
_PIECE, _LOOKAHEAD = 1 << 23, limits.RECORD_LINE_CHARACTERS + 1_000
_TOO_LONG = f"more than {limits.RECORD_LINE_CHARACTERS:,} characters in one node, which is the limit"
_UNCLOSED = "the game is not closed; the file may be cut short"


class Scanner:
    """Walks a collection: `next_game`, then `nodes` to their end, and so on."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._text = ""
        self._refill_at: float = 0
        self._column = 0
        self._offset = 0
        self._counted = 0
        self._line = 1
        self._node = 0
        self.skipped_text = False
        """There was more than white space between the games."""

    def place(self) -> str:
        """The line and column of the latest node or fault."""
        self._line += self._text.count("\n", self._counted, self._node)
        self._counted = self._node
        line_start = self._text.rfind("\n", 0, self._node) + 1
        return f"line {self._line}, column {self._node - line_start + 1 + (0 if line_start else self._column)}"

    def _refill(self) -> None:
        """Drop what has been read, and read on, so that the next node is wholly in view."""
        text, cut = self._text, self._offset
        piece = self._stream.read(_PIECE)
        while piece.endswith(("\r", "\n")) and (more := self._stream.read(100)):
            piece += more
        self._line += text.count("\n", self._counted, cut)
        line_start = text.rfind("\n", 0, cut) + 1
        self._column = cut - line_start if line_start else self._column + cut
        is_last = len(piece) < _PIECE
        if "\r" in piece:
            piece = re.sub(r"\r\n|\n\r|\r", "\n", piece)
        self._text = text[cut:] + piece.replace("\0", "\ufffd")
        self._offset = self._counted = self._node = 0
        self._refill_at = inf if is_last else len(self._text) - _LOOKAHEAD

    def _find(self, pattern: re.Pattern[str]) -> int:
        """Where `pattern` next matches, or else the end."""
        if self._offset >= self._refill_at:
            self._refill()
        found = pattern.search(self._text, self._offset)
        return found.start() if found else len(self._text)

    def next_game(self) -> bool:
        """Go to the next game. Moves that stand before it, outside any game, are refused once."""
        while True:
            found = self._find(_GAME)
            start, self._offset = self._offset, found
            if self._text[start:found].strip():
                self.skipped_text = True
                if stray := _STRAY_MOVE.search(self._text, start, found):
                    self._node = stray.start()
                    raise ReadError("there are moves outside any game; a bracket is missing or misplaced")
            if found < self._refill_at:
                return found < len(self._text)

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._text, self._offset)

    def skip(self, match: re.Match[str]) -> None:
        self._node, self._offset = match.span()

    def nodes(self) -> Iterator[RawNode]:
        text, offset, depth = self._text, self._offset, 0
        while match := _NODE.match(text, offset):
            opens, colour, point, rest, closers = match.groups()
            self._node = match.start(1) if opens else offset
            if rest and len(rest) > limits.RECORD_LINE_CHARACTERS:
                raise self._fault(match.start(4), _TOO_LONG)
            if opens:
                if depth and "FF[" in rest and "GM[" in rest and {"FF", "GM"} <= dict(properties(rest)).keys():
                    raise self._fault(self._node, "the game is not closed before the next one begins")
                depth += 1
                if depth > limits.SGF_NESTING:
                    raise self._fault(match.end(), f"more than {limits.SGF_NESTING:,} nested variations, the limit")
            offset = match.end()
            closes = closers.count(")") if closers else 0
            if closes >= depth:
                self._offset = offset
                yield opens is not None, colour, point, rest, depth
                return
            depth -= closes
            yield opens is not None, colour, point, rest, closes
            if offset >= self._refill_at:
                self._offset = offset
                self._refill()
                text, offset = self._text, 0
        if _CUT_OFF.match(text, offset):
            if self._refill_at < inf:
                raise self._fault(offset, _TOO_LONG)
            raise self._fault(offset, _UNCLOSED)
        raise self._fault(offset, f"cannot read {quoted(text[offset : offset + 20])}")

    def _fault(self, offset: int, message: str) -> ReadError:
        """Brackets can no longer be trusted, so reading goes on from the next game with a header."""
        following = _HEADED_GAME.search(self._text, offset)
        self._node, self._offset = offset, following.start() if following else len(self._text)
        return ReadError(message)


def properties(source: str) -> list[Property]:
    """Returns each value of these properties, with its identifier."""
    found, name = [], ""
    for naming, named, written, value in _PROPERTY.findall(source):
        if naming:
            name, value = naming, _BARE_BRACKET.sub(lambda match: match[1] or "\\]", named)
        elif written:
            # Old files pad identifiers with small letters, as in `AddBlack`.
            name = written if written.isupper() else re.sub("[a-z]", "", written) or written.upper()
        found.append((name, value))
    return found


def unescape(value: str) -> str:
    """Returns the text that a value spells."""
    return _ESCAPE.sub(r"\1", value) if "\\" in value else value


def escape(text: str) -> str:
    """Returns the value that spells a text."""
    return text.replace("\\", "\\\\").replace("]", "\\]")

"""SGF's brackets and semicolons, with no meaning given to them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, chain
from math import inf
from operator import length_hint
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
_BARE_MOVES = re.compile(r"(?:\(?;[BW]\[[a-z][a-z]\]\){0,20}+\n?(?=[(;])){8,250}+")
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
        self._column = 1
        self._offset = 0
        self._counted = 0
        self._line = 1
        self._node = 0
        self._run: Iterator[RawNode] = iter(())
        self._run_pieces: list[str] = []
        """The text of the bare moves that are being taken, which begins at `_node`."""
        self.skipped_text = False
        """There was more than white space between the games."""

    def place(self) -> str:
        """Returns the line and column of the latest node or fault."""
        earlier = self._run_pieces[: -length_hint(self._run) - 1]
        offset = self._node + sum(map(len, earlier)) + len(earlier)
        # Counting goes on from the last place, so that many faults in one long line cost no more than one.
        breaks = self._text.count("\n", self._counted, offset)
        if breaks:
            self._line += breaks
            self._column = offset - self._text.rfind("\n", self._counted, offset)
        else:
            self._column += offset - self._counted
        self._counted = offset
        return f"line {self._line}, column {self._column}"

    def _refill(self) -> None:
        """Drop what has been read, and read on, so that the next node is wholly in view."""
        text, cut = self._text, self._offset
        piece = self._stream.read(_PIECE)
        while piece.endswith(("\r", "\n")) and (more := self._stream.read(100)):
            piece += more
        self._node = cut
        self.place()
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
        """Returns the nodes of the game that is next. Taking them raises `ReadError` where the syntax breaks."""
        return chain.from_iterable(self._batches())

    def _batches(self) -> Iterator[Iterable[RawNode]]:
        depth = 0
        while True:
            if self._offset >= self._refill_at:
                self._refill()
            run = _BARE_MOVES.match(self._text, self._offset) if depth else None
            if run and (depth_after := self._start_run(run, depth)):
                yield self._run
                self._run_pieces = []
                depth = depth_after
                continue
            node = self._next_node(depth)
            yield [node]
            depth += node[0] - node[4]
            if not depth:
                return

    def _start_run(self, run: re.Match[str], depth: int) -> int:
        """Takes many bare moves at once, which is several times quicker. Returns the depth after them, or 0 if not."""
        pieces = run[0].replace("(;", ";(").split(";")[1:]
        nodes = list(map(_bare_node, pieces))
        depths = list(accumulate(map(_depth_change, pieces), initial=depth))
        if min(depths) <= 0:  # The game's last node is left to be taken alone.
            count = next(index for index, each in enumerate(depths) if each <= 0) - 1
            del pieces[count:], nodes[count:], depths[count + 1 :]
        if not pieces or max(depths) >= limits.SGF_NESTING:
            return 0
        self._run, self._run_pieces, self._node = iter(nodes), pieces, self._offset
        self._offset += sum(map(len, pieces)) + len(pieces)
        return depths[-1]

    def _next_node(self, depth: int) -> RawNode:
        match = _NODE.match(self._text, self._offset)
        if not match:
            raise self._fault(self._offset, self._why_no_node())
        opens, colour, point, rest, closers = match.groups()
        self._node = match.start(1) if opens else self._offset
        if len(rest) > limits.RECORD_LINE_CHARACTERS:
            raise self._fault(self._node + 1, _TOO_LONG)
        if opens:
            if depth and "FF[" in rest and "GM[" in rest and {"FF", "GM"} <= dict(properties(rest)).keys():
                raise self._fault(self._node, "the game is not closed before the next one begins")
            depth += 1
            if depth > limits.SGF_NESTING:
                raise self._fault(match.end(), f"more than {limits.SGF_NESTING:,} nested variations, the limit")
        self._offset = match.end()
        return opens is not None, colour, point, rest, min(closers.count(")"), depth)

    def _why_no_node(self) -> str:
        if not _CUT_OFF.match(self._text, self._offset):
            return f"cannot read {quoted(self._text[self._offset : self._offset + 20])}"
        return _TOO_LONG if self._refill_at < inf else _UNCLOSED

    def _fault(self, offset: int, message: str) -> ReadError:
        """Brackets can no longer be trusted, so reading goes on from the next game with a header."""
        following = _HEADED_GAME.search(self._text, offset)
        self._node, self._offset = offset, following.start() if following else len(self._text)
        return ReadError(message)


@cache
def _bare_node(piece: str) -> RawNode:
    """`piece` is such as `(B[aa]))`."""
    move = piece.removeprefix("(")
    return move != piece, move[0], move[2:4], "", move.count(")")


@cache
def _depth_change(piece: str) -> int:
    return piece.count("(") - piece.count(")")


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

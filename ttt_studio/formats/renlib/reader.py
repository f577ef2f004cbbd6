"""From a library to a study, with every move checked."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ttt_studio import limits
from ttt_studio.errors import IllegalMoveError, LimitError, ReadError, StudioError
from ttt_studio.formats.charsets import Encoding, encoding_of
from ttt_studio.formats.content import Content
from ttt_studio.formats.format import Confidence
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.renlib import layout
from ttt_studio.formats.renlib.layout import CELLS, COMMENT, EXTENSION, LEAF, MARK, NO_MOVE, OLD_COMMENT, SIBLING
from ttt_studio.formats.rule_names import assumed_rules
from ttt_studio.formats.trees import tree_of
from ttt_studio.game import PASS, Line
from ttt_studio.study import Note, Study
from ttt_studio.study.notes import ANONYMOUS, typed
from ttt_studio.text import counted

_HAS_MORE = OLD_COMMENT | MARK | COMMENT | NO_MOVE | EXTENSION
_OLD_COMMENT_END = re.compile(rb"[\0\x80-\xff]")
_ENOUGH_TO_GUESS_BY = 24
_CENTRE = b"\x78"


class _Annotation(NamedTuple):
    line: Line
    cell: int
    is_marked: bool
    comment: bytes
    board_text: bytes


def confidence(content: Content, options: ReadOptions) -> Confidence:
    """Old libraries have no header, and begin with the centre, which is also the letter x."""
    data = content.first_bytes
    if data.startswith(layout.SIGNATURE):
        return Confidence.CERTAIN
    if content.ending == "lib" and data.startswith(_CENTRE) and re.search(rb"[\0\x80]", data[:20]):
        return Confidence.CERTAIN
    return Confidence.NONE


def read_library(content: Content, options: ReadOptions) -> Iterator[Record]:
    """Yields the one study. A variation is left out from its first illegal move on, and that is reported."""
    with content.bytes() as file:
        data = file.read(limits.FILE_BYTES + 1)
    limits.check(len(data), limits.FILE_BYTES, "bytes in one library")
    has_header = data.startswith(layout.SIGNATURE)
    if has_header and len(data) < len(layout.HEADER):
        raise ReadError("the library is cut short in its header")
    start = Line.start(assumed_rules(layout.SIDE, layout.SIDE, options.rules, "renju"))
    library = _Library(data, start)
    library.read(len(layout.HEADER) if has_header else 0)

    texts = [text for each in library.annotations for text in (each.comment, each.board_text) if not text.isascii()]
    if options.encoding or not texts:
        encoding = Encoding(options.encoding or "ascii")
    else:
        encoding = text_encoding(texts)
    root = tree_of(library.lines, _notes(library.annotations, encoding.name))
    *_, tip = root.mainline()
    record = Record.of(1, Study(root, tip.line, assumed=True))._replace(problem=library.problem)
    if encoding.is_guessed:
        record = record._replace(oddities=(f"a library states no encoding, and its text was read as {encoding.name}",))
    yield record


def text_encoding(texts: list[bytes]) -> Encoding:
    """Returns the encoding of a library's texts, which it does not state."""
    # Most libraries are in GBK, and real ones have a text or two that RenLib cut within a character.
    in_gbk = [text for text in texts if "\ufffd" not in text.decode("gbk", "replace")]
    whole = b"\n".join(in_gbk if len(in_gbk) > 0.9 * len(texts) else texts).replace(layout.TITLE_END.encode(), b"\n")
    return encoding_of(whole, "gb2312" if len(whole) < _ENOUGH_TO_GUESS_BY else None)


class _Library:
    def __init__(self, data: bytes, start: Line) -> None:
        self._data = data
        self.lines = [start]
        self.annotations: list[_Annotation] = []
        self._first_fault: StudioError | None = None
        self._left_out = 0

    @property
    def problem(self) -> StudioError | None:
        if self._first_fault is None:
            return None
        return ReadError(f"left out {counted(self._left_out, 'variation')}; at the first, {self._first_fault}")

    def read(self, offset: int) -> None:
        data, lines = self._data, self.lines
        first, last = offset, len(data) - 1  # One real library has a stray last byte.
        line: Line | None = lines[0]  # None within a variation that is left out.
        forks: list[Line | None] = []
        for _ in range(limits.STUDY_NODES + 1):
            if offset >= last:
                break
            point, flags = data[offset], data[offset + 1]
            if flags & SIBLING:
                forks.append(line)
            is_move = (not flags & NO_MOVE) if point else offset != first
            if is_move and line is not None:
                try:
                    line = line.play(CELLS[point])
                    lines.append(line)
                except (IllegalMoveError, KeyError, LimitError) as error:
                    self._leave_out(line, error, offset)
                    line = None
            offset += 2
            if flags & _HAS_MORE:
                offset = self._read_annotation(offset, line, CELLS.get(point, PASS), flags)
            if flags & LEAF:
                # Where nothing waits, another library was joined on to this one.
                line = forks.pop() if forks else lines[0]
        count = len(lines) if offset >= last else limits.STUDY_NODES + 1
        limits.check(count, limits.STUDY_NODES, "nodes in one library")

    def _leave_out(self, line: Line, error: Exception, offset: int) -> None:
        self._left_out += 1
        if self._first_fault:
            return
        if isinstance(error, StudioError):
            self._first_fault = error.within(f"after {line}")
        else:
            self._first_fault = ReadError(f"byte {offset + 1} is no point of the board")

    def _read_annotation(self, offset: int, line: Line | None, cell: int, flags: int) -> int:
        """Returns the offset of the next move."""
        extension = 0
        comment = board_text = b""
        if flags & EXTENSION:
            extension = int.from_bytes(self._data[offset : offset + 2], "big")
            offset += 2
        if flags & COMMENT:
            comment, offset = self._text(offset, self._data.find(b"\0", offset))
        elif flags & OLD_COMMENT:
            end = _OLD_COMMENT_END.search(self._data, offset)
            comment, offset = self._text(offset, end.start() if end else -1)
        if extension & layout.BOARD_TEXT:
            board_text, offset = self._text(offset, self._data.find(b"\0", offset))
        if line is not None:
            self.annotations.append(_Annotation(line, cell, bool(flags & MARK), comment, board_text))
        return offset

    def _text(self, start: int, end: int) -> tuple[bytes, int]:
        """A text, and the offset after it: with its last byte it is padded to an even length."""
        if end < 0:
            raise ReadError(f"byte {start + 1}: the library is cut short in a text")
        return self._data[start:end], end + 2 - (end - start) % 2


def _notes(annotations: list[_Annotation], encoding: str) -> dict[int, list[Note]]:
    by_line: dict[int, list[Note]] = {}
    for line, cell, is_marked, comment, board_text in annotations:
        notes = by_line.setdefault(id(line), [])
        if comment and (text := _decoded(comment, encoding).replace(layout.TITLE_END, "\n").strip()):
            notes.append(typed("comment", text, ANONYMOUS))
        if board_text and (text := _decoded(board_text, encoding)).strip():
            notes.append(typed("name", text, ANONYMOUS) if cell == PASS else typed("label", text, ANONYMOUS, (cell,)))
        if is_marked and cell != PASS:
            notes.append(Note("circle", cells=(cell,)))
    return by_line


def _decoded(text: bytes, encoding: str) -> str:
    try:
        return text.decode(encoding, "replace")
    except (LookupError, ValueError):
        raise ReadError(f"the library's text cannot be read as {encoding}") from None

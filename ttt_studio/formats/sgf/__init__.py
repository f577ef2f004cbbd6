"""SGF, the study format. `docs/formats.md` has each leniency, and `docs/study-file.md` the private properties."""

import re
from collections.abc import Iterator, Sequence

from ttt_studio.formats.content import Content
from ttt_studio.formats.format import Confidence, Format, Written
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.sgf.reader import read_sgf
from ttt_studio.formats.sgf.writer import SgfWriter, write_sgf
from ttt_studio.study import Study

__all__ = ["SGF", "SgfWriter", "read_sgf", "write_sgf"]

_GAME = re.compile(r"^[ \t]*\(\s*;|\(\s*;\s*[A-Z]+\[", re.MULTILINE)
_MAY_QUOTE_SGF = ("csv", "tsv", "json", "jsonl", "ndjson", "rif")


def _confidence(content: Content, options: ReadOptions) -> Confidence:
    """In a table, SGF that is not at the very start is the text of a cell."""
    find = _GAME.match if content.ending in _MAY_QUOTE_SGF else _GAME.search
    if find(content.head.lstrip()):
        return Confidence.CERTAIN
    return Confidence.BY_NAME if content.ending == "sgf" else Confidence.NONE


def _read(content: Content, options: ReadOptions) -> Iterator[Record]:
    with content.text(newline="") as text:
        yield from read_sgf(text, options)


def _write(studies: Sequence[Study]) -> Written:
    return Written(write_sgf(studies).encode(), [])


def _most_nodes(data: bytes) -> int:
    return data.count(b";")


SGF = Format("an SGF study", ("sgf",), _confidence, _read, _write, _most_nodes)

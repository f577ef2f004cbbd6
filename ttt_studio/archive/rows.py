"""A game as a row of the `games` table, and back."""

import json
import struct
from functools import lru_cache
from io import StringIO
from typing import NamedTuple

from ttt_studio.errors import ArchiveError
from ttt_studio.formats import ReadOptions, Record
from ttt_studio.formats.dates import DateOrder, iso_date
from ttt_studio.formats.record import Play
from ttt_studio.formats.sgf import read_sgf, write_sgf
from ttt_studio.game import Line, Position, Rules
from ttt_studio.game.notation import parse_position, position_word
from ttt_studio.study import Note, Study
from ttt_studio.study.notes import Notes, tidy
from ttt_studio.study.study import RESULT_SPELLINGS, recorded_result

Played = tuple[str, str, bytes, str]
"""Rules, setup, moves and result: all that the explorer counts of a game."""


class GameRow(NamedTuple):
    rules: str
    setup: str
    moves: bytes
    result: str
    assumed: int
    x: str
    o: str
    event: str
    date: str
    title: str
    extra: str
    sgf: str

    @property
    def line(self) -> Line:
        return line_of(self.rules, self.setup, self.moves)

    @property
    def study(self) -> Study:
        if self.sgf:
            if (study := next(read_sgf(StringIO(self.sgf), ReadOptions())).study) is None:
                raise ArchiveError("a game in the archive is damaged")
            return study
        columns = {kind: getattr(self, kind) for kind in _TEXT_COLUMNS} | {"result": _RESULT_TEXTS.get(self.result, "")}
        extra = [Note(kind, text, cells=tuple(cells)) for kind, text, cells in json.loads(self.extra or "[]")]
        notes = [Note(kind, text) for kind, text in columns.items() if text and all(kind != n.kind for n in extra)]
        plain = Study.of(self.line)
        return Study(plain.root.with_notes(tidy(notes + extra)), plain.played, bool(self.assumed))


COLUMNS = ", ".join(GameRow._fields)
_TEXT_COLUMNS = ("x", "o", "event", "date", "title")
_RESULT_TEXTS = {str(result): text for result, text in RESULT_SPELLINGS.items()}


def row_of(record: Record, play: Play, order: DateOrder | None = None) -> tuple[object, ...]:
    """The fields of a `GameRow`, as a plain tuple because an import makes millions."""
    start, moves, result, assumed = play
    recorded, texts = _columns(record.notes, order)
    return (
        start.rules.spelling,
        setup_of(start) if start.x or start.o or start.to_move != "x" else "",
        pack_moves(moves),
        result or recorded,
        int(assumed),
        *texts,
        write_sgf([record.tree]) if record.tree else "",
    )


@lru_cache(maxsize=1 << 14)
def _columns(notes: Notes, order: DateOrder | None) -> tuple[str, tuple[str, ...]]:
    """The recorded result; then the text columns, and whatever those do not hold to the letter."""
    columns = dict.fromkeys((*_TEXT_COLUMNS, "result"), "")
    for note in reversed(notes):
        if note.kind in columns:
            columns[note.kind] = note.text.replace("\0", "")
    columns["date"] = (columns["date"] and iso_date(columns["date"], order)) or ""
    recorded = recorded_result(columns["result"]) or ""
    columns["result"] = _RESULT_TEXTS.get(recorded, "")
    extra = [note.face for note in notes if columns.get(note.kind) != note.text]
    return recorded, (*(columns[kind] for kind in _TEXT_COLUMNS), json.dumps(extra) if extra else "")


def pack_moves(moves: tuple[int, ...] | list[int]) -> bytes:
    return struct.pack(f"<{len(moves)}h", *moves)


def unpack_moves(packed: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(packed) // 2}h", packed)


def setup_of(start: Line) -> str:
    return "" if start.position == Position() else f"{position_word(start.position, start.rules)} {start.to_move}"


@lru_cache(maxsize=1 << 10)
def start_of(spelling: str, setup: str) -> Line:
    rules = Rules.parse(spelling)
    word, _, side = setup.partition(" ")
    return Line.start(rules, parse_position(word, rules, "x" if side == "x" else "o") if setup else Position())


def line_of(rules: str, setup: str, moves: bytes) -> Line:
    return start_of(rules, setup).extend(unpack_moves(moves))

"""A game as a row of the `games` table, and back."""

import json
import re
from functools import lru_cache
from io import StringIO
from typing import Any, NamedTuple

from ttt_studio.errors import ArchiveError
from ttt_studio.formats import ReadOptions, Record
from ttt_studio.formats.dates import DateOrder, iso_date
from ttt_studio.formats.plays import Play, unpack_moves
from ttt_studio.formats.sgf import read_sgf, write_sgf
from ttt_studio.game import Line, Position, Rules
from ttt_studio.game.notation import parse_position, position_word
from ttt_studio.study import Note, Study
from ttt_studio.study.notes import tidy
from ttt_studio.study.study import RESULT_SPELLINGS, recorded_result
from ttt_studio.text import folded

Played = tuple[str, str, bytes, str]
"""Rules, setup, moves and result: all that the explorer counts of a game."""
Stored = tuple[Any, ...]
"""The `STORED_COLUMNS`, less the text if a game has none. It is a plain tuple because an import makes millions."""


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
_KEPT_AS_IS = frozenset(_TEXT_COLUMNS) - {"date"}
STORED_COLUMNS = ("source", "number", *GameRow._fields, "first_player", "second_player", "about")
MOVES, SGF = map(STORED_COLUMNS.index, ("moves", "sgf"))
_PAIRING = re.compile(r" vs?\.? ")
_NAME_CHARACTERS = 200  # PostgreSQL cannot index long text.
_RESULT_TEXTS = {str(result): text for result, text in RESULT_SPELLINGS.items()}


def row_of(source: int, record: Record, play: Play, order: DateOrder | None = None) -> Stored:
    start, packed, result, assumed = play
    setup = setup_of(start) if start.x or start.o or start.to_move != "x" else ""
    if not (record.notes or record.tree):
        return (source, record.number, start.rules.spelling, setup, packed, result or "", +assumed)

    said = {note.kind: note.text for note in record.notes[::-1]}.get
    date, recorded = said("date", ""), recorded_result(said("result", ""))
    iso = date and (iso_date(date, order) or "")
    x, o, event, title = said("x", ""), said("o", ""), said("event", ""), said("title", "")
    spelled = _RESULT_TEXTS.get(recorded or "", "") * (result in (None, recorded))
    # Whatever the columns would not give back to the letter.
    extra = [
        note.face
        for note in record.notes
        if note.kind not in _KEPT_AS_IS and (note.kind, note.text) not in (("date", iso), ("result", spelled))
    ]
    sgf = write_sgf([record.tree]) if record.tree else ""
    played = start.rules.spelling, setup, packed, result or recorded or ""
    texts = x, o, event, iso, title, _json(tuple(extra)), sgf
    return (source, record.number, *played, +assumed, *texts, *_searched(x, o, event, title))


@lru_cache(maxsize=1 << 16)
def _searched(x: str, o: str, event: str, title: str) -> tuple[str, str, str]:
    """A title such as `A v B` names the players of a record that does not say who had X."""
    if not (x or o) and len(pair := _PAIRING.split(title)) == 2:
        x, o = pair
    return name_key(x), name_key(o), folded(f"{event}\n{title}".strip())


def name_key(name: str) -> str:
    return folded(name.strip())[:_NAME_CHARACTERS]


def with_text(row: Stored) -> Stored:
    return row + ("",) * (len(STORED_COLUMNS) - len(row))


@lru_cache(maxsize=1 << 10)
def _json(notes: tuple[object, ...]) -> str:
    return json.dumps(notes) if notes else ""


def setup_of(start: Line) -> str:
    return "" if start.position == Position() else f"{position_word(start.position, start.rules)} {start.to_move}"


@lru_cache(maxsize=1 << 10)
def start_of(spelling: str, setup: str) -> Line:
    rules = Rules.parse(spelling)
    word, _, side = setup.partition(" ")
    return Line.start(rules, parse_position(word, rules, "x" if side == "x" else "o") if setup else Position())


def line_of(rules: str, setup: str, moves: bytes) -> Line:
    return start_of(rules, setup).extend(unpack_moves(moves))

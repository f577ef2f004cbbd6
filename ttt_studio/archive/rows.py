"""A record as a row of the `games` table, and back. Rows are plain tuples, because an import makes millions."""

import re
from functools import lru_cache
from io import StringIO
from operator import attrgetter, itemgetter

from msgspec import json

from ttt_studio.archive.connection import Row
from ttt_studio.errors import ArchiveError
from ttt_studio.formats import ReadOptions, Record
from ttt_studio.formats.dates import DateOrder, iso_date
from ttt_studio.formats.sgf import read_sgf, write_sgf
from ttt_studio.game import Line, Rules
from ttt_studio.game.notation import parse_position, position_word
from ttt_studio.game.results import RESULT_SPELLINGS
from ttt_studio.study import Note
from ttt_studio.study.notes import ANONYMOUS, tidy
from ttt_studio.text import folded

PLAY_COLUMNS = ("rules", "setup", "moves", "result")
"""All that the explorer counts of a game."""
BARE_COLUMNS = (*PLAY_COLUMNS, "assumed", "identity", "number")
"""A game with no text at all has a row of only these, which halves the cost of storing it."""
_DETAILS = ("x", "o", "event", "date", "title")
ALL_COLUMNS = (*BARE_COLUMNS, *_DETAILS, "extra", "sgf", "first_player", "second_player", "about")
COLUMNS = ", ".join(ALL_COLUMNS)

RULES, SETUP, MOVES, RESULT, ASSUMED, IDENTITY, NUMBER = range(len(BARE_COLUMNS))
X, O, EVENT, DATE, TITLE, EXTRA, SGF, FIRST_PLAYER, SECOND_PLAYER, ABOUT = range(NUMBER + 1, len(ALL_COLUMNS))  # noqa: E741

play_of = itemgetter(RULES, SETUP, MOVES, RESULT)

_NO_TEXT = ("",) * (len(ALL_COLUMNS) - len(BARE_COLUMNS))
_KEPT_AS_WRITTEN = frozenset(_DETAILS) - {"date"}
_UNSIGNED = frozenset([ANONYMOUS])
_author_of = attrgetter("author")
_PAIRING = re.compile(r" vs?\.? ")
_NAME_CHARACTERS = 200  # PostgreSQL cannot index long text.
_PRIME = 6_521_908_912_666_391_129


def row_of(record: Record, order: DateOrder | None = None, date: str = "") -> Row:
    """Returns the row for a record that has a start. `date` is its date in ISO spelling, if that is known.

    Raises `NotationError` if the date is ambiguous.
    """
    start, moves = record.start, record.packed
    assert start is not None
    rules, assumed = start.rules.spelling, 1 if record.assumed else 0
    setup = _setup_of(start) if start.x or start.o or start.to_move == "o" else ""
    if not (record.notes or record.tree):
        return rules, setup, moves, record.board_result or "", assumed, identity_of(setup, moves), record.number

    result = record.result
    said = record.details
    x, o, event, title = said.get("x", ""), said.get("o", ""), said.get("event", ""), said.get("title", "")
    if not date and "date" in said:
        date = iso_date(said["date"], order) or ""
    given_back = ("date", date), ("result", RESULT_SPELLINGS[result] if result else "")
    extra = [note.face for note in record.notes if note.kind not in _KEPT_AS_WRITTEN and note[:2] not in given_back]
    extra_text = json.encode(extra).decode() if extra else ""
    sgf = _whole_study(record)
    first, second, about = _search_keys(x, o, event, title)
    identity = identity_of(setup, moves, first, second, date)
    return (
        rules, setup, moves, result or "", assumed, identity, record.number,
        x, o, event, date, title, extra_text, sgf, first, second, about,
    )  # fmt: skip


def record_of(row: Row) -> Record:
    """Returns the game in a row. Raises `ArchiveError` if it is damaged."""
    row = with_text(row)
    if row[SGF]:
        record = next(read_sgf(StringIO(row[SGF]), ReadOptions()), None)
        if record is None or record.start is None:
            raise ArchiveError("a game in the archive is damaged")
        return record._replace(number=row[NUMBER])
    notes = extra_notes(row)
    details = dict(zip(_DETAILS, row[X:EXTRA], strict=True), result=RESULT_SPELLINGS.get(row[RESULT], ""))
    as_written = {note.kind for note in notes}
    notes += [Note(kind, text) for kind, text in details.items() if text and kind not in as_written]
    # Only the result that counts is stored, and it stands in for the board's.
    start, result = start_of(row[RULES], row[SETUP]), row[RESULT] or None
    return Record(row[NUMBER], start, tidy(notes), row[MOVES], result, bool(row[ASSUMED]))


def extra_notes(row: Row) -> list[Note]:
    """Returns the notes on the start that the other columns would not give back to the letter."""
    if not row[EXTRA]:
        return []
    return [Note(kind, text, cells=tuple(cells)) for kind, text, cells in json.decode(row[EXTRA])]


def with_text(row: Row) -> Row:
    """Returns the row with all its columns."""
    return row + _NO_TEXT if len(row) == len(BARE_COLUMNS) else row


def content_of(row: Row) -> Row:
    """Returns all that a row says of its game, wherever in a file that stands."""
    return row[:NUMBER] + with_text(row)[NUMBER + 1 : len(ALL_COLUMNS)]


def identity_of(setup: str, moves: bytes, first: str = "", second: str = "", date: str = "") -> int:
    """Returns a hash of a game's moves, players and date. It is stored, so it must never change."""
    details = f"\n{setup}\n{first}\n{second}\n{date}.".encode() if setup or first or second or date else b"\n\n\n\n."
    return int.from_bytes(moves + details, "little") % _PRIME


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """Returns a player's name as it is searched for."""
    return folded(name.strip())[:_NAME_CHARACTERS]


@lru_cache(maxsize=1 << 10)
def start_of(spelling: str, setup: str) -> Line:
    """Returns the start that the columns `rules` and `setup` describe."""
    rules = Rules.parse(spelling)
    if not setup:
        return Line.start(rules)
    word, _, side = setup.partition(" ")
    return Line.start(rules, parse_position(word, rules, "x" if side == "x" else "o"))


def _whole_study(record: Record) -> str:
    """As SGF, if the other columns cannot hold it."""
    if record.tree is None and _UNSIGNED.issuperset(map(_author_of, record.notes)):
        return ""
    study = record.study
    return write_sgf([study]) if study else ""


def _setup_of(start: Line) -> str:
    return f"{position_word(start.position, start.rules)} {start.to_move}"


def _search_keys(x: str, o: str, event: str, title: str) -> tuple[str, str, str]:
    """A title such as `A v B` names the players of a record that does not say who had X."""
    if not (x or o):
        pair = _PAIRING.split(title)
        if len(pair) == 2:
            x, o = pair
    return name_key(x), name_key(o), _about(event, title)


@lru_cache(maxsize=1 << 10)
def _about(event: str, title: str) -> str:
    return folded(f"{event}\n{title}".strip())

"""From a game's fields, as text, to its record. Move lists, tables and the formats like them all end here."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ttt_studio import limits
from ttt_studio.errors import NotationError, ReadError, Remedy, StudioError
from ttt_studio.formats.checking import checked_game
from ttt_studio.formats.dates import DateOrder, date_order, iso_date, time_of_day
from ttt_studio.formats.record import ReadOptions, Record, detail_notes
from ttt_studio.formats.rule_names import named_rules
from ttt_studio.game import Line, Position, Rules, Side
from ttt_studio.game.notation import (
    AmbiguousNumbersError,
    move_words,
    numberings,
    parse_moves,
    parse_position,
    settle_numbering,
)
from ttt_studio.game.results import RESULT_SPELLINGS, parse_result, says_no_result, split_result
from ttt_studio.study.notes import Notes
from ttt_studio.text import quoted

Facts = tuple[tuple[str, str], ...]
"""A game's fields other than its moves, by role: its details, `rules`, `position`, `first` and `people`."""
GameFields = tuple[int, str, Facts, str]
"""Its line in the file, or place in a list; its moves; its other fields; and what is wrong with it, if known."""

ASSUMED = "(assumed)"
"""Follows rules that a file does not vouch for, so that those given by the user come first."""
PEOPLE_JOINER = " v "
PADDING = frozenset({"", "?", "-", "-1", "-1.0", "na", "n/a", "nan", "none", "null"})
"""What a table has in the cells after a game's last move."""

_PAIRS = re.compile(r"\s*(\(\s*-?\d|\[\s*[\[(])")
_PAIR = re.compile(r"(-?\d{1,9})\s*[,; ]\s*(-?\d{1,9})")
_CELL_NAME = re.compile(r"([a-z])(\d\d?)")
_WORDS_AFTER_MOVES = re.compile(r"(?<=\d)[\s,;]+(?!.*\bpass\b)(?=\D*[^!-~]|resign)([^\W\d]\D+)$", re.IGNORECASE)
"""One plain word is more likely a mistyped move."""
_LONGEST_RESULT = 60
_LIST_PUNCTUATION = str.maketrans(dict.fromkeys("[]{}\"'|", " "))
_LARGE_BOARDS = (15, 19, 20, limits.BOARD_SIDE)
_LEAST_LARGE_REACH = 7
"""Moves that stay within six rows and columns may be those of any of several small games."""
_PEOPLE = "the table does not say which of its players had X, so their names are kept in the title"
_REMEMBERED = 1 << 18
_LONGEST_REPEATED = 80
"""Longer games are seldom played twice, so remembering them would only take memory."""


def records(games: Callable[[], Iterable[GameFields]], options: ReadOptions, unit: str = "line") -> Iterator[Record]:
    """Yields a record for each game. `games` is called again if something has to be settled for the whole file.

    Raises `ReadError` if the file leaves that open.
    """
    reader = _FieldReader(games, options)
    has_told_of_people = False
    for number, (place, moves, facts, fault) in enumerate(games(), 1):
        try:
            if fault:
                raise ReadError(fault)
            setting, notes, has_people = reader.facts(facts)
            read_game = reader.remembered_game if len(moves) <= _LONGEST_REPEATED else reader.game
            record = read_game(setting, moves).numbered(number, notes)
            if has_people and not has_told_of_people:
                has_told_of_people = True
                record = record._replace(oddities=(*record.oddities, _PEOPLE))
            yield record
        except _UnsettledError as unsettled:
            raise ReadError(str(unsettled.error), unsettled.error.remedy).within(f"{unit} {place}") from None
        except StudioError as error:
            yield Record.refused(number, error, f"{unit} {place}")
    reader.remembered_game.cache_clear()  # It and the reader hold each other, and would wait for the collector.


class _UnsettledError(Exception):
    """The whole file is ambiguous."""

    def __init__(self, error: StudioError) -> None:
        self.error = error


class _Setting(NamedTuple):
    rules: str = ""
    position: str = ""
    first: str = ""


class _FieldReader:
    """Remembers what it has read, since a large file repeats its names, dates and even games."""

    def __init__(self, games: Callable[[], Iterable[GameFields]], options: ReadOptions) -> None:
        self._games = games
        self._options = options
        self.facts = lru_cache(1 << 14)(self._read_facts)
        self.remembered_game = lru_cache(_REMEMBERED)(self.game)
        self._start = lru_cache(1 << 10)(self._read_start)
        self._numbering = lru_cache(64)(self._settle_numbering)
        self._first_index = lru_cache(64)(self._settle_first_index)

    def _read_facts(self, facts: Facts) -> tuple[_Setting, Notes, bool]:
        fields = dict(facts)
        setting = _Setting(*(fields.pop(role, "") for role in _Setting._fields))
        people = fields.pop("people", "")
        if result := fields.get("result"):
            if result in people.split(PEOPLE_JOINER) and parse_result(result):
                result += "?"  # This is a player, whose name only looks like a side's.
            fields["result"] = _spelled_result(result, fields.get("x", ""), fields.get("o", ""))
        date = fields.get("date")
        if date and (day := self._date(date)):
            # The time tells apart two games of one day that have the same players and moves.
            fields["date"] = f"{day} {time_of_day(date)}".rstrip()
        if people:
            fields["title"] = " · ".join(filter(None, [fields.get("title"), people]))
        return setting, detail_notes(fields), bool(people)

    def _date(self, text: str) -> str | None:
        try:
            return iso_date(text, self._options.dates)
        except NotationError as error:
            if self._date_order is None:
                raise _UnsettledError(error) from None
            return iso_date(text, self._date_order)

    @cached_property
    def _date_order(self) -> DateOrder | None:
        return date_order(dict(facts).get("date", "") for _, _, facts, _ in self._games())

    def _read_start(self, setting: _Setting) -> tuple[Line, bool]:
        """The start, and whether its rules are assumed."""
        spelling = setting.rules.removesuffix(ASSUMED)
        is_assumed = not spelling or spelling != setting.rules
        if is_assumed and self._options.rules:
            rules = self._options.rules
        else:
            rules = _rules(spelling or "tictactoe")
        sides: dict[str, Side] = {"x": "x", "o": "o"}
        first = sides.get(setting.first.lower())
        if setting.position:
            return Line.start(rules, parse_position(setting.position, rules, first)), is_assumed
        return Line.start(rules, Position(to_move=first or "x")), is_assumed

    def game(self, setting: _Setting, text: str) -> Record:
        start, is_assumed = self._start(setting)
        is_board_open = not (setting.rules or setting.position or self._options.rules)
        try:
            moves = self._moves(text, start.rules)
        except (StudioError, _UnsettledError) as error:
            if is_board_open and (side := self._large_board(text)):
                return self.game(setting._replace(rules=f"{side}x{side}k5{ASSUMED}"), text)
            if is_board_open and isinstance(error, StudioError) and max(_reaches(text), default=0) > start.rules.width:
                raise ReadError(str(error), Remedy("rules")) from None
            raise
        return checked_game(start, moves, is_assumed)

    def _large_board(self, text: str) -> int | None:
        """The side of the board for a game that fits only a large one. One stray cell is more likely a slip."""
        reaches = _reaches(text)
        side, is_usual = self._large_boards if max(reaches, default=0) > 3 else (None, False)
        is_large = max(reaches, default=0) >= _LEAST_LARGE_REACH and sum(reach > 3 for reach in reaches) > 1
        return side if is_usual or is_large else None

    @cached_property
    def _large_boards(self) -> tuple[int | None, bool]:
        """The least usual board that holds all games without rules, and whether most of them need a large one."""
        farthest = large = count = 0
        for _, moves, facts, _ in self._games():
            if "rules" not in dict(facts):
                reach = max(_reaches(moves), default=0)
                farthest = max(farthest, reach)
                large += reach >= _LEAST_LARGE_REACH
                count += 1
        return next(side for side in _LARGE_BOARDS if side >= farthest), 2 * large > count

    def _moves(self, text: str, rules: Rules) -> list[int]:
        if _PAIRS.match(text):
            return self._pairs(text, rules)
        if not text.replace(" ", "").isalnum():
            text = text.translate(_LIST_PUNCTUATION)
        return parse_moves(text, rules, self._options.cells or (lambda: self._numbering(rules)))

    def _pairs(self, text: str, rules: Rules) -> list[int]:
        first = self._first_index(rules)
        places = [(int(row) - first, int(column) - first) for row, column in _PAIR.findall(text)]
        if len(places) != max(text.count("("), text.count("[") - 1):
            raise ReadError(f"{quoted(text)} is no list of (row, column) pairs")
        for number, (row, column) in enumerate(places, 1):
            if not (0 <= row < rules.height and 0 <= column < rules.width):
                raise ReadError(f"move {number} is off the {rules.dimensions} board")
        return [row * rules.width + column for row, column in places]

    def _settle_numbering(self, rules: Rules) -> str | None:
        texts = (moves.translate(_LIST_PUNCTUATION) for _, moves, _, _ in self._games() if not _PAIRS.match(moves))
        try:
            return settle_numbering(texts, rules)
        except AmbiguousNumbersError as error:
            raise _UnsettledError(error) from None

    def _settle_first_index(self, rules: Rules) -> int:
        """Whether rows and columns count from 0 or from 1."""
        if self._options.cells:
            return 0 if self._options.cells.startswith("0") else 1
        pairs = {pair for _, moves, _, _ in self._games() if _PAIRS.match(moves) for pair in _PAIR.findall(moves)}
        has_zero = any(int(index) == 0 for pair in pairs for index in pair)
        has_last = any(int(row) == rules.height or int(column) == rules.width for row, column in pairs)
        if has_zero == has_last:
            cause = "it is ambiguous whether rows and columns count from 0 or from 1"
            raise _UnsettledError(ReadError(cause, Remedy("cells", numberings(rules))))
        return 0 if has_zero else 1


def with_result(moves: str, facts: Facts) -> tuple[str, Facts]:
    """Returns the moves without a result that follows them, and the facts with it unless they have their own."""
    moves, result = split_result(moves)
    if (not result and moves[-1:].isdecimal()) or any(role == "result" for role, _ in facts):
        return moves, facts
    # Other words there are a result too: one that names a player, or one to be kept as written.
    if not result and (words := _WORDS_AFTER_MOVES.search(moves[-_LONGEST_RESULT:])):
        moves, result = moves[: -len(words[0])], words[1]
    return moves, (*facts, ("result", result)) if result else facts


def _rules(spelling: str) -> Rules:
    try:
        return Rules.parse(spelling)
    except NotationError:
        if spelling.isdecimal() or not (named := named_rules(spelling)):
            raise
        return named


def _spelled_result(text: str, x: str, o: str) -> str:
    """As SGF spells it, or as written if it is not understood."""
    if text == "0" and text not in (x, o):
        return "0?"  # In a table this may be a loss, a player or a draw; in SGF it would be read as the draw.
    result = parse_result(text, x, o)
    if result == "draw" and "0" in (x, o):
        return "Draw"
    if result:
        return RESULT_SPELLINGS[result]
    return "" if says_no_result(text) else text


def _reaches(text: str) -> list[int]:
    """For each move, the side of the least board that holds it. Cell numbers do not tell."""
    if _PAIRS.match(text):
        reaches = [max(int(row), int(column)) for row, column in _PAIR.findall(text)]
    else:
        cells = filter(None, map(_CELL_NAME.fullmatch, move_words(text.translate(_LIST_PUNCTUATION))))
        reaches = [max(ord(cell[1]) - ord("a") + 1, int(cell[2])) for cell in cells]
    return [reach for reach in reaches if reach <= limits.BOARD_SIDE]

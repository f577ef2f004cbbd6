"""From a game's fields, as text, to its record. Move lists and all shapes of table end here."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ttt_studio.errors import NotationError, ReadError, StudioError
from ttt_studio.formats.dates import DateOrder, date_order, iso_date
from ttt_studio.formats.plays import Play
from ttt_studio.formats.record import ReadOptions, Record, detail_notes
from ttt_studio.game import Line, Position, Result, Rules, Side
from ttt_studio.game.notation import AmbiguousNumbersError, parse_moves, parse_position, settle_numbering
from ttt_studio.study.notes import Notes
from ttt_studio.study.study import RESULT_SPELLINGS
from ttt_studio.text import quoted

Facts = tuple[tuple[str, str], ...]
"""A game's fields other than its moves, by role."""

_RESULTS: dict[Result, str] = {
    "x": r"x|b|black|cross|1-0|1st|first|p(layer)?(1|x)|b\+.*",
    "o": r"o|w|white|nought|0-1|2nd|second|p(layer)?(2|o)|w\+.*",
    "draw": r"draw|drawn|d|tie|tied|=|cat|1/2(-1/2)?|½(-½)?|0\.5-0\.5",
}
_PAIRS = re.compile(r"\s*(\(|\[\s*[\[(])")
_PAIR = re.compile(r"(-?\d{1,9})\s*[,; ]\s*(-?\d{1,9})")
_LIST_PUNCTUATION = str.maketrans(dict.fromkeys("[]\"'|", " "))
_REMEMBERED = 1 << 18

RawGame = tuple[int, str, Facts, str]
"""Its line in the file, or place in a JSON list; its moves; its other fields; and what is wrong with it, if known."""


def records(games: Callable[[], Iterable[RawGame]], options: ReadOptions, unit: str = "line") -> Iterator[Record]:
    """`games` is called again if something has to be settled for the whole file."""
    reader = _Reader(games, options)
    for number, (place, moves, facts, fault) in enumerate(games(), 1):
        try:
            if fault:
                raise ReadError(fault)
            setting, notes = reader.facts(facts)
            yield Record(number, reader.play(setting, moves), notes)
        except _UnsettledError as error:
            raise ReadError(f"{unit} {place}: {error}") from None
        except StudioError as error:
            yield Record(number, None, problem=f"{unit} {place}, game {number}: {error}")


def result_of(text: str, x: str = "", o: str = "") -> Result | None:
    """None also for a word, such as `win`, or a number that does not say for whom."""
    players: dict[str, Result] = {x.casefold(): "x", o.casefold(): "o"}
    if text and len(players) == 2 and text.casefold() in players:
        return players[text.casefold()]
    word = re.sub(r"winner|wins?|won|[\s_]", "", text.lower()).replace("–", "-")
    return next((result for result, words in _RESULTS.items() if re.fullmatch(words, word)), None)


class _UnsettledError(Exception):
    """The whole file is ambiguous."""


class _Setting(NamedTuple):
    rules: str = ""
    position: str = ""
    first: str = ""


class _Reader:
    def __init__(self, games: Callable[[], Iterable[RawGame]], options: ReadOptions) -> None:
        self._games = games
        self._options = options
        self.facts = lru_cache(1 << 14)(self._facts)
        self.play = lru_cache(_REMEMBERED)(self._play)
        self._start = lru_cache(1 << 10)(self._read_start)
        self._numbering = lru_cache(64)(self._settle_numbering)
        self._first_index = lru_cache(64)(self._settle_first_index)

    def _facts(self, facts: Facts) -> tuple[_Setting, Notes]:
        fields = dict(facts)
        setting = _Setting(*(fields.pop(role, "") for role in _Setting._fields))
        result = result_of(fields.get("result", ""), fields.get("x", ""), fields.get("o", ""))
        fields["result"] = RESULT_SPELLINGS[result] if result else ""
        if date := fields.get("date"):
            fields["date"] = self._date(date) or date
        return setting, detail_notes(fields)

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
        spelling = setting.rules.removesuffix("(assumed)")
        is_assumed = not spelling or spelling != setting.rules
        rules = self._options.rules if is_assumed and self._options.rules else Rules.parse(spelling or "tictactoe")
        sides: dict[str, Side] = {"x": "x", "o": "o"}
        first = sides.get(setting.first.lower())
        position = (
            parse_position(setting.position, rules, first) if setting.position else Position(to_move=first or "x")
        )
        return Line.start(rules, position), is_assumed

    def _play(self, setting: _Setting, text: str) -> Play:
        start, is_assumed = self._start(setting)
        try:
            return Play.checked(start, self._moves(text, start.rules), is_assumed)
        except StudioError as error:
            is_default = not (setting.rules or self._options.rules) and "is no cell" in str(error)
            raise ReadError(f"{error}{'; --rules names another board' * is_default}") from None

    def _moves(self, text: str, rules: Rules) -> list[int]:
        if _PAIRS.match(text):
            first = self._first_index(rules)
            places = [(int(row) - first, int(column) - first) for row, column in _PAIR.findall(text)]
            if len(places) != max(text.count("("), text.count("[") - 1):
                raise ReadError(f"{quoted(text)} is no list of (row, column) pairs")
            for number, (row, column) in enumerate(places, 1):
                if not (0 <= row < rules.height and 0 <= column < rules.width):
                    raise ReadError(f"move {number} is off the {rules.dimensions} board")
            return [row * rules.width + column for row, column in places]
        text = text if text.replace(" ", "").isalnum() else text.translate(_LIST_PUNCTUATION)
        return parse_moves(text, rules, self._options.cells or (lambda: self._numbering(rules)))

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
        if has_zero == any(int(row) == rules.height or int(column) == rules.width for row, column in pairs):
            flags = f"--cells 0-{rules.size - 1} or --cells 1-{rules.size}"
            raise _UnsettledError(f"it is ambiguous whether rows and columns count from 0 or from 1; say {flags}")
        return 0 if has_zero else 1

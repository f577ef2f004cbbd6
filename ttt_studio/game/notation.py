"""The spellings of moves and positions."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from unicodedata import normalize

from ttt_studio.errors import NotationError, Remedy
from ttt_studio.game.board import PASS, Position, Side, bits_of
from ttt_studio.game.results import split_result
from ttt_studio.game.rules import Rules
from ttt_studio.text import counted, quoted

MAGIC_SQUARE = (8, 1, 6, 3, 5, 7, 4, 9, 2)

_TOKEN = re.compile(r"pass|[a-z][0-9]+|[0-9]+|\S+")
_PASS = re.compile(r"(?<![^\s,;.])(?:--|[–—]{1,2})(?![^\s,;])")
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])[0-9]{1,4}(?:\.{1,3}|[):])(?=\s*[a-z])")
_PUNCTUATION = re.compile(r"[,;!?、]|(?<=[0-9])\s*(?:->?|[/>→])\s*(?=[a-z][0-9])|(?<=[0-9])\.0*(?![0-9])")


class AmbiguousNumbersError(NotationError):
    """Nothing says whether the cells are numbered from 0 or from 1."""


def parse_moves(text: str, rules: Rules, numbering: str | Callable[[], str | None] | None = None) -> list[int]:
    """Returns the cells in a list of names or numbers, parted by spaces or commas or run together.

    Move numbers, glyphs and a result at the end are passed over. `numbering` may be a function, which is
    asked only if the cells are numbered. Raises `NotationError` for anything that is no cell.
    """
    cells = rules.cells_by_name
    try:
        return list(map(cells.__getitem__, text.split()))
    except KeyError:
        tokens = _tokens(text, rules)
    first_stone = next((token for token in tokens if token != "pass"), "")
    scheme = None
    if _is_number(first_stone):
        scheme = numbering() if callable(numbering) else numbering
        scheme = scheme or settle_numbering([text], rules) or ""
        cells = _numbered_cells(scheme, rules)
    for number, token in enumerate(tokens, 1):
        if token not in cells:
            raise _no_cell(token, rules, scheme).within(f"move {number}")
    return [cells[token] for token in tokens]


def move_words(text: str) -> list[str]:
    """Returns a move list's words in small letters, without its punctuation, move numbers and result."""
    text = split_result(text)[0].lower()
    if not text.replace(" ", "").isalnum() or not text.isascii():
        text = _PASS.sub("pass", normalize("NFKC", text))
        text = _PUNCTUATION.sub(" ", _MOVE_NUMBER.sub(" ", text))
    return _TOKEN.findall(text)


def settle_numbering(texts: Iterable[str], rules: Rules) -> str | None:
    """Returns the one numbering that all these move lists use, or None if they number no cell.

    Raises `AmbiguousNumbersError` unless just one of 0 and the highest number appears.
    """
    highest = str(rules.size)
    numbers: set[str] = set()
    for text in texts:
        may_tell_more = any(end in text and end not in numbers for end in ("0", highest))
        if may_tell_more or not numbers:
            numbers.update(filter(_is_number, _tokens(text, rules)))
    if not numbers:
        return None
    from_zero, from_one = numberings(rules)
    if ("0" in numbers) != (highest in numbers):
        return from_zero if "0" in numbers else from_one
    cause = f"both 0 and {highest} appear" if "0" in numbers else f"neither 0 nor {highest} appears"
    raise AmbiguousNumbersError(f"the cell numbers are ambiguous: {cause}", Remedy("cells", (from_zero, from_one)))


def numberings(rules: Rules) -> tuple[str, str]:
    """Returns the names of the numberings from 0 and from 1, such as `0-8` and `1-9`."""
    return f"0-{rules.size - 1}", f"1-{rules.size}"


def parse_position(word: str, rules: Rules, to_move: Side | None = None) -> Position:
    """Returns the position in a word in reading order, such as `__o_xox_x`. Raises `NotationError`."""
    marks = re.sub(r"[/\s]", "", word.lower())
    if stray := re.search(r"[^xo_.-]", marks):
        raise NotationError(f"{quoted(stray[0])} is no mark; a position is made of x, o and _ for an empty cell")
    if len(marks) != rules.size:
        raise NotationError(f"the position has {counted(len(marks), 'cell')}, and the rules {rules} have {rules.size}")
    x = bits_of(cell for cell, mark in enumerate(marks) if mark == "x")
    o = bits_of(cell for cell, mark in enumerate(marks) if mark == "o")
    to_move = to_move or side_by_count(x, o)
    if to_move is None:
        cause = f"with {x.bit_count()} X and {o.bit_count()} O the side to move is unclear"
        raise NotationError(cause, Remedy("to_move", ("x", "o")))
    return Position(x, o, to_move)


def side_by_count(x: int, o: int) -> Side | None:
    """Returns whose turn it is if X began and nobody passed."""
    turns: dict[int, Side] = {0: "x", 1: "o"}
    return turns.get(x.bit_count() - o.bit_count())


def position_word(position: Position, rules: Rules) -> str:
    """Returns the cells in reading order, as `x`, `o` or `_`."""
    return "".join(position.at(cell) or "_" for cell in range(rules.size))


def _no_cell(token: str, rules: Rules, numbering: str | None) -> NotationError:
    if token in rules.cells_by_name or (_is_number(token) and numbering is None):
        return NotationError(f"{quoted(token)} is of another spelling; use cell names or numbers, not both")
    if _is_number(token):
        return NotationError(f"there is no cell {token} in the numbering {numbering}")
    return NotationError(rules.no_cell(token))


@lru_cache(maxsize=64)
def _numbered_cells(numbering: str, rules: Rules) -> dict[str, int]:
    """The cell that each number stands for."""
    from_zero, from_one = numberings(rules)
    numbers: dict[str, Iterable[int]] = {from_zero: range(rules.size), from_one: range(1, rules.size + 1)}
    if (rules.width, rules.height) == (3, 3):
        numbers["magic"] = MAGIC_SQUARE
    if numbering.lower() not in numbers:
        cause = f"{quoted(numbering)} is no numbering of a {rules.dimensions} board"
        raise NotationError(cause, Remedy("cells", tuple(numbers)))
    return {str(number): cell for cell, number in enumerate(numbers[numbering.lower()])} | {"pass": PASS}


def _tokens(text: str, rules: Rules) -> list[str]:
    """On a board of nine cells or fewer, numbers may be run together."""
    tokens = move_words(text)
    if rules.size <= 9 and len(tokens) == 1 and tokens[0].isdecimal():
        return list(tokens[0])
    return tokens


def _is_number(token: str) -> bool:
    return token.isdecimal() and len(token) <= 9

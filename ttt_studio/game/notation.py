"""The spellings of moves and positions."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from ttt_studio.errors import NotationError
from ttt_studio.game.board import PASS, Position, Side, bits_of
from ttt_studio.game.rules import Rules
from ttt_studio.text import counted, quoted

MAGIC_SQUARE = (8, 1, 6, 3, 5, 7, 4, 9, 2)

_TOKEN = re.compile(r"pass|[a-z][0-9]+|[0-9]+|\S+")
# Separators, glyphs, and the move numbers of a list such as "1. a1 b2 2. c3".
_PUNCTUATION = re.compile(r"[,;!?]|(?<!\S)[0-9]{1,4}\.(?=\s*[a-z])")


class AmbiguousNumbersError(NotationError):
    """Nothing says whether the cells are numbered from 0 or from 1."""


def parse_moves(text: str, rules: Rules, numbering: str | Callable[[], str | None] | None = None) -> list[int]:
    """Read cell names or cell numbers, parted by spaces or commas or run together.

    `numbering` may be a function, which is asked only if the cells are numbered.
    """
    cells = rules.cells_by_name
    try:
        return list(map(cells.__getitem__, text.split()))
    except KeyError:
        tokens = _tokens(text, rules)
    if tokens and _is_number(next((token for token in tokens if token != "pass"), "")):
        numbering = (numbering() if callable(numbering) else numbering) or settle_numbering([text], rules) or ""
        cells = _numbered_cells(numbering, rules)
    for number, token in enumerate(tokens, 1):
        if token not in cells:
            raise NotationError(f"move {number}: {_why_no_cell(token, rules, numbering, cells is rules.cells_by_name)}")
    return [cells[token] for token in tokens]


def _why_no_cell(token: str, rules: Rules, numbering: object, is_named: bool) -> str:
    if token in rules.cells_by_name or (is_named and _is_number(token)):
        return f"{quoted(token)} is of another spelling; use cell names or numbers, not both"
    return f"there is no cell {token} in the numbering {numbering}" if _is_number(token) else rules.no_cell(token)


def settle_numbering(texts: Iterable[str], rules: Rules) -> str | None:
    """The one numbering that all these move lists use, or None if they number no cell."""
    highest, numbers = str(rules.size), set[str]()
    for text in texts:
        if not numbers or ("0" not in numbers and "0" in text) or (highest not in numbers and highest in text):
            numbers.update(filter(_is_number, _tokens(text, rules)))
    from_zero, from_one = f"0-{rules.size - 1}", f"1-{highest}"
    if not numbers:
        return None
    if ("0" in numbers) != (highest in numbers):
        return from_zero if "0" in numbers else from_one
    cause = f"both 0 and {highest} appear" if "0" in numbers else f"neither 0 nor {highest} appears"
    raise AmbiguousNumbersError(
        f"the cell numbers are ambiguous: {cause}; say --cells {from_zero} or --cells {from_one}"
    )


@lru_cache(maxsize=64)
def _numbered_cells(numbering: str, rules: Rules) -> dict[str, int]:
    """The cell that each number stands for."""
    numberings: dict[str, Iterable[int]] = {
        f"0-{rules.size - 1}": range(rules.size),
        f"1-{rules.size}": range(1, rules.size + 1),
    }
    if (rules.width, rules.height) == (3, 3):
        numberings["magic"] = MAGIC_SQUARE
    if numbering.lower() not in numberings:
        choices = " or ".join(numberings)
        raise NotationError(f"on a {rules.dimensions} board --cells is {choices}, not {quoted(numbering)}")
    return {str(number): cell for cell, number in enumerate(numberings[numbering.lower()])} | {"pass": PASS}


def _tokens(text: str, rules: Rules) -> list[str]:
    tokens: list[str] = _TOKEN.findall(_PUNCTUATION.sub(" ", text.lower()))
    if rules.size <= 9 and len(tokens) == 1 and tokens[0].isdecimal():
        return list(tokens[0])
    return tokens


def _is_number(token: str) -> bool:
    return token.isdecimal() and len(token) <= 9


def parse_position(word: str, rules: Rules, to_move: Side | None = None) -> Position:
    """Read a word in reading order, such as `__o_xox_x`."""
    marks = re.sub(r"[/\s]", "", word.lower())
    if stray := re.search(r"[^xo_.-]", marks):
        raise NotationError(f"{quoted(stray[0])} is no mark; a position is made of x, o and _ for an empty cell")
    if len(marks) != rules.size:
        raise NotationError(f"the position has {counted(len(marks), 'cell')}, and the rules {rules} have {rules.size}")
    x, o = (bits_of(cell for cell, mark in enumerate(marks) if mark == side) for side in "xo")
    if not (to_move := to_move or side_by_count(x, o)):
        raise NotationError(
            f"with {x.bit_count()} X and {o.bit_count()} O the side to move is unclear; say --to-move x or o"
        )
    return Position(x, o, to_move)


def side_by_count(x: int, o: int) -> Side | None:
    """Whose turn it is if X began and nobody passed."""
    turns: dict[int, Side] = {0: "x", 1: "o"}
    return turns.get(x.bit_count() - o.bit_count())


def position_word(position: Position, rules: Rules) -> str:
    return "".join(position.at(cell) or "_" for cell in range(rules.size))

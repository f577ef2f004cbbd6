"""Reading the scores and lines that outside engines print while they think, each in its own words."""

import re
from collections.abc import Callable, Iterator
from math import tanh
from typing import NamedTuple

from ttt_studio.errors import IllegalMoveError
from ttt_studio.game import Line

_SCORE = re.compile(
    r"\b(?:evaluation|eval|score|ev)\b[\s=:]*(?P<score>[+-]?(?:[MWLD] *\d{1,9}|\d{1,12}(?:\.\d+)?%?))",
    re.IGNORECASE,
)
_CELL = re.compile(r"\b[XO]?([A-Za-z])(\d\d?)\b")
_CLAIMED_WIN = 0.99
_UNIT = 350.0
"""The lead that multiplies the odds by e. docs/engines.md says how it was fitted to the results of games."""

Reading = Callable[[int, int], tuple[int, int]]
"""From a cell's letter and number, counted from 0 and as printed, to its column and its row from the top."""


class Thought(NamedTuple):
    """One line of an engine's output that holds a score."""

    score: str
    """As printed."""
    points: float
    """For the engine's own side."""
    cells: list[tuple[int, int]]
    """The line that it expects, as each cell's letter and number."""


def thought_in(said: str) -> Thought | None:
    found = _SCORE.search(said)
    if not found:
        return None
    score, rest = found["score"].upper(), said[found.end() :]
    cells = [(ord(letter.lower()) - ord("a"), int(number)) for letter, number in _CELL.findall(rest)]
    return Thought(score, _points(score, is_percentage="drawrate" in rest), cells)


def line_of(line: Line, move: int, thoughts: list[Thought]) -> tuple[int, ...]:
    """The last printed line that begins with the engine's move, as far as it can be played.

    Engines differ in how they name cells, so the move that was played shows which way is meant.
    """
    height = line.rules.height
    readings: list[Reading] = [
        lambda letter, number: (letter, number - 1),
        lambda letter, number: (letter, number),
        lambda letter, number: (letter, height - number),
        lambda letter, number: (number, letter),
    ]
    for reading in readings:
        for thought in reversed(thoughts):
            moves = tuple(_playable(line, [reading(*cell) for cell in thought.cells]))
            if moves[:1] == (move,):
                return moves
    return (move,)


def _points(score: str, is_percentage: bool) -> float:
    claim = score.lstrip("+-")[0]
    if claim == "D":
        return 0.5
    if claim in "MWL":
        is_loss = claim == "L" or score.startswith("-")
        points = 0.0 if is_loss else 1.0
    elif is_percentage or score.endswith("%"):
        points = float(score.rstrip("%")) / 100
    else:
        points = (1 + tanh(float(score) / _UNIT / 2)) / 2
    return min(max(points, 1 - _CLAIMED_WIN), _CLAIMED_WIN)


def _playable(line: Line, places: list[tuple[int, int]]) -> Iterator[int]:
    rules = line.rules
    for column, row in places:
        if not (0 <= column < rules.width and 0 <= row < rules.height):
            return
        try:
            line = line.play(rules.rows[row][column])
        except IllegalMoveError:
            return
        yield line.move

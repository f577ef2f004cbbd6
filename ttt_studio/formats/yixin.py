"""Yixin's `.sav`: lines of height, width and the number of moves, then `row column` from 0 at the top left."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from ttt_studio import limits
from ttt_studio.errors import ReadError, StudioError
from ttt_studio.formats.checking import checked_game
from ttt_studio.formats.content import Content
from ttt_studio.formats.format import Confidence, Format
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.rule_names import assumed_rules
from ttt_studio.game import PASS, Line, Rules

_NUMBER = re.compile(r"\d{1,4}")
_MOVE = re.compile(r"(-?\d{1,4})[\s,;]+(-?\d{1,4})")
_SHAPE = re.compile(r"^([5-9]|1\d|2[0-6])\s+([5-9]|1\d|2[0-6])\s+(\d{1,3})\s*\n((?:\s*-?\d\d? +-?\d\d?\b)*)\s*\Z", re.M)


def _confidence(content: Content, options: ReadOptions) -> Confidence:
    shape = _SHAPE.search(content.head[:8_000] + "\n")
    if shape and len(shape[4].split()) == 2 * int(shape[3]) and (shape[4] or content.ending == "sav"):
        return Confidence.LIKELY
    if content.ending != "sav":
        return Confidence.NONE
    # Its numbers would pass for a move list.
    return Confidence.LIKELY if re.match(r"\s*\d+\s*\n\s*\d+\s*\n", content.head) else Confidence.BY_NAME


def _read(content: Content, options: ReadOptions) -> Iterator[Record]:
    below_title = dropwhile(lambda line: not line[1][0].isdecimal(), content.filled_lines())
    lines = list(islice(below_title, limits.LINE_MOVES + 4))
    if lines and len(sizes := lines[0][1].split()) > 1:
        lines[:1] = [(lines[0][0], size) for size in sizes]
    if len(lines) < 3 or not all(_NUMBER.fullmatch(text) for _, text in lines[:3]):
        raise ReadError("line 1: a Yixin save begins with lines of height, width and the number of moves")
    height, width, count = (int(text) for _, text in lines[:3])
    rules = assumed_rules(width, height, options.rules)
    if len(lines) - 3 != count:
        raise ReadError(f"line {lines[2][0]}: the file says {count} moves, and holds {len(lines) - 3}")
    try:
        moves = [_move(text, number, rules) for number, (_, text) in enumerate(lines[3:], 1)]
        yield checked_game(Line.start(rules), moves, assumed=True).numbered(1, ())
    except StudioError as error:
        yield Record.refused(1, error)


def _move(text: str, number: int, rules: Rules) -> int:
    found = _MOVE.fullmatch(text)
    if not found:
        raise ReadError(f"move {number} is no row and column")
    row, column = int(found[1]), int(found[2])
    if (row, column) == (-1, -1):
        return PASS
    if not (0 <= row < rules.height and 0 <= column < rules.width):
        raise ReadError(f"move {number}, {row} {column}, is off the {rules.dimensions} board")
    return row * rules.width + column


YIXIN = Format("Yixin", ("sav",), _confidence, _read)

"""SGF points: column letter then row letter, `aa` at the top left."""

from functools import lru_cache
from string import ascii_lowercase

from ttt_studio.errors import ReadError
from ttt_studio.game import PASS, Rules
from ttt_studio.text import quoted


class Points:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.spelling = {
            cell: ascii_lowercase[cell % rules.width] + ascii_lowercase[cell // rules.width]
            for cell in range(rules.size)
        } | {PASS: ""}
        self.moves = {point: cell for cell, point in self.spelling.items()}
        if max(rules.width, rules.height) <= 19:
            self.moves["tt"] = PASS

    def move(self, point: str) -> int:
        try:
            return self.moves[point.strip().lower()]
        except KeyError:
            raise ReadError(f"the point {quoted(point)} is off the {self._rules.dimensions} board") from None

    def cell(self, point: str) -> int:
        if (cell := self.move(point)) == PASS:
            raise ReadError(f"{quoted(point)} is no point")
        return cell

    def area(self, value: str) -> list[int]:
        """One point, or a rectangle such as `aa:cc`."""
        first, _, last = value.partition(":")
        (top, left), (bottom, right) = (divmod(self.cell(each), self._rules.width) for each in (first, last or first))
        rows = self._rules.rows[min(top, bottom) : max(top, bottom) + 1]
        return [cell for row in rows for cell in row[min(left, right) : max(left, right) + 1]]


points_for = lru_cache(maxsize=64)(Points)

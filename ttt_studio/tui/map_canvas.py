"""A window of terminal cells on a larger drawing. Rails that meet in a cell become one box-drawing character."""

from itertools import groupby

from rich.cells import cell_len

from ttt_studio.workbench.spans import Do, Span, Spans

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
_LIGHT = {
    UP | DOWN: "│",
    LEFT | RIGHT: "─",
    UP | LEFT: "╯",
    UP | RIGHT: "╰",
    DOWN | LEFT: "╮",
    DOWN | RIGHT: "╭",
    UP | DOWN | LEFT: "┤",
    UP | DOWN | RIGHT: "├",
    UP | LEFT | RIGHT: "┴",
    DOWN | LEFT | RIGHT: "┬",
    UP | DOWN | LEFT | RIGHT: "┼",
}
_HEAVY = {LEFT | RIGHT: "━", DOWN | LEFT | RIGHT: "┯", DOWN | LEFT: "┑"}

Cell = tuple[str, str, Do | None]
"""A letter, its tone and what a click on it does. The second half of a wide letter is empty."""
_BLANK: Cell = " ", "", None


def rail_letter(arms: int, is_heavy: bool = False) -> str:
    """Returns the character whose lines leave in these directions."""
    return _HEAVY[arms] if is_heavy and arms in _HEAVY else _LIGHT[arms]


class Canvas:
    """Takes the drawing's own coordinates, and ignores whatever falls outside the window."""

    def __init__(self, columns: range, rows: range) -> None:
        self.columns, self.rows = columns, rows
        self._cells = [[_BLANK] * len(columns) for _ in rows]

    def write(self, x: int, y: int, text: str, tone: str = "", click: Do | None = None) -> int:
        """Returns the column after the text."""
        letters = _cell_letters(text)
        if y in self.rows:
            row, left = self._cells[y - self.rows.start], x - self.columns.start
            first, last = max(-left, 0), min(len(letters), len(row) - left)
            if first < last:
                cells = [(letter, tone, click) for letter in letters[first:last]]
                _overwrite(row, left + first, cells)
        return x + len(letters)

    def write_spans(self, x: int, y: int, spans: Spans, click: Do | None) -> int:
        """Returns the column after the last."""
        for span in spans:
            x = self.write(x, y, span.text, span.tone, click)
        return x

    def mark_cuts(self, word: range, y: int) -> None:
        """Put an ellipsis where the window's edge cuts a word in these columns, so that `i10` never reads as `i1`."""
        first, last = self.columns[0], self.columns[-1]
        for inside, outside in ((first, first - 1), (last, last + 1)):
            if inside in word and outside in word:
                self.write(inside, y, "…", "faint")

    def spans(self) -> list[Spans]:
        return [
            [Span("".join(cell[0] for cell in run), *look) for look, run in groupby(row, key=lambda cell: cell[1:])]
            for row in self._cells
        ]


def _cell_letters(text: str) -> list[str]:
    if cell_len(text) == len(text):
        return list(text)
    letters: list[str] = []
    for letter in text:
        width = cell_len(letter)
        if width:
            letters += [letter, ""][:width]
        elif letters and letters[-1]:
            letters[-1] += letter
    return letters


def _overwrite(row: list[Cell], left: int, cells: list[Cell]) -> None:
    """A wide letter that loses a half, old or new, becomes a space."""
    right = left + len(cells)
    if left and not row[left][0]:
        row[left - 1] = _BLANK
    if right < len(row) and not row[right][0]:
        row[right] = _BLANK
    row[left:right] = cells
    if not cells[0][0]:
        row[left] = _BLANK
    if cell_len(cells[-1][0]) > 1:
        row[right - 1] = _BLANK

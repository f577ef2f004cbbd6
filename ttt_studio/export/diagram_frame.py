"""The empty board of a diagram: where each cell lies, the grid and the coordinates."""

from collections.abc import Iterable, Sequence

from ttt_studio.export import palette
from ttt_studio.export.svg import element
from ttt_studio.game import PASS, Rules

Rows = Sequence[Sequence[int]]
"""Cells as they lie, top row first: a whole board, turned or not, or a window on one."""
Point = tuple[int, int]

CELL = 100
_HALF = CELL // 2
_BORDER = 12
_MOST_CELLS_FOR_CROSSES = 36


def has_stones(rules: Rules) -> bool:
    """Whether this board is drawn as gomoku players know it, with black and white stones on the crossings."""
    return rules.size > _MOST_CELLS_FOR_CROSSES


def window(rules: Rules, cells: Iterable[int], margin: int = 2) -> Rows:
    """Returns the part of the board that holds these cells, with `margin` more on each side. With none, all of it."""
    places = [divmod(cell, rules.width) for cell in cells if cell != PASS]
    if not places:
        return rules.rows
    rows, columns = zip(*places, strict=True)
    top, left = max(min(rows) - margin, 0), max(min(columns) - margin, 0)
    return [row[left : max(columns) + margin + 1] for row in rules.rows[top : max(rows) + margin + 1]]


class Frame:
    """A cell is `CELL` units wide, and the top left cell's corner is the origin."""

    def __init__(self, rules: Rules, rows: Rows | None = None) -> None:
        self.rules = rules
        self.rows = rows or rules.rows
        self.has_stones = has_stones(rules)
        self.width = len(self.rows[0]) * CELL
        self.height = len(self.rows) * CELL
        self.centres: dict[int, Point] = {
            cell: (column * CELL + _HALF, row * CELL + _HALF)
            for row, cells in enumerate(self.rows)
            for column, cell in enumerate(cells)
        }
        self._margin = 66 if self.has_stones else 36

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, width and height, with the coordinates."""
        around = self._margin + _BORDER
        return -self._margin, -_BORDER, self.width + around, self.height + around

    @property
    def scale(self) -> float:
        """Pixels a unit, where nothing else sets the picture's size."""
        pixels_a_cell = 400 * CELL // max(self.width, self.height)
        return max(28, min(96, pixels_a_cell)) / CELL

    def svg(self) -> str:
        left, top, width, height = self.box
        colour = palette.WOOD if self.has_stones else palette.PAPER
        paper = element("rect", "paper", x=left, y=top, width=width, height=height, rx=14, fill=colour)
        grid = self._crossings() + self._star_points() if self.has_stones else self._squares()
        return paper + grid + self._coordinates()

    def _squares(self) -> str:
        skipped = CELL if self.rules.size <= 9 else 0  # Tic-tac-toe's grid has no outer lines.
        path = "".join(f"M{x} 0V{self.height}" for x in range(skipped, self.width + 1 - skipped, CELL))
        path += "".join(f"M0 {y}H{self.width}" for y in range(skipped, self.height + 1 - skipped, CELL))
        return element("path", "grid", d=path, stroke=palette.GRID, stroke_width=3, fill="none")

    def _crossings(self) -> str:
        """Where a window cuts the board, the lines run on to the picture's edge."""
        columns = list(zip(*self.rows, strict=True))
        left, right = self._inset(columns[0]), self.width - self._inset(columns[-1])
        top, bottom = self._inset(self.rows[0]), self.height - self._inset(self.rows[-1])
        path = "".join(f"M{x} {top}V{bottom}" for x in range(_HALF, self.width, CELL))
        path += "".join(f"M{left} {y}H{right}" for y in range(_HALF, self.height, CELL))
        return element("path", "grid", d=path, stroke=palette.WOOD_LINES, stroke_width=3, fill="none")

    def _inset(self, cells: Sequence[int]) -> int:
        rules = self.rules
        rows = {cell // rules.width for cell in cells}
        columns = {cell % rules.width for cell in cells}
        is_edge = rows in ({0}, {rules.height - 1}) or columns in ({0}, {rules.width - 1})
        return _HALF if is_edge else 0

    def _star_points(self) -> str:
        width, height = self.rules.width, self.rules.height
        places = []
        if width % 2 and height % 2:
            places.append((height // 2, width // 2))
        if min(width, height) >= 13:
            places += [(row, column) for row in (3, height - 4) for column in (3, width - 4)]
        cells = [row * width + column for row, column in places]
        points = [self.centres[cell] for cell in cells if cell in self.centres]
        return "".join(element("circle", "star", cx=x, cy=y, r=10, fill=palette.WOOD_LINES) for x, y in points)

    def _coordinates(self) -> str:
        names, top_row = self.rules.names, self.rows[0]
        letter, number = slice(0, 1), slice(1, None)
        is_sideways = len(top_row) > 1 and names[top_row[0]][letter] == names[top_row[1]][letter]
        beside, below = (letter, number) if is_sideways else (number, letter)
        middle = self._margin // 2
        labels = [(names[row[0]][beside], -middle, self.centres[row[0]][1]) for row in self.rows]
        labels += [(names[cell][below], self.centres[cell][0], self.height + middle) for cell in top_row]
        size, colour = (44, palette.WOOD_LINES) if self.has_stones else (20, palette.FAINT)
        texts = "".join(element("text", "", name, x=x, y=y + size // 3) for name, x, y in labels)
        return element("g", "axis", texts, font_size=size, fill=colour)

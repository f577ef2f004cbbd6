"""Draws a board at any scale: noughts and crosses in a grid, or on a large board stones on wood."""

from typing import NamedTuple

from rich.cells import cell_len

from ttt_studio.game import PASS, Line, Side
from ttt_studio.tui.stones import stone_cell
from ttt_studio.tui.text import centred, fitted
from ttt_studio.workbench.place import Grid
from ttt_studio.workbench.preferences import is_large
from ttt_studio.workbench.spans import Span, Spans
from ttt_studio.workbench.views.scene import PLAIN_SIGNS, Caption, Scene

GUTTER = 3
WINDOW_COLUMNS = 9
_LARGE: dict[Side, list[str]] = {"x": ["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"], "o": ["▄▀▀▀▄", "█   █", "▀▄▄▄▀"]}
_HUGE: dict[Side, list[str]] = {
    "x": ["██▄    ▄██", " ▀██▄▄██▀ ", "   ████   ", " ▄██▀▀██▄ ", "██▀    ▀██"],
    "o": [" ▄██████▄ ", "██▀    ▀██", "██      ██", "██▄    ▄██", " ▀██████▀ "],
}


class Scale(NamedTuple):
    """The size of a cell, and the width of the lines between cells."""

    width: int
    height: int
    rule: int = 0

    def extent(self, grid: Grid) -> tuple[int, int]:
        """Returns the room that the board takes, with its coordinates."""
        columns, rows = len(grid[0]), len(grid)
        return GUTTER + columns * (self.width + self.rule) + 1, rows * (self.height + self.rule) - self.rule + 1

    def cell_at(self, grid: Grid, x: int, y: int) -> int | None:
        """Returns the cell that is drawn at this offset. The lines between cells belong to none."""
        column, across = divmod(x - GUTTER, self.width + self.rule)
        row, down = divmod(y, self.height + self.rule)
        is_inside = 0 <= row < len(grid) and 0 <= column < len(grid[0])
        return grid[row][column] if is_inside and across < self.width and down < self.height else None


SMALLEST = Scale(2, 1)
_GRID_SCALES = (Scale(16, 7, 1), Scale(9, 5, 1), Scale(7, 3, 1), Scale(5, 1, 1), Scale(3, 1, 1), Scale(3, 1))
_STONE_SCALES = (Scale(4, 2), Scale(3, 1))


def best_scale(scene: Scene, width: int, height: int) -> Scale:
    """Returns the largest scale at which the board fits, or else the smallest."""
    for scale in _STONE_SCALES if is_large(scene.rules) else _GRID_SCALES:
        needed_width, needed_height = scale.extent(scene.grid)
        if needed_width <= width and needed_height <= height:
            return scale
    return SMALLEST


def draw_board(scene: Scene, scale: Scale) -> list[Spans]:
    """Returns the board's rows, the last of which names the columns."""
    row_names, column_names = _coordinates(scene)
    rule = Span(" " * GUTTER + "┼".join(["─" * scale.width] * len(column_names)), "grid")
    rows: list[Spans] = []
    for name, cells in zip(row_names, scene.grid, strict=True):
        if scale.rule and rows:
            rows.append([rule])
        squares = [_cell(scene, cell, scale) for cell in cells]
        for y in range(scale.height):
            row = [Span((name if y == (scale.height - 1) // 2 else "").rjust(GUTTER - 1) + " ", "faint")]
            for square in squares:
                if scale.rule and square is not squares[0]:
                    row.append(Span("│", "grid"))
                row += square[y]
            rows.append(row)
    letters = (" " * scale.rule).join(centred(name, scale.width) for name in column_names)
    return [*rows, [Span(" " * GUTTER + letters, "faint")]]


def small_board(
    line: Line, rows: int, columns: int = WINDOW_COLUMNS, signs: dict[str, str] = PLAIN_SIGNS
) -> list[Spans]:
    """Returns the board at its smallest, or of a large one the part around the last move."""
    rules = line.rules
    row, column = divmod(rules.size // 2 if line.move == PASS else line.move, rules.width)
    top = max(0, min(row - rows // 2, rules.height - rows))
    left = max(0, min(column - columns // 2, rules.width - columns))
    grid = tuple(cells[left : left + columns] for cells in rules.rows[top : top + rows])
    scale = SMALLEST if rules.width > 5 else Scale(3, 1)
    return draw_board(Scene.of(line, grid, signs), scale)[:-1]


def _coordinates(scene: Scene) -> tuple[list[str], list[str]]:
    """On a board turned a quarter, the letters run down the side."""
    grid, names = scene.grid, scene.rules.names
    down, across = [names[row[0]] for row in grid], [names[cell] for cell in grid[0]]
    if len({name[1:] for name in down}) == len(down) and len({name[0] for name in across}) == len(across):
        return [name[1:] for name in down], [name[0] for name in across]
    return [name[0] for name in down], [name[1:] for name in across]


def _cell(scene: Scene, cell: int, scale: Scale) -> list[Spans]:
    if is_large(scene.rules):
        return stone_cell(scene, cell, scale.width, scale.height)
    side = scene.position.at(cell)
    if scale.height == 1:
        return [[_flat_stone(scene, cell, side, scale) if side else _flat_empty(scene, cell, scale)]]
    return _tall_stone(scene, cell, side, scale) if side else _tall_empty(scene, cell, scale)


def _stone_tone(scene: Scene, cell: int, side: Side) -> str:
    if scene.winning >> cell & 1:
        return f"{side} cursor"
    return f"{side} lit" if cell == scene.last or scene.lit >> cell & 1 else side


def _flat_stone(scene: Scene, cell: int, side: Side, scale: Scale) -> Span:
    """What-if stones are in lower case."""
    sign = scene.signs[side].lower() if scene.what_ifs >> cell & 1 else scene.signs[side]
    room = scale.width - cell_len(sign)
    if cell in scene.marks:
        sign += scene.marks[cell].within(room)
    elif cell in scene.numbers and len(str(scene.numbers[cell])) <= room:
        sign += str(scene.numbers[cell])
    elif cell == scene.last and room:
        sign = f"[{sign}]" if room > 1 else f"{sign}‹"
    return Span(centred(sign, scale.width), _stone_tone(scene, cell, side))


def _flat_empty(scene: Scene, cell: int, scale: Scale) -> Span:
    caption = _ghost(scene, cell) or scene.caption(cell) or Caption(("" if scale.rule else "·",), "grid")
    return Span(centred(caption.within(scale.width), scale.width), caption.tone)


def _ghost(scene: Scene, cell: int) -> Caption | None:
    ghost = scene.ghosts.get(cell)
    if ghost is None:
        return None
    sign = scene.signs[ghost.side].lower()
    return Caption((f"({sign}{ghost.number})", f"{sign}{ghost.number}", str(ghost.number)), "what-if")


def _tall_stone(scene: Scene, cell: int, side: Side, scale: Scale) -> list[Spans]:
    """The corners hold the signs: the last move and a what-if above, the move number and a mark below."""
    width, height, tone = scale.width, scale.height, _stone_tone(scene, cell, side)
    art = [scene.signs[side]]
    if scene.signs[side] == PLAIN_SIGNS[side]:
        art = _HUGE[side] if height > len(_HUGE[side]) else _LARGE[side]
    above = (height - len(art)) // 2
    texts = [centred(text, width) for text in [""] * above + art + [""] * (height - above - len(art))]
    rows = [[Span(text, tone)] for text in texts]
    is_what_if = scene.what_ifs >> cell & 1
    rows[0] = [
        Span(("▸" if cell == scene.last else " ") + texts[0][1:-1], tone),
        Span("◆" if is_what_if else " ", f"{tone} what-if" if is_what_if else tone),
    ]
    number = str(scene.numbers.get(cell, ""))
    room = width - len(number) if above else 1
    mark = fitted(scene.marks[cell].within(room), room) if cell in scene.marks else ""
    rest = texts[-1][len(number) : width - cell_len(mark)]
    rows[-1] = [Span(number, f"{tone} faint"), Span(rest, tone), Span(mark, f"{tone} mark")]
    return rows


def _tall_empty(scene: Scene, cell: int, scale: Scale) -> list[Spans]:
    width, height = scale.width, scale.height
    rows = [[Span(" " * width)] for _ in range(height)]
    hint = scene.hints.get(cell, Caption(("",), ""))
    rows[0] = [Span(f" {scene.keys.get(cell, '')}".ljust(width - 2), "grid"), Span(hint.within(1).ljust(2), hint.tone)]
    # In a cell of three rows the mark takes the tactic's place.
    for y, caption in (
        (height // 2, _ghost(scene, cell) or scene.values.get(cell)),
        (height // 2 + 1, scene.tactics.get(cell)),
        (height - 1, scene.marks.get(cell)),
    ):
        if caption is not None:
            rows[y] = [Span(centred(caption.within(width), width), caption.tone)]
    return rows

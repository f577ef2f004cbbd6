"""Draws a board at any scale, from large block marks down to two columns a cell."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from ttt_studio.game import PASS, Position, Rules, Side
from ttt_studio.tui.look import Look
from ttt_studio.tui.panes.pane import Span, Spans, fitted

Grid = Sequence[Sequence[int]]
GUTTER = 3
_LARGE: dict[Side, list[str]] = {"x": ["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"], "o": ["▄▀▀▀▄", "█   █", "▀▄▄▄▀"]}
_HUGE: dict[Side, list[str]] = {
    "x": ["██▄    ▄██", " ▀██▄▄██▀ ", "   ████   ", " ▄██▀▀██▄ ", "██▀    ▀██"],
    "o": [" ▄██████▄ ", "██▀    ▀██", "██      ██", "██▄    ▄██", " ▀██████▀ "],
}


class Scale(NamedTuple):
    width: int
    height: int
    ruled: bool

    def extent(self, grid: Grid) -> tuple[int, int]:
        """The room that the board takes, with its coordinates."""
        columns, rows = len(grid[0]), len(grid)
        return GUTTER + columns * (self.width + self.ruled) + 1, rows * (self.height + self.ruled) + (not self.ruled)


SMALLEST = Scale(2, 1, False)
_RULED = [Scale(16, 7, True), Scale(9, 5, True), Scale(7, 3, True), Scale(5, 1, True), Scale(3, 1, True)]


def best_scale(grid: Grid, width: int, height: int) -> Scale:
    for scale in (*_RULED, Scale(3, 1, False)):
        needed_width, needed_height = scale.extent(grid)
        if needed_width <= width and needed_height <= height:
            return scale
    return SMALLEST


class Caption(NamedTuple):
    """Text for a cell, in a long and a short form."""

    long: str
    short: str
    style: Style


@dataclass
class Scene:
    rules: Rules
    grid: Grid
    position: Position
    last: int = PASS
    winning: int = 0
    values: dict[int, Caption] = field(default_factory=dict)
    tactics: dict[int, Caption] = field(default_factory=dict)
    marks: dict[int, Caption] = field(default_factory=dict)
    hints: dict[int, Caption] = field(default_factory=dict)
    """Where the study goes on."""
    keys: dict[int, str] = field(default_factory=dict)


def draw_board(
    scene: Scene, scale: Scale, look: Look, signs: Mapping[str, str], click: Callable[[int], object] | None = None
) -> list[Spans]:
    row_names, column_names = _coordinates(scene)
    bar = [Span("│", look.grid)] * scale.ruled
    rule = [Span(" " * GUTTER + "┼".join(["─" * scale.width] * len(column_names)), look.grid)]
    rows: list[Spans] = []
    for name, cells in zip(row_names, scene.grid, strict=True):
        rows += [rule] * (scale.ruled and bool(rows))
        draw = _large_cell if scale.height > 1 else _small_cell
        squares = [(draw(scene, cell, scale, look, signs), click and partial(click, cell)) for cell in cells]
        for y in range(scale.height):
            row = [Span((name if y == scale.height // 2 else "").rjust(GUTTER - 1) + " ", look.faint)]
            for square, action in squares:
                row += [Span(span.text, span.style, action) for span in square[y]] + bar
            rows.append(row[: len(row) - len(bar)])
    letters = (" " * scale.ruled).join(_centred(name, scale.width) for name in column_names)
    return [*rows, [Span(" " * GUTTER + letters, look.faint)]]


def _coordinates(scene: Scene) -> tuple[list[str], list[str]]:
    """On a board turned a quarter, the letters run down the side."""
    grid, names = scene.grid, scene.rules.names
    down, across = [names[row[0]] for row in grid], [names[cell] for cell in grid[0]]
    if len({name[1:] for name in down}) == len(down) and len({name[0] for name in across}) == len(across):
        return [name[1:] for name in down], [name[0] for name in across]
    return [name[0] for name in down], [name[1:] for name in across]


def _ground(scene: Scene, cell: int, look: Look) -> Style:
    return look.lit if cell == scene.last else look.plain


def _small_cell(scene: Scene, cell: int, scale: Scale, look: Look, signs: Mapping[str, str]) -> list[Spans]:
    mark = scene.marks.get(cell)
    if side := scene.position.at(cell):
        sign, style = signs[side], look.sides[side] + _ground(scene, cell, look)
        if scene.winning >> cell & 1:
            style += look.cursor
        if mark and cell_len(sign) < scale.width:
            sign += fitted(mark.short[:1], 1)
        elif cell == scene.last:
            sign = f"[{sign}]" if cell_len(sign) + 2 <= scale.width else sign + "‹" * (cell_len(sign) == 1)
        return [[Span(_centred(sign, scale.width), style)]]
    caption = (
        mark
        or scene.tactics.get(cell)
        or scene.values.get(cell)
        or scene.hints.get(cell)
        or Caption("", "·" * (not scale.ruled), look.grid)
    )
    return [[Span(_centred(caption.short, scale.width), caption.style)]]


def _large_cell(scene: Scene, cell: int, scale: Scale, look: Look, signs: Mapping[str, str]) -> list[Spans]:
    width, height = scale.width, scale.height
    ground = _ground(scene, cell, look)
    rows = [[Span(" " * width, ground)] for _ in range(height)]
    mark = scene.marks.get(cell)
    if side := scene.position.at(cell):
        style = look.sides[side] + ground + (look.cursor if scene.winning >> cell & 1 else look.plain)
        art = (_HUGE if height > 5 else _LARGE)[side] if signs[side] == side.upper() else [signs[side]]
        top = (height - len(art)) // 2
        texts = [_centred(art[y - top] if 0 <= y - top < len(art) else "", width) for y in range(height)]
        texts[0] = ("▸" if cell == scene.last else " ") + texts[0][1:]
        rows = [[Span(text, style)] for text in texts]
        if mark:
            label = fitted(mark.long, width - 1) if top else fitted(mark.short[:1], 1)
            rows[-1] = [Span(texts[-1][: width - cell_len(label)], style), Span(label, ground + mark.style)]
        return rows
    hint = scene.hints.get(cell, Caption("", "", look.plain))
    key = Span(f" {scene.keys.get(cell, '')}".ljust(width - 2), look.grid)
    rows[0] = [key, Span(hint.short.ljust(2), hint.style)]
    # In a cell of three rows the mark takes the tactic's place.
    for y, caption in (
        (height // 2, scene.values.get(cell)),
        (height // 2 + 1, scene.tactics.get(cell)),
        (height - 1, mark),
    ):
        if caption:
            text = caption.long if cell_len(caption.long) <= width or caption is mark else caption.short
            rows[y] = [Span(_centred(text, width), caption.style)]
    return rows


def _centred(text: str, width: int) -> str:
    text = fitted(text, width)
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)

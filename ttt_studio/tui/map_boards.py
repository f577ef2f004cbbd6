"""The small boards of the whole-screen map: two columns a cell, with no coordinates."""

from functools import lru_cache

from ttt_studio.game import Line
from ttt_studio.workbench.place import Grid
from ttt_studio.workbench.preferences import is_large
from ttt_studio.workbench.spans import Span, Spans

_STONES = {"x": "●", "o": "○"}


@lru_cache(maxsize=256)
def map_board(line: Line, grid: Grid, rows: int, columns: int) -> list[Spans]:
    """Returns so many rows and columns of the board: the middle of its stones, as far as that shows the last move."""
    position = line.position
    stones = [(y, x) for y, cells in enumerate(grid) for x, cell in enumerate(cells) if position.at(cell)]
    last = next(((y, x) for y, x in stones if grid[y][x] == line.move), None)
    down = _window([y for y, _ in stones], last[0] if last else None, rows, len(grid))
    across = _window([x for _, x in stones], last[1] if last else None, columns, len(grid[0]))
    ground = "wood " if is_large(line.rules) else ""

    def cell_spans(cell: int) -> Spans:
        side = position.at(cell)
        if side is None:
            return [Span("· ", f"{ground}grid")]
        letter = _STONES[side] if ground else side.upper()
        is_lit = cell == line.move or line.winning_cells >> cell & 1
        return [Span(letter, f"{ground}{side} lit" if is_lit else f"{ground}{side}"), Span(" ", ground)]

    return [[Span(" ", ground), *(span for cell in cells[across] for span in cell_spans(cell))] for cells in grid[down]]


def _window(stones: list[int], last: int | None, length: int, side: int) -> slice:
    middle = (min(stones) + max(stones)) // 2 if stones else side // 2
    first = middle - length // 2
    if last is not None:
        first = max(min(first, last - 1), last + 2 - length)
    first = max(min(first, side - length), 0)
    return slice(first, first + length)

"""Small boards: the wall of live games, and the one kept in view while the commentator is elsewhere."""

from itertools import zip_longest

from textual.geometry import Region, Size

from ttt_studio.tui.board_art import SMALLEST, WINDOW_COLUMNS, small_board
from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.text import cropped, fitted, padded, width_of
from ttt_studio.workbench.preferences import is_large
from ttt_studio.workbench.spans import Span, Spans
from ttt_studio.workbench.views.live import LiveView, Tile, WallView, live_view, wall_view

_LIVE_ROWS = 5
_BORDER = 2
_ROOMY_WIDTH, _ROOMY_HEIGHT = 44, 34
_WINDOW_ROWS = 7
_TILE_MARGIN, _TILE_CAPTIONS = 5, 3
_CAPTION_WIDTH = 26
_PROBLEMS_SHOWN = 3


class LiveBoard(Pane[LiveView], can_focus=False):
    VIEW = live_view

    def fit(self, view: LiveView, terminal: Size) -> None:
        """A short terminal has no rows to spare for a corner of a large board, and gets only the words."""
        is_cramped = terminal.height < _ROOMY_HEIGHT and is_large(view.line.rules)
        self.styles.height = _BORDER + (1 if is_cramped else min(view.line.rules.height, _LIVE_ROWS))

    def paint(self, view: LiveView, width: int, height: int) -> list[Spans]:
        standing, unseen, advice = view.words
        if height == 1:
            self.set_title("Live", advice.text)
            row = cropped([unseen, Span(" · "), standing], width)
            return [[span._replace(click=view.go_live) for span in row]]
        self.set_title("Live")
        board = small_board(view.line, height, _LIVE_ROWS if width < _ROOMY_WIDTH else WINDOW_COLUMNS, view.signs)
        beside = [cropped([Span("  "), span], width - width_of(board[0])) for span in view.words]
        rows = zip_longest(board, beside[:height], fillvalue=list[Span]())
        return [[span._replace(click=view.go_live) for span in left + right] for left, right in rows]


class Wall(Pane[WallView], can_focus=False):
    VIEW = wall_view
    STAGES = ("wall",)
    DEFAULT_CLASSES = ""

    _followed: Region | None = None
    """Where the chosen board was when it was last brought into view."""

    def paint(self, view: WallView, width: int, height: int) -> list[Spans]:
        painted = [cropped([Span(f" {problem}", "bad")], width) for problem in view.problems[:_PROBLEMS_SHOWN]]
        painted.append([])
        if not view.tiles:
            return [*painted, cropped([Span(f" Waiting for games from {view.source}", "faint")], width)]
        rows, columns = _board_size(view.tiles, width, height - len(painted))
        across, band_height = max(width // _tile_width(columns), 1), rows + _TILE_CAPTIONS
        view.set_columns(across)
        chosen = Region(0, len(painted) + view.chosen // across * band_height, 1, band_height)
        if chosen != self._followed:
            self._followed = chosen
            self.call_after_refresh(self.scroll_to_region, chosen, animate=False, immediate=True)
        for first in range(0, len(view.tiles), across):
            # Of a thousand games only those near the window are drawn; scrolling paints again.
            if abs(len(painted) - self.scroll_offset.y) > height + band_height:
                painted += [[]] * band_height
                continue
            band = range(first, min(first + across, len(view.tiles)))
            tiles = [_tile(view, index, rows, columns) for index in band]
            painted += [[span for part in parts for span in part] for parts in zip(*tiles, strict=True)]
        return painted

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.repaint()


def _tile_width(columns: int) -> int:
    return max(SMALLEST.width * columns + _TILE_MARGIN, _CAPTION_WIDTH)


def _board_size(tiles: list[Tile], width: int, height: int) -> tuple[int, int]:
    """The rows and columns shown of each board: all of them, if every game then fits."""
    rows = max(tile.line.rules.height for tile in tiles)
    columns = max(tile.line.rules.width for tile in tiles)
    room = (width // _tile_width(columns)) * (height // (rows + _TILE_CAPTIONS))
    if room >= len(tiles):
        return rows, columns
    return min(rows, _WINDOW_ROWS), WINDOW_COLUMNS


def _tile(view: WallView, index: int, rows: int, columns: int) -> list[Spans]:
    tile, width = view.tiles[index], _tile_width(columns)
    name = fitted(tile.name, width - 4)
    heading = Span(f"▸{name} ", "cursor") if index == view.chosen else Span(f" {name}", "bold")
    board = small_board(tile.line, rows, columns, view.signs)
    lines = [[Span(" "), heading], [Span("  "), *tile.standing], *board, *[[]] * (rows + 1 - len(board))]
    return [[span._replace(click=tile.show) for span in padded(line, width)] for line in lines]

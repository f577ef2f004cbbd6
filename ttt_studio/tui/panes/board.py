"""The board."""

from functools import partial

from textual import events
from textual.geometry import Size

from ttt_studio.tui.board_art import SMALLEST, best_scale, draw_board
from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.panes.timeline import timeline_height
from ttt_studio.workbench.preferences import is_large
from ttt_studio.workbench.spans import Spans
from ttt_studio.workbench.views.board import BoardView, board_view

_BARS = 2
_BORDER = 2
_SHARE_OF_WIDTH = 0.46
_LEAST_SIDE_WIDTH = 46
_RIGHT_BUTTON = 3


class BoardPane(Pane[BoardView]):
    VIEW = board_view

    _scale = SMALLEST
    _margin = 0
    """The blank rows above the board."""
    _followed: tuple[int, int] | None = None
    """The last move and the height when that move was last brought into view."""
    _pointed: int | None = None
    _right_pressed: int | None = None

    def fit(self, view: BoardView, terminal: Size) -> None:
        scene = view.scene
        is_wood = is_large(scene.rules)
        room = terminal.height - _BARS - timeline_height(is_wood, len(scene.grid), terminal) - _BORDER
        widest = terminal.width - _LEAST_SIDE_WIDTH - _BORDER if is_wood else int(terminal.width * _SHARE_OF_WIDTH)
        self._scale = best_scale(scene, widest, room)
        width, height = self._scale.extent(scene.grid)
        is_bare = height > room
        self.styles.width = width if is_bare else width + _BORDER
        if is_bare != self.has_class("bare"):
            self.set_class(is_bare, "bare")
        if view.is_what_if != self.has_class("what-if"):
            self.set_class(view.is_what_if, "what-if")

    def paint(self, view: BoardView, width: int, height: int) -> list[Spans]:
        self.set_title("Board", view.caption)
        rows = draw_board(view.scene, self._scale)
        self._margin = max(height - len(rows), 0) // 2
        if len(rows) > height and self._followed != (view.scene.last, height):
            self._followed = view.scene.last, height
            self.call_after_refresh(self._follow_last_move)
        return [*[[]] * self._margin, *rows]

    def _follow_last_move(self) -> None:
        if self.view is not None:
            scene = self.view.scene
            y = next((y for y, cells in enumerate(scene.grid) if scene.last in cells), len(scene.grid) // 2)
            self.scroll_to(y=y - self.size.height // 2, animate=False)

    def row_at(self, y: int) -> Spans:
        """On a board taller than the terminal, the columns' names stay in view."""
        if y == self.size.height - 1 and len(self._rows) > self.size.height:
            return self._rows[-1]
        return super().row_at(y)

    def _cell_at(self, event: events.MouseEvent) -> int | None:
        offset = event.get_content_offset(self)
        if offset is None or self.view is None or self.row_at(offset.y) is self._rows[-1]:
            return None
        return self._scale.cell_at(self.view.scene.grid, offset.x, offset.y + self.scroll_offset.y - self._margin)

    def on_click(self, event: events.Click) -> None:
        cell = self._cell_at(event)
        if event.button == 1 and cell is not None and self.view is not None:
            self.request(partial(self.view.play, cell))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._right_pressed = self._cell_at(event) if event.button == _RIGHT_BUTTON else None

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, released, self._right_pressed = self._right_pressed, self._cell_at(event), None
        if pressed is None or released is None or self.view is None:
            return
        if pressed == released:
            self.request(partial(self.view.mark, pressed))
        else:
            self.request(partial(self.view.draw_arrow, [pressed, released]))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point_at(self._cell_at(event))

    def on_leave(self) -> None:
        self._point_at(None)

    def _point_at(self, cell: int | None) -> None:
        if self.view is None:
            return
        candidate = cell if cell in self.view.candidates else None
        if candidate != self._pointed:
            self._pointed = candidate
            self.request(partial(self.view.point, candidate), is_passing=True)

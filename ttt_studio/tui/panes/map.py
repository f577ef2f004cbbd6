"""The map: the study with its twins joined, following the cursor.

It paints only the window that is in view and moves that itself, because folds open and close as the cursor passes.
"""

from typing import NamedTuple

from textual import events
from textual.geometry import Offset, clamp

from ttt_studio.study.map_columns import Slot, slots_to_fill
from ttt_studio.study.map_layout import LONGEST_NAME, MapLayout
from ttt_studio.tui.map_art import FOLD_WIDTH, MapPainter, Spacing
from ttt_studio.tui.panes.pane import Pane
from ttt_studio.workbench.spans import Spans
from ttt_studio.workbench.views.map_view import MapView, map_view

_CAPTION = 7
_NEXT_MOVE = 6
"""Enough of the next column to read the name of its move."""
_NARROW = 60
_WHEEL_COLUMNS = 4
_LEGEND = "━ played  ▲ X wins  ▼ O wins  • note  ⋯ folded"


class Anchor(NamedTuple):
    """Holds the map still while columns fold and unfold: this move number stands at this column of the pane."""

    ply: int = 0
    column: int = 0


class MapPane(Pane[MapView]):
    VIEW = map_view
    STAGES = ("board", "map")

    _anchor = Anchor()
    _top = 0
    _followed: object = None
    """The cursor and the size when the cursor was last brought into view."""
    _grabbed: Offset | None = None
    _was_dragged = False

    def paint(self, view: MapView, width: int, height: int) -> list[Spans]:
        layout, here = view.plan.layout, view.plan.stop_at(view.ply)
        if view.has_boards:
            spacing = Spacing.with_boards(view.grid, height)
        else:
            spacing = Spacing(rail=0 if width < _NARROW else 1)
        slots = slots_to_fill(layout, spacing.width_of, FOLD_WIDTH, view.ply, width - _CAPTION)
        height -= 1  # The move numbers stay in view.
        full_width, full_height = _full_width(layout, slots), layout.lanes * spacing.lane_height
        left = slots[min(self._anchor.ply, len(slots) - 1)].left - self._anchor.column
        followed = view.plan.route[here], here.lane, spacing, width, height
        if followed != self._followed:
            self._followed = followed
            left = _left_to_show(slots, view.ply, left, width, full_width)
            self._top = _top_to_show(here.lane, spacing, self._top, height)
        left = clamp(left, 0, _last_left(slots, width, full_width))
        lanes_out_of_view = max(layout.lanes - height // spacing.lane_height, 0)
        self._top = clamp(self._top, 0, lanes_out_of_view * spacing.lane_height)
        self._anchor = Anchor(view.ply, slots[view.ply].left - left)

        beyond = {"←": left > 0, "↑": self._top > 0, "↓": self._top + height < full_height}
        beyond["→"] = left + width < full_width - _CAPTION
        arrows = "".join(arrow for arrow, has_more in beyond.items() if has_more)
        hint = view.hint or (_LEGEND if view.has_boards else "")
        self.set_title(view.title, f"{hint}  more {arrows}".strip() if arrows else hint)
        return MapPainter(view, slots, spacing, range(left, left + width), range(self._top, self._top + height)).rows()

    def move_by(self, columns: int, rows: int) -> None:
        self._anchor = self._anchor._replace(column=self._anchor.column - columns)
        self._top += rows
        self.repaint()

    def scroll_by(self, rows: int) -> None:
        """Up and down as far as the map goes, and sideways if it all fits from top to bottom."""
        top = self._top
        self.move_by(0, rows)
        if self._top == top == 0 and self.view and self.view.plan.layout.lanes < self.size.height:
            self.move_by(rows * _WHEEL_COLUMNS, 0)

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        event.prevent_default().stop()
        self.move_by(-2 * _WHEEL_COLUMNS, 0)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        event.prevent_default().stop()
        self.move_by(2 * _WHEEL_COLUMNS, 0)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self._grabbed, self._was_dragged = event.screen_offset, False
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._grabbed is not None and event.screen_offset != self._grabbed:
            columns, rows = self._grabbed - event.screen_offset
            self._grabbed, self._was_dragged = event.screen_offset, True
            self.move_by(columns, rows)

    def on_mouse_up(self) -> None:
        self._grabbed = None
        self.release_mouse()

    def on_click(self, event: events.Click) -> None:
        if self._was_dragged:
            event.prevent_default()  # Letting go of the map is no click on the move under the pointer.
        self._was_dragged = False


def _full_width(layout: MapLayout, slots: list[Slot]) -> int:
    """With the captions and names that reach past the last column."""
    width = slots[-1].left + slots[-1].width + _CAPTION
    for slot, column in zip(slots[-3:], layout.columns[-3:], strict=True):
        names = (min(len(stop.name), LONGEST_NAME) for stop in column.stops)
        width = max(width, slot.left + 1 + max(names))
    return width


def _last_left(slots: list[Slot], width: int, full_width: int) -> int:
    """Where the first window begins that holds the map's end."""
    return next((slot.left for slot in slots if slot.left + width >= full_width), full_width - width)


def _left_to_show(slots: list[Slot], ply: int, left: int, width: int, full_width: int) -> int:
    """The nearest window that begins with a whole column, and holds this move with what fits behind and ahead of it.

    It returns to the start whenever it can.
    """
    here, ahead = slots[ply], slots[min(ply + 1, len(slots) - 1)]
    right = full_width if here is ahead else ahead.left + _NEXT_MOVE
    if right <= width:
        return 0
    spare = max(width - here.width, 0)
    wanted = clamp(left, here.left + here.width + spare // 3 - width, here.left - spare // 4)
    lefts = (slot.left for slot in slots[: ply + 1] if right <= slot.left + width)
    return min(lefts, key=lambda each: abs(each - wanted), default=here.left)


def _top_to_show(lane: int, spacing: Spacing, top: int, height: int) -> int:
    """The nearest window that holds the lane and its neighbours. It returns to the played line whenever it can."""
    lanes = max(height // spacing.lane_height, 1)
    margin = min((lanes - 1) // 2, 1 if spacing.board_rows else 2)
    if lane + min(margin, 1) < lanes:
        return 0
    return clamp(top // spacing.lane_height, lane + 1 + margin - lanes, lane - margin) * spacing.lane_height

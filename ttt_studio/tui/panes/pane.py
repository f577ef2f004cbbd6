"""What every pane shares: it paints rows of spans from one value, and only the rows that changed are sent."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from itertools import groupby
from operator import attrgetter
from typing import ClassVar, Generic, Self, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ttt_studio.text import one_line
from ttt_studio.tui.themes import Tones
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Stage
from ttt_studio.workbench.spans import Span, Spans

View = TypeVar("View")
FaultGuard = Callable[[], AbstractContextManager[None]]
_WHEEL_ROWS = 2


class Pane(ScrollView, Generic[View]):
    VIEW: ClassVar[Callable[[Workbench], object]]
    """Makes the value that this pane shows, or None to hide it."""
    STAGES: ClassVar[tuple[Stage, ...]] = ("board",)
    DEFAULT_CLASSES = "framed"
    FOCUS_ON_CLICK = False

    _border_row: Region | None = None
    """Is set while a title is being written there."""

    class Requested(Message):
        namespace = "pane"

        def __init__(self, action: Callable[[], object], is_passing: bool) -> None:
            super().__init__()
            self.action = action
            self.is_passing = is_passing

    def __init__(self, guard: FaultGuard = nullcontext) -> None:
        """`guard` keeps a fault in painting from ending the program."""
        super().__init__()
        self.view: View | None = None
        self._guard = guard
        self._rows: list[Spans] = []
        self._painted_size = Size()
        self._titles = ("", "")
        self._tones: Tones | None = None

    def paint(self, view: View, width: int, height: int) -> list[Spans]:
        """Returns the rows. Those that do not fit are scrolled to."""
        raise NotImplementedError

    def fit(self, view: View, terminal: Size) -> None:
        """A pane whose size depends on what it shows sets that here."""

    def show(self, view: View | None) -> None:
        if view == self.view:
            return
        self.view = view
        self.display = view is not None
        self.repaint()

    def repaint(self) -> None:
        old = self._rows
        self._paint()
        (width, height), top = self._painted_size, self.scroll_offset.y
        changed = [y for y in range(top, top + height) if old[y : y + 1] != self._rows[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y - top, width, 1) for y in changed))

    def _paint(self) -> None:
        width, height = self._painted_size = self.size
        if self.view is None:
            return
        with self._guard():
            self.fit(self.view, self.app.size)
            if width and height:
                self._rows = self.paint(self.view, width, height)
                # A new virtual size lays the whole screen out again, so it is set only when there is more to see.
                self.virtual_size = Size(0, len(self._rows) if len(self._rows) > height else 0)

    def render_line(self, y: int) -> Strip:
        if self._painted_size != self.size:
            titles = self._titles
            self._paint()
            if self._titles != titles:
                self.call_later(self.refresh)  # The border of this frame has been drawn already.
        if self._tones is None:
            self._tones = Tones(self.app.theme_variables, self.rich_style)
        runs = groupby(self.row_at(y), key=attrgetter("tone"))
        segments = [Segment("".join(span.text for span in spans), self._tones[tone]) for tone, spans in runs]
        return Strip(segments).adjust_cell_length(self._painted_size.width, self._tones[""])

    def row_at(self, y: int) -> Spans:
        """Returns the row that is in view at this height."""
        y += self.scroll_offset.y
        return self._rows[y] if y < len(self._rows) else []

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tones = None

    def set_title(self, title: str, subtitle: str = "") -> None:
        old_title, old_subtitle = self._titles
        self._titles = title, subtitle
        (left, top), (width, height) = self.content_offset, self.outer_size
        if title != old_title:
            self._border_row = Region(-left, -top, width, 1)
            self.border_title = Text(one_line(title))
        if subtitle != old_subtitle:
            self._border_row = Region(-left, height - top - 1, width, 1)
            self.border_subtitle = Text(one_line(subtitle))
        self._border_row = None

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """For a new title Textual asks for the whole pane, where one row of the border will do."""
        if self._border_row is not None:
            regions = (self._border_row,)
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def request(self, action: Callable[[], object], is_passing: bool = False) -> None:
        """Asks the workbench to do something. A passing request, as from the pointer, interrupts nothing."""
        self.post_message(self.Requested(action, is_passing))

    def span_at(self, event: events.MouseEvent) -> Span | None:
        offset = event.get_content_offset(self)
        if offset is None:
            return None
        right = 0
        for span in self.row_at(offset.y):
            right += cell_len(span.text)
            if offset.x < right:
                return span
        return None

    def scroll_by(self, rows: int) -> None:
        """The wheel and the paging keys come here. A pane that paints only what is in view overrides it."""
        self.scroll_relative(y=rows, animate=False, immediate=True)

    def on_click(self, event: events.Click) -> None:
        span = self.span_at(event)
        if event.button == 1 and span is not None and span.click is not None:
            self.request(span.click)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default().stop()
        self.scroll_by(_WHEEL_ROWS)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default().stop()
        self.scroll_by(-_WHEEL_ROWS)

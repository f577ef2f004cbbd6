"""A pane paints rows of spans. Nothing is parsed as markup, so users' text stays text."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from ttt_studio.text import one_line
from ttt_studio.tui.look import Look, look_for

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench


class Span(NamedTuple):
    text: str
    style: Style = Style()
    click: Callable[[], object] | None = None


Spans = list[Span]


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def fitted(text: str, width: int) -> str:
    """Users' text on one line of at most this width."""
    text = one_line(text[: 4 * max(width, 0) + 1])
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…" * (width > 0)


class Pane(Widget):
    def __init__(self, bench: "Workbench") -> None:
        super().__init__()
        self.bench = bench
        self._rows: list[Spans] = []
        self._strips: list[Strip] = []
        self._painted_size = Size()
        self._title = ""

    @property
    def look(self) -> Look:
        return look_for(self.app.current_theme.dark)

    def paint(self, width: int, height: int) -> list[Spans]:
        raise NotImplementedError

    def repaint(self) -> None:
        """Only the rows that changed go to the terminal."""
        if self.size and self.display:
            old, self._strips = self._strips, self._painted()
            if changed := [y for y, strip in enumerate(self._strips) if old[y : y + 1] != [strip]]:
                self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        if self._painted_size != self.size:
            self._strips = self._painted()
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def _painted(self) -> list[Strip]:
        width, height = self._painted_size = self.size
        self._rows = self.paint(width, height)[:height] if self.size else []
        base = self.rich_style
        rows = [*self._rows, *[[]] * (height - len(self._rows))]
        return [
            Strip([Segment(span.text, base + span.style) for span in row]).adjust_cell_length(width, base)
            for row in rows
        ]

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title, self.border_title = title, Text(title)

    def on_resize(self) -> None:
        self.repaint()
        self.call_after_refresh(self.bench.analyst.work)

    async def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (click := self.click_at(event)):
            await self.bench.interrupt(click)

    def click_at(self, event: events.MouseEvent) -> Callable[[], object] | None:
        if (offset := event.get_content_offset(self)) and offset.y < len(self._rows):
            right = 0
            for span in self._rows[offset.y]:
                if offset.x < (right := right + cell_len(span.text)):
                    return span.click
        return None

"""A pane of wrapped paragraphs that the wheel scrolls."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from rich.console import Console
from rich.text import Text

from ttt_studio.text import printable
from ttt_studio.tui.panes.pane import Pane, Span, Spans

_CONSOLE = Console()


@lru_cache(maxsize=256)
def _wrapped(text: str, width: int) -> list[str]:
    return [line.plain for line in Text(printable(text)).wrap(_CONSOLE, max(width, 4))]


def paragraph(width: int, lead: Span, body: Span, click: Callable[[], object] | None = None) -> list[Spans]:
    """`body` wrapped to the width, with `lead` run in at its start."""
    rows: list[Spans] = []
    left = len(lead.text)
    for line in _wrapped(lead.text + body.text, width):
        rows.append([Span(line[:left], lead.style, click), Span(line[left:], body.style, click)])
        left = max(left - len(line), 0)
    return rows


class Prose(Pane):
    _offset = 0
    _subject: object = None

    def rows(self, width: int) -> Iterable[Spans]:
        raise NotImplementedError

    def paint(self, width: int, height: int) -> list[Spans]:
        rows = list(self.rows(width))
        if self._subject is not self.bench.session.line:
            self._subject, self._offset = self.bench.session.line, 0
        self._offset = max(0, min(self._offset, len(rows) - height))
        more = "PgUp " * bool(self._offset) + "PgDn" * (self._offset + height < len(rows))
        if (self.border_subtitle or "") != more.strip():
            self.border_subtitle = more.strip()
        return rows[self._offset : self._offset + height]

    def scroll_rows(self, count: int) -> None:
        self._offset += count
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-2)

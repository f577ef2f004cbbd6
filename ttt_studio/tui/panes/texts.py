"""The panes of text: the notes, and whichever panel is open."""

from textual import events
from textual.geometry import Size

from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.text import laid_out
from ttt_studio.workbench.panels.registry import panel_view
from ttt_studio.workbench.spans import Do, Spans, TextView
from ttt_studio.workbench.views.notes import notes_view

_TALLEST_BRIEF = 8


class TextPane(Pane[TextView]):
    _subject: object = None
    _hovered: Do | None = None

    def paint(self, view: TextView, width: int, height: int) -> list[Spans]:
        if view.subject != self._subject:
            self._subject = view.subject
            self.scroll_y = self.scroll_target_y = 0
        rows = laid_out(view.paragraphs, width)
        self._show_more(view, len(rows))
        return rows

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self.view is not None:
            self._show_more(self.view, len(self._rows))

    def _show_more(self, view: TextView, rows: int) -> None:
        above, below = self.scroll_offset.y > 0, self.scroll_offset.y + self.size.height < rows
        self.set_title(view.title, ("↑" if above else "") + ("↓ more" if below else ""))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        span = self.span_at(event)
        self._hover(span.hover if span else None)

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, action: Do | None) -> None:
        if action == self._hovered or self.view is None:
            return
        self._hovered = action
        action = action or self.view.unhover
        if action is not None:
            self.request(action, is_passing=True)


class NotesPane(TextPane):
    VIEW = notes_view


class PanelPane(TextPane):
    VIEW = panel_view

    def fit(self, view: TextView, terminal: Size) -> None:
        """The height does not follow the rows, or the panes below would jump at every move."""
        self.styles.height = (
            min(terminal.height // 5 + 1, _TALLEST_BRIEF) if view.is_brief else terminal.height // 3 + 1
        )

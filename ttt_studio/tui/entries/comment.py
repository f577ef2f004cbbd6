"""The comment editor. The draft is in the study from its first letter, so it is saved like any edit."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import TextArea

from ttt_studio.study.history import Step
from ttt_studio.text import printable
from ttt_studio.tui.entries.entry import Entry

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench


class _Draft(TextArea):
    def get_line(self, line_index: int) -> Text:
        return Text(printable(self.document.get_line(line_index).expandtabs(self.indent_width)), end="", no_wrap=True)


class CommentEditor(Entry):
    DEFAULT_CSS = """
    CommentEditor { height: 6; border: round $primary; }
    CommentEditor TextArea, CommentEditor TextArea:focus { border: none; padding: 0 1; background: $background; }
    """
    PLACE = "#side"
    hint = "Enter or Esc keeps the comment · Ctrl+J starts a new line"

    def __init__(self, bench: "Workbench") -> None:
        super().__init__(bench)
        session = self._session = bench.session
        self._line = session.line
        self._original = session.own_comment
        self._kept = self._original.text if self._original else ""
        self._step: Step | None = None
        self._draft = _Draft(self._kept, highlight_cursor_line=False)
        self.border_title = Text(f"Comment on {self._line.label}")

    def compose(self) -> ComposeResult:
        yield self._draft

    def on_mount(self) -> None:
        self._draft.move_cursor(self._draft.document.end)

    def keys(self) -> dict[str, Callable[[], object]]:
        return super().keys() | {"ctrl+j": lambda: self._draft.insert("\n")}

    async def on_text_area_changed(self) -> None:
        if self.bench.entry is self:
            await self.bench.perform(self._keep)

    def leave(self) -> None:
        self._keep()

    def _keep(self) -> None:
        text, line, session = self._draft.text, self._line, self._session
        if text != self._kept:
            self._step = session.edit(
                f"comment on {line.label}",
                lambda study: study.comment(line, text, session.author, self._original),
                line,
                amend=self._step,
            )
            self._kept = text

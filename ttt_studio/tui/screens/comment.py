"""The comment editor."""

from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import TextArea
from textual.widgets.text_area import Selection

from ttt_studio.text import printable
from ttt_studio.tui.screens.dialog_screen import DialogAnswer, DialogScreen
from ttt_studio.workbench.dialogs import CommentDraft


class _CommentArea(TextArea):
    def get_line(self, line_index: int) -> Text:
        return Text(printable(self.document.get_line(line_index).expandtabs(self.indent_width)), end="", no_wrap=True)

    # Textual resizes the text before it moves the cursor, and fails if the cursor's line has gone meanwhile.

    def undo(self) -> None:
        if self.history.undo_stack:
            self.selection = Selection()
        super().undo()

    def redo(self) -> None:
        if self.history.redo_stack:
            self.selection = Selection()
        super().redo()


class CommentScreen(DialogScreen):
    DEFAULT_CSS = """
    CommentScreen { align: right bottom; }
    CommentScreen TextArea, CommentScreen TextArea:focus {
        height: 6;
        padding: 0 1;
        border: round $primary;
        background: $surface;
        scrollbar-size-vertical: 1;
    }
    """

    dialog: CommentDraft

    def __init__(self, dialog: CommentDraft) -> None:
        super().__init__()
        self.dialog = dialog
        self._area = _CommentArea(dialog.text, highlight_cursor_line=False)
        self._area.border_title = Text(f"Comment on {dialog.line.label}")

    def compose(self) -> ComposeResult:
        yield self._area

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)
        self.on_resize()

    def on_resize(self) -> None:
        """It lies over the foot of the side panes, and leaves the board in view."""
        side = self.app.screen_stack[0].query_one("#side").region
        self._area.styles.width = max(side.width, min(self.app.size.width, 30))
        self._area.styles.margin = (0, 0, max(self.app.size.height - side.bottom, 1), 0)

    def keep_draft(self) -> None:
        self.dialog.keep(self._area.text)

    async def take_paste(self, text: str) -> None:
        self._area.replace(text, *self._area.selection, maintain_selection_offset=False)

    def cancel(self) -> DialogAnswer:
        return DialogAnswer(self.dialog, partial(self.dialog.keep, self._area.text))

    async def take_key(self, event: events.Key) -> DialogAnswer | None:
        if event.key == "ctrl+j":
            self._area.insert("\n")
            return None
        return await super().take_key(event)

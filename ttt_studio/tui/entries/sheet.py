"""A dialog of text to read."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from ttt_studio.tui.entries.entry import Dialog

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench


class Sheet(Dialog):
    DEFAULT_CSS = "Sheet { height: 90%; } Sheet VerticalScroll { scrollbar-size-vertical: 1; }"
    hint = "↑↓ scroll · Esc closes"

    def __init__(self, bench: "Workbench", title: str, text: Text) -> None:
        super().__init__(bench, title)
        self._text = text

    def keys(self) -> dict[str, Callable[[], object]]:
        return super().keys() | dict.fromkeys(("q", "question_mark"), self.bench.close_entry)

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self._text))

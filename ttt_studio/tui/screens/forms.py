"""The plain dialogs: one line of input at the foot of the screen, a form of several, and text to read."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Label

from ttt_studio.text import one_line
from ttt_studio.tui.panes.texts import TextPane
from ttt_studio.tui.screens.dialog_screen import DialogAnswer, DialogScreen
from ttt_studio.workbench.dialogs import Article, Form, Prompt
from ttt_studio.workbench.spans import TextView


class Field(Horizontal):
    DEFAULT_CSS = """
    Field { height: 1; }
    Field Label { padding: 0 1; text-style: bold; }
    Field Input { width: 1fr; }
    """

    def __init__(self, label: str, value: str = "") -> None:
        self._given = value
        self.input = Input(one_line(value))
        super().__init__(Label(Text(one_line(label))), self.input)

    @property
    def value(self) -> str:
        """Text left as it was keeps what one line cannot show."""
        return self._given if self.input.value == one_line(self._given) else self.input.value


class PromptScreen(DialogScreen):
    DEFAULT_CSS = "PromptScreen Field { dock: bottom; margin-bottom: 1; background: $background; }"

    dialog: Prompt

    def __init__(self, dialog: Prompt) -> None:
        super().__init__()
        self.dialog = dialog
        self._field = Field(dialog.label, dialog.value)

    def compose(self) -> ComposeResult:
        yield self._field

    async def accept(self) -> DialogAnswer:
        return DialogAnswer(self.dialog, partial(self.dialog.then, self._field.value.strip()))


class FormScreen(DialogScreen):
    DEFAULT_CSS = """
    FormScreen .dialog { padding-top: 1; }
    FormScreen Field { margin-bottom: 1; }
    FormScreen Label { width: 10; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous", priority=True),
    ]

    dialog: Form

    def __init__(self, dialog: Form) -> None:
        super().__init__()
        self.dialog = dialog
        self._fields = {name: Field(name.capitalize(), value) for name, value in dialog.values.items()}

    def compose(self) -> ComposeResult:
        frame = VerticalScroll(*self._fields.values(), classes="dialog", can_focus=False)
        frame.border_title = Text(self.dialog.title)
        yield frame

    async def accept(self) -> DialogAnswer:
        values = {name: field.value for name, field in self._fields.items()}
        return DialogAnswer(self.dialog, partial(self.dialog.then, values))


class ArticleScreen(DialogScreen):
    DEFAULT_CSS = "ArticleScreen .dialog { height: 90%; }"

    dialog: Article

    def __init__(self, dialog: Article) -> None:
        super().__init__()
        self.dialog = dialog

    def compose(self) -> ComposeResult:
        pane = TextPane()
        pane.set_classes("dialog")
        pane.view = TextView(self.dialog.title, self.dialog.paragraphs)
        yield pane

    async def accept(self) -> DialogAnswer:
        return DialogAnswer(self.dialog, self.dialog.then)

    async def take_key(self, event: events.Key) -> DialogAnswer | None:
        if event.character in ("q", "?"):
            return self.cancel()
        return await super().take_key(event)

"""One line of input at the foot of the screen, and a form of several."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label

from ttt_studio.text import one_line
from ttt_studio.tui.entries.entry import Dialog, Entry

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench


class Field(Horizontal):
    DEFAULT_CSS = """
    Field { height: 1; }
    Field Label { padding: 0 1; text-style: bold; }
    Field Input { width: 1fr; }
    """

    def __init__(self, label: str, value: str = "") -> None:
        self._given = value
        self.input = Input(one_line(value))
        super().__init__(Label(Text(label)), self.input)

    @property
    def value(self) -> str:
        """Text left as it was keeps what one line cannot show."""
        return self._given if self.input.value == one_line(self._given) else self.input.value


class Prompt(Entry):
    DEFAULT_CSS = "Prompt { height: 1; dock: bottom; offset-y: -1; layer: above; background: $background; }"

    def __init__(
        self, bench: "Workbench", label: str, then: Callable[[str], object], value: str = "", hint: str = ""
    ) -> None:
        super().__init__(bench)
        self._field = Field(label, value)
        self._then = then
        self.hint = hint or self.hint

    def compose(self) -> ComposeResult:
        yield self._field

    def accept(self) -> None:
        self._then(self._field.value.strip())


class Form(Dialog):
    DEFAULT_CSS = "Form { padding-top: 1; } Form Field { margin-bottom: 1; } Form Label { width: 10; }"
    hint = "Tab or ↑↓ changes field · Enter accepts · Esc cancels"

    def __init__(
        self, bench: "Workbench", title: str, values: dict[str, str], then: Callable[[dict[str, str]], object]
    ) -> None:
        super().__init__(bench, title)
        self._fields = {name: Field(name.capitalize(), value) for name, value in values.items()}
        self._then = then

    def compose(self) -> ComposeResult:
        yield from self._fields.values()

    def keys(self) -> dict[str, Callable[[], object]]:
        return super().keys() | {"down": self.bench.focus_next, "up": self.bench.focus_previous}

    def accept(self) -> None:
        self._then({name: field.value for name, field in self._fields.items()})

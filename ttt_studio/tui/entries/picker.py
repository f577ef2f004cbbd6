"""A list that narrows as you type. The palette, the welcome and every search are one of these."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Input, OptionList

from ttt_studio.tui.actions.registry import Choice, Search
from ttt_studio.tui.entries.entry import Dialog
from ttt_studio.tui.panes.pane import fitted

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

_MOST_SHOWN = 200


class _Choices(OptionList, can_focus=False):
    pass


class Picker(Dialog):
    DEFAULT_CSS = """
    Picker _Choices { border: none; padding: 0 1; margin-top: 1; background: $surface; scrollbar-size-vertical: 1; }
    Picker _Choices > .option-list--option-highlighted { background: $primary 35%; color: $foreground; }
    """
    hint = "Type to narrow · ↑↓ choose · Enter opens · Esc closes"

    def __init__(self, bench: "Workbench", title: str, search: Search) -> None:
        super().__init__(bench, title)
        self._search = search
        self._input = Input(placeholder="Type to search")
        self._list = _Choices()
        self._query: str | None = None
        self._found: list[Choice] = []

    def compose(self) -> ComposeResult:
        yield self._input
        yield self._list

    def keys(self) -> dict[str, Callable[[], object]]:
        steps = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
        return super().keys() | {key: partial(self._move, step) for key, step in steps.items()}

    def on_mount(self) -> None:
        self._narrow()
        self._list.styles.height = max(min(len(self._found), self.app.size.height * 9 // 10 - 5, 24), 4)

    def on_input_changed(self) -> None:
        self._narrow()

    async def on_option_list_option_selected(self) -> None:
        await self.bench.perform(self.submit)

    def accept(self) -> None:
        self._narrow()
        if self._list.highlighted is not None:
            self._found[self._list.highlighted].choose()

    def _move(self, step: int) -> None:
        self._narrow()
        self._list.highlighted = max((self._list.highlighted or 0) + step, 0)

    def _narrow(self) -> None:
        if self._query != self._input.value:
            self._query = self._input.value
            self._found = list(islice(self._search(self._query), _MOST_SHOWN))
            self._list.set_options(map(self._row, self._found))
            self._list.highlighted = 0 if self._found else None

    def _row(self, choice: Choice) -> Text:
        width = min(self.app.size.width, 76) - 7
        detail = fitted(choice.detail, width // 2)
        label = fitted(choice.label, width - cell_len(detail) - 2)
        return Text.assemble(label, " " * (width - cell_len(label + detail)), (detail, "dim"))

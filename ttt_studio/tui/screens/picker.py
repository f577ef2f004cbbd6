"""A list that narrows as one types. The actions, the welcome and every search are Textual's command palette."""

from contextlib import suppress
from itertools import islice

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.command import Command, CommandInput, CommandList, CommandPalette, Hit, Hits, Provider
from textual.widgets import OptionList
from textual.worker import WorkerCancelled

from ttt_studio.text import one_line
from ttt_studio.tui.screens.dialog_screen import DialogAnswer, DialogScreen, caught_up
from ttt_studio.tui.text import fitted
from ttt_studio.workbench.dialogs import Choice, Picker

_MOST_SHOWN = 200
_WIDTH, _MARGINS = 78, 7


class _Choices(Provider):
    async def search(self, query: str) -> Hits:
        screen = self.app.screen
        if isinstance(screen, PickerScreen):
            for rank, choice in enumerate(islice(screen.dialog.search(query), _MOST_SHOWN)):
                yield Hit(1 - rank / _MOST_SHOWN, self._row(choice), choice.choose, choice.label)

    def discover(self) -> Hits:
        return self.search("")

    def _row(self, choice: Choice) -> Text:
        width = min(self.app.size.width, _WIDTH) - _MARGINS
        detail = fitted(choice.detail, width // 2)
        label = fitted(choice.label, width - cell_len(detail) - 2)
        return Text.assemble(label, " " * (width - cell_len(label + detail)), (detail, "dim"))


class PickerScreen(CommandPalette, DialogScreen):
    """The palette would close itself and run its command some messages later. Here the workbench does both."""

    dialog: Picker

    def __init__(self, dialog: Picker) -> None:
        super().__init__([_Choices], placeholder="Type to search")
        self.dialog = dialog

    def on_mount(self) -> None:
        self.query_one("#--container").border_title = Text(one_line(self.dialog.title))

    async def take_key(self, event: events.Key) -> DialogAnswer | None:
        if event.key in ("enter", "up", "down", "pageup", "pagedown"):
            await self._finish_search()
        return await super().take_key(event)

    async def accept(self) -> DialogAnswer | None:
        option = self.query_one(CommandList).highlighted_option
        return DialogAnswer(self.dialog, option.hit.command) if isinstance(option, Command) else None

    async def _finish_search(self) -> None:
        """The last letter typed has to bubble up to this screen, which then searches in a worker."""
        for node in self.query_one(CommandInput).ancestors_with_self[:-1]:
            await caught_up(node)
        for worker in [each for each in self.workers if each.node is self]:
            with suppress(WorkerCancelled):
                await worker.wait()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default().stop()
        if isinstance(event.option, Command):
            self.post_message(DialogAnswer(self.dialog, event.option.hit.command))

"""What all entries share: keys are handled strictly in the order typed."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import events
from textual.containers import Vertical

from ttt_studio.text import one_line

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench


class Entry(Vertical):
    DEFAULT_CSS = """
    Entry Input, Entry Input:focus { border: none; height: 1; padding: 0 1; background: $panel; }
    """
    PLACE: ClassVar[str] = ""
    """The container to appear in; by default it floats over the screen."""
    HOLDS_CURSOR: ClassVar[bool] = True
    """A live move must not carry the cursor away while this is open."""
    hint = "Enter accepts · Esc cancels"

    def __init__(self, bench: "Workbench") -> None:
        super().__init__()
        self.bench = bench

    def accept(self) -> None:
        """Enter was pressed. If this raises, the entry stays open to be corrected."""

    def leave(self) -> None:
        """The entry is closing, for whatever reason."""

    def keys(self) -> dict[str, Callable[[], object]]:
        return {"enter": self.submit, "escape": self.bench.close_entry}

    def submit(self) -> None:
        self.accept()
        if self.bench.entry is self:
            self.bench.close_entry()

    async def take_key(self, event: events.Key) -> bool:
        if action := self.keys().get(event.key):
            await self.settled()
            await self.bench.perform(action)
        elif not event.is_printable and (bound := self.bench.active_bindings.get(event.key)):
            await self.settled()
            await self.app.run_action(bound.binding.action, bound.node)
        else:
            return False
        return True

    async def settled(self) -> None:
        """Wait until the focused field has taken in every key sent to it."""
        done = asyncio.Event()
        if self.bench.focused and self.bench.focused.call_later(done.set):
            await done.wait()


class Dialog(Entry):
    DEFAULT_CSS = """
    Dialog {
        layer: above;
        width: 76;
        max-width: 100%;
        height: auto;
        max-height: 90%;
        padding: 0 1;
        background: $surface;
        border: round $primary;
        border-title-style: bold;
    }
    """

    def __init__(self, bench: "Workbench", title: str) -> None:
        super().__init__(bench)
        self.border_title = Text(one_line(title))

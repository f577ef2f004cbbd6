"""What every dialog's screen shares: it takes one key at a time, and says what the workbench should then do."""

import asyncio
from collections.abc import Callable

from textual import events
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import ModalScreen

from ttt_studio.text import printable
from ttt_studio.workbench.dialogs import Dialog


class DialogAnswer(Message):
    """The user's answer to a dialog, which closes if the action succeeds."""

    def __init__(self, dialog: Dialog, action: Callable[[], object], closes: bool = True) -> None:
        super().__init__()
        self.dialog = dialog
        self.action = action
        self.closes = closes


class DialogScreen(ModalScreen[None]):
    """A click outside it does nothing, so no text is lost to a stray one."""

    DEFAULT_CSS = """
    DialogScreen { align: center middle; background: transparent; overflow: hidden hidden; }
    DialogScreen Input, DialogScreen Input:focus { border: none; height: 1; padding: 0 1; background: $panel; }
    DialogScreen .dialog {
        width: 78;
        max-width: 100%;
        height: auto;
        max-height: 90%;
        padding: 0 1;
        background: $surface;
        border: round $primary;
        border-title-style: bold;
        scrollbar-size-vertical: 1;
    }
    """
    SCOPED_CSS = False

    dialog: Dialog

    async def accept(self) -> DialogAnswer | None:
        """Enter was pressed."""
        return self.cancel()

    def cancel(self) -> DialogAnswer:
        return DialogAnswer(self.dialog, lambda: None)

    def keep_draft(self) -> None:
        """Called after every key, and at the end."""

    def update(self) -> None:
        """The dialog's value may have changed."""

    def take_focus(self) -> None:
        self.set_focus(next(iter(self.focus_chain), None), scroll_visible=False)

    async def take_key(self, event: events.Key) -> DialogAnswer | None:
        """Returns only once the key has had its whole effect."""
        if event.key == "enter":
            return await self.accept()
        if event.key == "escape":
            return self.cancel()
        bound = None if event.is_printable else self.active_bindings.get(event.key)
        if bound is None:
            await self._give_to_field(event)
        else:
            await self.app.run_action(bound.binding.action, bound.node)
        return None

    async def take_paste(self, text: str) -> None:
        """A field of one line would keep only the first of several."""
        await self._give_to_field(events.Paste(printable(" ".join(text.splitlines()))))

    async def _give_to_field(self, event: events.Event) -> None:
        if self.focused is None:
            self.take_focus()
        if self.focused is not None:
            self.focused.post_message(event.stop())
            await caught_up(self.focused)


async def caught_up(node: MessagePump) -> None:
    """Returns once the widget has handled every message sent to it so far."""
    done = asyncio.Event()
    if node.call_later(done.set):
        await done.wait()

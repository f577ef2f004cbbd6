"""The application: it hosts one workbench, gives it keys in the order typed, and shows what comes of them."""

import asyncio
import os
import signal
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual import events
from textual.app import App
from textual.message import Message
from textual.notifications import SeverityLevel

from ttt_studio.errors import ReadError
from ttt_studio.settings import settings_path
from ttt_studio.text import printable, quoted
from ttt_studio.tui.keys import check_keys
from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.screens.board_screen import BoardScreen
from ttt_studio.tui.screens.dialog_screen import DialogAnswer, DialogScreen
from ttt_studio.tui.themes import THEMES, VARIABLE_DEFAULTS
from ttt_studio.workbench import controls
from ttt_studio.workbench.actions.registry import run
from ttt_studio.workbench.controls import Launch

_NOTICE_SECONDS = 8


class Studio(App[None], inherit_bindings=False):
    TITLE = "ttt-studio"
    CSS_PATH = "workbench.tcss"
    ENABLE_COMMAND_PALETTE = False  # The palette is an action like any other, so that its key can be changed.
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    class News(Message):
        """There is something for the workbench to do, perhaps from another thread."""

    def __init__(self, launch: Launch | None = None, when_painted: Callable[[], object] = lambda: None) -> None:
        """Raises `ReadError` if the settings name a theme, an action or a key that does not exist."""
        super().__init__()
        self.animation_level = "none"
        self._launch = launch or Launch()
        self._when_painted = when_painted
        self._news: deque[Callable[[], object]] = deque()
        self._choose_theme(self._launch.settings.theme)
        check_keys(controls.keymap_for(self._launch.settings).keys)
        self.bench = controls.build(self._launch, self)
        self._board_screen = BoardScreen(self.bench.guarded)
        self._dialog_screen: DialogScreen | None = None

    def _choose_theme(self, name: str) -> None:
        for theme in THEMES:
            self.register_theme(theme)
        if name not in self.available_themes:
            themes = ", ".join(sorted(self.available_themes))
            raise ReadError(f"{settings_path()}: {quoted(name)} is no theme; choose from {themes}")
        if name == "dark":
            # Only its colours differ from Textual's default, and announcing a change would parse every style twice.
            self.set_reactive(App.theme, name)
            self.stylesheet.set_variables(self.get_css_variables())
        else:
            self.theme = name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return VARIABLE_DEFAULTS

    def get_default_screen(self) -> BoardScreen:
        return self._board_screen

    async def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, self.exit)
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
        controls.start(self.bench, self._launch)
        await self.show()

    def on_ready(self) -> None:
        self._when_painted()

    def on_unmount(self) -> None:
        self._close()

    def _close(self) -> None:
        if self._dialog_screen is not None:
            self.bench.perform(self._dialog_screen.keep_draft)
        self.bench.close()

    def _hang_up(self) -> None:
        """Saves and goes at once: an orderly exit would wait for ever on the terminal that has gone."""
        self._close()
        os._exit(128 + signal.SIGHUP)

    # What the user does

    async def on_event(self, event: events.Event) -> None:
        # Textual runs a binding only once its key has bubbled back here, by which time later keys have gone to
        # the old focus. So each key is seen through before the next, or quick typing would be run as commands.
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self._take_key(event)
        elif isinstance(event, events.Paste) and not event.is_forwarded:
            await self._take_paste(event)
        else:
            await super().on_event(event)

    async def _take_key(self, event: events.Key) -> None:
        bench, dialog_screen = self.bench, self._dialog_screen
        if event.key == "ctrl+q" or (event.key == "ctrl+c" and dialog_screen is None):
            bench.perform(self._quit_from_anywhere)
        elif dialog_screen is None:
            controls.press(bench, event.key, event.character)
        else:
            self.app_focus = True
            with bench.guarded():
                answer = await dialog_screen.take_key(event)
                if answer is not None:
                    self._answer(answer)
            bench.perform(dialog_screen.keep_draft)
            if bench.dialog is dialog_screen.dialog:
                # To repaint behind a modal screen, Textual draws everything again. The next save brings that about.
                dialog_screen.update()
                return
        await self.show()

    async def _take_paste(self, event: events.Paste) -> None:
        if self._dialog_screen is None:
            controls.paste(self.bench, event.text)
        else:
            await self._dialog_screen.take_paste(event.text)
            self.bench.perform(self._dialog_screen.keep_draft)
        await self.show()

    def _quit_from_anywhere(self) -> None:
        self.bench.close_dialog()
        run(self.bench, "quit")

    def _answer(self, answer: DialogAnswer) -> None:
        if answer.dialog is not self.bench.dialog:
            return
        self.bench.message = ""
        self.bench.perform(partial(self.bench.answer, answer.action) if answer.closes else answer.action)

    async def on_dialog_answer(self, answer: DialogAnswer) -> None:
        self._answer(answer)
        await self.show()

    async def on_pane_requested(self, request: Pane.Requested) -> None:
        if self.bench.dialog is not None:
            return  # A key opened it while the click was on its way.
        if request.is_passing:
            self.bench.perform(request.action)
        else:
            controls.click(self.bench, request.action)
        await self.show()

    async def on_studio_news(self) -> None:
        """All that has come is taken at once, so that a burst of news costs one repaint."""
        if not self._news:
            return
        for _ in range(len(self._news)):
            self.bench.perform(self._news.popleft())
        await self.show()

    # What comes of it

    async def show(self) -> None:
        """Brings the screen up to date with the workbench."""
        if not self.is_running or self._exit:
            return
        self._board_screen.show(self.bench)
        await self._show_dialog()
        self._board_screen.call_after_refresh(self.bench.analyst.work)

    async def _show_dialog(self) -> None:
        dialog, shown = self.bench.dialog, self._dialog_screen
        if shown is not None and shown.dialog is dialog:
            shown.update()
            return
        if shown is None and dialog is None:
            return
        from ttt_studio.tui.screens.dialogs import screen_for  # Textual's input widgets are slow to import.

        with self.batch_update():
            if shown is not None:
                self._dialog_screen = None
                await self.pop_screen()
            if dialog is not None:
                self._dialog_screen = screen = screen_for(dialog)
                await self.push_screen(screen)
                screen.take_focus()

    # The workbench's host

    def deliver(self, news: Callable[[], object]) -> None:
        self._news.append(news)
        with suppress(RuntimeError):  # A thread may outlive the event loop.
            self.post_message(self.News())

    def call_in(self, seconds: float, callback: Callable[[], object]) -> None:
        asyncio.get_running_loop().call_later(seconds, callback)

    def announce(self, text: str, is_problem: bool = False) -> None:
        severity: SeverityLevel = "error" if is_problem else "information"
        self.notify(printable(text), severity=severity, markup=False, timeout=_NOTICE_SECONDS)

    def scroll_pane(self, pages: int) -> None:
        self._board_screen.scroll_pane(pages)

    def choose_next_pane(self) -> None:
        self._board_screen.focus_next()

    def switch_theme(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"

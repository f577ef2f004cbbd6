"""The application: one workbench, its keys in order, and a safe way out."""

import asyncio
import os
import signal
import sys

from textual import events
from textual.app import App

from ttt_studio.errors import ReadError
from ttt_studio.settings import settings_path
from ttt_studio.text import quoted
from ttt_studio.tui.launch import Launch
from ttt_studio.tui.look import THEMES
from ttt_studio.tui.workbench import Workbench


class Studio(App[None]):
    TITLE = "ttt-studio"
    CSS_PATH = "workbench.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, launch: Launch | None = None) -> None:
        super().__init__()
        launch = launch or Launch()
        settings = launch.settings
        for theme in THEMES:
            self.register_theme(theme)
        if settings.theme not in self.available_themes:
            themes = ", ".join(sorted(self.available_themes))
            raise ReadError(f"{settings_path()}: {quoted(settings.theme)} is no theme; choose from {themes}")
        self.theme = settings.theme
        self.bench = Workbench(launch)
        self.parting_words: list[str] = []
        """What must still be said once the screen is gone."""

    def get_default_screen(self) -> Workbench:
        return self.bench

    async def on_event(self, event: events.Event) -> None:
        # Bindings run only after a key has bubbled back here, by which time later keys have gone to the
        # old focus. Taking each key as it arrives keeps quick typing from being run as commands.
        if isinstance(event, events.Key) and not event.is_forwarded and await self.bench.take_key(event):
            return
        await super().on_event(event)

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, self.exit)
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)

    def _hang_up(self) -> None:
        """Save and go at once: an orderly exit would wait for ever on the terminal that has gone."""
        self.bench.finish()
        os._exit(128 + signal.SIGHUP)

    def on_unmount(self) -> None:
        self.parting_words += self.bench.finish()

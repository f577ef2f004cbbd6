"""The one screen. It lays the panes out, and runs every action in the same way: do it, then repaint."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.screen import Screen

from ttt_studio.errors import StudioError
from ttt_studio.formats import ReadOptions
from ttt_studio.storage import StudyFile, places
from ttt_studio.study import Study
from ttt_studio.text import printable
from ttt_studio.tui.actions import ACTIONS, Keymap, files, live, moves
from ttt_studio.tui.analyst import Analyst
from ttt_studio.tui.launch import Launch
from ttt_studio.tui.library import Library
from ttt_studio.tui.panes.bars import KeyBar, StatusBar
from ttt_studio.tui.panes.board import Board
from ttt_studio.tui.panes.lines import Lines
from ttt_studio.tui.panes.live import LiveBoard
from ttt_studio.tui.panes.notes import Notes
from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.panes.timeline import Timeline
from ttt_studio.tui.session import Session
from ttt_studio.tui.view import View

if TYPE_CHECKING:
    from ttt_studio.live.following import Feed
    from ttt_studio.live.overlay import Overlay
    from ttt_studio.tui.entries.entry import Entry
    from ttt_studio.tui.watching import Watch

_SAVE_SECONDS = 0.25
_RETRY_SECONDS = 1.0
_WAYS_OUT = ("ctrl+c", "ctrl+q")


class Workbench(Screen[None]):
    VERTICAL_BREAKPOINTS = [(0, "short"), (34, "tall")]  # noqa: RUF012

    class News(Message):
        """Something for the screen's thread to do, from another one."""

        def __init__(self, action: Callable[[], object]) -> None:
            super().__init__()
            self.action = action

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self._launch = launch
        self.settings = settings = launch.settings
        self.keymap = Keymap(settings.keys)
        self.options = launch.options
        self.live: Watch | None = None
        self.overlay: Overlay | None = None
        self.view = View()
        self.analyst = Analyst(settings, self.deliver, self.warn)
        self.library = Library(launch.archive, self.deliver, self.warn)
        self.entry: Entry | None = None
        """The editor, prompt or dialog that has the keyboard."""
        self.message = ""
        self._finished = False
        self._painted: object = None
        self._shown_entry: Entry | None = None
        file = launch.file or StudyFile.blank(
            places.unused_study_path(), [Study.new(self.options.rules or "tictactoe")]
        )
        self.session = Session(file, launch.key, settings.author, is_live=launch.feed is not None)

    def compose(self) -> ComposeResult:
        with Vertical(id="frame"):
            yield StatusBar(self)
            with Horizontal(id="panes"):
                yield Board(self)
                with Vertical(id="side"):
                    if self._launch.feed:
                        yield LiveBoard(self)
                    yield Lines(self)
                    yield Vertical(id="panel")
                    yield Notes(self)
            yield Timeline(self)
            yield KeyBar(self)

    async def on_mount(self) -> None:
        self.run_worker(self._keep_saved())
        if self._launch.overlay_port is not None:
            self.run_worker(self._serve_overlay(self._launch.overlay_port))
        if self._launch.feed:
            self.run_worker(self._keep_watching(self._launch.feed))
        await self.perform(self._greet if self._launch.file else lambda: files.open_study(self))

    # Running actions

    async def take_key(self, event: events.Key) -> bool:
        """Act on a key, or say that it is for the focused field."""
        if event.key in _WAYS_OUT:
            await self.run("quit")
        elif self.entry:
            return await self.entry.take_key(event)
        elif name := self.keymap.action_for(event):
            await self.run(name)
        elif (event.character or "").isdecimal():
            await self.perform(lambda: moves.play_digit(self, event.character or ""))
        return True

    async def run(self, name: str) -> None:
        await self.interrupt(lambda: ACTIONS[name].start(self), keep_playing=name == "autoplay")

    async def interrupt(self, action: Callable[[], object], keep_playing: bool = False) -> None:
        """Put away whatever is open, keeping its text, and then act."""
        if self.entry:
            await self.entry.settled()
            await self.perform(self.close_entry)
        if not keep_playing:
            self.view.stop_autoplay()
        await self.perform(action)

    async def perform(self, action: Callable[[], object], keep_message: bool = False) -> None:
        self.message = self.message if keep_message else ""
        try:
            action()
        except StudioError as error:
            self.warn(str(error))
        await self._show_panel()
        await self._show_entry()
        self.repaint()

    def repaint(self) -> None:
        self.analyst.rest_on(self.session.line if self.shows_values and not self._finished else None)
        self._painted = self.session.study, self.session.save_state
        for pane in self.query(Pane):
            pane.repaint()
        if self.overlay:
            self.overlay.show(self.session.node, self.session.what_if)
        self.call_after_refresh(self.analyst.work)

    async def _show_panel(self) -> None:
        holder, wanted = self.query_one("#panel"), self.view.panel
        if [type(pane) for pane in holder.children] != [wanted] * bool(wanted):
            await holder.remove_children()
            self.set_class(bool(wanted), "with-panel")
            if wanted:
                await holder.mount(wanted(self))

    @property
    def shows_values(self) -> bool:
        return self.view.values and not self.session.quiz

    def copy(self, text: str, what: str) -> None:
        self.app.copy_to_clipboard(text)
        self.say(f"Copied {what}.")

    def say(self, message: str) -> None:
        """A word in the key bar, until the next action."""
        self.message = message

    def warn(self, problem: str) -> None:
        self.notify(printable(problem), severity="error", markup=False, timeout=6)

    def on_resize(self, event: events.Resize) -> None:
        if event.size == self.app.size:
            self.repaint()
        else:
            # Textual answers each resize with another, so two different ones in the queue would alternate for ever.
            event.prevent_default().stop()

    def deliver(self, action: Callable[[], object]) -> None:
        """Safe to call from any thread."""
        self.post_message(self.News(action))

    async def on_workbench_news(self, news: News) -> None:
        await self.perform(news.action, keep_message=True)

    async def on_paste(self, event: events.Paste) -> None:
        if not self.entry:
            await self.interrupt(lambda: moves.play_from_start(self, event.text))

    # Entries

    def open_entry(self, entry: "Entry") -> None:
        self.close_entry()
        self.entry = entry

    def close_entry(self) -> None:
        if self.entry:
            self.entry.leave()
        self.entry = None

    async def _show_entry(self) -> None:
        if self._shown_entry is self.entry:
            return
        old, self._shown_entry = self._shown_entry, self.entry
        self.set_focus(None)
        if old:
            old.display = False
            old.remove()
        if entry := self.entry:
            await (self.query_one(entry.PLACE) if entry.PLACE else self).mount(entry)
            self.set_focus(next(iter(self.focus_chain), None))

    # Files

    def open_path(self, path: Path, options: ReadOptions | None = None, key: str | None = None) -> None:
        self.session.sync()
        file = StudyFile.open(path.expanduser(), options or self.options)
        self.open_file(file, key if key in file.games else None)

    def open_file(self, file: StudyFile, key: str | None = None) -> None:
        self._stop_watching()
        for words in self.session.close():
            self.warn(words)
        self.session = Session(file, key, self.settings.author)
        self._greet()

    def _greet(self) -> None:
        file = self.session.file
        if file.origin.exists():
            places.remember(file.origin)
        if problems := [*file.problems.values(), *file.remarks.values()]:
            self.warn("\n".join(problems[:3] + [f"and {len(problems) - 3} more"] * (len(problems) > 3)))

    async def _keep_saved(self) -> None:
        while True:
            await asyncio.sleep(_RETRY_SECONDS if self.session.save_error else _SAVE_SECONDS)
            await asyncio.to_thread(self.session.sync)
            self.session.catch_up()
            if self._painted != (self.session.study, self.session.save_state):
                self.repaint()

    async def _keep_watching(self, feed: "Feed") -> None:
        from ttt_studio.tui.watching import TICK_SECONDS, Watch

        self.live = watch = Watch(self, feed)
        await self.perform(lambda: live.wall(self))
        while self.live is watch:
            if watch.has_news:
                await self.perform(watch.take_news, keep_message=True)
            watch.scout.work()
            await asyncio.sleep(TICK_SECONDS)

    def _stop_watching(self) -> None:
        if self.live:
            self.live.close()
        self.live = None

    async def _serve_overlay(self, port: int) -> None:
        from ttt_studio.live.overlay import Overlay

        overlay = Overlay()
        try:
            self.notify(f"The overlay is at {await overlay.start(port)}", timeout=15)
            self.overlay = overlay
            self.repaint()
            await asyncio.Future()
        except StudioError as error:
            self.warn(str(error))
        finally:
            await overlay.stop()

    def finish(self) -> list[str]:
        """Keep the draft and save. Returns what the user must be told."""
        if self._finished:
            return []
        self._finished = True
        self._stop_watching()
        self.analyst.close()
        with suppress(StudioError):
            self.close_entry()
        return self.session.close()

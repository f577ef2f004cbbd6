"""Drives the workbench with no screen: it is the host, and reads the values that panes would be given."""

import sched
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue

from ttt_studio import StudyFile
from ttt_studio.settings import Settings
from ttt_studio.workbench import controls
from ttt_studio.workbench.actions.registry import run
from ttt_studio.workbench.controls import Launch
from ttt_studio.workbench.panels.registry import panel_view
from ttt_studio.workbench.views.bars import key_bar_view, status_view
from ttt_studio.workbench.views.board import board_view
from ttt_studio.workbench.views.notes import notes_view


def words(spans):
    return "".join(span.text for span in spans)


def page_text(page):
    return "\n".join([page.title, *(words(each.spans) for each in page.paragraphs)]) if page else ""


class Desk:
    def __init__(self, launch):
        self.clipboard = ""
        self.notices = []
        self.has_exited = False
        self._news = SimpleQueue()
        self._timers = sched.scheduler()
        self.bench = controls.build(launch, self)
        controls.start(self.bench, launch)

    # As the workbench's host

    def copy_to_clipboard(self, text):
        self.clipboard = text

    def deliver(self, news):
        self._news.put(news)

    def call_in(self, seconds, callback):
        self._timers.enter(seconds, 0, callback)

    def announce(self, text, is_problem=False):
        self.notices.append(text)

    def exit(self):
        self.has_exited = True

    def _nothing(self, *_):
        pass

    clear_notifications = scroll_pane = choose_next_pane = switch_theme = _nothing

    # As the user

    def press(self, *keys):
        for key in keys:
            controls.press(self.bench, key, key if len(key) == 1 else None)

    def do(self, name):
        controls.click(self.bench, lambda: run(self.bench, name))

    def paste(self, text):
        controls.paste(self.bench, text)

    def _answer(self, action):
        self.bench.perform(lambda: self.bench.answer(action))

    def enter(self, answer=None):
        """Accepts the prompt or the form, by default as it was offered."""
        dialog = self.bench.dialog
        self._answer(lambda: dialog.then(dialog.value if answer is None else answer))

    def choose(self, query):
        self._answer(next(iter(self.bench.dialog.search(query))).choose)

    def play(self, moves):
        self.press("m")
        self.enter(moves)

    def comment(self, text):
        self.press("c")
        self._answer(partial(self.bench.dialog.keep, text))

    def until(self, condition):
        """Takes news until text shows, or a function is true."""
        deadline = time.monotonic() + (240 if self.bench.settings.search_seconds else 60)  # The search may compile.
        while not (condition in self.text if isinstance(condition, str) else condition()):
            assert time.monotonic() < deadline, f"never saw {condition!r} in\n{self.text}"
            assert not self.bench.faults
            self.take_news(0.02)

    def take_news(self, patience=0):
        self.bench.analyst.work()
        self._timers.run(blocking=False)
        try:
            self.bench.perform(self._news.get(timeout=patience))
        except Empty:
            return

    # What shows

    @property
    def line(self):
        return str(self.bench.place.line)

    @property
    def study(self):
        return self.bench.session.study

    @property
    def offered(self):
        return [choice.label for choice in self.bench.dialog.search("")]

    @property
    def captions(self):
        """The shortest caption of each empty cell that has one, by the cell's name."""
        scene = board_view(self.bench).scene
        cells = (cell for cell in range(scene.rules.size) if scene.caption(cell) and not scene.position.at(cell))
        return {scene.rules.names[cell]: scene.caption(cell).texts[-1] for cell in cells}

    @property
    def text(self):
        """The bars, the notes, the panel and the notices."""
        status = status_view(self.bench)
        top = f"{status.name} · {status.rules}{words([*status.banners, status.saving])}"
        keys = "".join(map(words, key_bar_view(self.bench).hints))
        return "\n".join(
            [top, page_text(notes_view(self.bench)), page_text(panel_view(self.bench)), keys, *self.notices]
        )


def launch_of(path=None, feed=None, overlay_port=None, **settings):
    file = StudyFile.blank(path, []) if feed and not Path(path).exists() else path and StudyFile.open(path)
    settings = Settings(**{"search_seconds": 0} | settings)
    return Launch(file, settings=settings, feed=feed, overlay=overlay_port is not None, overlay_port=overlay_port or 0)


@contextmanager
def desk(path=None, expects_fault=False, **options):
    opened = Desk(launch_of(path, **options))
    try:
        yield opened
    finally:
        opened.bench.close()
    if opened.bench.faults and not expects_fault:
        raise opened.bench.faults[0]

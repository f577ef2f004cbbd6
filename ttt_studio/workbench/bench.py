"""The workbench's state, and the one way in which anything is done to it."""

import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import TypeVar

from ttt_studio.analysis import Analysis, Analyst, Moment, SearchSettings
from ttt_studio.errors import SaveError, StudioError
from ttt_studio.formats import ReadOptions
from ttt_studio.game import Line
from ttt_studio.settings import Settings
from ttt_studio.storage import places
from ttt_studio.storage.files import make_folder, write_atomically
from ttt_studio.storage.knowledge import shared_findings
from ttt_studio.study import Node
from ttt_studio.study.map import Plan
from ttt_studio.study.map_layout import MapStyle
from ttt_studio.workbench.advice import advised
from ttt_studio.workbench.archive_client import ArchiveClient
from ttt_studio.workbench.dialogs import Dialog
from ttt_studio.workbench.held_news import HeldNews
from ttt_studio.workbench.host import Host
from ttt_studio.workbench.keymap import Keymap
from ttt_studio.workbench.mode import Effect, Mode, Scrubber, Stage
from ttt_studio.workbench.place import Place, unreviewed
from ttt_studio.workbench.preferences import Preferences
from ttt_studio.workbench.session import Session

SomeMode = TypeVar("SomeMode", bound=Mode)
Answer = TypeVar("Answer")

_SAVE_SECONDS = 0.25
_RETRY_SECONDS = 1.0


class Workbench:
    def __init__(
        self,
        host: Host,
        session: Session,
        settings: Settings,
        keymap: Keymap,
        options: ReadOptions,
        archive: str | None = None,
    ) -> None:
        self.host = host
        self.session = session
        self.settings = settings
        self.keymap = keymap
        self.options = options
        self.view = Preferences()
        self.modes: list[Mode] = []
        """The latest first."""
        self.dialog: Dialog | None = None
        self.message = ""
        self.faults: list[Exception] = []
        """What went wrong unforeseen. The workbench carried on."""
        self.parting_words: list[str] = []
        """What must still be said once the screen is gone."""
        search = SearchSettings(settings.search_seconds, settings.search_megabytes, settings.engine)
        self._search_news = HeldNews(lambda: host.deliver(lambda: None))
        self.analyst = Analyst(shared_findings(), search, self._search_news.add, self.warn)
        self.archive = ArchiveClient(archive, host.deliver)
        self._jobs = ThreadPoolExecutor(1)
        self._closed = Event()
        self._analysed: tuple[Line, int, Analysis | None] | None = None
        self._charted: tuple[tuple[Line, ...], int, list[Moment]] | None = None

    # What is in view

    @property
    def place(self) -> Place:
        """The study on screen: the open game, unless a mode shows another. Edits go through `session`."""
        for mode in self.modes:
            if mode.place is not None:
                return mode.place
        return self.session.place

    @property
    def scrubber(self) -> Scrubber:
        for mode in self.modes:
            if mode.scrubber is not None:
                return mode.scrubber
        return self.place

    @property
    def stage(self) -> Stage:
        for mode in self.modes:
            if mode.stage is not None:
                return mode.stage
        return "map" if self.view.outline == "whole map" else "board"

    @property
    def hides_future(self) -> bool:
        return any(mode.hides_future for mode in self.modes)

    @property
    def shows_values(self) -> bool:
        return self.view.values and not self.hides_future

    @property
    def shows_review(self) -> bool:
        """A study that a mode shows, such as a proof, holds only what that mode means to be seen."""
        return self.shows_values or self.place is not self.session.place

    def as_shown(self, node: Node) -> Node:
        """Returns the node with only the notes that may be seen."""
        return node if self.shows_review else unreviewed(node)

    @property
    def analysis(self) -> Analysis | None:
        """Of the position in view. None while values are hidden or not ready."""
        if not self.shows_values:
            return None
        line, version = self.place.line, self.analyst.version
        if self._analysed is None or self._analysed[:2] != (line, version):
            self._analysed = line, version, self.analyst.analysis(line)
        return self._analysed[2]

    @property
    def curve(self) -> list[Moment]:
        """Who was better at each move of the line being followed. Empty while values are hidden."""
        if not self.shows_values:
            return []
        cursor = self.place.cursor
        legs, version = (*cursor.crossings, cursor.end), self.analyst.version
        if self._charted is None or self._charted[:2] != (legs, version):
            moments: list[Moment] = []
            for leg in legs:
                moments += self.analyst.curve(leg)[len(moments) :]
            self._charted = legs, version, moments
        return self._charted[2]

    @property
    def map_plan(self) -> Plan:
        """The map as it is laid out now, which ↑ and ↓ walk too."""
        place = self.place
        style = MapStyle(names_take_lanes=self.view.outline != "whole map", shows_review=self.shows_review)
        return place.map.plan(place.cursor, place.folds, style)

    # Modes

    def mode(self, kind: type[SomeMode]) -> SomeMode | None:
        """Returns the mode of this kind that is on, if one is."""
        return next((mode for mode in self.modes if isinstance(mode, kind)), None)

    def begin(self, mode: Mode) -> None:
        self.end(type(mode))
        self.modes.insert(0, mode)

    def end(self, *kinds: type[Mode]) -> bool:
        """Returns whether any such mode was on."""
        ending = [mode for mode in self.modes if isinstance(mode, kinds)]
        for mode in ending:
            self.modes.remove(mode)
            mode.leave()
        return bool(ending)

    def allows(self, effect: Effect) -> bool:
        """Returns whether every mode does. If one does not, the user is told."""
        for mode in self.modes:
            if effect > mode.allows:
                self.say(f"Not while {mode.activity}. {self.keymap.shown('back_to_game')} ends that.")
                return False
        return True

    # Doing things

    def perform(self, action: Callable[[], object]) -> None:
        """Runs an action or a piece of news. Whatever it raises, the workbench stays up."""
        if self._closed.is_set():
            return
        for step in (action, *self._search_news.take()):
            with self.guarded():
                step()
        with self.guarded():
            self.session.catch_up()
            for mode in self.modes[::-1]:
                mode.settle()
            self.place.graph.merge = "symmetry" if self.view.symmetric else "transpositions"
            self._direct_search()

    def _direct_search(self) -> None:
        if not self.shows_values:
            self.analyst.rest_on(None)
            self.analyst.fill(None)
            return
        wanted = (mode.line_to_score for mode in self.modes if mode.line_to_score is not None)
        line = self.place.line
        # A first estimate is shown at once. Deeper ones come with the next key, or a moment later.
        is_deepening = self.analyst.searches(line) and self.analyst.score(line) is not None
        self._search_news.can_wait = is_deepening and self.stage != "wall"
        self.analyst.rest_on(line)
        self.analyst.fill(next(wanted, self.place.end))

    def answer(self, action: Callable[[], object]) -> None:
        """Closes the dialog and runs what it was opened for. If that raises, the dialog stays to be corrected."""
        dialog, self.dialog = self.dialog, None
        try:
            action()
        except Exception:
            self.dialog = dialog
            raise

    def close_dialog(self) -> None:
        self.dialog = None

    def in_background(self, job: Callable[[], Answer], then: Callable[[Answer], object]) -> None:
        """`then` runs on the workbench's thread, where a failure is reported too."""
        future = self._jobs.submit(job)
        future.add_done_callback(lambda done: self.host.deliver(lambda: then(done.result())))

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Tells the user of a refusal. After anything unforeseen it saves first, and keeps the traceback."""
        try:
            yield
        except StudioError as error:
            self.warn(error)
        except Exception as error:
            self._survive(error)

    def _survive(self, fault: Exception) -> None:
        is_repeat = any(repr(fault) == repr(earlier) for earlier in self.faults)
        if is_repeat:
            self.say("That failed again.")
            return
        self.faults.append(fault)
        with suppress(Exception):  # The fault may lie in saving, and the status bar tells the truth about that.
            self.session.save()
        report = places.folders().user_state_path / "last-fault.txt"
        with suppress(SaveError):
            make_folder(report.parent)
            write_atomically(report, "".join(traceback.format_exception(fault)).encode(errors="replace"))
        self.warn(f"That failed through a fault in ttt-studio ({type(fault).__name__}). The details are in {report}")

    # Telling the user

    def say(self, message: str) -> None:
        """A word in the key bar, until the user next does something."""
        self.message = message

    def warn(self, problem: StudioError | str) -> None:
        self.host.announce(advised(problem) if isinstance(problem, StudioError) else problem, is_problem=True)

    def copy(self, text: str, what: str) -> None:
        self.host.copy_to_clipboard(text)
        self.say(f"Copied {what}.")

    # Saving

    def start_saving(self) -> None:
        Thread(target=self._keep_saved, daemon=True).start()

    def _keep_saved(self) -> None:
        games, state = self.session.file.games, None
        while not self._closed.wait(_RETRY_SECONDS if self.session.save_error else _SAVE_SECONDS):
            session = self.session
            try:
                session.save()
            except Exception as fault:  # Saving must never stop silently.
                session.save_error = SaveError(f"not saved: {fault!r}")
            latest = session.file.is_saved, str(session.save_error), session.file.path
            if session.file.games is not games or latest != state:
                games, state = session.file.games, latest
                self.host.deliver(lambda: None)

    def close(self) -> None:
        """Ends every mode and saves for the last time. What the user must know goes to `parting_words`."""
        if self._closed.is_set():
            return
        self._closed.set()
        try:
            rescue = self.session.secure()
            if rescue:
                self.parting_words.append(rescue)
        except SaveError as error:
            self.parting_words.append(f"your latest edits are lost: {error}")
        self.session.editor.close()
        self.end(Mode)
        self.analyst.close()

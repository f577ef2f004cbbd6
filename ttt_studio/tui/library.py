"""The archive, asked from a thread of its own so that the screen never waits for it."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ttt_studio.errors import StudioError
from ttt_studio.game import Line
from ttt_studio.tui.analyst import Deliver

if TYPE_CHECKING:
    from ttt_studio.archive import Database, Explored, Explorer, Filter

Answer = TypeVar("Answer")


class Page(NamedTuple):
    """What the explorer pane shows."""

    line: Line
    explored: Explored | None = None
    novelty: Line | None = None
    problem: str = ""


class Library:
    def __init__(self, location: str | None, deliver: Deliver, warn: Callable[[str], object]) -> None:
        self._location = location
        self._deliver = deliver
        self._warn = warn
        self._thread = ThreadPoolExecutor(1)
        self._database: Database | None = None
        self._explorer: Explorer | None = None
        self._wanted: tuple[Line, Line, int] | None = None
        self.filters = dict.fromkeys(("player", "event", "since", "until"), "")
        self.symmetric = True
        self.page: Page | None = None

    @property
    def filter(self) -> Filter:
        from ttt_studio.archive import Filter

        player, event, since, until = self.filters.values()
        return Filter(player, event=event, since=since, until=until)

    def ask(self, question: Callable[[Database], Answer], then: Callable[[Answer], object]) -> None:
        def run() -> None:
            try:
                self._deliver(partial(then, question(self._opened())))
            except StudioError as error:
                self._deliver(partial(self._warn, str(error)))

        self._thread.submit(run)

    def follow(self, line: Line, end: Line, own_games: int) -> None:
        """Have `page` catch up with the cursor."""
        if self._wanted != (wanted := (line, end, own_games)):
            self._wanted = wanted
            self._thread.submit(self._explore, wanted)

    def forget(self) -> None:
        """The filters have changed, or the archive has."""
        self._wanted = None
        self._thread.submit(setattr, self, "_explorer", None)

    def _explore(self, wanted: tuple[Line, Line, int]) -> None:
        from ttt_studio.archive import Explorer

        if wanted is self._wanted:
            line, end, own_games = wanted
            try:
                self._explorer = self._explorer or Explorer(self._opened(), self.filter, self.symmetric)
                self.page = Page(line, self._explorer.explore(line), self._explorer.novelty(end, own_games))
            except StudioError as error:
                self.page = Page(line, problem=str(error))
            self._deliver(lambda: None)

    def _opened(self) -> Database:
        from ttt_studio.archive import Database

        self._database = self._database or Database(self._location)
        return self._database

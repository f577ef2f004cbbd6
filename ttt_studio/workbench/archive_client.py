"""The archive, asked from a thread of its own so that the screen never waits for it.

The archive's modules load on first use, which keeps them out of the launch.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ttt_studio.errors import StudioError
from ttt_studio.game import Line

if TYPE_CHECKING:
    from ttt_studio.archive import Database, Explored, Explorer, Filter

Answer = TypeVar("Answer")


class ExplorerQuestion(NamedTuple):
    line: Line
    end: Line
    own_games: int
    """How many of the archive's games are the one in view, which does not make its own moves known."""


class ExplorerAnswer(NamedTuple):
    line: Line
    explored: "Explored | None" = None
    novelty: Line | None = None
    problem: StudioError | None = None


class ArchiveClient:
    def __init__(self, location: str | None, deliver: Callable[[Callable[[], object]], object]) -> None:
        self._location = location
        self._deliver = deliver
        self._thread = ThreadPoolExecutor(1)
        self._database: Database | None = None
        self._explorer: Explorer | None = None
        self._question: ExplorerQuestion | None = None
        self.filters = dict.fromkeys(("player", "event", "opening", "since", "until"), "")
        self.symmetric = True
        self.answer: ExplorerAnswer | None = None

    @property
    def filter(self) -> "Filter":
        from ttt_studio.archive import Filter

        player, event, opening, since, until = self.filters.values()
        return Filter(player, event=event, opening=opening, since=since, until=until)

    def ask(self, question: Callable[["Database"], Answer], then: Callable[[Answer], object]) -> None:
        """`then` runs on the workbench's thread, where a failure is raised too."""
        future = self._thread.submit(lambda: question(self._opened()))
        future.add_done_callback(lambda done: self._deliver(lambda: then(done.result())))

    def explore(self, question: ExplorerQuestion) -> None:
        """Has `answer` catch up with the cursor."""
        if question != self._question:
            self._question = question
            self._thread.submit(self._explore, question)

    def forget(self) -> None:
        """The filters have changed, or the archive has."""
        self._question = None
        self._thread.submit(partial(setattr, self, "_explorer", None))

    def _explore(self, question: ExplorerQuestion) -> None:
        from ttt_studio.archive import Explorer

        if question is not self._question:
            return
        line, end, own_games = question
        try:
            if self._explorer is None:
                self._explorer = Explorer(self._opened(), self.filter, self.symmetric)
            self.answer = ExplorerAnswer(line, self._explorer.explore(line), self._explorer.novelty(end, own_games))
        except StudioError as error:
            self.answer = ExplorerAnswer(line, problem=error)
        self._deliver(lambda: None)

    def _opened(self) -> "Database":
        from ttt_studio.archive import Database

        if self._database is None:
            self._database = Database(self._location)
        return self._database

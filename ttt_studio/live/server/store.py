"""The database as the event loop sees it: writes that are committed in groups, and reads beside them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Thread
from time import monotonic, sleep
from typing import Any, TypeVar

from ttt_studio import limits
from ttt_studio.archive import Database
from ttt_studio.errors import ArchiveError, StudioError
from ttt_studio.live.server import queries
from ttt_studio.live.server.hub import Hub
from ttt_studio.live.server.ledger import CHANNEL, Ledger, StoredEvent
from ttt_studio.live.server.referee import RefusalError

Answer = TypeVar("Answer")
Command = Callable[[Ledger], Any]
_POLL_SECONDS = 0.25
_OUT_OF_TOUCH_SECONDS = 8
_LARGEST_BATCH = 1_000
_BUSY = "too many requests are waiting; try again in a moment"
_AWAY = "the database cannot be reached; send the same request again"


class ServerStore:
    def __init__(self, database: Database, report: Callable[[str], object]) -> None:
        """`report` is told when the database fails."""
        self._location = database.location
        self._is_postgres = database.is_postgres
        self._report = report
        self.hub = Hub(queries.last_event(database))
        self._ledger: Ledger | None = Ledger(database, self.hub.last_event)
        self._reader: Database | None = None
        self._writing, self._reading = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._waiting: list[tuple[Command, asyncio.Future[Any]]] = []
        self._reads = 0
        self._wake = asyncio.Event()
        self._is_running = self._is_well = True
        self._caught_up_at = monotonic()

    def check_in_touch(self) -> None:
        """Raises a 503 if the database has failed or fallen silent, since another server's events may be missing."""
        if not self._is_well or monotonic() - self._caught_up_at > _OUT_OF_TOUCH_SECONDS:
            raise RefusalError(503, _AWAY)

    def write(self, command: Callable[[Ledger], Answer]) -> "asyncio.Future[Answer]":
        """Returns the command's answer once it is on disk. Raises its refusal, or a 503 if the database fails."""
        if len(self._waiting) >= limits.WAITING_REQUESTS:
            raise RefusalError(503, _BUSY)
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((command, future))
        self._wake.set()
        return future

    async def read(self, query: Callable[..., Answer], *arguments: object) -> Answer:
        """Returns `query(database, *arguments)`. Raises its refusal, or a 503 if the database fails."""
        if self._reads >= limits.WAITING_REQUESTS:
            raise RefusalError(503, _BUSY)
        self._reads += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._reading, self._read, query, arguments)
        finally:
            self._reads -= 1

    async def run(self) -> None:
        """While one batch is being committed, the next gathers."""
        loop = asyncio.get_running_loop()
        if self._is_postgres:
            Thread(target=self._listen, args=(loop,), daemon=True).start()
        try:
            while True:
                if not self._waiting:
                    poll = loop.call_later(_POLL_SECONDS, self._wake.set)
                    await self._wake.wait()
                    poll.cancel()
                self._wake.clear()
                batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
                answers, events = await loop.run_in_executor(self._writing, self._commit, [each for each, _ in batch])
                self.hub.publish(events)
                for (_, future), answer in zip(batch, answers, strict=True):
                    _settle(future, answer)
        finally:
            self._is_running = False

    def _commit(self, commands: list[Command]) -> tuple[list[Any], list[StoredEvent]]:
        try:
            if self._ledger is None:
                self._ledger = Ledger(Database(self._location), self.hub.last_event)
            ledger = self._ledger
            if commands:
                with ledger.batch() as events:
                    answers = [_attempt(command, ledger) for command in commands]
            else:
                answers, events = [], ledger.catch_up()
        except Exception as error:
            # Whether a commit that failed took effect, only the database knows: start again from what it says.
            if self._ledger:
                self._ledger.database.close()
            if self._is_well:
                self._report(str(error) if isinstance(error, ArchiveError) else repr(error))
            self._ledger, self._is_well = None, False
            return [RefusalError(503, _AWAY) for _ in commands], []
        self._is_well, self._caught_up_at = True, monotonic()
        return answers, events

    def _read(self, query: Callable[..., Answer], arguments: tuple[object, ...]) -> Answer:
        for _ in range(2):  # The connection may be from before a restart.
            try:
                self._reader = self._reader or Database(self._location)
                return query(self._reader, *arguments)
            except ArchiveError:
                self._reader = None
        raise RefusalError(503, _AWAY)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        """Hears at once of other servers' events. Should it miss one, as behind pgbouncer, polling finds it."""
        while self._is_running:
            with suppress(ArchiveError, RuntimeError), Database(self._location) as database:
                for _ in database.notifications(CHANNEL):
                    loop.call_soon_threadsafe(self._wake.set)
            sleep(_POLL_SECONDS)


def _settle(future: asyncio.Future[Any], answer: object) -> None:
    if future.cancelled():
        return
    if isinstance(answer, Exception):
        future.set_exception(answer)
    else:
        future.set_result(answer)


def _attempt(command: Command, ledger: Ledger) -> Any:
    try:
        return command(ledger)
    except ArchiveError:
        raise
    except StudioError as refusal:
        return refusal

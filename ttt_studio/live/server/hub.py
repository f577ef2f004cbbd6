"""Hands events to spectators, without ever waiting for one."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ttt_studio.live.server.ledger import StoredEvent

_BACKLOG = 500


class Spectator:
    def __init__(self) -> None:
        self.pending: list[StoredEvent] = []
        self.is_behind = True
        """It has missed events, or may have, and must read them from the database."""
        self.news = asyncio.Event()

    def offer(self, event: StoredEvent) -> None:
        """Nothing piles up for one that has stalled."""
        if len(self.pending) >= _BACKLOG:
            self.pending, self.is_behind = [], True
        self.pending.append(event)
        self.news.set()


class Hub:
    def __init__(self, last_event: int) -> None:
        self.last_event = last_event
        self._spectators: dict[int | None, set[Spectator]] = {}

    def publish(self, events: Iterable[StoredEvent]) -> None:
        for event in events:
            self.last_event = event.id
            for audience in (event.game, None):
                for spectator in self._spectators.get(audience, ()):
                    spectator.offer(event)

    @contextmanager
    def watching(self, game_id: int | None) -> Iterator[Spectator]:
        """Gives a spectator of one game, or of all."""
        audience = self._spectators.setdefault(game_id, set())
        spectator = Spectator()
        audience.add(spectator)
        try:
            yield spectator
        finally:
            audience.remove(spectator)
            if not audience:
                del self._spectators[game_id]

"""Entries by key: those in use in memory, and all of them in a file if there is one."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from threading import RLock
from time import monotonic
from typing import TYPE_CHECKING

from ttt_studio.analysis.entries import NOTHING, Entry, Key

if TYPE_CHECKING:
    from ttt_studio.analysis.store_file import StoreFile

_MOST_IN_MEMORY = 200_000
_STALE_SECONDS = 0.25
"""How long the news from other processes may go unread."""


class Store:
    """Any thread may use it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.lock = RLock()
        self.on_save: Callable[[dict[Key, Entry]], object] | None = None
        """Is told of the entries that have changed."""
        self._entries: dict[Key, Entry] = {}
        self._unsaved: dict[Key, Entry] = {}
        self._fresh_until = 0.0

    def get(self, key: Key) -> Entry:
        """`NOTHING`, if there is no entry."""
        entry = self._entries.get(key)
        if self.path and (entry is None or monotonic() > self._fresh_until):
            return self.get_all([key])[0]
        return entry or NOTHING

    def get_all(self, keys: Sequence[Key]) -> list[Entry]:
        with self.lock:
            if self._file:
                if monotonic() > self._fresh_until:
                    self.refresh()
                self._make_room()
                missing = [key for key in keys if key not in self._entries]
                if missing:
                    self._entries.update(dict.fromkeys(missing, NOTHING) | self._file.read(missing))
            return [self._entries.get(key, NOTHING) for key in keys]

    def put(self, key: Key, entry: Entry) -> None:
        """Others see it after `save`."""
        with self.lock:
            self._make_room()
            self._entries[key] = entry
            if self.path or self.on_save:
                self._unsaved[key] = entry

    def save(self) -> None:
        with self.lock:
            if self._unsaved and self._file:
                self._file.write(self._unsaved_after)
            if self._unsaved and self.on_save:
                self.on_save(self._unsaved)
            self._unsaved = {}

    def refresh(self) -> None:
        """Take in what other processes have saved."""
        with self.lock:
            if self._file:
                self._take_news(self._file.news())
            self._fresh_until = monotonic() + _STALE_SECONDS

    def take(self, saved: Mapping[Key, Entry]) -> None:
        """Take in what another store has given to its `on_save`."""
        with self.lock:
            self._make_room()
            for key, entry in saved.items():
                self._entries[key] = self._entries.get(key, NOTHING).updated(entry)

    @cached_property
    def _file(self) -> "StoreFile | None":
        """Opened on first use, which a board with a table never makes."""
        if self.path is None:
            return None
        from ttt_studio.analysis.store_file import StoreFile

        return StoreFile(self.path)

    def _unsaved_after(self, news: dict[Key, Entry] | None) -> dict[Key, Entry]:
        self._take_news(news)
        return self._unsaved

    def _take_news(self, news: dict[Key, Entry] | None) -> None:
        if news is None:
            self._entries = dict(self._unsaved)
            return
        for key, entry in news.items():
            if key in self._unsaved:
                self._entries[key] = self._unsaved[key] = entry.updated(self._unsaved[key])
            elif key in self._entries:
                self._entries[key] = self._entries[key].updated(entry)

    def _make_room(self) -> None:
        if len(self._entries) > _MOST_IN_MEMORY:
            newer_half = list(self._entries.items())[_MOST_IN_MEMORY // 2 :]
            self._entries = dict(newer_half) | self._unsaved

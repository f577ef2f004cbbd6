"""Following a file or folder that a referee program is still writing."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from time import monotonic

from ttt_studio.errors import StudioError
from ttt_studio.formats import ReadOptions, Record, read_records
from ttt_studio.formats.reading import files_in
from ttt_studio.game import Line
from ttt_studio.live.following import News, Sighting, Status
from ttt_studio.storage.files import read_bytes, stamp_of
from ttt_studio.study import Study
from ttt_studio.study.notes import DETAILS

Place = tuple[Path, int]
_POLL_SECONDS = 0.15
_LONGEST_WAIT = 1.0
_LONGEST_TAKE_BACK = 3


@dataclass(eq=False)
class _Game:
    """Files give games no lasting name, so each is known by its moves and its details, and lastly its place."""

    line: Line
    details: dict[str, str]
    assumed: bool
    place: Place | None = None
    key: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.details.get(kind, "") for kind in DETAILS if kind != "result")

    def likeness(self, old: "_Game") -> tuple[bool, bool, int, bool] | None:
        """Higher is more alike; None if this cannot be a later state of `old`."""
        if self.line.back_to(0) != old.line.back_to(0):
            return None
        shared = self.line.shared_with(old.line).ply
        is_named_alike, is_in_place = self.names == old.names, self.place == old.place
        goes_on = shared == old.line.ply
        is_corrected = old.line.ply - shared <= _LONGEST_TAKE_BACK and (shared > 0 or old.line.ply == 1)
        if (goes_on and shared) or (
            (goes_on or is_corrected) and (is_in_place or (is_named_alike and any(self.names)))
        ):
            return is_named_alike, goes_on, shared, is_in_place
        return None


@dataclass
class _File:
    stamp: object = None
    read_at_stamp: object = False
    read_at: float = 0
    games: dict[int, _Game] | None = None
    problems: tuple[str, ...] = ()


class FileFeed:
    def __init__(self, path: Path, options: ReadOptions, ignoring: Path) -> None:
        """`ignoring` is the commentator's own study, which may lie in the folder."""
        self.name = str(path)
        self._path = path
        self._options = options
        self._ignoring = ignoring.resolve()
        self._files: dict[Path, _File] = {}
        self._known: dict[str, _Game] = {}

    def news(self, known: list[Study], stop: Event) -> Iterator[list[News]]:
        self._known = {study.key: _Game(study.played, study.details, study.assumed, key=study.key) for study in known}
        yield self.poll(force=True)
        while not stop.wait(_POLL_SECONDS):
            if news := self.poll():
                yield news

    def poll(self, force: bool = False) -> list[News]:
        paths = [path for path in files_in([self._path]) if path.resolve() != self._ignoring]
        has_changed = self._files.keys() != set(paths)
        self._files = {path: self._files.get(path) or _File(read_at=monotonic()) for path in paths}
        for path, file in self._files.items():
            # A file is read once it has lain still for a moment, so that it is seldom caught half written.
            was, file.stamp = file.stamp, stamp_of(path)
            if file.stamp == file.read_at_stamp:
                file.read_at = monotonic()
            elif force or file.stamp == was or monotonic() - file.read_at > _LONGEST_WAIT:
                self._read(path, file)
                has_changed = True
        if not (has_changed or force):
            return []
        problems = tuple(problem for file in self._files.values() for problem in file.problems)
        return [*self._identified(), Status(self._path.exists(), problems)]

    def _read(self, path: Path, file: _File) -> None:
        """A game that cannot be read stays as it was last seen."""
        file.read_at_stamp, file.read_at = file.stamp, monotonic()
        try:
            records = read_records(read_bytes(path), self._options, path.name)
        except StudioError as error:
            file.problems = (f"{path.name}: {str(error).removeprefix(f'{path}: ')}",)
            return
        file.problems = tuple(f"{path.name}: {record.problem}" for record in records if record.problem)
        old = file.games or {}
        games = {record.number: _game(path, record) or old.get(record.number) for record in records}
        file.games = {number: game for number, game in games.items() if game}

    def _identified(self) -> Iterator[Sighting]:
        current = [game for file in self._files.values() for game in (file.games or {}).values()]
        fresh = [game for game in current if not game.key]
        free = dict(self._known)
        for game in current:
            free.pop(game.key, None)

        unchanged: dict[object, list[_Game]] = {}
        for old in free.values():
            unchanged.setdefault((old.line, old.names), []).append(old)
        for game in fresh:
            twins = unchanged.get((game.line, game.names), [])
            # Where several look the same, one may have moved on while another caught up: leave those to likeness.
            if twin := next((old for old in twins if old.place in (game.place, None) and old.key in free), None):
                game.key = free.pop(twin.key).key

        changed = [game for game in fresh if not game.key]
        pairs = [(score, game, old) for game in changed for old in free.values() if (score := game.likeness(old))]
        for _, game, old in sorted(pairs, key=lambda pair: pair[0], reverse=True):
            if not game.key and old.key in free:
                game.key = free.pop(old.key).key

        for game in fresh:
            game.key = game.key or secrets.token_hex(5)
            last, self._known[game.key] = self._known.get(game.key), game
            if not last or last.place is None or (last.line, last.details) != (game.line, game.details):
                yield Sighting(game.key, game.line, game.details, game.assumed)


def _game(path: Path, record: Record) -> _Game | None:
    if record.play is None:
        return None
    said = {note.kind: note.text for note in reversed(record.notes) if note.kind in DETAILS}
    return _Game(record.play.line, {"x": "", "o": "", "result": ""} | said, record.play.assumed, (path, record.number))

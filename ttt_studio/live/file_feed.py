"""Following a file or folder that a referee program is still writing."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from time import monotonic, thread_time

from ttt_studio.errors import StudioError
from ttt_studio.formats import ReadOptions, Record, files_in, read_records
from ttt_studio.game import Line
from ttt_studio.live.feed import FeedStatus, FeedUpdate, GameUpdate
from ttt_studio.live.file_games import FileGame, recognise
from ttt_studio.storage.files import read_bytes, stamp_of
from ttt_studio.study import Note, Study
from ttt_studio.study.notes import ANALYSIS

_POLL_SECONDS = 0.15
_IDLE_SHARE = 0.1
"""The most of the workbench's time that looking through a huge folder may take while nothing changes."""
_LONGEST_WAIT_SECONDS = 1.0
_NEVER_READ = object()
_BLANK_DETAILS = {"x": "", "o": "", "result": ""}
"""These go from the study when they go from the record."""


@dataclass
class _WatchedFile:
    stamp: object = None
    stamp_when_read: object = _NEVER_READ
    current_at: float = field(default_factory=monotonic)
    """When what was read was last known to be what the file holds."""
    games: dict[int, FileGame] = field(default_factory=dict)
    problems: tuple[str, ...] = ()

    def is_due(self, stamp: object) -> bool:
        """A file is read once it has lain still for a moment, so that it is seldom caught half written."""
        has_lain_still = stamp == self.stamp
        self.stamp = stamp
        if stamp == self.stamp_when_read:
            self.current_at = monotonic()
            return False
        return has_lain_still or monotonic() - self.current_at > _LONGEST_WAIT_SECONDS


class FileFeed:
    def __init__(self, path: Path, options: ReadOptions, ignoring: Path) -> None:
        """`ignoring` is the commentator's own study, which may lie in the folder."""
        self.name = str(path)
        self._path = path
        self._options = options
        self._ignoring = ignoring.resolve()
        self._files: dict[Path, _WatchedFile] = {}
        self._known: dict[str, FileGame] = {}

    def updates(self, known: list[Study], stop: Event) -> Iterator[list[FeedUpdate]]:
        for study in known:
            self._known[study.key] = FileGame(GameUpdate(study.key, study.played, study.details, study.assumed))
        self._read_changed_files(at_once=True)
        yield self._news()
        pause = _POLL_SECONDS
        while not stop.wait(pause):
            began = thread_time()
            if self._read_changed_files():
                yield self._news()
            else:
                pause = max(_POLL_SECONDS, (thread_time() - began) / _IDLE_SHARE)

    def _read_changed_files(self, at_once: bool = False) -> bool:
        """Returns whether any file has come, gone or changed."""
        # Resolving a path is slow, so it is done only for one that is new.
        paths = [path for path in files_in([self._path]) if path in self._files or path.resolve() != self._ignoring]
        has_changed = self._files.keys() != set(paths)
        self._files = {path: self._files.get(path) or _WatchedFile() for path in paths}
        for path, file in self._files.items():
            if file.is_due(stamp_of(path)) or at_once:
                self._read(path, file)
                has_changed = True
        return has_changed

    def _read(self, path: Path, file: _WatchedFile) -> None:
        """A game that cannot be read stays as it was last seen."""
        file.stamp_when_read, file.current_at = file.stamp, monotonic()
        try:
            data = read_bytes(path)
        except StudioError as error:
            file.problems = (str(error),)
            return
        try:
            records = read_records(data, self._options, path.name)
        except StudioError as error:
            file.problems = (f"{path.name}: {error}",)
            return
        file.problems = tuple(f"{path.name}: {record.problem}" for record in records if record.problem)
        games = {}
        for record in records:
            if record.line is not None:
                games[record.number] = FileGame(_update_from(record, record.line), (path, record.number))
            elif record.number in file.games:
                games[record.number] = file.games[record.number]
        file.games = games

    def _news(self) -> list[FeedUpdate]:
        games = [game for file in self._files.values() for game in file.games.values()]
        just_read = [game for game in games if not game.key]
        taken = {game.key for game in games}
        recognise(just_read, [old for key, old in self._known.items() if key not in taken])

        news: list[FeedUpdate] = []
        for game in just_read:
            old = self._known.get(game.key)
            if old is None or old.update != game.update:
                news.append(game.update)
            self._known[game.key] = game
        problems = tuple(problem for file in self._files.values() for problem in file.problems)
        return [*news, FeedStatus(self._path.exists(), problems)]


def _update_from(record: Record, line: Line) -> GameUpdate:
    return GameUpdate("", line, _BLANK_DETAILS | record.details, record.assumed, tuple(_comments_in(record, line)))


def _comments_in(record: Record, line: Line) -> Iterator[tuple[Line, Note]]:
    """Another review's notes are left out, since the commentator's own review would replace them."""
    places = [(node.line, node.notes) for node in record.tree] if record.tree else [(line.back_to(0), record.notes)]
    for place, notes in places:
        for note in notes:
            if note.kind == "comment" and note.author != ANALYSIS:
                yield place, note

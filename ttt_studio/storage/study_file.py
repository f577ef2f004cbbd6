"""An open file of studies, which others may be writing too."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Lock, RLock

from ttt_studio import limits
from ttt_studio.errors import ReadError, SaveError, StudioError
from ttt_studio.formats import ReadOptions, Record, read_records
from ttt_studio.formats.sgf import SgfWriter
from ttt_studio.storage import places
from ttt_studio.storage.files import locked, make_folder, read_bytes, stamp_of, write_atomically
from ttt_studio.study import Study
from ttt_studio.study.collection import Games, keyed, merge_games, recognised
from ttt_studio.text import counted

_UNSTATED = ReadOptions()


class StudyFile:
    """Holds the games as edited and as last seen on disk, and merges the two when it saves.

    One thread may edit while another saves.
    """

    def __init__(self, path: Path, games: Games, options: ReadOptions = _UNSTATED) -> None:
        self.origin = path
        """The file that was opened."""
        self.path = path
        """Where edits go: the origin, or its companion."""
        self.games = games
        self.options = options
        self.problems: dict[int, str] = {}
        """What could not be read, by game number."""
        self.remarks: dict[int, str] = {}
        """What was read, but is odd."""
        self._refused: set[int] = set()
        self._stored = games
        self._stored_bytes = b""
        self._stamp: object = None
        self._writer = SgfWriter()
        self._editing = Lock()
        self._saving = RLock()

    @staticmethod
    def open(path: Path | str, options: ReadOptions = _UNSTATED) -> "StudyFile":
        """Read a file, or the companion that holds the edits to it. Fails if no game can be read."""
        origin = places.located(Path(path))
        data = read_bytes(origin)
        records = parse(origin, data, options)
        file = StudyFile(origin, _games(records), options)
        file.problems = {record.number: f"{origin}: {record.problem}" for record in records if record.problem}
        file.remarks = {each.number: f"{origin}: {odd}" for each in records if (odd := each.contradiction)}
        if not file.games:
            raise ReadError("\n".join(file.problems.values()))

        file._refused = {record.number for record in records if record.play is None}
        rewritable = all(record.rewritable for record in records) and not places.is_sample(origin)
        companions = places.companions(origin)
        if existing := next((each for each in companions if each.exists()), None):
            companion = StudyFile.open(existing, options._replace(encoding=None))
            added = {key: study for key, study in file.games.items() if key not in companion.games}
            # A file that needs no companion has one only if it once did, and then they share a game.
            if not rewritable or len(added) < len(file.games):
                companion.games = companion._stored = companion.games | added
                companion.origin, companion.problems = origin, companion.problems | file.problems
                companion._refused |= file._refused
                return companion

        if rewritable:
            file._stored_bytes = data
        else:
            file.path = companions[0]
        return file

    @staticmethod
    def blank(path: Path | str, studies: Iterable[Study]) -> "StudyFile":
        """A file that comes to exist with its first save."""
        return StudyFile(Path(path), keyed(replace(each, key=each.key or secrets.token_hex(5)) for each in studies))

    @staticmethod
    def create(path: Path | str, studies: Iterable[Study]) -> "StudyFile":
        """Write a new file. An existing one is refused."""
        file = StudyFile.blank(path, studies)
        with file._locked():
            if file.path.exists():
                raise SaveError(f"{file.path} already exists; choose another name")
            file._write()
        return file

    @property
    def numbered(self) -> dict[int, Study]:
        """The games by their number in the file, from 1. A refused game leaves a gap."""
        numbers = (n for n in range(1, len(self.games) + len(self._refused) + 1) if n not in self._refused)
        return dict(zip(numbers, self.games.values(), strict=False))

    def game(self, number: int | None = None) -> Study:
        """The game with this number, or else the first."""
        if number is None:
            return next(iter(self.games.values()))
        if number in self._refused:
            raise ReadError(self.problems[number])
        if (study := self.numbered.get(number)) is None:
            total = counted(len(self.games) + len(self._refused), "game")
            raise ReadError(f"{self.origin} has {total}, so there is no game {number}")
        return study

    @property
    def is_saved(self) -> bool:
        return self.games is self._stored

    def update(self, key: str, change: Callable[[Study], Study]) -> Study:
        """Edit one game, in memory."""
        with self._editing:
            if (old := self.games.get(key)) is None:
                raise StudioError("another program has removed this game from the file")
            if (new := change(old)) is not old:
                self.games = self.games | {key: new}
            return new

    def update_all(self, change: Callable[[Games], Games]) -> None:
        """Edit many games at once, or add some."""
        with self._editing:
            self.games = change(self.games)

    def save(self) -> None:
        """Write our edits, together with whatever others saved meanwhile."""
        if not self.is_saved:
            with self._locked():
                self._absorb()
                self._write()

    def refresh(self) -> None:
        """Take in what others saved, if the file looks changed."""
        with self._saving:
            if stamp_of(self.path) != self._stamp:
                self._absorb()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if self.path.parent == places.studies_folder():
            make_folder(self.path.parent)
        with self._saving, locked(self.path):
            yield

    def _absorb(self) -> None:
        stamp = stamp_of(self.path)
        try:
            data = read_bytes(self.path) if stamp else b""
            if data and data != self._stored_bytes:
                records = parse(self.path.with_suffix(".sgf"), data, self.options._replace(encoding=None))
                if spoilt := next((record for record in records if not record.rewritable), None):
                    raise ReadError(spoilt.problem or "it now holds more than a study")
                theirs = recognised(_games(records), self._stored)
                with self._editing:
                    self.games, self._stored = merge_games(self._stored, self.games, theirs), theirs
                self._stored_bytes, self._writer = data, SgfWriter()
        except ReadError as error:
            raise SaveError(f"{self.path}: not saved: another program changed the file ({error})") from None
        self._stamp = stamp

    def _write(self) -> None:
        games = self.games
        data = self._writer.write(games.values()).encode()
        if len(data) > limits.FILE_BYTES:
            raise SaveError(f"{self.path}: not saved: it would be too large to open again")
        write_atomically(self.path, data)
        self._stored, self._stored_bytes = games, data


def parse(path: Path, data: bytes, options: ReadOptions) -> list[Record]:
    try:
        return read_records(data, options, path.name)
    except StudioError as error:
        raise ReadError(f"{path}: {error}") from None


def _games(records: list[Record]) -> Games:
    return keyed(filter(None, (record.study for record in records)))

"""An open file of studies, which others may be writing too."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock, RLock

from ttt_studio import limits
from ttt_studio.errors import ReadError, SaveError, StudioError
from ttt_studio.formats import ReadOptions
from ttt_studio.formats.sgf import SgfWriter
from ttt_studio.storage import places
from ttt_studio.storage.companion import Base, Original, with_base, without_base
from ttt_studio.storage.contents import Contents, contents_of
from ttt_studio.storage.files import (
    STANDARD_INPUT,
    check_name,
    is_same_file,
    locked,
    make_folder,
    read_bytes,
    stamp_of,
    write_atomically,
)
from ttt_studio.study import Study
from ttt_studio.study.collection import Games, keyed, merge_games, recognised
from ttt_studio.text import counted

_UNSTATED = ReadOptions()


def _refuse_existing(path: Path) -> None:
    if path.exists():
        raise SaveError(f"{path} already exists; choose another name")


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
        self.problems: dict[int, StudioError] = {}
        """What could not be read, by game number."""
        self.remarks: dict[int, str] = {}
        """What was read, but is odd."""
        self._refused: set[int] = set()
        self._stored = games
        self._stored_bytes = b""
        self._is_lost = False
        """What was stored has since been deleted or spoilt."""
        self._original: Original | None = None
        self._base: Base | None = None
        self._stamp: object = None
        self._original_stamp: object = None
        self._writer = SgfWriter()
        self._editing = Lock()
        self._saving = RLock()

    # Opening

    @staticmethod
    def open(path: Path | str, options: ReadOptions = _UNSTATED) -> "StudyFile":
        """Returns a file's games, with the edits in its companion. Raises `ReadError` if no game can be read."""
        check_name(Path(path))
        origin = places.located(Path(path))
        if origin.is_dir():
            raise ReadError(f"{origin} is a folder; name a file in it")
        for original in places.originals(origin):
            with suppress(StudioError):  # A companion opens even if its original no longer does.
                file = StudyFile._with_companion(original, origin, options)
                if file and file.path == origin:
                    file.origin = origin
                    file._forget_problems()  # They are the original's, which was not asked for.
                    return file
        return StudyFile._read(origin, options)

    @staticmethod
    def _read(origin: Path, options: ReadOptions) -> "StudyFile":
        companions = places.companions(origin)
        for companion in filter(stamp_of, companions):
            file = StudyFile._with_companion(origin, companion, options)
            if file:
                return file

        stamp, data = stamp_of(origin), read_bytes(origin)
        sgf, base = without_base(data, options.rules)
        original = Original.read(origin, options, sgf)
        file = StudyFile(origin, original.contents.games, options)
        file._report(original.contents)
        if original.contents.is_rewritable and origin != STANDARD_INPUT and not places.is_sample(origin):
            file._stored_bytes, file._stamp, file._base = data, stamp, base
        else:
            file.path = companions[0]
            if origin != STANDARD_INPUT:
                file._original, file._original_stamp, file._base = original, stamp, original.as_base(file.games)
        return file

    @staticmethod
    def _with_companion(origin: Path, companion: Path, options: ReadOptions) -> "StudyFile | None":
        """The companion's games, brought up to date with the original. None if it only has a companion's name."""
        file = StudyFile._read(companion, ReadOptions(options.rules))
        file.origin, file.options = origin, options
        if file._base and file.path == companion:
            remembered = zip(options, file._base.options, strict=True)
            file.options = ReadOptions._make(given or earlier for given, earlier in remembered)
        stamp = stamp_of(origin)
        try:
            original = Original.read(origin, file.options)
        except StudioError as error:
            if stamp is None:
                raise
            file.remarks[1] = f"{error}; the games are shown as {companion} holds them"
            return file

        theirs = original.contents
        # A file that needs no companion has one only if it once did, and then they share a game.
        needs_none = theirs.is_rewritable and not places.is_sample(origin)
        if needs_none and not file._base and recognised(theirs.games, file.games).keys().isdisjoint(file.games):
            return None
        file._report(theirs)
        if file.path == companion:  # A damaged companion has one of its own, and follows no further.
            file._original, file._original_stamp = original, stamp
            file.games, file._base = original.followed(file.games, file._base, companion)
            file._stored = file.games
        return file

    def _report(self, contents: Contents) -> None:
        self.problems |= contents.problems
        self.remarks |= contents.remarks
        self._refused |= contents.refused

    def _forget_problems(self) -> None:
        self.problems, self.remarks, self._refused = {}, {}, set()

    @staticmethod
    def blank(path: Path | str, studies: Iterable[Study]) -> "StudyFile":
        """Returns a file that comes to exist with its first save."""
        check_name(Path(path))
        return StudyFile(Path(path), keyed(study.with_key(study.key or new_key()) for study in studies))

    @staticmethod
    def create(
        path: Path | str, studies: Iterable[Study], check: Callable[[Path], None] = _refuse_existing
    ) -> "StudyFile":
        """Returns a file that it has written. Raises `SaveError` if one is there, unless `check` lets that pass."""
        file = StudyFile.blank(path, studies)
        with file._locked():
            check(file.path)
            file._write()
        return file

    # Games

    @property
    def paths(self) -> list[Path]:
        """The files that the games come from, which an export must not replace."""
        paths = [self.origin, self.path]
        if self._original:
            paths.append(self._original.path)
        return [path for path in dict.fromkeys(paths) if path != STANDARD_INPUT]

    @property
    def numbered(self) -> dict[int, Study]:
        """The games by their number in the file, from 1. A refused game leaves a gap."""
        numbers = (n for n in range(1, len(self.games) + len(self._refused) + 1) if n not in self._refused)
        return dict(zip(numbers, self.games.values(), strict=False))

    def game(self, number: int | None = None) -> Study:
        """Returns the game with this number, or else the first. Raises a `StudioError` if there is none such."""
        if number is None:
            return next(iter(self.games.values()))
        if number in self._refused:
            raise self.problems[number]
        study = self.numbered.get(number)
        if study is None:
            total = counted(len(self.games) + len(self._refused), "game")
            raise ReadError(f"{self.origin} has {total}, so there is no game {number}")
        return study

    def update(self, key: str, change: Callable[[Study], Study]) -> Study:
        """Edit one game, in memory, and return it. Raises `StudioError` if it has left the file."""
        with self._editing:
            old = self.games.get(key)
            if old is None:
                raise StudioError("another program has removed this game from the file")
            new = change(old)
            if new is not old:
                self.games = self.games | {key: new}
            return new

    def update_all(self, change: Callable[[Games], Games]) -> None:
        """Edit many games at once, or add, move or remove some."""
        with self._editing:
            self.games = change(self.games)

    # Saving

    @property
    def is_saved(self) -> bool:
        """Whether the disk held all of this when it was last looked at."""
        return self.games is self._stored and not self._is_lost

    def is_at(self, path: Path) -> bool:
        """Returns whether `path` is this file or its original."""
        return any(is_same_file(path, own) for own in self.paths)

    def save(self) -> None:
        """Write our edits, together with whatever others saved meanwhile. A deleted file is written again.

        Raises `SaveError` if the file cannot be written, or now holds something that writing would destroy.
        """
        self.refresh()
        if not self.is_saved:
            with self._locked():
                self._take_in_file()
                self._write()

    def refresh(self) -> None:
        """Take in what others saved, here or in the original. Raises `SaveError` if the file has been spoilt."""
        with self._saving:
            # The original goes first, since another writer of the companion may already have followed this version.
            if self._original and stamp_of(self._original.path) != self._original_stamp:
                self._take_in_original(self._original)
            if stamp_of(self.path) != self._stamp:
                self._take_in_file()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if self.path.parent == places.studies_folder():
            make_folder(self.path.parent)
        with self._saving, locked(self.path):
            yield

    def _take_in_file(self) -> None:
        stamp = stamp_of(self.path)
        if stamp is None:
            self._is_lost |= bool(self._stored_bytes)
            self._stamp = None
            return
        try:
            data = read_bytes(self.path)
            if data != self._stored_bytes:
                theirs, base = self._parsed(data)
                with self._editing:
                    self.games = merge_games(self._stored, self.games, theirs)
                    self._stored, self._base = theirs, base
                self._stored_bytes, self._writer = data, SgfWriter()
        except StudioError as error:
            self._is_lost, self._stamp = True, None
            cause = str(error).removeprefix(f"{self.path}: ")
            raise SaveError(f"{self.path}: not saved: another program changed the file ({cause})") from None
        self._is_lost, self._stamp = False, stamp

    def _parsed(self, data: bytes) -> tuple[Games, Base | None]:
        """Another writer's version of the file, under our keys."""
        sgf, base = without_base(data, self.options.rules)
        contents = contents_of(self.path, sgf, ReadOptions(self.options.rules))
        if not contents.is_rewritable:
            raise next(iter(contents.problems.values()), ReadError("it now holds more than a study"))
        theirs = recognised(contents.games, self._stored)
        if base and theirs is not contents.games:
            base = Base.of(recognised(base.games() or {}, theirs), base.digest, base.options)
        if self._original:
            return self._original.followed(theirs, base or self._base, self.path)
        return theirs, base

    def _take_in_original(self, old: Original) -> None:
        self._original_stamp = stamp_of(old.path)
        try:
            original = self._original = Original.read(old.path, old.options)
        except StudioError:
            self._is_lost |= not self._stored_bytes  # With no companion yet, the games are nowhere else.
            return
        stored, base = original.followed(self._stored, self._base, self.path)
        with self._editing:
            if self.games is self._stored and not self._stored_bytes:
                self.games = stored
            else:  # A companion is saved after each version, since small changes are the easier to follow.
                self.games, _ = original.followed(self.games, self._base, self.path)
            self._stored, self._base = stored, base

    def _write(self) -> None:
        games = self.games
        data = with_base(self._writer.write(games.values()).encode(), self._base)
        if len(data) > limits.FILE_BYTES:
            raise SaveError(f"{self.path}: not saved: it would be too large to open again")
        write_atomically(self.path, data)
        self._stored, self._stored_bytes, self._is_lost = games, data, False
        self._stamp = stamp_of(self.path)


def new_key() -> str:
    """Returns a key that no other game has."""
    return secrets.token_hex(5)

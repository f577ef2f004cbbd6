"""Writing to a path that the user named. Every command and the workbench write through here.

| The path names                        | Then                                                         |
| an input, or a companion of one       | refused, unless it is a study and the result holds all of it |
| a file of games                       | replaced if the result holds all of them, or by force        |
| a page or a report                    | replaced if it is as ttt-studio wrote it, or by force        |
| a picture or a graph                  | replaced                                                     |
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from ttt_studio.errors import Remedy, SaveError, StudioError
from ttt_studio.formats import NoGamesError, ReadOptions
from ttt_studio.formats.sgf import write_sgf
from ttt_studio.storage import places
from ttt_studio.storage.contents import contents_of
from ttt_studio.storage.files import (
    STANDARD_INPUT,
    check_name,
    is_same_file,
    locked,
    read_bytes,
    stamp_of,
    write_atomically,
)
from ttt_studio.storage.signature import is_ours, signed
from ttt_studio.storage.study_file import StudyFile
from ttt_studio.study import Study
from ttt_studio.study.collection import holds_all

_BY_FORCE = Remedy("force")
_PICTURE_START = re.compile(rb"\x89PNG|GIF8|%PDF|\s*(strict\s+)?(di)?graph\b|\s*(<[?!][^<>]*>\s*){0,9}<(svg|graphml)\b")


class Destination:
    """Each `check_` and `write_` method raises `SaveError` on a refusal, with a remedy where `force` would pass it."""

    def __init__(self, path: Path | str, inputs: Iterable[Path | str] = (), force: bool = False) -> None:
        """`inputs` are the files that the result is made from. Raises a `StudioError` if nothing can go there."""
        self.path = Path(path)
        self._ending = self.path.suffix.lower()
        self._force = force
        self._inputs = [Path(each) for each in inputs if Path(each) != STANDARD_INPUT]
        check_name(self.path)
        if places.is_sample(self.path):
            raise SaveError(f"{self.path} is a shipped sample; choose another name")
        if not self.path.resolve().parent.is_dir():
            raise SaveError(f"{self.path}: not saved: there is no such folder")
        if self.path.is_dir():
            raise SaveError(f"{self.path} is a folder; choose another name")

    @property
    def _input(self) -> Path | None:
        """The input that the path names, itself or by its companion."""
        for each in self._inputs:
            if any(is_same_file(self.path, own) for own in (each, *places.companions(each))):
                return each
        return None

    # Games

    def check_new_games(self) -> None:
        """For games that are yet to be played, and so cannot hold those of any file."""
        self.check_no_input()
        if not self._force and self._is_taken():
            raise self._loss()

    def check_studies(self, studies: Sequence[Study]) -> None:
        source = self._input
        if source is None and (self._force or not self._is_taken()):
            return
        old = self._old_studies(source)
        if old is None or not holds_all(studies, old):
            raise self._loss() if source is None else self._input_refusal()

    def write_studies(self, studies: Sequence[Study]) -> None:
        """Write SGF."""
        with locked(self.path):
            self.check_studies(studies)
            write_atomically(self.path, write_sgf(studies).encode())

    def write_games(self, data: bytes) -> None:
        """Write games in a format that holds less than a study does."""
        self.check_no_input()
        with locked(self.path):
            if not self._force and not self._is_held_by(data):
                raise self._loss()
            write_atomically(self.path, data)

    def _is_taken(self) -> bool:
        """Whether something is there, or a study there would be another file's companion."""
        return bool(self._old() or places.originals(self.path))

    def _old_studies(self, source: Path | None) -> Collection[Study] | None:
        """The games that a study at this path would replace or hide. None if there is more than they hold."""
        shown_through = [source] if source and not is_same_file(source, self.path) else places.originals(self.path)
        with suppress(StudioError):
            if not self._old():
                return [study for path in shown_through for study in StudyFile.open(path).games.values()]
            for path in shown_through:
                file = StudyFile.open(path)
                if is_same_file(file.path, self.path):
                    return file.games.values()
            contents = contents_of(self.path, self._old(), ReadOptions())
            return contents.games.values() if contents.is_rewritable else None
        return None

    def _is_held_by(self, data: bytes) -> bool:
        old = self._old()
        if old in (b"", data):
            return True
        if _is_utf8(data) and not _is_utf8(old):  # Its encoding is a guess, and so is what it holds.
            return False
        try:
            was, result = (contents_of(self.path, each, ReadOptions()) for each in (old, data))
        except StudioError:
            return False
        return not was.problems and holds_all(list(result.games.values()), was.games.values())

    # Pages and pictures

    def check_page(self) -> None:
        self._check_written_for(self)

    def write_page(self, text: str) -> None:
        """Write HTML or Markdown."""
        self.check_page()
        write_atomically(self.path, signed(text.encode(), self._ending))

    def old_page(self) -> str:
        """Returns the page that is there, if it is as ttt-studio wrote it, or else nothing."""
        old = self._old()
        return old.decode(errors="replace") if is_ours(old, self._ending) else ""

    def _check_written_for(self, export: "Destination") -> None:
        self.check_no_input()
        if self._force:
            return
        old = self._old()
        if old and not is_ours(old, export._ending):
            raise SaveError(f"{self.path} is not as ttt-studio wrote it, and would be lost", _BY_FORCE)

    def check_picture(self) -> None:
        self.check_no_input()
        if self._force:
            return
        old = self._old()
        if not old or _PICTURE_START.match(old):
            return
        try:
            contents_of(self.path, old, ReadOptions())
        except NoGamesError:
            return
        except StudioError:
            pass  # Damaged games are games too.
        raise self._loss()

    def write_picture(self, data: bytes) -> None:
        """Write a picture or a graph."""
        self.check_picture()
        write_atomically(self.path, data)

    def write_pictures(self, pages: Sequence[bytes]) -> list[Path]:
        """Write a graph of one or several pages, the later ones as `NAME-2.svg` and so on. Returns their paths."""
        self.write_picture(pages[0])
        paths = [self.path]
        for number, page in enumerate(pages[1:], 2):
            paths.append(self.side_path(f"-{number}{self.path.suffix}"))
            self.write_side_file(paths[-1], page)
        return paths

    # Side files

    def side_path(self, suffix: str) -> Path:
        """Returns where a file that goes with this one can be written, such as `NAME-1.svg` for the suffix `-1.svg`.

        If someone else's file has that name, it is another.
        """
        wanted = self.path.with_name(self.path.stem + suffix)
        return free_path(wanted, self._inputs, lambda side: side._check_written_for(self), separator="_")

    def write_side_file(self, path: Path, data: bytes) -> None:
        """Write a picture or a page to a path that `side_path` gave. Force does not reach it."""
        Destination(path, self._inputs)._check_written_for(self)
        write_atomically(path, signed(data, self._ending))

    def remove_side_file(self, name: str) -> None:
        """Remove a side file that is no longer needed, unless someone has changed it."""
        if Path(name).name != name or not name.startswith(f"{self.path.stem}-"):
            return
        with suppress(StudioError, OSError):
            side = Destination(self.path.with_name(name), self._inputs)
            side._check_written_for(self)
            side.path.unlink()

    # Refusals

    def check_no_input(self) -> None:
        if self._input:
            raise self._input_refusal()

    def _input_refusal(self) -> SaveError:
        source = self._input
        if source and not is_same_file(source, self.path):
            return SaveError(f"{self.path} is where the edits to {source} are kept; choose another name")
        return SaveError(f"{self.path} is being read, and some of it would be lost; choose another name")

    def _loss(self) -> SaveError:
        if not self._old():
            original = places.originals(self.path)[0]
            return SaveError(f"{self.path} would be read as edits to {original}, and hide some of it", _BY_FORCE)
        return SaveError(f"{self.path} holds games or text that would be lost", _BY_FORCE)

    def _old(self) -> bytes:
        return read_bytes(self.path) if self.path.is_file() else b""


def free_path(
    wanted: Path, inputs: Collection[Path], check: Callable[[Destination], None], separator: str = "-"
) -> Path:
    """Returns `wanted`, or else the first name like it, that passes this check of a `Destination`."""
    for path in places.numbered_names(wanted, separator):
        is_unused = stamp_of(path) is None
        try:
            destination = Destination(path, inputs)
        except StudioError:
            if is_unused:  # The folder is at fault, and no other name would fare better.
                return path
            continue
        with suppress(StudioError):
            check(destination)
            return path
    raise AssertionError("the names never run out")


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True

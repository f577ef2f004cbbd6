"""Finding the files of games in folders and zips."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal, NamedTuple, cast

from ttt_studio import limits
from ttt_studio.errors import ReadError, StudioError
from ttt_studio.formats.content import ending_of
from ttt_studio.formats.registry import known_endings

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

Reason = Literal["ending", "hidden", "companion", "broken"]
_UNPACKED_IN_MEMORY = 1 << 24


class GameFile(NamedTuple):
    """A file on disk, in a zip or in memory."""

    name: str
    """As messages show it, such as `games.zip/1.sgf`."""
    path: Path
    """The file on disk, or the zip that holds it."""
    member: str
    """Its name in the zip, or nothing."""
    size: int
    open: Callable[[], BinaryIO]
    """A file in a zip can be opened only until the walk has left that zip."""
    was_found: bool = False
    """It lay in a folder or a zip, and was not named itself."""

    @staticmethod
    def on_disk(path: Path, name: str | None = None, was_found: bool = False) -> "GameFile":
        """Returns the file at `path`. If it is missing, it is `open` that raises."""
        try:
            size = path.stat().st_size
        except OSError:
            size = 0
        return GameFile(name or str(path), path, "", size, lambda: path.open("rb"), was_found)

    @staticmethod
    def of_bytes(data: bytes, name: str) -> "GameFile":
        """Returns a file that holds `data`."""
        return GameFile(name, Path(name), "", len(data), partial(BytesIO, data))

    def read(self) -> bytes:
        """Returns all of it. Raises `OSError`, or `ReadError` for a damaged file in a zip."""
        with self.open() as stream:
            return stream.read()


class PassedOver(NamedTuple):
    """Something in a folder or a zip that was not read."""

    name: str
    reason: Reason
    """No format has its ending; it is hidden; it is a companion, which repeats games; or it cannot be listed."""
    error: StudioError | None = None


def walk(paths: Iterable[Path]) -> Iterator[GameFile | PassedOver]:
    """Yields each file that is named, and all that is in each folder and zip, in order of name."""
    for path in paths:
        is_folder = path.is_dir()
        for found in _in_folder(path) if is_folder else [path]:
            if isinstance(found, PassedOver):
                yield found
                continue
            file = GameFile.on_disk(found, was_found=is_folder)
            if ending_of(file.name) != "zip":
                yield file
                continue
            try:
                yield from in_zip(file, limits.ZIP_BYTES)
            except StudioError as error:
                yield PassedOver(file.name, "broken", error)


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Returns the files that are named, and those in each folder that may hold games. Zips are not entered."""
    files = []
    for path in paths:
        if path.is_dir():
            files += [found for found in _in_folder(path) if isinstance(found, Path)]
        else:
            files.append(path)
    return files


def in_zip(file: GameFile, most_bytes: int) -> Iterator[GameFile | PassedOver]:
    """Yields all that is in a zip. Raises `ReadError` if it is damaged, and `LimitError` if it holds too much."""
    from zipfile import BadZipFile, ZipFile

    try:
        with file.open() as stream, ZipFile(stream) as zipped:
            members = [member for member in zipped.infolist() if not member.filename.endswith("/")]
            limits.check(len(members), limits.ZIP_FILES, "files in one zip")
            limits.check(sum(member.file_size for member in members), most_bytes, "unpacked bytes in one zip")
            for member in sorted(members, key=lambda each: each.filename):
                name = f"{file.name}/{member.filename}"
                if reason := _reason_to_pass_over(member.filename, known_endings()):
                    yield PassedOver(name, reason)
                else:
                    opener = partial(_unpacked, zipped, member)
                    yield GameFile(name, file.path, member.filename, member.file_size, opener, was_found=True)
    except OSError as error:
        raise ReadError((error.strerror or str(error)).lower()) from None
    except (BadZipFile, NotImplementedError, UnicodeError):
        raise ReadError("this is no zip file, or it is damaged") from None


def _in_folder(folder: Path) -> Iterator[Path | PassedOver]:
    """Links to folders are not followed, since they may lead in a circle."""
    endings = known_endings() | {"zip"}
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        yield PassedOver(str(folder), "broken", ReadError((error.strerror or str(error)).lower()))
        return
    for entry in entries:
        reason = _reason_to_pass_over(entry.name, endings)
        if reason != "hidden" and entry.is_dir(follow_symlinks=False):
            yield from _in_folder(folder / entry.name)
        elif reason or not entry.is_file():
            yield PassedOver(str(folder / entry.name), reason or "ending")
        else:
            yield folder / entry.name


def _reason_to_pass_over(name: str, endings: frozenset[str]) -> Reason | None:
    for part in name.split("/"):
        if part == "__MACOSX" or (part.startswith(".") and part not in (".", "..")):
            return "hidden"
    if name.endswith(".study.sgf"):
        return "companion"
    return None if ending_of(name) in endings else "ending"


def _unpacked(zipped: "ZipFile", member: "ZipInfo") -> BinaryIO:
    """Unpacked whole, so that damage is found before any game is read."""
    import shutil
    import tempfile
    import zipfile
    import zlib

    # The other methods cannot be stopped at the size that the zip states.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ReadError("it is packed by an unusual method; unpack the zip first")
    try:
        with zipped.open(member) as packed:
            if member.file_size <= _UNPACKED_IN_MEMORY:
                return BytesIO(packed.read(member.file_size + 1))
            copy = tempfile.TemporaryFile()  # noqa: SIM115
            shutil.copyfileobj(packed, copy)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        raise ReadError("it is damaged in its zip") from None
    except RuntimeError:
        raise ReadError("it has a password; unpack the zip first") from None
    copy.seek(0)
    return cast(BinaryIO, copy)

"""Reading and writing bytes, so that a crash or a second writer loses nothing."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from ttt_studio import limits
from ttt_studio.errors import NotationError, ReadError, SaveError
from ttt_studio.text import quoted

STANDARD_INPUT = Path("-")
_LOCK_SECONDS = 60
_NAME_CHARACTERS = 60
"""How much of a name goes into those of the hidden files beside it, which must not grow too long."""


def check_name(path: Path) -> None:
    """Raises `NotationError` for what can be no file's name, and would make the plainest question about it fail."""
    try:
        path.stat()
    except ValueError:
        raise NotationError(f"{quoted(str(path))} holds a character that no file's name can") from None
    except OSError as error:
        if error.errno in (errno.ENAMETOOLONG, errno.ELOOP, errno.EACCES):
            raise NotationError(f"{quoted(str(path))}: {cause_of(error)}") from None


def is_same_file(first: Path, second: Path) -> bool:
    """Returns whether two paths lead to one file, or would once it is written."""
    try:
        return first.samefile(second)
    except OSError:
        return first.resolve() == second.resolve()


def read_bytes(path: Path) -> bytes:
    """Returns the whole file. Raises `ReadError` if it cannot be read or is past the limit."""
    try:
        check_name(path)
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise ReadError(f"{path}: {cause_of(error)}") from None
    if len(data) > limits.FILE_BYTES:
        raise ReadError(f"{path}: larger than {limits.FILE_BYTES // 10**6} MB, which is the limit")
    return data


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all, keeping its permissions and any link to it. Raises `SaveError`."""
    with _saving(path):
        target = path.resolve()
        if target.exists() and not (target.is_file() and is_writable(target)):
            raise OSError(errno.EACCES, "the file is read-only" if target.is_file() else "it is no ordinary file")
        temporary = target.with_name(f".{target.name[:_NAME_CHARACTERS]}.{secrets.token_hex(4)}.tmp")
        try:
            with temporary.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, temporary)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def locked(path: Path, seconds: float = _LOCK_SECONDS) -> Iterator[None]:
    """Keep other writers of this file waiting, through a hidden file that is there only meanwhile.

    The system frees the lock if its holder dies. Raises `SaveError` if it is not had within `seconds`.
    """
    from filelock import FileLock

    with _saving(path):
        target = path.resolve()
        if not target.parent.is_dir():
            raise OSError(errno.ENOENT, "there is no such folder")
        lock_path = target.with_name(f".{target.name[:_NAME_CHARACTERS]}.lock")
        with FileLock(lock_path, timeout=seconds):
            try:
                yield
            finally:
                # Removed while it is still held: a waiter that then locks the removed file sees so, and starts over.
                with suppress(OSError):
                    lock_path.unlink()


def make_folder(folder: Path) -> None:
    """Make a folder that only its owner can read. Raises `SaveError`."""
    with _saving(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    """Returns a value that changes when the file does, or None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def is_writable(path: Path) -> bool:
    # The mode is asked too, because a read-only mark is meant for the superuser as well.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"{path}: not saved: {cause_of(error)}") from None


def cause_of(error: OSError) -> str:
    """Returns the system's words for an error, to follow a colon."""
    cause = error.strerror or str(error)
    return cause[0].lower() + cause[1:]

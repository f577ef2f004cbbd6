"""Writing to a path that the user named, which may replace an export but never loses a note."""

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from ttt_studio.errors import ReadError, SaveError
from ttt_studio.formats import ReadOptions
from ttt_studio.formats.sgf import write_sgf
from ttt_studio.storage import places
from ttt_studio.storage.files import locked, read_bytes, write_atomically
from ttt_studio.storage.study_file import parse
from ttt_studio.study import Study
from ttt_studio.study.merge import contains

_SGF_START = re.compile(rb"\W{0,8}\(\s*;")


def write_studies(path: Path, studies: Sequence[Study]) -> None:
    """Write SGF, over an existing file only if these studies hold all of it."""
    if places.is_sample(path):
        raise SaveError(f"{path} is a shipped sample; choose another name")
    with locked(path):
        if (data := _contents(path)) and not _all_held(path, data, studies):
            raise SaveError(f"{path} holds lines or notes that would be lost; merge it in, or choose another name")
        write_atomically(path, write_sgf(studies).encode())


def write_output(path: Path, data: bytes, earlier: str = "") -> None:
    """Write an export, over anything but a study; given `earlier`, only over an export that begins so."""
    if (old := _contents(path)) and not old.removeprefix(BOM_UTF8).startswith(earlier.encode()):
        raise SaveError(f"{path} is no earlier export, and would be lost; choose another name")
    if _SGF_START.match(old):
        raise SaveError(f"{path} is a study, which an export would destroy; choose another name")
    write_atomically(path, data)


def _contents(path: Path) -> bytes:
    return read_bytes(path) if path.is_file() else b""


def _all_held(path: Path, data: bytes, studies: Sequence[Study]) -> bool:
    try:
        records = parse(path.with_suffix(".sgf"), data, ReadOptions())
    except ReadError:
        return False
    unused = dict.fromkeys(studies)
    for record in records:
        old = record.study if record.rewritable else None
        if not (holder := next((study for study in unused if old and contains(study, old)), None)):
            return False
        del unused[holder]
    return True

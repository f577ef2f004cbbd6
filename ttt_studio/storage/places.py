"""Where things are kept: samples, new studies, companions and the list of recent files."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path

import platformdirs

from ttt_studio.errors import SaveError
from ttt_studio.storage.files import STANDARD_INPUT, check_name, is_writable, make_folder, stamp_of, write_atomically

_PACKAGE = Path(__file__).resolve().parents[1]
# The wheel carries the samples inside the package; a checkout has them beside it.
SAMPLES = (_PACKAGE if (_PACKAGE / "sample_games").is_dir() else _PACKAGE.parent) / "sample_games"
_RECENT_FILES = 12
_COMPANION_ENDING = ".study.sgf"
_LONGEST_STEM_BYTES, _SHORTENED_STEM = 236, 50
"""A file's name has 255 bytes at most, and a character may take four."""


def folders() -> platformdirs.PlatformDirs:
    return platformdirs.PlatformDirs("ttt-studio", appauthor=False)


def studies_folder() -> Path:
    return folders().user_data_path / "studies"


def samples() -> list[Path]:
    return sorted(SAMPLES.glob("*.sgf"))


def is_sample(path: Path) -> bool:
    return path.resolve().parent == SAMPLES


def typed_path(text: str) -> Path:
    """Returns the path that a person typed. Raises `NotationError` if no file can have that name."""
    check_name(Path(text))
    # Unlike `Path.expanduser`, this leaves `~game.sgf` alone if there is no such user.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def located(path: Path) -> Path:
    """Returns the file itself, or the sample that a bare name such as `corner-trap` stands for."""
    sample = SAMPLES / f"{path.name}.sgf"
    return sample if path == Path(path.name) and sample in samples() and not path.exists() else path


def fingerprint(path: Path) -> str:
    """Returns a short name for the file's place, which journals and companions elsewhere go by."""
    return sha256(bytes(path.resolve())).hexdigest()[:16]


def companions(original: Path) -> list[Path]:
    """Returns where the edits to a file that must stay untouched may be. The first is where new ones go."""
    if original == STANDARD_INPUT or original.is_dir():
        return [unused_study_path()]
    if is_sample(original):
        return [studies_folder() / f"{original.stem}{_COMPANION_ENDING}"]
    stem = original.stem if original.suffix == ".sgf" else original.name
    if len(os.fsencode(stem)) > _LONGEST_STEM_BYTES:
        return [studies_folder() / f"{stem[:_SHORTENED_STEM]}-{fingerprint(original)[:8]}{_COMPANION_ENDING}"]
    beside = original.with_name(f"{stem}{_COMPANION_ENDING}")
    apart = studies_folder() / f"{stem}-{fingerprint(original)[:8]}{_COMPANION_ENDING}"
    return [beside, apart] if is_writable(beside.parent) else [apart, beside]


def originals(companion: Path) -> list[Path]:
    """Returns the files beside this one whose companion it could be, by its name."""
    stem = companion.name.removesuffix(_COMPANION_ENDING)
    if not stem or stem == companion.name:
        return []
    named = [companion.parent / f"{stem}.sgf", companion.parent / stem]
    return [path for path in named if path.is_file()]


def numbered_names(path: Path, separator: str = "-") -> Iterator[Path]:
    """Yields `name.sgf`, `name-2.sgf`, `name-3.sgf` and so on."""
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem}{separator}{number}")


def unused_study_path(stem: str = "game") -> Path:
    """Returns a name in the studies folder, with the date in it, that no file has."""
    dated = studies_folder() / f"{stem[:_SHORTENED_STEM]}-{datetime.now():%Y-%m-%d-%H%M}.sgf"
    return next(path for path in numbered_names(dated) if not stamp_of(path))


def watching_path(target: str) -> Path:
    """Returns the study that holds one's notes on this server, file or folder."""
    name = re.sub(r"\W+", "-", Path(target).name, flags=re.ASCII)[:40]
    return studies_folder() / f"live-{name}-{sha256(target.encode(errors='replace')).hexdigest()[:6]}.sgf"


def recent_files() -> list[Path]:
    """Returns those that still exist, the latest first."""
    try:
        return [path for path in map(Path, json.loads(_recent_list().read_bytes())) if path.is_file()]
    except (OSError, ValueError, TypeError):
        return []


def remember(path: Path) -> None:
    """Put a file first among the recent ones."""
    paths = list(dict.fromkeys([path.resolve(), *recent_files()]))[:_RECENT_FILES]
    with suppress(SaveError):  # The list is a convenience, and no reason to interrupt anyone.
        make_folder(_recent_list().parent)
        write_atomically(_recent_list(), json.dumps(list(map(str, paths))).encode())


def _recent_list() -> Path:
    return folders().user_state_path / "recent.json"

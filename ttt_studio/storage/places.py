"""Where things are kept: samples, new studies, companions and the list of recent files."""

import json
import re
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path

import platformdirs

from ttt_studio.errors import SaveError
from ttt_studio.storage.files import STANDARD_INPUT, is_writable, make_folder, write_atomically

_PACKAGE = Path(__file__).resolve().parents[1]
# The wheel carries the samples inside the package; a checkout has them beside it.
SAMPLES = (_PACKAGE if (_PACKAGE / "sample_games").is_dir() else _PACKAGE.parent) / "sample_games"
_RECENT_FILES = 12


def folders() -> platformdirs.PlatformDirs:
    return platformdirs.PlatformDirs("ttt-studio", appauthor=False)


def studies_folder() -> Path:
    return folders().user_data_path / "studies"


def samples() -> list[Path]:
    return sorted(SAMPLES.glob("*.sgf"))


def is_sample(path: Path) -> bool:
    return path.resolve().parent == SAMPLES


def located(path: Path) -> Path:
    """The file itself, or the sample that a bare name such as `corner-trap` stands for."""
    sample = SAMPLES / f"{path.name}.sgf"
    return sample if path == Path(path.name) and sample in samples() and not path.exists() else path


def fingerprint(path: Path) -> str:
    return sha256(bytes(path.resolve())).hexdigest()[:16]


def companions(original: Path) -> list[Path]:
    """Where the edits to a file that must stay untouched may be; the first is where new ones go."""
    if original == STANDARD_INPUT:
        return [unused_study_path()]
    if is_sample(original):
        return [studies_folder() / f"{original.stem}.study.sgf"]
    stem = original.stem if original.suffix == ".sgf" else original.name
    beside = original.with_name(f"{stem}.study.sgf")
    apart = studies_folder() / f"{stem}-{fingerprint(original)[:8]}.study.sgf"
    return [beside, apart] if is_writable(beside.parent) else [apart, beside]


def unused_study_path(stem: str = "game") -> Path:
    dated = f"{stem}-{datetime.now():%Y-%m-%d-%H%M}"
    paths = (studies_folder() / f"{dated}{f'-{number}' if number > 1 else ''}.sgf" for number in count(1))
    return next(path for path in paths if not path.exists())


def watching_path(target: str) -> Path:
    """The study that holds one's notes on this server, file or folder."""
    name = re.sub(r"\W+", "-", Path(target).name, flags=re.ASCII)[:40]
    return studies_folder() / f"live-{name}-{sha256(target.encode(errors='replace')).hexdigest()[:6]}.sgf"


def recent_files() -> list[Path]:
    try:
        return [path for path in map(Path, json.loads(_recent_list().read_bytes())) if path.is_file()]
    except (OSError, ValueError, TypeError):
        return []


def remember(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *recent_files()]))[:_RECENT_FILES]
    with suppress(SaveError):  # The list is a convenience, and no reason to interrupt anyone.
        make_folder(_recent_list().parent)
        write_atomically(_recent_list(), json.dumps(list(map(str, paths))).encode())


def _recent_list() -> Path:
    return folders().user_state_path / "recent.json"

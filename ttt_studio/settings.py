"""The user's settings file."""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path

from ttt_studio import limits
from ttt_studio.errors import ReadError
from ttt_studio.storage.files import make_folder, read_bytes, write_atomically
from ttt_studio.storage.places import folders
from ttt_studio.study.notes import DEFAULT_AUTHOR
from ttt_studio.text import quoted

_DEFAULT_MARKS = {"x": "X", "o": "O"}
_TEMPLATE = f"""\
# author = "{DEFAULT_AUTHOR}"
# theme = "dark"
# engine = "pbrain-rapfi"
# search_seconds = 60
# search_megabytes = {limits.SEARCH_MEGABYTES}

[marks]
# x = "X"
# o = "O"

[keys]
# comment = "c,enter"
"""


@dataclass(frozen=True)
class Settings:
    author: str = DEFAULT_AUTHOR
    theme: str = "dark"
    engine: str = ""
    search_seconds: int = 60
    """How long the workbench deepens on one position; 0 turns that off."""
    search_megabytes: int = limits.SEARCH_MEGABYTES
    marks: dict[str, str] = field(default_factory=_DEFAULT_MARKS.copy)
    keys: dict[str, str] = field(default_factory=dict)
    """Keys by action, parted by commas."""

    def __post_init__(self) -> None:
        if self.search_seconds < 0:
            raise ValueError("search_seconds is 0 or more")
        if self.search_megabytes < limits.LEAST_SEARCH_MEGABYTES:
            raise ValueError(f"search_megabytes is at least {limits.LEAST_SEARCH_MEGABYTES}")
        if not _are_usable(self.marks):
            raise ValueError("marks holds x and o, each one character, and not the same one")


def settings_path() -> Path:
    return Path(os.environ.get("TTT_STUDIO_SETTINGS") or folders().user_config_path / "settings.toml")


def ensure_settings_file() -> Path:
    """Returns the path of the settings, having put a template there if there was no file. Raises `SaveError`."""
    path = settings_path()
    if not path.exists():
        make_folder(path.parent)
        write_atomically(path, _TEMPLATE.encode())
    return path


def load_settings() -> Settings:
    """Returns the user's settings, or the defaults if there is no file. Raises `ReadError` for a mistake in it."""
    path = settings_path()
    if not path.exists():
        return Settings()
    import msgspec  # Only now, since most launches have no file to read.

    try:
        given = msgspec.toml.decode(read_bytes(path).decode("utf-8-sig"), type=dict[str, object])
        _refuse_unknown(given)
        if isinstance(given.get("marks"), dict):
            given["marks"] = _DEFAULT_MARKS | msgspec.convert(given["marks"], dict[str, str])
        return msgspec.convert(given, Settings)
    except (ValueError, msgspec.MsgspecError) as error:
        raise ReadError(f"{path}: {error}") from None


def _refuse_unknown(given: dict[str, object]) -> None:
    known = [each.name for each in fields(Settings)]
    for name in given:
        if name not in known:
            raise ValueError(f"{quoted(name)} is no setting; choose from {', '.join(known)}")


def _are_usable(marks: dict[str, str]) -> bool:
    if marks.keys() != _DEFAULT_MARKS.keys() or marks["x"] == marks["o"]:
        return False
    return all(len(mark) == 1 and mark.isprintable() and not mark.isspace() for mark in marks.values())

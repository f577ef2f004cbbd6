"""The user's settings file."""

import os
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from ttt_studio import limits
from ttt_studio.errors import ReadError
from ttt_studio.storage.files import make_folder, read_bytes, write_atomically
from ttt_studio.storage.places import folders
from ttt_studio.study.notes import DEFAULT_AUTHOR
from ttt_studio.text import one_line, quoted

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
    marks: dict[str, str] = field(default_factory=lambda: {"x": "X", "o": "O"})
    keys: dict[str, str] = field(default_factory=dict)
    """Keys by action, parted by commas."""


def settings_path() -> Path:
    return Path(os.environ.get("TTT_STUDIO_SETTINGS") or folders().user_config_path / "settings.toml")


def ensure_settings_file() -> Path:
    """The path of the settings, where there is now at least a template."""
    if not (path := settings_path()).exists():
        make_folder(path.parent)
        write_atomically(path, _TEMPLATE.encode())
    return path


def load_settings() -> Settings:
    path, defaults = settings_path(), Settings()
    try:
        given = tomllib.loads(read_bytes(path).decode("utf-8-sig")) if path.exists() else {}
        for name, value in given.items():
            if name not in vars(defaults):
                raise ValueError(f"{quoted(name)} is no setting; choose from {', '.join(vars(defaults))}")
            _check(name, value, getattr(defaults, name))
        marks = defaults.marks | given.get("marks", {})
        if len(marks) != 2 or marks["x"] == marks["o"] or any(len(one_line(m).strip()) != 1 for m in marks.values()):
            raise ValueError("marks holds x and o, each one character, and not the same one")
    except ValueError as error:
        raise ReadError(f"{path}: {error}") from None
    given["marks"] = {side: one_line(mark).strip() for side, mark in marks.items()}
    return Settings(**given)


def _check(name: str, value: object, default: object) -> None:
    if isinstance(default, dict):
        if not (isinstance(value, dict) and all(isinstance(each, str) for each in value.values())):
            raise ValueError(f"{name} must be a table of text in quotes")
    elif isinstance(default, str):
        if not isinstance(value, str):
            raise ValueError(f"{name} must be text in quotes")
    elif not isinstance(value, int) or value < (
        least := 0 if name == "search_seconds" else limits.LEAST_SEARCH_MEGABYTES
    ):
        raise ValueError(f"{name} must be a whole number" + (f", at least {least}" if isinstance(value, int) else ""))

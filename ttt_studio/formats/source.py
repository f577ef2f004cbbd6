"""TRANSITION."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from ttt_studio.formats.files import GameFile


def Source(name: str, opener: Callable[[], BinaryIO], encoding: str | None = None) -> GameFile:  # noqa: N802
    return GameFile(name, Path(name), "", 1 << 22, opener)

"""Every refusal is a `StudioError`: a cause that is fit to show to a user, and what would get past it."""

from copy import copy
from typing import Literal, NamedTuple, Self

Option = Literal["rules", "cells", "encoding", "columns", "dates", "to_move", "game", "part", "force", "archive"]
"""`game` picks one game of a file, `part` a line or a depth of a study, and `archive` imports in place of opening."""


class Remedy(NamedTuple):
    """The option that would get past a refusal. Each front end words it: as a flag, or as a key to press."""

    option: Option
    choices: tuple[str, ...] = ()
    """The values that could be meant, such as `dmy` and `mdy`."""


class StudioError(Exception):
    """The base of all errors that ttt_studio raises on purpose."""

    def __init__(self, cause: str, remedy: Remedy | None = None) -> None:
        super().__init__(cause)
        self.remedy = remedy

    def within(self, place: object) -> Self:
        """Returns this error with a place, such as a file or a line, before its cause."""
        placed = copy(self)
        placed.args = (f"{place}: {self}",)
        return placed


class NotationError(StudioError, ValueError):
    """Rules, moves or a position are spelled wrongly."""


class IllegalMoveError(StudioError, ValueError):
    """The rules do not allow this move here."""


class ReadError(StudioError):
    """A file, or one game in it, cannot be read."""


class SaveError(StudioError):
    """A file was not written. Whatever it held before is intact."""


class LimitError(StudioError):
    """The input is past one of the limits in `ttt_studio.limits`."""


class EngineError(StudioError):
    """An outside engine hung, crashed, refused or played an illegal move."""


class AnalysisError(StudioError):
    """What was asked for is not proven."""


class ArchiveError(StudioError):
    """The game database cannot be opened, read or written, or lacks what was asked for."""

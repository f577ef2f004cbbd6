"""Every refusal is a `StudioError`, whose message is fit to show to a user."""


class StudioError(Exception):
    """The base of all errors that ttt_studio raises on purpose."""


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


class ArchiveError(StudioError):
    """The game database cannot be opened, read or written, or lacks what was asked for."""

"""A refusal's remedy, worded for someone at the workbench, who has no flags to give."""

from ttt_studio.errors import Option, StudioError

_ADVICE: dict[Option, str] = {
    "rules": "“Switch the assumed rules” in the palette reads it under others",
    "cells": "name the cells instead, such as b2",
    "encoding": "save the file as UTF-8 and open it again",
    "columns": "a table needs a column headed moves",
    "dates": "write dates as 2024-12-31",
    "to_move": "say whose turn it is",
    "part": "export from the move in view instead",
    "force": "choose another name",
    "archive": "import it into the archive, and browse it from here",
}


def advised(error: StudioError) -> str:
    """Returns the error's cause, followed by what would get past it if anything would."""
    if error.remedy is None or error.remedy.option not in _ADVICE:
        return str(error)
    return f"{error}; {_ADVICE[error.remedy.option]}"

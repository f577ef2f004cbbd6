"""A refusal's remedy, worded as the flags to give."""

from ttt_studio.errors import Option, StudioError

_ADVICE: dict[Option, str] = {
    "rules": "name the rules with --rules",
    "cells": "name the numbering with --cells",
    "encoding": "name its encoding with --encoding",
    "columns": "name the columns with --columns",
    "dates": "name the order with --dates",
    "to_move": "name the side with --to-move",
    "game": "pick one with --game",
    "part": "narrow it with --at or --depth",
    "force": "choose another name, or replace it with --force",
    "archive": "ttt-studio import takes any number",
}


def advised(error: StudioError) -> str:
    """Returns the error's cause, followed by the flag that would get past it if there is one."""
    if error.remedy is None:
        return str(error)
    option, choices = error.remedy
    if not choices:
        return f"{error}; {_ADVICE[option]}"
    flag = "--" + option.replace("_", "-")
    return f"{error}; say " + " or ".join(f"{flag} {choice}" for choice in choices)

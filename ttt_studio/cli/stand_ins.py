"""ASCII for our own symbols, where the output's encoding lacks them, as cp1252 does."""

import codecs
import io
import sys
import unicodedata

_HANDLER = "ttt-studio-stand-ins"
_STAND_INS = {
    "●": "*",
    "○": "o",
    "◆": "+",
    "┃": "|",
    "│": "|",
    "┆": ":",
    "├": "|",
    "└": "`",
    "≤": "<=",
    "≈": "~",
    "≡": "=",
    "→": "->",
    "←": "<-",
    "−": "-",
    "–": "-",
    "·": ".",
    "×": "x",
    "½": "1/2",
    "…": "...",
    "“": '"',
    "”": '"',
}


def use_stand_ins() -> None:
    """Makes standard output and standard error write stand-ins for what they cannot encode."""
    codecs.register_error(_HANDLER, _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    return _in_ascii(character), error.start + 1


def _in_ascii(character: str) -> str:
    if character in _STAND_INS:
        return _STAND_INS[character]
    if unicodedata.name(character, "").startswith("BOX DRAWINGS"):
        return "-"
    # A letter of someone's name: its code says more than a question mark would.
    return character.encode("ascii", "backslashreplace").decode()

"""Every format. To add one, write its module and list its `Format` here."""

import re
from collections.abc import Iterator
from functools import cache
from pkgutil import resolve_name
from typing import cast

from ttt_studio.errors import Remedy
from ttt_studio.formats.content import Content
from ttt_studio.formats.format import Confidence, Format, NoGamesError
from ttt_studio.formats.record import ReadOptions
from ttt_studio.text import quoted

_FORMATS = (
    "renlib:RENLIB",
    "sgf:SGF",
    "renjunet:RENJUNET",
    "piskvork:PSQ",
    "playok:PLAYOK",
    "yixin:YIXIN",
    "piskvork:REC",
    "tables:JSON",
    "tables:CSV",
    "links:LINKS",
    "winner_first:WINNER_FIRST",
    "piskvork:OPENINGS",
    "move_lists:MOVE_LIST",
)
"""Of two that are equally sure of a file, the earlier has it."""
_ONLY_NUMBERS = re.compile(r"[\d\s,;]+")


def formats() -> Iterator[Format]:
    """Returns each format in turn. One is loaded only when it is reached, so that a study opens without the rest."""
    return map(_load, _FORMATS)


@cache
def known_endings() -> frozenset[str]:
    """Returns the endings of the files that are read from a folder."""
    return frozenset(ending for each in formats() for ending in each.endings)


def format_of(content: Content, options: ReadOptions) -> Format:
    """Returns the format that is surest of a file. Raises `NoGamesError` if none claims it."""
    best, surest = None, Confidence.NONE
    for each in formats():
        confidence = each.confidence(content, options)
        if confidence == Confidence.CERTAIN:
            return each
        if confidence > surest:
            best, surest = each, confidence
    if not content.head.strip():
        is_empty = not content.first_bytes.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe")
        raise NoGamesError("the file is empty" if is_empty else "this is a binary file, and no record of games")
    if best is None:
        first_line = next(line for line in content.head.split("\n") if line.strip())
        if _ONLY_NUMBERS.fullmatch(content.head):
            raise NoGamesError("found no game: these numbers may as well be scores or counts", Remedy("cells"))
        cause = f"found no game, and no column of moves, in the text that begins {quoted(first_line.strip())}"
        raise NoGamesError(cause, Remedy("columns"))
    return best


@cache
def _load(name: str) -> Format:
    return cast(Format, resolve_name(f"{__package__}.{name}"))

"""The short way through a plain game: a root and bare moves, which is what collections are made of.

It takes its meanings from the full reader's parts, remembers them, and leaves anything odd to that reader.
"""

import re
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ttt_studio.errors import StudioError
from ttt_studio.formats.checking import checked_game
from ttt_studio.formats.record import Record
from ttt_studio.formats.sgf.go import POINTS_RESULT
from ttt_studio.formats.sgf.header import RENJU_SIGNS, SETUP, SIDES, STRUCTURE, Header, read_header, with_event
from ttt_studio.formats.sgf.notes import read_notes
from ttt_studio.formats.sgf.points import points_for
from ttt_studio.formats.sgf.syntax import properties
from ttt_studio.game import Rules
from ttt_studio.study.notes import Note, Notes

PLAIN_GAME = re.compile(
    r"\(\s*;((?:\s*[A-Z0-9]+\[[^\\\]]{0,9999}\]){0,99}+)\s*((?:;[BW]\[[a-z][a-z]\]\s*)*+)(?:TTP\[\])?\)"
)
_HEADER = STRUCTURE | SETUP | {"RU", "PL", "KM", "HA"}
_ODD = frozenset({"B", "W", "TTN", "TTP", "CR", "SQ", "TR", "MA", "LB", "AR", "LN"})
_REMEMBERED = 1 << 16
_ANY_POINTS = points_for(Rules())
_kind = attrgetter("kind")


class _NotPlainError(Exception):
    """The full reader must read this game."""


class _Meaning(NamedTuple):
    """What one root property is."""

    notes: Notes = ()
    structure: str = ""
    """As much of it as the header needs. Games that differ only in their notes then share one header."""
    key: str = ""


def read_plain(number: int, root: str, moves: str, given: Rules | None) -> Record | None:
    """Returns the record of a match of `PLAIN_GAME`, or None if the game is not so plain after all."""
    structure = key = ""
    notes: list[Note] = []
    try:
        # With no escapes in the root, a closing bracket ends a property.
        for own_notes, own_structure, own_key in map(_meaning, root.split("]")[:-1]):
            notes += own_notes
            structure += own_structure
            key = key or own_key
        header, more = _header(structure, moves[1:2], given)
        game = _game(structure, moves, given)
    except (StudioError, KeyError, _NotPlainError):
        return None
    notes += more
    kinds = set(map(_kind, notes))
    if len(kinds) < len(notes):
        return None
    notes.sort(key=_kind)
    tidied = with_event(tuple(notes)) if "CP" in kinds and not header.is_ours else tuple(notes)
    return Record(number, game.start, tidied, game.packed, game.board_result, game.assumed, key, None, header.is_gomoku)


@lru_cache(maxsize=_REMEMBERED)
def _meaning(text: str) -> _Meaning:
    """`text` is one property, less its closing bracket."""
    name, _, value = text.lstrip().partition("[")
    if name in _ODD or (name == "C" and not value.strip()) or (name == "RE" and POINTS_RESULT.match(value.strip())):
        raise _NotPlainError
    if name == "TTI":
        return _Meaning(key=value.strip())
    if name in _HEADER:
        return _Meaning(structure=f"{text}]")
    return _Meaning(read_notes([(name, value)], _ANY_POINTS), f"{name}[]" if name in RENJU_SIGNS else "")


@lru_cache(maxsize=1 << 10)
def _header(structure: str, first_colour: str, given: Rules | None) -> tuple[Header, Notes]:
    header = read_header(properties(structure), given, SIDES.get(first_colour))
    if header.is_newer:
        raise _NotPlainError
    rest = [(name, value) for name, value in header.rest if name not in RENJU_SIGNS]
    return header, read_notes(rest, points_for(header.start.rules))


@lru_cache(maxsize=_REMEMBERED)
def _game(structure: str, text: str, given: Rules | None) -> Record:
    text = "".join(text.split())
    header, _ = _header(structure, text[1:2], given)
    colours = text[1::6]
    turns = "BW" if header.start.to_move == "x" else "WB"
    if not (turns * len(colours)).startswith(colours):
        raise _NotPlainError
    cells = points_for(header.start.rules).moves
    game = checked_game(header.start, [cells[text[at : at + 2]] for at in range(3, len(text), 6)], header.assumed)
    if game.oddities:
        raise _NotPlainError
    return game

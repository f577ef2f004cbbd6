"""The short way through a plain game: a root and bare moves, which is what collections are made of.

It takes its meanings from the full reader's parts, remembers them, and leaves anything odd to that reader.
"""

import re
from functools import lru_cache
from operator import attrgetter

from ttt_studio.errors import StudioError
from ttt_studio.formats.plays import Play
from ttt_studio.formats.record import Record
from ttt_studio.formats.sgf.header import SETUP, SIDES, STRUCTURE, Header, read_header
from ttt_studio.formats.sgf.notes import read_notes
from ttt_studio.formats.sgf.points import points_for
from ttt_studio.formats.sgf.syntax import properties
from ttt_studio.game import Rules
from ttt_studio.study.notes import Note, Notes

PLAIN_GAME = re.compile(r"\(\s*;((?:\s*[A-Z]+\[[^\\\]]*\])*)\s*((?:;[BW]\[[a-z][a-z]\]\s*)*)(?:TTP\[\])?\)")
_HEADER = STRUCTURE | SETUP | {"RU", "PL"}
_ODD = frozenset({"B", "W", "TTN", "TTP", "CR", "SQ", "TR", "MA", "LB", "AR", "LN"})
_REMEMBERED = 1 << 16
_kind = attrgetter("kind")


class PlainGames:
    def __init__(self, given: Rules | None) -> None:
        self._given = given
        self._header = lru_cache(_REMEMBERED)(self._read_header)
        self._play = lru_cache(_REMEMBERED)(self._read_play)

    def read(self, number: int, root: str, moves: str) -> Record | None:
        structure = key = ""
        notes: list[Note] = []
        try:
            # With no escapes in the root, a closing bracket ends a property.
            for text in root.split("]")[:-1]:
                if type(meaning := _meaning(text)) is tuple:
                    notes += meaning
                elif meaning:
                    structure += f"{meaning}]"
                else:
                    key = key or text.partition("[")[2].strip()
            header, more = self._header(structure, moves[1:2])
            notes += more
            notes.sort(key=_kind)
            if len(set(map(_kind, notes))) < len(notes):
                return None
            return Record(number, self._play(structure, moves), tuple(notes), key, "", header.is_gomoku)
        except (StudioError, LookupError):
            return None

    def _read_header(self, structure: str, first_colour: str) -> tuple[Header, Notes]:
        header = read_header(properties(structure), self._given, SIDES.get(first_colour))
        if header.is_newer:
            raise LookupError
        return header, read_notes(header.rest, points_for(header.start.rules))

    def _read_play(self, structure: str, text: str) -> Play:
        text = "".join(text.split())
        header, _ = self._header(structure, text[1:2])
        colours, turns = text[1::6], "BW" if header.start.to_move == "x" else "WB"
        if not (turns * len(colours)).startswith(colours):
            raise LookupError
        cells = points_for(header.start.rules).moves
        return Play.checked(header.start, [cells[text[at : at + 2]] for at in range(3, len(text), 6)], header.assumed)


@lru_cache(maxsize=_REMEMBERED)
def _meaning(text: str) -> Notes | str:
    """Of one property, less its closing bracket: its notes, or itself if the header needs it, or "" for the key."""
    name, _, value = text.lstrip().partition("[")
    if name in _ODD or (name == "C" and not value.strip()):
        raise LookupError
    if name in _HEADER:
        return "" if name == "TTI" else text
    return read_notes([(name, value)], points_for(Rules()))

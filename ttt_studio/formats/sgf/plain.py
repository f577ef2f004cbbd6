"""The short way through a plain game: a root and bare moves, which is what collections are made of.

It takes its meanings from the full reader's parts, remembers them, and leaves anything odd to that reader.
"""

import re
from functools import lru_cache

from ttt_studio.errors import StudioError
from ttt_studio.formats.record import Play, Record
from ttt_studio.formats.sgf.header import SETUP, SIDES, STRUCTURE, Header, read_header
from ttt_studio.formats.sgf.notes import read_notes
from ttt_studio.formats.sgf.points import points_for
from ttt_studio.formats.sgf.syntax import properties
from ttt_studio.game import Rules
from ttt_studio.study.notes import Notes

PLAIN_GAME = re.compile(r"\(\s*;((?:\s*[A-Z]+\[[^\\\]]*\])*)\s*((?:;[BW]\[[a-z][a-z]\]\s*)*)(?:TTP\[\])?\)")
_HEADER = STRUCTURE | SETUP | {"RU", "PL"}
_ODD = frozenset({"B", "W", "TTN", "TTP"})
_REMEMBERED = 1 << 16


class PlainGames:
    def __init__(self, given: Rules | None) -> None:
        self._given = given
        self._root = lru_cache(_REMEMBERED)(self._read_root)
        self._header = lru_cache(_REMEMBERED)(self._read_header)
        self._note = lru_cache(_REMEMBERED)(self._read_note)
        self._play = lru_cache(_REMEMBERED)(self._read_play)

    def read(self, number: int, root: str, moves: str) -> Record | None:
        try:
            structure, notes, key = self._root(root, moves[1:2])
            header, _ = self._header(structure, moves[1:2])
            return Record(number, self._play(structure, moves), notes, key, rewritable=header.is_gomoku)
        except (StudioError, LookupError):
            return None

    def _read_root(self, root: str, first_colour: str) -> tuple[str, Notes, str]:
        # With no escapes in it, a closing bracket ends a property.
        found = {name.lstrip(): value for name, _, value in (each.partition("[") for each in root.split("]")[:-1])}
        if len(found) != root.count("]") or not _ODD.isdisjoint(found):
            raise LookupError
        key = found.pop("TTI", "").strip()
        structure = "".join([f"{name}[{value}]" for name, value in found.items() if name in _HEADER])
        _, notes = self._header(structure, first_colour)
        for name, value in found.items():
            if name not in _HEADER:
                notes += self._note(structure, name, value)
        if len({note.kind for note in notes}) != len(notes):
            raise LookupError
        return structure, tuple(sorted(notes)), key

    def _read_header(self, structure: str, first_colour: str) -> tuple[Header, Notes]:
        header = read_header(properties(structure), self._given, SIDES.get(first_colour))
        if header.is_newer:
            raise LookupError
        return header, read_notes(header.rest, points_for(header.start.rules))

    def _read_note(self, structure: str, name: str, value: str) -> Notes:
        return read_notes([(name, value)], points_for(self._header(structure, "")[0].start.rules))

    def _read_play(self, structure: str, text: str) -> Play:
        text = "".join(text.split())
        header, _ = self._header(structure, text[1:2])
        colours, turns = text[1::6], "BW" if header.start.to_move == "x" else "WB"
        if not (turns * len(colours)).startswith(colours):
            raise LookupError
        cells = points_for(header.start.rules).moves
        return Play.checked(header.start, [cells[text[at : at + 2]] for at in range(3, len(text), 6)], header.assumed)

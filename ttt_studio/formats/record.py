"""What every reader takes and gives."""

import struct
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from ttt_studio.errors import StudioError
from ttt_studio.formats.dates import DateOrder
from ttt_studio.game import Line, Result, Rules
from ttt_studio.game.results import parse_result, result_words, says_no_result
from ttt_studio.study import Node, Note, Study
from ttt_studio.study.node import chain_to
from ttt_studio.study.notes import ANONYMOUS, DETAILS, Notes, tidy, typed
from ttt_studio.text import quoted


class ReadOptions(NamedTuple):
    """What a file does not say."""

    rules: Rules | None = None
    cells: str | None = None
    encoding: str | None = None
    columns: str | None = None
    dates: DateOrder | None = None


class Record(NamedTuple):
    """One game of a file, with every move checked. A bad game spoils only itself.

    The played line is kept packed, and becomes a `Line` or a `Study` on request, because an import meets millions.
    """

    number: int
    start: Line | None
    """None if the game was refused."""
    notes: Notes = ()
    """Those on the start, which include the game's details."""
    packed: bytes = b""
    board_result: Result | None = None
    assumed: bool = False
    """The record did not state the rules."""
    key: str = ""
    problem: StudioError | None = None
    """The first thing that could not be read, and where it is."""
    rewritable: bool = False
    """Saving the study in the record's place would lose nothing."""
    tree: Study | None = None
    """All that could be read, where that may be more than the above."""
    cut_short: bool = False
    """The problem lies in the played line itself."""
    oddities: tuple[str, ...] = ()
    """The reader's own part of `remarks`."""

    @staticmethod
    def of(number: int, study: Study) -> "Record":
        """Returns the record of a whole study."""
        record = Record.of_line(number, study.played, study.root.notes, study.assumed)
        return record._replace(key=study.key, tree=study)

    @staticmethod
    def of_line(number: int, line: Line, notes: Notes = (), assumed: bool = False) -> "Record":
        """Returns the record of a game that has notes on its start at most."""
        return Record(number, line.back_to(0), notes, pack_moves(line.moves), line.result, assumed)

    @staticmethod
    def refused(number: int, error: StudioError, place: str = "") -> "Record":
        """Returns the record of a game that cannot be read. `place` is such as `line 3`."""
        return Record(number, None, problem=error.within(game_place(number, place)))

    def numbered(self, number: int, notes: Notes) -> "Record":
        """Returns the same moves as another game, with these notes added."""
        if self.notes:
            notes = tidy(self.notes + notes)
        return tuple.__new__(Record, (number, self.start, notes, *self[3:]))  # Thrice as quick as `_replace`.

    @property
    def line(self) -> Line | None:
        """The played line."""
        if self.tree:
            return self.tree.played
        if self.start is None:
            return None
        return reduce(Line.play, unpack_moves(self.packed), self.start)

    @property
    def study(self) -> Study | None:
        if self.tree:
            return self.tree
        played = self.line
        if played is None:
            return None
        return Study(chain_to(Node(played), 0).with_notes(self.notes), played, self.assumed, self.key)

    @property
    def details(self) -> dict[str, str]:
        """The title, players, event, date and result, as far as they are given, and as they are written."""
        return {note.kind: note.text for note in reversed(self.notes) if note.kind in DETAILS}

    @property
    def result(self) -> Result | None:
        """The result that counts, as `Line.outcome` decides it."""
        if not self.notes:
            return self.board_result
        return self._outcome(_recorded_result(self.details))

    @property
    def remarks(self) -> list[str]:
        """What was read but is odd, in words for the user."""
        remarks = list(self.oddities)
        details = self.details if self.notes else {}
        if written := details.get("result"):
            recorded = _recorded_result(details)
            if recorded is None and not says_no_result(written):
                remarks.append(f"the result {quoted(written)} is not understood, and is kept as written")
            elif recorded and self.board_result and self._outcome(recorded) != recorded:
                said, seen = result_words(recorded), result_words(self.board_result)
                remarks.append(f"the record says {said}, but the board shows {seen}, which stands")
        return [f"game {self.number}: {remark}" for remark in remarks]

    def _outcome(self, recorded: Result | None) -> Result | None:
        # Only a disagreement is worth replaying the game for.
        if recorded and self.board_result not in (None, recorded) and (line := self.line):
            return line.outcome(recorded)
        return self.board_result or recorded


def game_place(number: int, place: str = "") -> str:
    """Returns how a message names a game, as in `line 3, game 2`."""
    return f"{place}, game {number}" if place else f"game {number}"


def pack_moves(moves: Sequence[int]) -> bytes:
    """Returns the cells as little-endian 16-bit numbers, which is how the archive stores them."""
    return struct.pack(f"<{len(moves)}h", *moves)


def unpack_moves(packed: bytes) -> tuple[int, ...]:
    """Returns the cells that `pack_moves` was given."""
    return struct.unpack(f"<{len(packed) // 2}h", packed)


def detail_notes(details: Mapping[str, str]) -> Notes:
    """Returns a note for each detail that is not empty. A kind in capitals is a property that SGF has for it."""
    return tuple([_detail_note(kind, text) for kind, text in sorted(details.items()) if text])


@lru_cache(maxsize=1 << 15)
def _detail_note(kind: str, text: str) -> Note:
    if not kind.islower():  # Such a note holds the property's value as SGF spells it.
        text = text.replace("\\", "\\\\").replace("]", "\\]")
    return typed(kind, text, ANONYMOUS)


def _recorded_result(details: Mapping[str, str]) -> Result | None:
    written = details.get("result")
    return parse_result(written, details.get("x", ""), details.get("o", "")) if written else None

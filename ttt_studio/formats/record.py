"""What every reader takes and gives."""

from collections.abc import Mapping
from typing import NamedTuple

from ttt_studio.errors import ReadError
from ttt_studio.formats.dates import DateOrder
from ttt_studio.formats.plays import Play
from ttt_studio.game import Rules
from ttt_studio.game.line import result_words
from ttt_studio.study import Node, Study
from ttt_studio.study.node import chain_to
from ttt_studio.study.notes import ANONYMOUS, Notes, typed
from ttt_studio.study.study import recorded_result


class ReadOptions(NamedTuple):
    """What a file does not say."""

    rules: Rules | None = None
    cells: str | None = None
    encoding: str | None = None
    columns: str | None = None
    dates: DateOrder | None = None


class Record(NamedTuple):
    """One game of a file. A bad game spoils only itself."""

    number: int
    play: Play | None
    """None if the game was refused."""
    notes: Notes = ()
    """Those on the start, which include the game's details."""
    key: str = ""
    problem: str = ""
    """The first thing that could not be read, and where it is."""
    rewritable: bool = False
    """Saving the study in the record's place would lose nothing."""
    tree: Study | None = None
    """All that could be read, where that may be more than the above."""
    cut_short: bool = False
    """The problem lies in the played line itself."""

    @staticmethod
    def of(number: int, study: Study, problem: str = "", rewritable: bool = False, cut_short: bool = False) -> "Record":
        play = Play.of(study.played, study.assumed)
        return Record(number, play, study.root.notes, study.key, problem, rewritable, study, cut_short)

    @property
    def study(self) -> Study | None:
        if self.tree or not self.play:
            return self.tree
        played = self.play.line
        return Study(chain_to(Node(played), 0).with_notes(self.notes), played, self.play.assumed, self.key)

    @property
    def contradiction(self) -> str:
        """Words for a recorded result that the board denies."""
        if self.notes and self.play and (shown := self.play.result):
            for note in self.notes:
                if note.kind == "result" and (recorded := recorded_result(note.text)) and recorded != shown:
                    said, seen = result_words(recorded), result_words(shown)
                    return f"game {self.number}: the record says {said}, but the board shows {seen}, which stands"
        return ""


def detail_notes(details: Mapping[str, str]) -> Notes:
    return tuple(typed(kind, text, ANONYMOUS) for kind, text in sorted(details.items()) if text)


def assumed_rules(width: int, height: int, given: Rules | None) -> Rules:
    """The rules for a record that states only its board."""
    if given is None:
        return Rules.parse(f"{width}x{height}k{min(width, height, 5)}")
    if (given.width, given.height) != (width, height):
        raise ReadError(f"the board is {width}×{height}, which the rules {given} do not fit")
    return given

"""What every reader takes and gives."""

from typing import NamedTuple

from ttt_studio.errors import ReadError
from ttt_studio.game import Rules
from ttt_studio.study import Study


class ReadOptions(NamedTuple):
    """What a file does not say."""

    rules: Rules | None = None
    cells: str | None = None
    encoding: str | None = None


class Record(NamedTuple):
    """One game of a file. A bad game spoils only itself."""

    number: int
    study: Study | None
    """As much as could be read."""
    problem: str = ""
    """The first thing that could not be, and where it is."""
    rewritable: bool = False
    """Saving the study in the record's place would lose nothing."""


def assumed_rules(width: int, height: int, given: Rules | None) -> Rules:
    """The rules for a record that states only its board."""
    if given is None:
        return Rules.parse(f"{width}x{height}k{min(width, height, 5)}")
    if (given.width, given.height) != (width, height):
        raise ReadError(f"the board is {width}×{height}, which the rules {given} do not fit")
    return given

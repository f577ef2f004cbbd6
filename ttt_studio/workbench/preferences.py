"""How the user chose to see things. It outlasts a change of game or file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeVar

from ttt_studio.game import Line, Rules
from ttt_studio.game.identity import Merge

if TYPE_CHECKING:
    from ttt_studio.export.graph_files import Page

Option = TypeVar("Option")

_LARGEST_SMALL_BOARD = 36


@dataclass
class ExportSettings:
    merge: Merge = "transpositions"
    authors: list[str] | None = None
    """Whose notes are kept; by default everyone's."""
    page: "Page | None" = None
    all_games: bool = True
    from_here: bool = False


@dataclass
class Preferences:
    values: bool = True
    numbers: bool = False
    """Stones carry their move numbers."""
    outline: Literal["map", "lines", "whole map"] = "map"
    symmetric: bool = False
    """The map joins positions that are alike when turned or flipped."""
    panel: str | None = None
    """The name of the open panel, or nothing for none. Until the user chooses, that depends on the board."""
    pointed: Line | None = None
    """The candidate move whose line is shown as ghost stones."""
    searches_analysis: bool = True
    """A search of the notes takes in those that a review wrote."""
    export: ExportSettings = field(default_factory=ExportSettings)

    def panel_for(self, rules: Rules) -> str:
        if self.panel is not None:
            return self.panel
        return "candidates" if is_large(rules) else ""


def is_large(rules: Rules) -> bool:
    """Whether the game is shown as gomoku is, with stones, candidates and a graph."""
    return rules.size > _LARGEST_SMALL_BOARD


def next_after(current: Option, options: Sequence[Option]) -> Option:
    """Returns the next of the options that a key cycles through, or the first if `current` is none of them."""
    if current not in options:
        return options[0]
    return options[(options.index(current) + 1) % len(options)]

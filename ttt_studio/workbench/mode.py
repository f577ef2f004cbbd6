"""What a mode may change about the workbench. Each module of `modes/` overrides the parts that it needs."""

from enum import IntEnum
from typing import Literal, Protocol

from ttt_studio.game import Line
from ttt_studio.workbench.place import Place
from ttt_studio.workbench.spans import Paragraph, Span

Stage = Literal["board", "map", "wall", "comparison"]
"""What fills the screen between the bars. Each pane names the stages on which it shows."""

Hint = tuple[tuple[str, ...], str]
"""Actions by name, and the word that the key bar shows after their keys."""


class Effect(IntEnum):
    """How far an action goes. A mode allows actions up to one of these."""

    HARMLESS = 0
    REVEALS = 1
    """It may give away later moves, notes or values."""
    EDITS = 2
    """It changes the study, or opens another."""


class Scrubber(Protocol):
    """What the timeline shows and moves along: a `Place`, or two lines at once."""

    @property
    def ply(self) -> int: ...

    @property
    def route(self) -> list[Line]:
        """The line at each move number, from the start to the end."""

    def go_to_ply(self, ply: int) -> None: ...


class Mode:
    """Modes stack, and the one that began last is asked first."""

    allows = Effect.EDITS
    activity = ""
    """Completes "Not while …" for an action that is not allowed."""
    hides_future = False
    """Later moves, notes and values are all kept from view."""
    numbers_from: int | None = None
    """The board numbers the moves after this ply, from 1."""

    @property
    def place(self) -> Place | None:
        """A study to show in place of the open game."""
        return None

    @property
    def scrubber(self) -> Scrubber | None:
        """What to scrub in place of the line being followed."""
        return None

    @property
    def line_to_score(self) -> Line | None:
        """A line for the search to give scores to, in place of the one being followed."""
        return None

    @property
    def stage(self) -> Stage | None:
        return None

    @property
    def banner(self) -> Span | None:
        return None

    @property
    def hints(self) -> tuple[Hint, ...]:
        return ()

    def notes(self) -> list[Paragraph]:
        """Returns what to say in the notes pane."""
        return []

    def take_action(self, name: str) -> bool:
        """Returns whether the mode has dealt with this action itself. A click has no name."""
        return False

    def take_move(self, line: Line) -> bool:
        """Returns whether the mode has dealt with a move that the user made."""
        return False

    def lengthens_game(self, line: Line) -> bool:
        """Returns whether a new line is to be the played one, and not a what-if."""
        return False

    def after_move(self) -> None:
        """The user's move has been played."""

    def settle(self) -> None:
        """Something has been done; the mode catches up before the screen does."""

    def leave(self) -> None:
        """The mode is ending."""

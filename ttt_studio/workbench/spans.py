"""Text as panes are told it: toned, clickable, and compared by value, so that a pane knows when nothing changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ttt_studio.analysis.verdicts import Value
from ttt_studio.game import Result


@dataclass(frozen=True, init=False)
class Do:
    """A function with its arguments. Unlike two `partial`s, two of these can be equal."""

    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        object.__setattr__(self, "function", function)
        object.__setattr__(self, "arguments", arguments)

    def __call__(self, *more: object) -> object:
        return self.function(*self.arguments, *more)


class Span(NamedTuple):
    text: str
    """Never markup: whatever a user wrote is shown as written."""
    tone: str = ""
    """Words such as `bold what-if`, which the screen's theme turns into a style."""
    click: Do | None = None
    hover: Do | None = None


Spans = list[Span]


class Paragraph(NamedTuple):
    spans: Spans
    wraps: bool = True
    """If not, it is a row of a table, and is cut off at the edge."""


class TextView(NamedTuple):
    """What a pane of text shows."""

    title: str
    paragraphs: list[Paragraph]
    subject: object = None
    """What the text is about. The pane scrolls back to the top when this changes."""
    unhover: Do | None = None
    """For when the pointer leaves a span that answers to it."""
    is_brief: bool = False
    """Its first few rows are what matters, so a panel leaves the room to the map and the notes."""


SIDE_TONES: dict[Result | None, str] = {"x": "x", "o": "o", "draw": "", None: "faint"}
VALUE_TONES: dict[Value, str] = {"win": "good bold", "draw": "", "loss": "bad", "unknown": "estimate"}


def prose(*spans: Span) -> Paragraph:
    return Paragraph(list(spans))


def row(*spans: Span) -> Paragraph:
    return Paragraph(list(spans), wraps=False)

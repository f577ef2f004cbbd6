"""Fitting spans to the terminal's cells. Nothing here is parsed as markup, so users' text stays text."""

from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from ttt_studio.text import one_line, printable
from ttt_studio.workbench.spans import Paragraph, Span, Spans

_CONSOLE = Console()
_NARROWEST = 4


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def fitted(text: str, width: int) -> str:
    """Returns the text on one line of at most this width."""
    if width <= 0:
        return ""
    text = one_line(text[: 4 * width + 1])
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def centred(text: str, width: int) -> str:
    text = fitted(text, width)
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def cropped(spans: Spans, width: int) -> Spans:
    """Returns the spans on one line of at most this width."""
    row = []
    for span in spans:
        text = fitted(span.text, width)
        row.append(span._replace(text=text))
        width -= cell_len(text)
    return row


def padded(spans: Spans, width: int) -> Spans:
    """Returns the spans on one line of exactly this width."""
    row = cropped(spans, width)
    return [*row, Span(" " * (width - width_of(row)))]


def laid_out(paragraphs: Iterable[Paragraph], width: int) -> list[Spans]:
    """Returns the rows that the paragraphs take at this width."""
    rows = []
    for spans, wraps in paragraphs:
        rows += _wrapped(tuple(spans), max(width, _NARROWEST)) if wraps else [cropped(spans, width)]
    return rows


@lru_cache(maxsize=256)
def _wrapped(spans: tuple[Span, ...], width: int) -> list[Spans]:
    # Rich carries styles through its wrapping, so each span goes in with its index for a style.
    text = Text.assemble(*((printable(span.text), str(index)) for index, span in enumerate(spans)))
    return [
        [spans[int(str(part.style))]._replace(text=line.plain[part.start : part.end]) for part in line.spans]
        for line in text.wrap(_CONSOLE, width)
    ]

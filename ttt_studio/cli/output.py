"""Results go to standard output; notices and problems to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ttt_studio.text import one_line, printable

if TYPE_CHECKING:
    from ttt_studio.analysis.matches import Standing

OK, REFUSED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130


class UsageError(Exception):
    """The flags make no sense together."""


def say(text: str = "") -> None:
    print(printable(text))


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns, less those that are empty throughout."""
    cells = [[one_line(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) + 2 if any(column[1:]) else 0 for column in zip(*cells, strict=True)]
    aligned = ((cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width) for row in cells)
    return "\n".join("".join(row).rstrip() for row in aligned)


def standings_table(standings: Iterable["Standing"]) -> str:
    rows = [[each.player, each.games, each.wins, each.draws, each.losses, f"{each.points:g}"] for each in standings]
    return table(["Player", "Games", "Won", "Drawn", "Lost", "Points"], rows)


@contextmanager
def progress_bar(doing: str, total: int) -> Iterator[Callable[[int], object]]:
    """Gives a function to tell how much is done, which shows a bar if a person is watching."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=total or None)
        yield lambda done: bar.update(task, completed=done)


def say_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields))


def notice(text: str) -> None:
    print(printable(text), file=sys.stderr)


def complain(text: str) -> None:
    notice(f"ttt-studio: {text}")

"""Results go to standard output; notices and problems to standard error."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from ttt_studio.analysis.matches import Standing
from ttt_studio.text import one_line, printable

Item = TypeVar("Item")

OK, REFUSED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130


class UsageError(Exception):
    """The flags make no sense together."""


def say(text: str = "") -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding))


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns, less those that are empty throughout."""
    cells = [[one_line(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) + 2 if any(column[1:]) else 0 for column in zip(*cells, strict=True)]
    aligned = ((cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width) for row in cells)
    return "\n".join("".join(row).rstrip() for row in aligned)


def standings_table(standings: Iterable[Standing]) -> str:
    rows = [[each.player, each.games, each.wins, each.draws, each.losses, f"{each.points:g}"] for each in standings]
    return table(["Player", "Games", "Won", "Drawn", "Lost", "Points"], rows)


def progress(items: Iterable[Item], doing: str, total: int) -> Iterable[Item]:
    """Shows a bar while the items come, if a person is watching."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, total, console=Console(stderr=True), transient=True)


def say_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields))


def notice(text: str) -> None:
    print(printable(text), file=sys.stderr)


def complain(text: str) -> None:
    notice(f"ttt-studio: {text}")

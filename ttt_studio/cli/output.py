"""Results go to standard output; notices and problems to standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from ttt_studio.text import one_line, printable

OK, REFUSED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130
_GAP = 2


class UsageError(Exception):
    """The flags make no sense together."""


def say(text: str = "") -> None:
    print(printable(text))


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Returns aligned columns, less those that are empty throughout. In a terminal they wrap to its width."""
    cells = [[one_line(str(cell)) for cell in row] for row in (headings, *rows)]
    columns = [column for column in zip(*cells, strict=True) if any(column[1:])]
    if sys.stdout.isatty():
        lines = _fitted_to_terminal(columns)
    else:
        lines = _row_a_line(columns)
    return "\n".join(line.rstrip() for line in lines)


def _fitted_to_terminal(columns: Sequence[Sequence[str]]) -> list[str]:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, _GAP, 0, 0))
    for _ in columns:
        grid.add_column(overflow="fold")
    for row in zip(*columns, strict=True):
        grid.add_row(*map(Text, row))
    return ["".join(segment.text for segment in line) for line in Console().render_lines(grid)]


def _row_a_line(columns: Sequence[Sequence[str]]) -> list[str]:
    """Scripts want rows whole, and a review of thousands of games would spend most of its time in Rich's layout."""
    from rich.cells import cell_len, set_cell_size

    padded = []
    for column in columns:
        width = max(map(cell_len, column)) + _GAP
        padded.append([set_cell_size(cell, width) for cell in column])
    return ["".join(row) for row in zip(*padded, strict=True)]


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

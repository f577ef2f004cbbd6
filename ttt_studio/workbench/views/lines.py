"""What the list of lines is told. It makes its own rows, since only it knows which are in view."""

from typing import NamedTuple

from ttt_studio.game import Line
from ttt_studio.study import Study
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.spans import Do


class LinesView(NamedTuple):
    study: Study
    line: Line
    folds: frozenset[Line]
    shows_review: bool
    go: Do
    """Is given a line."""


def lines_view(bench: Workbench) -> LinesView | None:
    if bench.view.outline != "lines":
        return None
    place = bench.place
    folds = place.folds
    if folds and place.line.parent is not None:
        folds -= set(place.line.parent.ancestry())  # A fold never hides the cursor.
    return LinesView(place.study, place.line, folds, bench.shows_review, Do(place.go))

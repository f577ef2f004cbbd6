"""Choosing what to write by the ending of the file's name."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ttt_studio.errors import NotationError
from ttt_studio.export.branches import Branches, Merge
from ttt_studio.export.dot import Drawing
from ttt_studio.export.graph import graphml
from ttt_studio.export.picture import check_size, picture
from ttt_studio.storage import write_output, write_studies
from ttt_studio.study import Study
from ttt_studio.study.reshape import excerpt
from ttt_studio.study.study import At

FORMATS = {
    "svg": "Branch graph as SVG",
    "png": "Branch graph as PNG",
    "pdf": "Branch graph as PDF",
    "dot": "Branch graph as DOT, for Graphviz",
    "graphml": "Branch graph as GraphML",
    "sgf": "The study as SGF",
}


class Selection(NamedTuple):
    """Which part of a study to export."""

    at: At = ""
    depth: int | None = None
    expand: bool = False
    merge: Merge = "transpositions"


_WHOLE = Selection()


def ending_of(path: Path) -> str:
    if (ending := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise NotationError(f"{path}: the ending says what to write; choose from .{', .'.join(FORMATS)}")
    return ending


def export_studies(studies: Study | Sequence[Study], path: Path | str, selection: Selection = _WHOLE) -> None:
    """Write in the format that the path's ending names. SGF takes every game, the others the first."""
    path = Path(path)
    games = [studies] if isinstance(studies, Study) else studies
    at, depth, expand, merge = selection
    if (ending := ending_of(path)) == "sgf":
        write_studies(path, [excerpt(study, study.line(at), depth, expand) for study in games])
    else:
        write_output(path, _graph_file(Branches(games[0], merge, games[0].line(at), depth, expand), ending))


def _graph_file(branches: Branches, ending: str) -> bytes:
    if ending == "graphml":
        return graphml(branches)
    drawing = Drawing(branches)
    if ending == "dot":
        return drawing.dot().encode()
    check_size(len(drawing.places), len(drawing.runs))
    return picture(drawing.dot(), ending, len(drawing.runs))

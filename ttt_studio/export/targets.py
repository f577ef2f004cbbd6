"""Choosing what to write by the ending of the file's name."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ttt_studio.analysis import Findings
from ttt_studio.errors import NotationError
from ttt_studio.export.branches import Branches, Merge
from ttt_studio.export.diagram import diagram
from ttt_studio.export.dot import Drawing
from ttt_studio.export.graph import graphml
from ttt_studio.export.picture import check_size, picture
from ttt_studio.export.replay import replay_page
from ttt_studio.export.report import Report
from ttt_studio.formats.move_lists import MOVE_LIST_START, write_move_list
from ttt_studio.formats.tables import CSV_START, write_table
from ttt_studio.game import Line
from ttt_studio.storage import write_output, write_studies
from ttt_studio.study import Study
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.study.reshape import by_authors, excerpt
from ttt_studio.study.study import At

FORMATS = {
    "svg": "Branch graph as SVG",
    "png": "Branch graph as PNG",
    "pdf": "Branch graph as PDF",
    "dot": "Branch graph as DOT, for Graphviz",
    "graphml": "Branch graph as GraphML",
    "html": "Replay page",
    "md": "Match report in Markdown",
    "sgf": "The study as SGF",
    "csv": "The played line as CSV",
    "txt": "The played line as a move list",
}
COLLECTIONS = ("sgf", "md", "csv", "txt")
"""The formats that hold several games. The others take the first."""


class Selection(NamedTuple):
    """Which part of a study to export."""

    at: At = ""
    depth: int | None = None
    expand: bool = False
    merge: Merge = "transpositions"
    authors: Collection[str] | None = None
    """Whose notes to keep; by default everyone's."""
    diagram: bool = False
    """Draw only the board at `at`."""
    games: Mapping[Line, int] | None = None
    """How many games played each move, to weight a graph's edges by."""


_WHOLE = Selection()


def ending_of(path: Path) -> str:
    if (ending := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise NotationError(f"{path}: the ending says what to write; choose from .{', .'.join(FORMATS)}")
    return ending


def export_studies(
    studies: Study | Sequence[Study], path: Path | str, selection: Selection = _WHOLE, findings: Findings | None = None
) -> None:
    """Write in the format that the path's ending names. `findings` gives values to boards that have no table."""
    path, games = Path(path), [studies] if isinstance(studies, Study) else list(studies)
    ending, findings = ending_of(path), findings or Findings()
    if selection.authors is not None:
        games = by_authors(games, selection.authors)
    explain = selection.authors is None or ANALYSIS in selection.authors
    parts = (excerpt(study, study.line(selection.at), selection.depth, selection.expand) for study in games)

    if selection.diagram:
        if ending != "svg":
            raise NotationError(f"{path}: a board diagram is written as .svg")
        write_output(path, diagram(games[0][selection.at]).encode())
    elif ending == "sgf":
        write_studies(path, list(parts))
    elif ending == "csv":
        write_output(path, write_table(parts).encode(), earlier=f"{CSV_START}\r\n")
    elif ending == "txt":
        write_output(path, write_move_list(parts).encode(), earlier=MOVE_LIST_START)
    elif ending == "html":
        write_output(path, replay_page(next(parts), findings, explain).encode())
    elif ending == "md":
        report = Report(
            path.stem, partial(_graph_file, selection=selection, ending="svg", findings=findings), findings, explain
        )
        text = report.markdown(list(parts))
        for name, data in {**report.pictures, path.name: text.encode()}.items():
            write_output(path.with_name(name), data)
    else:
        write_output(path, _graph_file(games[0], selection, ending, findings))


def _graph_file(study: Study, selection: Selection, ending: str, findings: Findings) -> bytes:
    branches = Branches(
        study, selection.merge, study.line(selection.at), selection.depth, selection.expand, selection.games
    )
    if ending == "graphml":
        return graphml(branches, findings)
    drawing = Drawing(branches, findings)
    if ending == "dot":
        return drawing.dot().encode()
    check_size(len(drawing.places), len(drawing.runs))
    return picture(drawing.dot(), ending, len(drawing.runs))

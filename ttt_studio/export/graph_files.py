"""A graph as the contents of a file: a study's, or a networkx graph that a user has worked on."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from ttt_studio.analysis import Findings
from ttt_studio.errors import NotationError
from ttt_studio.export.cards import NOTE_WIDTHS, Labels
from ttt_studio.export.dot import VALUE_ATTRIBUTES, DotWriter
from ttt_studio.export.graph import graphml, study_graph
from ttt_studio.export.graph_drawing import Drawing
from ttt_studio.export.graph_pages import Page as Page, Sheet, reading_effort, sheets, whole_sheet
from ttt_studio.export.graph_parts import Direction as Direction
from ttt_studio.export.picture import check_size, pictures
from ttt_studio.game import Line, Side
from ttt_studio.game.identity import Merge, checked_merge
from ttt_studio.storage import Destination
from ttt_studio.study import Study
from ttt_studio.study.captions import title
from ttt_studio.text import quoted

if TYPE_CHECKING:
    from networkx import DiGraph

GRAPH_ENDINGS = ("svg", "png", "pdf", "dot", "graphml")


@dataclass(frozen=True)
class GraphOptions:
    """How a graph is drawn. Making one raises `NotationError` for a word that is none of the choices."""

    merge: Merge = "transpositions"
    page: Page | None = None
    """Fit the graph to pages of this kind, as many as it needs."""
    direction: Direction | None = None
    """The way that moves run; by default, whichever fits better."""
    title: str | None = None
    """In place of the game's title and players. Blank text leaves the title out."""
    values: bool = True

    def __post_init__(self) -> None:
        checked_merge(self.merge)
        if self.page is not None:
            _check(self.page, get_args(Page), "page")
        if self.direction is not None:
            _check(self.direction, get_args(Direction), "direction")


def _check(word: str, choices: tuple[str, ...], thing: str) -> None:
    if word not in choices:
        raise NotationError(f"{quoted(str(word))} is no {thing} for a graph; choose from {', '.join(choices)}")


_DEFAULTS = GraphOptions()


def graph_files(
    study: Study,
    ending: str,
    options: GraphOptions = _DEFAULTS,
    findings: Findings | None = None,
    *,
    at: Line | None = None,
    depth: int | None = None,
    expand: bool = False,
    games: Mapping[Line, int] | None = None,
    strategy: Side | None = None,
) -> list[bytes]:
    """Returns the study's graph in the format that `ending` names: one file, or an SVG or PNG for each page.

    `strategy` says that the study is that side's strategy. Raises `LimitError` if the graph is too large to draw.
    """
    graph = study_graph(study, options.merge, at or "", depth, expand, findings=findings, games=games)
    if strategy:
        graph.graph["strategy"] = strategy
        for attributes in (*graph.nodes.values(), *graph.edges.values()):
            attributes["played"] = False
    return _files(graph, ending, options)


def draw_graph(graph: "DiGraph[Any]", path: Path | str, options: GraphOptions = _DEFAULTS) -> None:
    """Write a graph from `study_graph`, which may have been pruned or annotated since, as the path's ending says.

    Raises `NotationError` for an ending or a graph that cannot be drawn, `LimitError` and `SaveError`.
    """
    path = Path(path)
    Destination(path).write_pictures(_files(graph, path.suffix.lower().removeprefix("."), options))


def _files(graph: "DiGraph[Any]", ending: str, options: GraphOptions) -> list[bytes]:
    _check(ending, GRAPH_ENDINGS, "ending")
    if ending == "graphml":
        return [graphml(graph, options.title, without=() if options.values else VALUE_ATTRIBUTES)]
    drawing = Drawing(graph, options.values)
    heading = _title(drawing) if options.title is None else options.title
    if ending == "dot":
        labels = Labels(drawing)
        sheet = whole_sheet(labels, options.direction, options.page)
        return [DotWriter(labels, heading, with_data=True).dot(sheet).encode()]
    check_size(len(drawing.cards), len(drawing.arrows))
    labels, pages = _set_out(drawing, options, is_pdf=ending == "pdf")
    writer = DotWriter(labels, heading, with_data=False)
    dots = [
        writer.pieces(sheet, f"page {number} of {len(pages)}" if len(pages) > 1 else "")
        for number, sheet in enumerate(pages, 1)
    ]
    return pictures(pages, dots, ending)


def _set_out(drawing: Drawing, options: GraphOptions, is_pdf: bool) -> tuple[Labels, list[Sheet]]:
    """The drawing's labels and pages, with notes of the width that suits the page best."""
    has_choice = options.page and not drawing.is_large and any(card.notes for card in drawing.cards)
    choices = []
    for note_width in NOTE_WIDTHS if has_choice else NOTE_WIDTHS[:1]:
        labels = Labels(drawing, note_width)
        choices.append((labels, sheets(labels, options.direction, options.page, is_pdf)))
    return min(choices, key=lambda choice: reading_effort(choice[1]))


def _title(drawing: Drawing) -> str:
    side, first = drawing.data.get("strategy"), drawing.cards[0]
    if side:
        aim = "wins" if first.verdict.result == side else "holds the draw"
        if not drawing.values or first.verdict.result not in (side, "draw"):
            aim = "plays"
        moves = first.data.get("line", "").split()
        if not moves:
            return f"How {side.upper()} {aim}"
        place = " ".join(moves) if len(moves) <= 6 else f"move {len(moves)}, {moves[-1]}"
        return f"How {side.upper()} {aim} after {place}"
    details = {kind: str(drawing.data.get(kind, "")) for kind in ("title", "x", "o")}
    return title(Study.of(Line.start(drawing.rules), **details))

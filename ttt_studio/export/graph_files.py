"""A study's graph as the contents of a file."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ttt_studio.analysis import Findings
from ttt_studio.export.branches import Branches
from ttt_studio.export.dot import Drawing
from ttt_studio.export.graph import graphml
from ttt_studio.export.picture import check_size, picture
from ttt_studio.game import Line, Side
from ttt_studio.game.identity import Merge, checked_merge
from ttt_studio.study import Study

GRAPH_ENDINGS = ("svg", "png", "pdf", "dot", "graphml")
Page = Literal["a4", "letter", "slide"]
Direction = Literal["down", "right"]


class GraphOptions(NamedTuple):
    merge: Merge = "transpositions"
    page: Page | None = None
    direction: Direction | None = None
    title: str | None = None
    values: bool = True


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
    """Returns the graph in the format that `ending` names."""
    branches = Branches(study, checked_merge(options.merge), at or study.start, depth, expand, games)
    findings = findings or Findings()
    if ending == "graphml":
        return [graphml(branches, findings)]
    drawing = Drawing(branches, findings)
    if ending == "dot":
        return [drawing.dot().encode()]
    check_size(len(drawing.places), len(drawing.runs))
    return [picture(drawing.dot(), ending, len(drawing.runs))]

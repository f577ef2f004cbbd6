"""Which moves a map shows: all of a study of ordinary size, and of a huge one those around the cursor's route."""

from collections.abc import Container, Sequence
from itertools import islice, pairwise

from ttt_studio.game import Line
from ttt_studio.study.graph import Edge, PositionGraph, Vertex
from ttt_studio.study.study import Study

Shown = dict[Vertex, list[Edge]]
"""The edges that are drawn from each vertex, in the graph's order."""

WHOLE_MAP_NODES = 600
_MOST_AT_A_FORK = 40
_MOST_OTHER_WAYS = 3


def fits_whole(study: Study, most_nodes: int = WHOLE_MAP_NODES) -> bool:
    return next(islice(study, most_nodes, None), None) is None


def everything(graph: PositionGraph, folded: Container[Vertex] = ()) -> Shown:
    """Returns every edge but those behind a folded position."""
    shown: Shown = {}
    pending = [graph.top]
    while pending:
        vertex = pending.pop()
        if vertex not in shown and vertex not in folded:
            shown[vertex] = graph.edges(vertex)
            pending += [edge.target for edge in shown[vertex]]
    return shown


def around(graph: PositionGraph, route: Sequence[Line]) -> Shown:
    """Returns the played line, the route, each other move from the route, and some other ways into its joins."""
    on_route = [graph.vertex(line) for line in route]
    while graph.edges(on_route[-1]):
        on_route.append(graph.edges(on_route[-1])[0].target)
    wanted: dict[Vertex, set[Vertex]] = {}

    def add_line(line: Line) -> None:
        vertices = [graph.vertex(node) for node in graph.study.path(line)]
        for source, target in pairwise(vertices):
            wanted.setdefault(source, set()).add(target)

    for source, taken in pairwise(on_route):
        targets = [edge.target for edge in graph.edges(source)]
        first = max(min(targets.index(taken) - _MOST_AT_A_FORK // 2, len(targets) - _MOST_AT_A_FORK), 0)
        wanted[source] = set(targets[first : first + _MOST_AT_A_FORK])
    add_line(graph.study.played)
    other_ways = (
        way
        for source, join in pairwise(on_route)
        for way in graph.ways_in(join)
        if way.parent is not None and graph.vertex(way.parent) is not source
    )
    for way in islice(other_ways, _MOST_OTHER_WAYS):
        add_line(way)
    return {
        source: [edge for edge in graph.edges(source) if edge.target in targets] for source, targets in wanted.items()
    }

"""The map of a study as a cursor sees it: the layout, kept for as long as it holds, and the rules for walking it."""

from collections.abc import Collection
from dataclasses import dataclass

from ttt_studio.game import Line
from ttt_studio.study.cursor import Cursor
from ttt_studio.study.graph import PositionGraph
from ttt_studio.study.map_layout import MapLayout, MapStop, MapStyle
from ttt_studio.study.map_selection import around, everything, fits_whole

_USUAL = MapStyle()
_FARTHEST_STEP = 2
"""How many columns away ↑ and ↓ look when their own has no stop that way."""


@dataclass(frozen=True, eq=False)
class Plan:
    """A layout with the route that the cursor is on. It is the same object until either changes."""

    layout: MapLayout
    route: dict[MapStop, Line]
    """The stops from the start to the route's end, each with the line by which the route makes that move."""
    is_whole: bool
    """False for a huge study, of which only the moves around the route are drawn."""

    def stop_at(self, ply: int) -> MapStop:
        return next(stop for stop in self.route if stop.ply == ply)

    def step(self, ply: int, down: bool) -> Line | None:
        """Returns the line drawn next below or above the route's stop at this move, if there is one near."""
        lane = self.stop_at(ply).lane
        columns = self.layout.columns[max(ply - _FARTHEST_STEP, 0) : ply + _FARTHEST_STEP + 1]
        stops = [stop for column in columns for stop in column.stops if stop.lane != lane]
        that_way = [stop for stop in stops if (stop.lane > lane) == down]
        nearest = min(that_way, key=lambda stop: (abs(stop.ply - ply), abs(stop.lane - lane)), default=None)
        return nearest.line if nearest else None


class StudyMap:
    def __init__(self, graph: PositionGraph) -> None:
        self._graph = graph
        self._plan: Plan | None = None
        self._drawn_for: object = None
        self._followed: object = None

    def plan(self, cursor: Cursor, folds: Collection[Line] = (), style: MapStyle = _USUAL) -> Plan:
        """Returns the map of the graph as it is now. What follows a line in `folds` is left out, off the route."""
        graph, old = self._graph, self._plan
        if not cursor.crosses_only_joins(graph):
            cursor = Cursor.at(graph.study, cursor.line)
        drawn_for = graph.version, frozenset(folds), style
        followed = cursor.end, cursor.crossings
        is_same_graph = drawn_for == self._drawn_for
        if old and is_same_graph and followed == self._followed:
            return old
        route = cursor.route
        is_whole = fits_whole(graph.study)
        if old and is_same_graph and is_whole and not folds:
            layout = old.layout
        elif is_whole:
            folded = {graph.vertex(line) for line in folds if graph.study.find(line)}
            layout = MapLayout(graph, everything(graph, folded - set(map(graph.vertex, route))), style)
        else:
            layout = MapLayout(graph, around(graph, route), style)
        stops = {stop: line for line in route if (stop := layout.stop_of(line))}
        self._plan, self._drawn_for, self._followed = Plan(layout, stops, is_whole), drawn_for, followed
        return self._plan

"""Where each move stands on the map: its column is its number, and its lane is chosen here.

It reads as a railway plan. Moves are stops along lines, and a position is the junction after a stop, where lines part
and meet. The played line runs along the top. A line's branches are placed from its last fork back to its first, each
under what is there already, so that lines seldom cross. Widths are in letters.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ttt_studio.game import Line, Result
from ttt_studio.study.graph import Edge, PositionGraph, Vertex
from ttt_studio.study.map_lanes import Lanes
from ttt_studio.study.map_selection import Shown
from ttt_studio.study.notes import ANALYSIS, CELL_MARKS, LINKS, WITHDRAWN

NOTE_SIGN, TURNED_SIGN = "•", "↻"
VALUE_SIGNS: dict[Result, str] = {"x": "▲", "o": "▼", "draw": "="}
LONGEST_NAME = 28
_COLUMNS_UNDER_A_NAME = 6
_REMARKS = ("comment", *CELL_MARKS, *LINKS)
_GUTTER = 4
_LONGEST_JOIN = 14
_MOST_TRACKS = 4


class MapStyle(NamedTuple):
    names_take_lanes: bool = True
    """A line's name stands above its move. Where lanes have no room between them, one is kept free for it there."""
    shows_review: bool = True
    """A review's glyphs and names give values away, so they go when values are hidden."""


@dataclass(slots=True, eq=False, repr=False)
class MapStop:
    """A move, or the start."""

    line: Line
    """The first line of the study that makes the move."""
    vertex: Vertex
    """The position after it."""
    edge: Edge | None
    signs: str = ""
    """What follows the move's name: its glyph, and the signs for a note and a turn."""
    name: str = ""
    lane: int = 0
    hidden: int = 0
    """How many ways on are not drawn."""
    is_last: bool = False
    """No line is drawn on from here, not even to a join."""
    joins_afar: bool = False
    """It reaches a position that is drawn too far away for a line to it to be followed."""

    @property
    def ply(self) -> int:
        return self.line.ply

    @property
    def played(self) -> bool:
        return self.edge.played if self.edge else True

    @property
    def label(self) -> str:
        return self.line.name + self.signs


@dataclass(slots=True, eq=False, repr=False)
class Junction:
    """A position, as what connects the stops that lead to it with those that go on from it."""

    ways_in: list[MapStop]
    """The first is the one whose line goes on."""
    ways_on: list[MapStop] = field(default_factory=list)
    track: int = 0
    """Tells apart the junctions after one column whose lanes overlap."""

    @property
    def lanes(self) -> range:
        lanes = [stop.lane for stop in self.ways_in + self.ways_on]
        return range(min(lanes), max(lanes) + 1)


@dataclass(slots=True)
class Column:
    """The stops of one move number from top to bottom, and the junctions after them."""

    stops: list[MapStop] = field(default_factory=list)
    junctions: list[Junction] = field(default_factory=list)
    width: int = 0
    tracks: int = 1
    parts_or_meets: bool = False
    is_quiet: bool = True
    """Every line passes straight through with nothing to say, so it may be folded away."""


class MapLayout:
    def __init__(self, graph: PositionGraph, shown: Shown, style: MapStyle) -> None:
        self._graph = graph
        self._style = style
        self._junctions: dict[Vertex, Junction] = {}
        self._stops: dict[tuple[Vertex, Vertex], MapStop] = {}
        self.columns: list[Column] = []
        self.start = _stop(graph.top, None, style)
        self._connect(shown)
        self._assign_lanes()
        for column in self.columns:
            column.stops.sort(key=lambda stop: stop.lane)
            _assign_tracks(column)
        self.lanes = 1 + max(column.stops[-1].lane for column in self.columns)

    def next_named(self, stop: MapStop) -> MapStop | None:
        """Returns the next stop along this one's lane that has a name, if it is near enough to cut this one's short."""
        for column in self.columns[stop.ply + 1 : stop.ply + _COLUMNS_UNDER_A_NAME]:
            for other in column.stops:
                if other.name and other.lane == stop.lane:
                    return other
        return None

    def stop_of(self, line: Line) -> MapStop | None:
        """Returns the stop for the last move of a line of the study, if it is drawn."""
        if line.parent is None:
            return self.start
        return self._stops.get((self._graph.vertex(line.parent), self._graph.vertex(line)))

    def junction_after(self, stop: MapStop) -> Junction:
        return self._junctions[stop.vertex]

    def has_room_after(self, stop: MapStop) -> bool:
        """Whether a few words fit after the last stop of a line."""
        here, *after = self.columns[stop.ply : stop.ply + 2]
        if any(other.lane == stop.lane for column in after for other in column.stops):
            return False
        junctions = (junction for column in (here, *after) for junction in column.junctions)
        return not any(stop.lane in junction.lanes for junction in junctions if junction.ways_in[0] is not stop)

    def _connect(self, shown: Shown) -> None:
        """Make the stops and junctions, each line before the next, so that the first line to a join goes on."""
        pending = [self.start]
        while pending:
            stop = pending.pop()
            if stop.ply == len(self.columns):
                self.columns.append(Column())
            column = self.columns[stop.ply]
            column.stops.append(stop)
            column.width = max(column.width, _widest_label(stop))
            if stop.vertex in self._junctions:
                self._junctions[stop.vertex].ways_in.append(stop)
                column.is_quiet = False
                continue
            ways_on = [_stop(edge.target, edge, self._style) for edge in shown.get(stop.vertex, ())]
            self._junctions[stop.vertex] = Junction([stop], ways_on)
            column.junctions.append(self._junctions[stop.vertex])
            self._stops |= {(stop.vertex, way.vertex): way for way in ways_on}
            stop.hidden = _count_ways_on(self._graph, stop.vertex, is_drawn=bool(ways_on)) - len(ways_on)
            stop.is_last = not ways_on
            has_something_to_say = stop.signs or stop.name or stop.hidden
            if has_something_to_say or len(ways_on) != 1 or ways_on[0].played != stop.played:
                column.is_quiet = False
            pending += reversed(ways_on)

    def _assign_lanes(self) -> None:
        lanes = Lanes()
        pending: list[tuple[MapStop, MapStop | None, MapStop | None]] = [(self.start, None, None)]
        """The first stop of each line, with the stop that it branches after and the one before it at that fork."""
        while pending:
            first, parent, elder = pending.pop()
            stops = self._line_from(first)
            plies = range(first.ply, stops[-1].ply + 1)
            if len(self.junction_after(stops[-1]).ways_in) > 1:
                plies = range(first.ply, stops[-1].ply + 2)  # Or a line that began there would seem to be this one.
            named = [ply for stop in stops if stop.name for ply in self._under_name(stop)]
            above = named if self._style.names_take_lanes else []
            lane = lanes.take(plies, above, parent.lane if parent else -1, elder.lane if elder else -1)
            for stop in stops:
                stop.lane = lane
                junction = self.junction_after(stop)
                if junction.ways_in[0] is stop and len(junction.ways_on) > 1:
                    pending += reversed([(branch, stop, before) for before, branch in pairwise(junction.ways_on)])
            for ply in (first.ply, *named):
                if ply < len(self.columns):
                    self.columns[ply].is_quiet = False

    def _line_from(self, first: MapStop) -> list[MapStop]:
        """The stops that share a lane with `first`, up to an end or to a join with an earlier line."""
        stops = [first]
        junction = self.junction_after(first)
        while junction.ways_on and junction.ways_in[0] is stops[-1]:
            stops.append(junction.ways_on[0])
            junction = self.junction_after(stops[-1])
        return stops

    def _under_name(self, stop: MapStop) -> range:
        """The columns that a stop's name stands over."""
        room = min(len(stop.name) if stop.name.isascii() else 2 * len(stop.name), LONGEST_NAME)
        ply = stop.ply
        while room > 0:
            room -= _GUTTER + (self.columns[ply].width if ply < len(self.columns) else _GUTTER)
            ply += 1
        return range(stop.ply, ply)


def _stop(vertex: Vertex, edge: Edge | None, style: MapStyle) -> MapStop:
    nodes = edge.all_nodes if edge else vertex.nodes
    stop = MapStop(nodes[0].line, vertex, edge)
    notes = [note for node in nodes for note in node.notes if style.shows_review or note.author != ANALYSIS]
    if notes:
        stop.name = next((note.text for note in notes if note.kind == "name"), "")
        stop.signs = next((note.text for note in notes if note.kind == "glyph"), "")
        # A review says something on nearly every move, so only what people said earns a sign.
        if any(note.kind in _REMARKS and note.author != ANALYSIS for note in notes):
            stop.signs += NOTE_SIGN
        if nodes[0].note(WITHDRAWN):
            stop.name = f"withdrawn: {stop.name}" if stop.name else "withdrawn"
    if edge and (edge.alike or edge.turned):
        stop.signs += TURNED_SIGN
    return stop


def _widest_label(stop: MapStop) -> int:
    """A turned twin calls the move by another name, which is shown while the cursor follows that twin."""
    if stop.edge and (stop.edge.source.turns or stop.edge.alike):
        return max(len(node.line.name) for node in stop.edge.all_nodes) + len(stop.signs)
    return len(stop.label)


def _count_ways_on(graph: PositionGraph, vertex: Vertex, is_drawn: bool) -> int:
    """Where none is drawn it is enough to know that there is one, which spares a huge study a level of its index."""
    if is_drawn:
        return len(graph.edges(vertex))
    return int(any(node.children for node in vertex.nodes))


def _assign_tracks(column: Column) -> None:
    """Give each junction the first track on which its lanes are free. Joins that would make a tangle are cut."""
    for junction in column.junctions:
        first, *others = junction.ways_in
        _cut_joins(junction, [stop for stop in others if abs(stop.lane - first.lane) > _LONGEST_JOIN])
    taken: list[set[int]] = [set()]
    for junction in sorted(column.junctions, key=lambda junction: len(junction.ways_in)):
        if len(junction.ways_in) == 1 and len(junction.ways_on) <= 1:
            continue
        free = next((track for track, lanes in enumerate(taken) if lanes.isdisjoint(junction.lanes)), len(taken))
        if free == _MOST_TRACKS:
            _cut_joins(junction, junction.ways_in[1:])
            free = next((track for track, lanes in enumerate(taken) if lanes.isdisjoint(junction.lanes)), free)
        if free == len(taken):
            taken.append(set())
        taken[free].update(junction.lanes)
        junction.track = free
        column.parts_or_meets = True
    column.tracks = len(taken)
    for junction in column.junctions:
        if len(junction.ways_in) > 1:
            junction.ways_in[0].is_last = False


def _cut_joins(junction: Junction, stops: list[MapStop]) -> None:
    for stop in stops:
        junction.ways_in.remove(stop)
        stop.joins_afar = stop.is_last = True

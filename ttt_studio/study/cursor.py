"""A place in a study, and the route being followed through it. It lives outside the tree."""

from itertools import pairwise
from typing import NamedTuple

from ttt_studio.game import Line
from ttt_studio.study.graph import PositionGraph
from ttt_studio.study.node import Node
from ttt_studio.study.study import Study


class Cursor(NamedTuple):
    line: Line
    end: Line
    """The end of the line being followed, so that scrubbing back and forth stays on it."""
    crossings: tuple[Line, ...] = ()
    """The lines that the route took before `end`, each as far as the join where it crossed to a twin."""

    @staticmethod
    def at(study: Study, line: Line) -> "Cursor":
        """On `line`, or on as much of it as the study has."""
        line = study.path(line)[-1].line
        return Cursor(line, study.end_of(line))

    def refreshed(self, study: Study) -> "Cursor":
        """The same place in a newer version."""
        if self.crossings and all(study.find(leg) for leg in (*self.crossings, self.end)):
            return self._replace(end=study.end_of(self.end))
        leg = self._leg(self.line.ply)
        end = Cursor.at(study, leg).end
        return Cursor(end.back_to(self.line.shared_with(end).ply), end)

    @property
    def route(self) -> list[Line]:
        """The line at each move number, from the start to the end."""
        route: list[Line] = []
        for leg in (*self.crossings, self.end):
            route += [*leg.ancestry()][::-1][len(route) :]
        return route

    def crosses_only_joins(self, graph: PositionGraph) -> bool:
        """False if the route went over to a turned twin, and the graph no longer joins those."""
        legs = pairwise((*self.crossings, self.end))
        return all(graph.vertex(leg) is graph.vertex(onward.back_to(leg.ply)) for leg, onward in legs)

    def _leg(self, ply: int) -> Line:
        return next((leg for leg in self.crossings if leg.ply >= ply), self.end)

    def to_ply(self, ply: int) -> "Cursor":
        """At this move of the route, so that stepping back keeps the way that one came."""
        return self._replace(line=self._leg(ply).back_to(ply))

    def onward(self, graph: PositionGraph) -> "Cursor":
        """One move on. Where the line stops, that is its first what-if, or else the way that a twin goes on."""
        if self.line.ply < self.end.ply:
            return self.to_ply(self.line.ply + 1)
        children = graph.study[self.line].children
        if children:
            return self._into(graph.study, children[0])
        edges = graph.edges(graph.vertex(self.line))
        return self._into(graph.study, edges[0].nodes[0]) if edges else self

    def to_end(self, graph: PositionGraph) -> "Cursor":
        """At the end of the route, going on through every join where a line stops. The game's end is an end."""
        cursor = self.to_ply(self.end.ply)
        while cursor.line != graph.study.played:
            onward = cursor.onward(graph)
            if onward is cursor:
                break
            cursor = onward.to_ply(onward.end.ply)
        return cursor

    def follow_move(self, graph: PositionGraph, move: int) -> "Cursor | None":
        """After this move, if the line or a twin by another order has it already; else None.

        A turned twin does not count, since the stone would land on another cell than the one chosen.
        """
        child = graph.study[self.line].child(move)
        for node in graph.vertex(self.line).nodes:
            if child is None and node.line.position == self.line.position:
                child = node.child(move)
        if child is None:
            return None
        if self.line.ply < self.end.ply:
            ahead = self.to_ply(self.line.ply + 1)
            if ahead.line == child.line:
                return ahead
        return self._into(graph.study, child)

    def _into(self, study: Study, child: Node) -> "Cursor":
        """On a child of this line or of one of its twins."""
        crossings = tuple(leg for leg in self.crossings if leg.ply < self.line.ply)
        if child.line.parent != self.line:
            crossings += (self.line,)
        return Cursor(child.line, study.end_of(child.line), crossings)

    def other_way(self, graph: PositionGraph) -> "Cursor":
        """At the same position, reached by the next way into the nearest join behind. Unchanged if there is none."""
        route = self.route
        for ply in range(self.line.ply, 0, -1):
            ways = graph.ways_in(graph.vertex(route[ply]))
            if len(ways) > 1:
                way = _way_after(ways, route[ply].parent)
                return self._rerouted(graph.study, way, route[ply + 1 :])
        return self

    def _rerouted(self, study: Study, way: Line, onward: list[Line]) -> "Cursor":
        """Along `way` to its join, and from there along the lines in `onward`."""
        if not onward:
            return Cursor.at(study, way)
        later = (leg for leg in self.crossings if leg.ply > way.ply)
        crossings = (*later,) if onward[0].parent == way else (way, *later)
        return Cursor(self.line, self.end, crossings).to_ply(self.line.ply)

    def to_game(self, study: Study) -> "Cursor":
        """On the played line, where this line left it."""
        return Cursor(study.played.shared_with(self.line), study.played)

    def forks(self, study: Study) -> list[int]:
        """The plies of the route at which another move was tried too."""
        parents: list[Node] = []
        for leg in (*self.crossings, self.end):
            parents += study.path(leg)[len(parents) : -1]
        return [node.line.ply + 1 for node in parents if len(node.children) > 1]

    def to_fork(self, study: Study, step: int) -> "Cursor":
        """On the next (+1) or previous (-1) fork, or else at that end of the line."""
        stops = [0, *self.forks(study), self.end.ply]
        if step > 0:
            return self.to_ply(min((ply for ply in stops if ply > self.line.ply), default=self.line.ply))
        return self.to_ply(max((ply for ply in stops if ply < self.line.ply), default=self.line.ply))

    def to_sibling(self, study: Study, step: int) -> "Cursor":
        """On the next (+1) or previous (-1) line at the nearest fork behind, or else the first one ahead."""
        forks = self.forks(study)
        if not forks:
            return self
        ply = max((fork for fork in forks if fork <= self.line.ply), default=forks[0])
        parent, node = study.path(self._leg(ply))[ply - 1 : ply + 1]
        index = parent.children.index(node) + step
        if not 0 <= index < len(parent.children):
            return self
        return Cursor.at(study, parent.children[index].line)


def _way_after(ways: list[Line], came_from: Line | None) -> Line:
    """The way into a join that follows the one taken, going round to the first."""
    for number, way in enumerate(ways):
        if way.parent and came_from and way.parent.position == came_from.position:
            return ways[(number + 1) % len(ways)]
    return ways[0]

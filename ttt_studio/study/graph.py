"""The study with its twins joined: the move DAG that the map, the exports and `study_graph` all show.

Lines join where they reach one position at one move number, so the graph has no cycle even if players pass.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge as merge_sorted
from itertools import repeat
from typing import NamedTuple

from ttt_studio import limits
from ttt_studio.errors import Remedy
from ttt_studio.game import Line
from ttt_studio.game.identity import Merge, PositionKey, checked_merge, image_keys, image_keys_after, position_key
from ttt_studio.game.symmetry import Symmetry
from ttt_studio.study.node import Node
from ttt_studio.study.position_index import PositionIndex
from ttt_studio.study.study import Study

_EXPANDED = "moves in the expanded graph"


class Twin(NamedTuple):
    node: Node
    symmetry: Symmetry
    """Carries the cells of the line that was asked about to this node's."""


Images = list[PositionKey]
Orientations = list[tuple[Symmetry, list[Node]]]
"""Nodes, grouped by the symmetry that carries the cells of some line to theirs."""


@dataclass(slots=True, eq=False, repr=False)
class Vertex:
    """One position of the graph. It holds for one version of the study, and is compared by identity."""

    line: Line
    """The first line that reaches it, which sets the way that it is shown."""
    nodes: Sequence[Node]
    """The study's nodes that are here. There are none where a graph was expanded past the study."""
    played: bool
    turns: dict[Node, Symmetry] | None = None
    """The symmetry of each node, if any of them lies another way than the one shown."""

    def __repr__(self) -> str:
        return f"<Vertex {str(self.line) or 'start'}>"

    def symmetry(self, node: Node) -> Symmetry:
        """Returns what carries the cells of the board that is shown to those of one of its nodes."""
        return self.turns[node] if self.turns else self.line.rules.symmetries[0]


@dataclass(slots=True, eq=False, repr=False)
class Edge:
    """The move from one position to another."""

    source: Vertex
    target: Vertex
    move: int
    """A cell of the board that the source shows."""
    nodes: Sequence[Node]
    """The study's nodes that make the move."""
    played: bool
    turned: bool = False
    """The target shows a turn or flip of the move's result."""
    alike: tuple["Edge", ...] = ()
    """The other moves from the source whose results symmetry joins with this one's."""

    @property
    def all_nodes(self) -> list[Node]:
        return [node for edge in (self, *self.alike) for node in edge.nodes]


class PositionGraph:
    """Costs nothing to make: vertices and edges are worked out as they are asked for."""

    def __init__(self, study: Study, merge: Merge = "transpositions", index: PositionIndex | None = None) -> None:
        """An `index` of one subtree makes this the graph of that part. Raises `NotationError` on a bad `merge`."""
        self.study = study
        self.version = 0
        """Grows whenever the vertices that were handed out cease to hold."""
        self._index = index or PositionIndex(study.root)
        self._merge = checked_merge(merge)
        self._forget()

    @property
    def merge(self) -> Merge:
        return self._merge

    @merge.setter
    def merge(self, merge: Merge) -> None:
        if merge != self._merge:
            self._merge = checked_merge(merge)
            self._forget()

    def follow(self, study: Study) -> None:
        """Become the graph of the whole of another version of the study. It costs what the edit did."""
        if study is not self.study:
            self.study = study
            self._index.follow(study.root)
            self._forget()

    def _forget(self) -> None:
        self.version += 1
        self._vertices: dict[Node | tuple[int, PositionKey], Vertex] = {}
        """Each by its first node, or past the study by its move number and position."""
        self._symmetric_vertices: dict[Line, Vertex] = {}
        self._edges: dict[Vertex, list[Edge]] = {}
        self._images: dict[Vertex, Images] = {}
        """Of positions whose edges are yet to be made, since their targets' images follow quickly from them."""
        self._played = set(self.study.path(self.study.played))

    # Vertices and edges

    @property
    def top(self) -> Vertex:
        return self.vertex(self._index.root)

    def vertex(self, at: Node | Line) -> Vertex:
        """Returns the position of a line of the study."""
        if self._merge == "none":
            return self._alone(at if isinstance(at, Node) else self.study[at])
        line = at.line if isinstance(at, Node) else at
        if self._merge == "transpositions":
            return self._transposed(line)
        if line not in self._symmetric_vertices:
            self._symmetric_vertices[line] = self._symmetric(line, image_keys(line))
        return self._symmetric_vertices[line]

    def edges(self, source: Vertex) -> list[Edge]:
        """Returns the ways on from every line at this position, the played one first."""
        edges = self._edges.get(source)
        if edges is None:
            edges = self._edges[source] = self._edges_from(source)
        return edges

    def ways_in(self, vertex: Vertex) -> list[Line]:
        """Returns one line to this position from each position that leads to it."""
        ways: dict[object, Line] = {}
        for node in vertex.nodes:
            if node.line.parent is not None:
                ways.setdefault(position_key(node.line.parent), node.line)
        return list(ways.values())

    def walk(self, depth: int | None = None, expand: bool = False) -> Iterator[Edge]:
        """Yields each edge within `depth` moves of the top once, each line before the next.

        `expand` adds every legal move, and raises `LimitError` if they are too many.
        """
        last_ply = limits.LINE_MOVES if depth is None else self.top.line.ply + depth
        pending: list[Edge] = []
        vertex, seen, moves = self.top, set(), 0
        while True:
            if vertex not in seen and vertex.line.ply < last_ply:
                seen.add(vertex)
                edges = self._edges_from(vertex, expand)
                pending += edges[::-1]
                if expand:
                    moves += sum(1 + len(edge.alike) for edge in edges)
                    limits.check(moves, limits.EXPANDED_GRAPH_MOVES, _EXPANDED, remedy=Remedy("part"))
            if not pending:
                return
            edge = pending.pop()
            yield edge
            vertex = edge.target

    def _edges_from(self, source: Vertex, expand: bool = False) -> list[Edge]:
        # Most positions have one line and lead to others with one, so that case takes the shortest way.
        is_one_line = len(source.nodes) == 1 and not expand
        if is_one_line and not source.nodes[0].children:
            return []
        if self._merge == "symmetry":
            return self._symmetric_edges(source, expand)
        if not is_one_line:
            return self._gathered_edges(source, expand)
        edges = []
        for child in source.nodes[0].children:
            is_alone = self._merge == "none" or self._index.is_alone(child)
            target = self._alone(child) if is_alone else self._transposed(child.line)
            edges.append(Edge(source, target, child.line.move, (child,), child in self._played))
        return edges

    def _gathered_edges(self, source: Vertex, expand: bool) -> list[Edge]:
        """One edge for each move, whichever of the source's lines make it."""
        edges = []
        for move, nodes in _moves_from(source, expand).items():
            line = nodes[0].line if nodes else source.line.play(move)
            if self._merge == "transpositions":
                target = self._transposed(line)
            else:
                target = self._alone(nodes[0]) if nodes else Vertex(line, (), played=False)
            edges.append(Edge(source, target, move, nodes, not self._played.isdisjoint(nodes)))
        return edges

    def _symmetric_edges(self, source: Vertex, expand: bool) -> list[Edge]:
        """One edge to each position, with the other moves that lead there as its `alike`."""
        before = self._images.pop(source, None) or image_keys(source.line)
        edges: dict[Vertex, Edge] = {}
        for move, nodes in _moves_from(source, expand).items():
            line = nodes[0].line if nodes else source.line.play(move)
            images = image_keys_after(before, line.rules, move, line.result)
            is_alone = nodes and self._index.is_alone(nodes[0]) and not self._index.has_any(line.ply, images[1:])
            if is_alone and not source.turns:
                target, turned = self._alone(nodes[0]), False
            else:
                target = self._symmetric(line, images)
                turned = position_key(target.line) != images[0]
            if not turned and (expand or target.nodes[0].children):
                self._images[target] = images
            edge = Edge(source, target, move, nodes, target.played and not self._played.isdisjoint(nodes), turned)
            first = edges.setdefault(target, edge)
            if first is not edge:
                first.alike += (edge,)
                first.played |= edge.played
        return list(edges.values())

    def _alone(self, node: Node) -> Vertex:
        return self._vertices.setdefault(node, Vertex(node.line, (node,), node in self._played))

    def _transposed(self, line: Line) -> Vertex:
        key = position_key(line)
        nodes = self._index.nodes(line.ply, key)
        if not nodes:
            return self._vertices.setdefault((line.ply, key), Vertex(line, (), played=False))
        first = nodes[0]
        return self._vertices.setdefault(first, Vertex(first.line, nodes, first in self._played))

    def _symmetric(self, line: Line, images: Images) -> Vertex:
        key = line.ply, min(images)
        if key not in self._vertices:
            self._vertices[key] = self._new_symmetric(line, images)
        return self._vertices[key]

    def _new_symmetric(self, line: Line, images: Images) -> Vertex:
        """The vertex of all the lines at one of these images, shown as the first of them lies."""
        orientations = self._orientations(line, images)
        if not orientations:
            return Vertex(line, (), played=False)
        _, (first, *_) = orientations[0]
        if position_key(first.line) != images[0]:
            orientations = self._orientations(first.line, image_keys(first.line))
        if len(orientations) == 1:
            return self._transposed(first.line)
        turns = {node: symmetry for symmetry, nodes in orientations for node in nodes}
        return self._vertices.setdefault(first, Vertex(first.line, list(turns), first in self._played, turns))

    def _orientations(self, line: Line, images: Images) -> Orientations:
        """The nodes at each image of a position, those that come first in the tree first."""
        found = [
            (line.rules.symmetries[images.index(key)], self._index.nodes(line.ply, key))
            for key in self._index.present(line.ply, images)
        ]
        if len(found) > 1:
            found.sort(key=lambda orientation: self._index.order(orientation[1][0]))
        return found

    # Twins, whatever the graph joins

    def twins(self, line: Line) -> Iterator[Twin]:
        """Yields the other nodes with this line's position or a turn or flip of it, in the tree's order."""
        return (twin for twin in self._same_position(line) if twin.node.line != line)

    def next_twin(self, line: Line) -> Line | None:
        """Returns the twin after this line in the tree, going round to the first; None if it has none."""
        lines = (twin.node.line for twin in self._same_position(line))
        first = None
        for found in lines:
            if found == line:
                return next(lines, first)
            first = first or found
        return first

    def _same_position(self, line: Line) -> Iterator[Twin]:
        groups = [map(Twin, nodes, repeat(symmetry)) for symmetry, nodes in self._orientations(line, image_keys(line))]
        return iter(merge_sorted(*groups, key=lambda twin: self._index.order(twin.node)))


def _moves_from(source: Vertex, expand: bool) -> dict[int, list[Node]]:
    """Each move, as a cell of the board that the source shows, with the nodes that make it."""
    made_by: dict[int, list[Node]] = {}
    for node in source.nodes:
        for child in node.children:
            move = source.turns[node].source(child.line.move) if source.turns else child.line.move
            made_by.setdefault(move, []).append(child)
    if expand:
        for move in source.line.legal_moves:
            made_by.setdefault(move, [])
    return made_by

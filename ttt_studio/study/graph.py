"""The study with its twins joined: the move DAG that the map, the exports and `study_graph` all show.

Lines join where they reach one position at one move number, so the graph has no cycle even if players pass.
"""

from collections.abc import Iterable, Iterator, Sequence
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
    nodes: list[Node]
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
    """The moves from one position to another: several where symmetry joins their results."""

    source: Vertex
    target: Vertex
    moves: dict[int, list[Node]]
    """Each move, as a cell of the board that the source shows, with the nodes that make it."""
    played: bool
    turned: bool
    """The target shows a turn or flip of the first move's result."""

    @property
    def move(self) -> int:
        return next(iter(self.moves))

    @property
    def nodes(self) -> list[Node]:
        return [node for nodes in self.moves.values() for node in nodes]

    def glyphs(self, move: int) -> list[str]:
        notes = (note for node in self.moves[move] for note in node.notes)
        return list(dict.fromkeys(note.text for note in notes if note.kind == "glyph"))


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
        return self._symmetric(line, image_keys(line))

    def edges(self, source: Vertex) -> list[Edge]:
        """Returns the ways on from every line at this position, the played one first."""
        edges = self._edges.get(source)
        if edges is None:
            edges = self._edges[source] = self._edges_from(source)
        return edges

    def _edges_from(self, source: Vertex, expand: bool = False) -> list[Edge]:
        images = None
        if self._merge == "symmetry":
            images = self._images.pop(source, None) or image_keys(source.line)
        if len(source.nodes) == 1 and not expand:
            # Most positions have one line, which ends or goes on in one way, and so have nothing to gather.
            children = source.nodes[0].children
            if not children:
                return []
            if len(children) == 1:
                return [self._edge(source, images, children[0].line.move, [*children])]
        made_by: dict[int, list[Node]] = {}
        for node in source.nodes:
            symmetry = source.symmetry(node)
            for child in node.children:
                made_by.setdefault(symmetry.source(child.line.move), []).append(child)
        if expand:
            for move in source.line.legal_moves:
                made_by.setdefault(move, [])
        return _gathered([self._edge(source, images, move, nodes) for move, nodes in made_by.items()])

    def ways_in(self, vertex: Vertex) -> list[Line]:
        """Returns one line to this position from each position that leads to it."""
        ways: dict[object, Line] = {}
        for node in vertex.nodes:
            if node.line.parent is not None:
                ways.setdefault(position_key(node.line.parent), node.line)
        return list(ways.values())

    def walk(self, depth: int | None = None, expand: bool = False) -> dict[Vertex, Sequence[Edge]]:
        """Returns each position within `depth` moves of the top, with its edges, each line before the next.

        `expand` adds every legal move, and raises `LimitError` if they are too many.
        """
        last_ply = limits.LINE_MOVES if depth is None else self.top.line.ply + depth
        found: dict[Vertex, Sequence[Edge]] = {}
        pending, moves = [self.top], 0
        while pending:
            vertex = pending.pop()
            if vertex in found:
                continue
            if vertex.line.ply >= last_ply:
                found[vertex] = ()
                continue
            edges = found[vertex] = self._edges_from(vertex, expand)
            for edge in reversed(edges):
                pending.append(edge.target)
            if expand:
                moves += sum(len(edge.moves) for edge in edges)
                limits.check(moves, limits.EXPANDED_GRAPH_MOVES, "moves in the expanded graph", remedy=Remedy("part"))
        return found

    def _edge(self, source: Vertex, images: Images | None, move: int, children: list[Node]) -> Edge:
        line = children[0].line if children else source.line.play(move)
        turned = False
        if images:
            images = image_keys_after(images, line.rules, move, line.result)
            target = self._symmetric(line, images)
            is_same_line = target.line is line and source.turns is None
            turned = not is_same_line and position_key(target.line) != images[0]
            if not turned:
                self._images[target] = images
        elif self._merge == "transpositions":
            target = self._transposed(line)
        else:
            target = self._alone(children[0]) if children else Vertex(line, [], played=False)
        return Edge(source, target, {move: children}, target.played and not self._played.isdisjoint(children), turned)

    def _alone(self, node: Node) -> Vertex:
        return self._vertices.setdefault(node, Vertex(node.line, [node], node in self._played))

    def _transposed(self, line: Line) -> Vertex:
        key = position_key(line)
        nodes = self._index.nodes(line.ply, key)
        if not nodes:
            return self._vertices.setdefault((line.ply, key), Vertex(line, [], played=False))
        first = nodes[0]
        return self._vertices.setdefault(first, Vertex(first.line, nodes, first in self._played))

    def _symmetric(self, line: Line, images: Images) -> Vertex:
        nodes = self._index.only_at_first(line.ply, images)
        if nodes:
            return self._vertices.setdefault(nodes[0], Vertex(nodes[0].line, nodes, nodes[0] in self._played))
        key = line.ply, min(images)
        if key not in self._vertices:
            self._vertices[key] = self._of_several_orientations(line, images)
        return self._vertices[key]

    def _of_several_orientations(self, line: Line, images: Images) -> Vertex:
        orientations = self._orientations(line, images)
        if not orientations:
            return Vertex(line, [], played=False)
        _, (first, *_) = orientations[0]
        if position_key(first.line) != images[0]:
            orientations = self._orientations(first.line, image_keys(first.line))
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


def _gathered(edges: Iterable[Edge]) -> list[Edge]:
    """With those that lead to one position made into one."""
    by_target: dict[Vertex, Edge] = {}
    for edge in edges:
        first = by_target.setdefault(edge.target, edge)
        if first is not edge:
            first.moves |= edge.moves
            first.played |= edge.played
    return list(by_target.values())

"""The study's tree with its twins joined: what every form of the graph is made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ttt_studio import limits
from ttt_studio.game import PASS, Line
from ttt_studio.game.symmetry import Symmetry
from ttt_studio.study import Node, Study
from ttt_studio.study.reshape import NARROW_IT, count_moves

Merge = Literal["none", "transpositions", "symmetry"]


@dataclass(eq=False, repr=False, slots=True)
class Step:
    """The moves from one place to another: several when symmetry joins their results."""

    target: "Place"
    moves: dict[int, list[str]] = field(default_factory=dict)
    """The glyphs of each move. Cells are those of the board that the source shows."""
    played: bool = False
    games: int = 0
    turned: bool = False
    """The target shows a turn or flip of the first move's result."""


@dataclass(eq=False, repr=False, slots=True)
class Place:
    """One position, shown the way that `line` reaches it."""

    id: str
    line: Line
    depth: int
    nodes: list[tuple[Node, Symmetry]] = field(default_factory=list)
    """The study's nodes that are here, each with the symmetry that carries its cells to the board shown."""
    steps: dict["Place", Step] = field(default_factory=dict)
    played: bool = False
    passes: int = 0
    """Above 0 for a position that passes came back to, which is kept apart so that there is no cycle."""


class Branches:
    """The places in the order found, the first being `at`."""

    def __init__(
        self,
        study: Study,
        merge: Merge,
        at: Line,
        depth: int | None,
        expand: bool,
        games: Mapping[Line, int] | None = None,
    ) -> None:
        self.study = study
        self.places: list[Place] = []
        self._games = games or {}
        self._merge = merge
        self._depth = limits.LINE_MOVES if depth is None else depth
        self._known: dict[object, Place] = {}
        self._add_study(study[at])
        if expand:
            self._add_every_move()

    def _add_study(self, top: Node) -> None:
        played = set(self.study.path(self.study.played))
        pending: list[tuple[Node, Place | None, int]] = [(top, None, PASS)]
        while pending:
            node, source, move = pending.pop()
            place = self._place(node.line, source)
            symmetry = _carrying(node.line, place.line)
            place.nodes.append((node, symmetry))
            place.played |= node in played
            if source:
                step = self._step(source, move, place)
                step.played |= node in played
                step.games += self._games.get(node.line, 0)
                glyphs = (note.text for note in node.notes if note.kind == "glyph")
                step.moves[move] = list(dict.fromkeys([*step.moves[move], *glyphs]))
            if node.line.ply - top.line.ply < self._depth:
                pending += [(child, place, symmetry.cell(child.line.move)) for child in reversed(node.children)]

    def _add_every_move(self) -> None:
        moves = done = 0
        while level := [place for place in self.places[done:] if place.depth < self._depth]:
            done = len(self.places)
            moves += sum(count_moves(place.line) for place in level)
            limits.check(moves, limits.EXPANDED_GRAPH_MOVES, "moves in the expanded graph", NARROW_IT)
            for source in level:
                tried = {move for step in source.steps.values() for move in step.moves}
                for move in source.line.legal_moves:
                    if move not in tried:
                        self._step(source, move, self._place(source.line.play(move), source))

    def _place(self, line: Line, source: Place | None) -> Place:
        key: object = len(self.places)
        passes = 0
        if self._merge != "none":
            position = line.rules.canonical(line.position) if self._merge == "symmetry" else line.position
            if source and line.move == PASS:
                twin = self._known.get((position, line.result, 0))
                passes = source.passes + 1 if source.passes or (twin and source in twin.steps) else 0
            key = position, line.result, passes
        if key not in self._known:
            self._known[key] = Place(f"n{len(self.places)}", line, source.depth + 1 if source else 0, passes=passes)
            self.places.append(self._known[key])
        return self._known[key]

    def _step(self, source: Place, move: int, target: Place) -> Step:
        if target not in source.steps:
            turned = self._merge == "symmetry" and source.line.play(move).position != target.line.position
            source.steps[target] = Step(target, turned=turned)
        source.steps[target].moves.setdefault(move, [])
        return source.steps[target]


def _carrying(line: Line, shown: Line) -> Symmetry:
    identity, *others = line.rules.symmetries
    if line.position == shown.position:
        return identity
    return next(each for each in others if each.position(line.position) == shown.position)

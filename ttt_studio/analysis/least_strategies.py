"""Small strategies on boards with a table.

The least one is a problem for integer programming. This takes a good move at each turn, and then changes one choice
at a time for as long as that makes the whole graph smaller.
"""

from collections import deque
from itertools import islice

from ttt_studio import limits
from ttt_studio.analysis import exact, tactics
from ttt_studio.analysis.analyses import exact_analysis
from ttt_studio.analysis.strategies import Branch, Strategy
from ttt_studio.game import PASS, Line, Position, Side
from ttt_studio.game.identity import common_form

_MOST_VISITS = 400_000
"""How many positions may be counted while choices are tried. It is never reached on 3×3."""

Choices = dict[Position, int]
Graph = dict[Position, list[int] | None]
"""For each position its moves, or None if the limit was reached first."""


def least_strategy(start: Line, side: Side, symmetric: bool = False, most: int = limits.STRATEGY_POSITIONS) -> Strategy:
    """One that never gives up value. Past `most` positions, those furthest from the start are left unfinished."""
    graph = _Planner(start, side, symmetric, most).smallest_graph()
    steps = {position: tuple(map(Branch, moves)) for position, moves in graph.items() if moves}
    is_whole = all(moves is not None for moves in graph.values())
    return Strategy(start, side, exact.verdict(start), steps, is_whole, symmetric)


class _Planner:
    def __init__(self, start: Line, side: Side, symmetric: bool, most: int) -> None:
        self._side = side
        self._symmetric = symmetric
        self._most = most
        self._lines: dict[Position, Line] = {}
        self._successors: dict[Position, dict[int, Position]] = {}
        self._visits = 0
        self._start = self._position_of(start)

    def smallest_graph(self) -> Graph:
        graph = self._grow({})
        while len(graph) < self._most:
            smaller = self._improve(graph)
            if len(smaller) == len(graph):
                break
            graph = smaller
        return graph

    def _improve(self, graph: Graph) -> Graph:
        """Try each other move once. A change that leaves the size as it is, is kept: it may open the way to one."""
        for position in list(graph):
            if self._lines[position].to_move != self._side:
                continue
            for move in self._moves(position):
                if self._visits > _MOST_VISITS:
                    return graph
                if position in graph and graph[position] != [move]:
                    changed = self._grow(self._choices(graph) | {position: move})
                    if len(changed) <= len(graph):
                        graph = changed
        return graph

    def _choices(self, graph: Graph) -> Choices:
        return {position: moves[0] for position, moves in graph.items() if moves and position.to_move == self._side}

    def _grow(self, choices: Choices) -> Graph:
        """Breadth first. Where no choice is given, it is a move into the graph if there is one."""
        graph: Graph = {self._start: None}
        pending = deque([self._start])
        while pending and len(graph) < self._most:
            position = pending.popleft()
            successors = self._moves(position)
            if position in choices:
                moves = [choices[position]]
            elif position.to_move == self._side:
                joining = (move for move, after in successors.items() if after in graph)
                moves = list(islice(joining, 1)) or list(islice(successors, 1))
            else:
                moves = list(successors)
            graph[position] = moves
            for move in moves:
                if successors[move] not in graph:
                    graph[successors[move]] = None
                    pending.append(successors[move])
        self._visits += len(graph)
        return graph

    def _moves(self, position: Position) -> dict[int, Position]:
        """Where each move leads: all of the opponent's, and of the side's those worth trying, the likeliest first."""
        if position not in self._successors:
            line = self._lines[position]
            moves = _sound_moves(line) if line.to_move == self._side else line.legal_moves
            self._successors[position] = {move: self._position_of(line.play(move)) for move in moves}
        return self._successors[position]

    def _position_of(self, line: Line) -> Position:
        position = common_form(line.rules, line.position).position if self._symmetric else line.position
        if position not in self._lines:
            self._lines[position] = Line(line.rules, None, PASS, 0, *position, line.result)
        return position


def _sound_moves(line: Line) -> list[int]:
    """Those that keep the value: the quickest wins first, and then those that force the reply."""
    analysis = exact_analysis(line)
    if analysis.value == "loss" or analysis.verdict.plies == 1:
        return analysis.best_moves
    forcing = tactics.forcing_cells(line, line.to_move)
    return sorted(
        analysis.worth(analysis.value), key=lambda move: (analysis.moves[move].plies or 0, not forcing >> move & 1)
    )

"""First guesses at the cost of proving each move good or bad. They steer the search and never decide a result.

A guess is the logarithm of a cost, and linear in a few features. The weights are chosen: they are values that gave
short proofs when they were tried, and the benchmarks of the search are their test.
"""

from math import exp

import numpy as np

from ttt_studio.analysis.search.board import EMPTY, NO_CELL, SetBoard, find_sets, sets_through
from ttt_studio.analysis.search.bounds import potential, potential_through
from ttt_studio.analysis.search.moves import add
from ttt_studio.analysis.search.native import compiled
from ttt_studio.analysis.search.state import ProofEdge, ProofFrame, ProofNode, Search
from ttt_studio.analysis.search.tactics import Moves

_UNIT, _DEAREST = 64, 2.0**24

_HEADINGS, _HEADING_BITS = 5, 12
_TWO, _THREE, _FOUR = 1, 8, 64
"""What a set adds to its heading in the tally of each of its cells, by what a stone there would make of it."""
_AMOUNTS = (_FOUR, _THREE, _TWO)
"""For sets that need two, three and four stones."""
_FORCING = sum((2**_HEADING_BITS - 2 * _THREE) << _HEADING_BITS * heading for heading in range(_HEADINGS))
"""The bits of a tally that show a four or an open three."""
_FOLLOWS_UP = 1 << _HEADINGS * _HEADING_BITS
"""The bit of a tally that shows a set in common with the previous attack."""
_LEAST_PROMISE = (0.0, 0.0, 0.8, 0.8, 1.36)
"""By depth, the last for all the rest: near the root even an unlikely attack is worth an edge."""
_BLOCKED_MERIT = (0.35, 0.2, 0.079)
_BUILT_MERIT = (-0.25, 0.36, 0.08)
"""What a defence gains by each set that it blocks or builds, for sets that need two, three and four stones."""


def _worth_of_heading(sets: int) -> float:
    if sets >= _FOUR:
        return 1.42
    if sets >= _THREE:
        return (0.64, 1.42, 1.62)[min(sets // _THREE, 3) - 1]
    return (0.0, 0.17, 0.38, 0.62, 0.86)[min(sets // _TWO, 4)]


_WORTH = np.array([_worth_of_heading(sets) for sets in range(_FOUR + 1)])


@compiled
def tally(board: SetBoard, moves: Moves, side: int, previous: int) -> None:
    """Sum up for each cell, heading by heading, the sets of `side` through it that are nearly complete."""
    board.work += 4 + board.size // 32
    for cell in range(board.size):
        moves.tallies[cell] = 0
    for need in range(2, 5):
        for place in range(find_sets(board, side, need)):
            index = board.found[place]
            amount = _AMOUNTS[need - 2] << _HEADING_BITS * board.headings[index]
            follows_up = previous != NO_CELL and board.through[previous, index >> 6] >> (index & 63) & 1 == 1
            mark = _FOLLOWS_UP if follows_up else 0
            for member in range(board.lengths[index]):
                cell = board.members[index, member]
                moves.tallies[cell] = (moves.tallies[cell] + amount) | mark


@compiled
def _promise(tallied: int) -> float:
    """How much a stone would build, from the tally of its cell."""
    total = 0.0
    if tallied & _FORCING:
        total += 0.67
    if tallied & _FOLLOWS_UP:
        total += 0.77
    for heading in range(_HEADINGS):
        total += _WORTH[min(tallied >> _HEADING_BITS * heading & 2**_HEADING_BITS - 1, _FOUR)]
    return total


@compiled
def add_promising(board: SetBoard, moves: Moves, depth: int) -> None:
    least = _LEAST_PROMISE[min(depth, len(_LEAST_PROMISE) - 1)]
    for cell in range(board.size):
        tallied = moves.tallies[cell]
        if tallied and board.stones[cell] == EMPTY and _promise(tallied) >= least:
            add(moves, cell)


@compiled
def rate_attacks(search: Search, node: ProofNode, frame: ProofFrame, attacker: int) -> None:
    """Reads the tallies. Attacks cost more the deeper they lie, and the more fours the defender has in hand."""
    board, defender = search.tactics.board, 1 - attacker
    base = 5.37 + 0.099 * min(frame.depth, 30) + 0.17 * min(find_sets(board, defender, 2), 8)
    for index in range(node.first, node.first + node.count):
        edge = search.edges[index]
        merit = _promise(search.tactics.moves.tallies[edge.cell]) + 0.45 * sets_through(board, defender, 2, edge.cell)
        _set_costs(edge, base - merit, 0.14 * merit - 1.73)
    board.work += node.count // 2


@compiled
def rate_defences(search: Search, node: ProofNode, defender: int, threatened: bool) -> None:
    board = search.tactics.board
    for index in range(node.first, node.first + node.count):
        edge = search.edges[index]
        merit = 0.0
        for need in range(2, 5):
            merit += _BLOCKED_MERIT[need - 2] * sets_through(board, 1 - defender, need, edge.cell)
            merit += _BUILT_MERIT[need - 2] * sets_through(board, defender, need, edge.cell)
        _set_costs(edge, 3.21 - merit, (-0.17 if threatened else -1.63) - 0.46 * merit)
    board.work += node.count


@compiled
def rate_forced(edge: ProofEdge, attacking: bool) -> None:
    succeed, fail = (-0.3, 0.72) if attacking else (1.81, 0.032)
    _set_costs(edge, succeed, fail)


@compiled
def rate_pass(edge: ProofEdge) -> None:
    _set_costs(edge, 0.88, -0.014)


@compiled
def rate_by_potential(search: Search, node: ProofNode, mover: int) -> None:
    """The more potential a move leaves the attacker, the harder it is to show that the attack fails."""
    board, attacker = search.tactics.board, search.question.attacker
    danger = min(potential(board, attacker), 4.0) - 1
    room = 0.042 * (min(board.empties, 64) - 20)
    for index in range(node.first, node.first + node.count):
        edge = search.edges[index]
        attack = potential_through(board, attacker, edge.cell)
        defence = potential_through(board, 1 - attacker, edge.cell)
        if board.misere:
            _set_costs(edge, min(attack + defence, 4.0), 0.0)
        elif mover == attacker:
            merit = attack + 0.085 * defence
            _set_costs(edge, 4.16 - 2.73 * merit - 1.53 * danger, room + 1.75 * merit + 2.25 * danger)
        else:
            merit = attack + 0.86 * defence
            _set_costs(edge, 4.12 + room - 6.54 * merit + 3.83 * danger, -0.72 * merit - 1.53 * danger)
    board.work += node.count // 2


@compiled
def _set_costs(edge: ProofEdge, succeed: float, fail: float) -> None:
    """From their logarithms. A cost of 0 would be a proof."""
    edge.succeed = 1 + int(min(_UNIT * exp(succeed), _DEAREST))
    edge.fail = 1 + int(min(_UNIT * exp(fail), _DEAREST))

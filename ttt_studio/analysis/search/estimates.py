"""First guesses at the cost of proving each move good or bad. They steer the search and never decide a result."""

from math import exp

from ttt_studio.analysis.search.board import EMPTY, Board, find_sets, row_of
from ttt_studio.analysis.search.bounds import potential
from ttt_studio.analysis.search.moves import add
from ttt_studio.analysis.search.native import compiled, count_bits
from ttt_studio.analysis.search.state import Edge, Moves, Node, Search

UNIT = 64
"""The cost of a move about which nothing is known."""
_DEAREST = 2.0**24

_HEADING_BITS = 12
_TWO, _THREE, _FOUR = 1, 8, 64
"""What a set adds to the tally of each of its cells, by what a stone there would make of it."""


@compiled
def tally(board: Board, moves: Moves, side: int) -> None:
    """Sum up for each cell, heading by heading, the sets of `side` through it that are nearly complete."""
    board.work += 4 + board.size // 32
    for cell in range(board.size):
        moves.tallies[side, cell] = 0
    worth = _FOUR
    for need in range(2, 5):
        for place in range(find_sets(board, side, need)):
            index = board.found[place]
            amount = worth << _HEADING_BITS * board.headings[index]
            for member in range(board.lengths[index]):
                moves.tallies[side, board.members[index, member]] += amount
        worth //= 8


@compiled
def promise(board: Board, tallied: int) -> float:
    """How much a stone would build, from the tally of its cell."""
    total = 0.0
    forcing = False
    while tallied:
        sets = tallied & (1 << _HEADING_BITS) - 1
        tallied >>= _HEADING_BITS
        if sets >= _FOUR:
            total += board.tune[3]
            forcing = True
        elif sets >= 2 * _THREE:
            total += board.tune[4]
            forcing = True
        elif sets >= _THREE:
            total += board.tune[5]
        elif sets >= 2 * _TWO:
            total += board.tune[6] + board.tune[7] * sets
        elif sets:
            total += board.tune[8]
    return total + board.tune[9] * forcing


@compiled
def add_promising(board: Board, moves: Moves, side: int) -> None:
    for cell in range(board.size):
        tallied = moves.tallies[side, cell]
        if tallied and board.stones[cell] == EMPTY and promise(board, tallied) >= board.tune[10]:
            add(moves, cell)


@compiled
def _weight(board: Board, side: int, cell: int) -> float:
    """The part of the potential of `side` that runs through a cell."""
    total = 0.0
    for need in range(board.longest, 0, -1):
        row, sets = row_of(board, side, need), 0
        for word in range(board.words):
            sets += count_bits(board.rows[row + word] & board.through[cell, word])
        total = (total + sets) / 2
    return total


@compiled
def _set_costs(edge: Edge, succeed: float, fail: float) -> None:
    """From their logarithms, in units."""
    edge.succeed = 1 + int(min(UNIT * exp(succeed), _DEAREST))
    edge.fail = 1 + int(min(UNIT * exp(fail), _DEAREST))


@compiled
def rate_attacks(search: Search, node: Node, attacker: int) -> None:
    board = search.board
    for index in range(node.first, node.first + node.count):
        edge = search.edges[index]
        merit = promise(board, search.moves.tallies[attacker, edge.cell])
        _set_costs(edge, board.tune[11] - merit, board.tune[12] + board.tune[13] * merit)
    board.work += node.count // 2


@compiled
def rate_defences(search: Search, node: Node, attacker: int, wide: bool) -> None:
    board = search.board
    for index in range(node.first, node.first + node.count):
        edge = search.edges[index]
        merit = board.tune[14] * _weight(board, attacker, edge.cell) + board.tune[15] * _weight(
            board, 1 - attacker, edge.cell
        )
        _set_costs(edge, board.tune[16] - merit, board.tune[19 if wide else 17] + board.tune[18] * merit)
    board.work += node.count


@compiled
def rate_by_potential(search: Search, node: Node, mover: int) -> None:
    """The more potential a move leaves the attacker, the harder it is to show that the attack fails."""
    board, attacker = search.board, search.question.attacker
    danger = min(potential(board, attacker), 4.0)
    for index in range(node.first, node.first + node.count):
        edge = search.edges[index]
        weight = _weight(board, attacker, edge.cell) + board.tune[20] * _weight(board, 1 - attacker, edge.cell)
        if board.misere:
            _set_costs(edge, weight, 0.0)
        elif mover == attacker:
            _set_costs(
                edge, board.tune[21] - board.tune[22] * weight, board.tune[23] * (danger - 1) + board.tune[24] * weight
            )
        else:
            _set_costs(
                edge, board.tune[25] + board.tune[23] * (danger - 1) - board.tune[26] * weight, board.tune[27] * weight
            )
    board.work += node.count // 2

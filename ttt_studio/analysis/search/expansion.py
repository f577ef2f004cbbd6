"""Settles a new node at once where that is possible, and otherwise gives it an edge for each move worth trying."""

from ttt_studio.analysis.search.board import EMPTY, NO_CELL, finishing_cells
from ttt_studio.analysis.search.bounds import is_held
from ttt_studio.analysis.search.estimates import (
    UNIT,
    add_promising,
    rate_attacks,
    rate_by_potential,
    rate_defences,
    tally,
)
from ttt_studio.analysis.search.fours import win_by_fours
from ttt_studio.analysis.search.moves import (
    add,
    add_every_cell,
    clear,
    drop_dominated,
    drop_mirror_images,
    drop_suicides,
)
from ttt_studio.analysis.search.native import compiled
from ttt_studio.analysis.search.state import NEVER, THREATS, Node, Search
from ttt_studio.game import PASS


@compiled
def settle(node: Node, succeeds: bool, move: int, plies: int) -> None:
    node.succeed, node.fail = (0, NEVER) if succeeds else (NEVER, 0)
    node.move, node.plies, node.count = move, plies, 0


@compiled
def expand(search: Search, node: Node, mover: int, pass_loses: bool) -> None:
    """`pass_loses` says that the attacker has been shown to win if the defender passes here."""
    board, moves = search.board, search.moves
    attacking, selective = mover == search.question.attacker, search.question.method == THREATS
    board.work += 3
    if _settle_at_once(search, node, mover):
        return
    threatened = _list_answers(search, node, mover)
    if selective and attacking:
        tally(board, moves, mover)
        if not threatened:
            add_promising(board, moves, mover)
    elif not threatened:
        if selective and not pass_loses:
            # Only a move that would win against a pass is worth testing against every reply.
            add(moves, 0)
            _make_edges(search, node)
            edge = search.edges[node.first]
            edge.cell, edge.succeed, edge.fail = PASS, int(UNIT * board.tune[28]), int(UNIT * board.tune[29])
            return
        add_every_cell(board, moves)

    if board.misere or board.renju:
        drop_suicides(board, search.referee, moves, mover)
    if not selective:
        drop_mirror_images(board, moves)
        if board.monotone:
            drop_dominated(board, moves)
    if not moves.count:
        settle(node, False, NO_CELL, node.plies)
        return
    _make_edges(search, node)
    if not selective:
        rate_by_potential(search, node, mover)
    elif attacking:
        rate_attacks(search, node, mover)
    else:
        rate_defences(search, node, 1 - mover, moves.count > 40)


@compiled
def _settle_at_once(search: Search, node: Node, mover: int) -> bool:
    board, question = search.board, search.question
    attacking = mover == question.attacker
    finish = finishing_cells(board, mover)[0]
    if not board.empties:
        settle(node, not attacking, NO_CELL, 0)
    elif finish != NO_CELL and not board.misere:
        settle(node, True, finish, 1)
    elif attacking and question.method != THREATS and is_held(board, search.moves, mover):
        settle(node, False, NO_CELL, 0)
    else:
        plies = win_by_fours(search, mover)
        if not plies:
            return False
        settle(node, True, search.fours.line[0], plies)
    return True


@compiled
def _list_answers(search: Search, node: Node, mover: int) -> bool:
    """If the other side threatens to win, list the only moves that might stop it.

    Set `node.plies` to how long the mover can last with a move that is left off the list.
    """
    board, moves = search.board, search.moves
    clear(moves)
    node.plies = 1
    if board.misere:
        return False
    block, second = finishing_cells(board, 1 - mover)
    if block != NO_CELL:
        node.plies = 2
        if board.caro:
            # The search for a second finishing cell leaves the threatened sets in `found`.
            for end in range(2):
                if board.stones[board.ends[board.found[0], end]] == EMPTY:
                    add(moves, board.ends[board.found[0], end])
        if board.caro or second == NO_CELL:
            add(moves, block)
        return True
    plies = win_by_fours(search, 1 - mover)
    node.plies = plies + 1
    return plies > 0


@compiled
def _make_edges(search: Search, node: Node) -> None:
    usage, moves = search.usage, search.moves
    node.first, node.count, node.era = usage.edges, moves.count, usage.era
    for index in range(moves.count):
        search.edges[usage.edges + index].cell = moves.cells[index]
    usage.edges += moves.count

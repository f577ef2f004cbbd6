"""Settles a new node at once where that is possible, and otherwise gives it an edge for each move worth trying."""

from ttt_studio.analysis.search.board import NO_CELL, find_sets, finishing_cells, gaps
from ttt_studio.analysis.search.bounds import is_held
from ttt_studio.analysis.search.estimates import (
    add_promising,
    rate_attacks,
    rate_by_potential,
    rate_defences,
    rate_forced,
    rate_pass,
    tally,
)
from ttt_studio.analysis.search.fours import GLANCE, LONG_LOOK, list_answers, win_by_fours
from ttt_studio.analysis.search.moves import (
    add,
    add_every_cell,
    clear,
    drop_dominated,
    drop_mirror_images,
    drop_suicides,
)
from ttt_studio.analysis.search.native import compiled
from ttt_studio.analysis.search.state import EVERY_MOVE, FOURS, ProofFrame, ProofNode, Search, settle
from ttt_studio.game import PASS


@compiled
def expand(search: Search, node: ProofNode, frame: ProofFrame, mover: int, pass_loses: bool) -> None:
    """`pass_loses` says that the attacker has been shown to win if the defender passes here."""
    board, moves = search.tactics.board, search.tactics.moves
    attacking, selective = mover == search.question.attacker, search.question.method != EVERY_MOVE
    board.work += 3
    if search.question.method == FOURS:
        _expand_by_fours(search, node, frame, mover)
        return
    if _settle_at_once(search, node, mover, GLANCE if frame.depth else LONG_LOOK):
        return
    plies_left = list_answers(search.tactics, mover)
    threatened = plies_left > 0
    node.plies = max(plies_left, 1)
    forced = threatened and moves.count <= 1
    if selective and attacking and not forced:
        tally(board, moves, mover, frame.last_attack)
        if not threatened:
            add_promising(board, moves, frame.depth)
    elif not threatened:
        if selective and not pass_loses:
            # A quiet move is worth testing against every reply only if it would win against a pass.
            _reserve_edges(search, node, 1)
            search.edges[node.first].cell = PASS
            rate_pass(search.edges[node.first])
            return
        add_every_cell(board, moves)

    if board.misere or board.renju:
        drop_suicides(board, search.tactics.referee, moves, mover)
    if not selective:
        drop_mirror_images(board, moves)
        if board.monotone:
            drop_dominated(board, moves)
    if not moves.count:
        settle(node, False, NO_CELL, node.plies)
        return

    _add_edges(search, node)
    if not selective:
        rate_by_potential(search, node, mover)
    elif forced:
        rate_forced(search.edges[node.first], attacking)
    elif attacking:
        rate_attacks(search, node, frame, mover)
    else:
        rate_defences(search, node, mover, threatened)


@compiled
def _expand_by_fours(search: Search, node: ProofNode, frame: ProofFrame, mover: int) -> None:
    """Unlike the quick search for a win by fours, this leaves none out, and the table spares it their many orders."""
    tactics, board, moves = search.tactics, search.tactics.board, search.tactics.moves
    attacking = mover == search.question.attacker
    if _settle_at_once(search, node, mover, 0):
        return
    if find_sets(board, 1 - mover, 1):
        node.plies = list_answers(tactics, mover)
    elif attacking:
        node.plies = 1
        clear(moves)
        for index in range(find_sets(board, mover, 2)):
            for cell in gaps(board, board.found[index]):
                add(moves, cell)
    else:
        settle(node, True, NO_CELL, 0)
        return
    drop_suicides(board, tactics.referee, moves, mover)
    if not moves.count:
        settle(node, False, NO_CELL, node.plies)
        return
    _add_edges(search, node)
    tally(board, moves, mover, frame.last_attack)
    rate_attacks(search, node, frame, mover)


@compiled
def _settle_at_once(search: Search, node: ProofNode, mover: int, tries: int) -> bool:
    board, question = search.tactics.board, search.question
    attacking = mover == question.attacker
    finish = finishing_cells(board, mover)[0]
    if not board.empties:
        settle(node, not attacking, NO_CELL, 0)
    elif finish != NO_CELL and not board.misere:
        settle(node, True, finish, 1)
    elif attacking and question.method == EVERY_MOVE and is_held(board, search.tactics.moves, mover):
        settle(node, False, NO_CELL, 0)
    else:
        plies = win_by_fours(search.tactics, mover, tries)
        if not plies:
            return False
        settle(node, True, search.tactics.fours.line[0], plies)
    return True


@compiled
def _add_edges(search: Search, node: ProofNode) -> None:
    moves = search.tactics.moves
    _reserve_edges(search, node, moves.count)
    for index in range(moves.count):
        search.edges[node.first + index].cell = moves.cells[index]


@compiled
def _reserve_edges(search: Search, node: ProofNode, count: int) -> None:
    node.first, node.count, node.era = search.usage.edges, count, search.usage.era
    search.usage.edges += count

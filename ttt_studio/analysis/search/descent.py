"""Depth-first proof-number search, on an explicit stack."""

import numpy as np

from ttt_studio.analysis.search.board import NO_CELL, play, take_back
from ttt_studio.analysis.search.expansion import expand
from ttt_studio.analysis.search.native import compiled
from ttt_studio.analysis.search.recall import adopt_any_success, copy_costs, favour_twin_wins, note_twins, read_children
from ttt_studio.analysis.search.state import EVERY_MOVE, NEVER, THREATS, Search, settle
from ttt_studio.analysis.search.table import MISSING, edges_run_short, find, key_of, recycle_edges, store
from ttt_studio.game import PASS

_DEAREST = NEVER // 2
"""Sums of costs stop here, short of a disproof."""
_WAY_DOWN = 3000
"""The work that a search may overrun by to reach one new node, so that even the shortest makes progress."""

# By method, for the defender and then the attacker. These are chosen, as the weights in `estimates` are.
_PATIENCE = np.array([[14.61, 1.09], [1.12, 1.94], [1.0, 1000.0]])
"""How many times the cost of the runner-up a move may reach before the search turns to that."""
_SHARE = np.array([[0.48, 0.14], [0.9, 0.9], [0.1, 0.1]])
"""How much each move but the dearest counts in the cost of refuting them all. Their refutations overlap."""

_QUIET_FACTOR, _QUIET_COST = 5.71, 1100
"""The cost of beating every reply to a quiet move, from the cost of beating a pass."""


@compiled
def descend(search: Search, mover: int, work: int) -> None:
    """Search for about this much work, or until the root is settled. The root is left in `path[0]`."""
    board, path, frames = search.tactics.board, search.path, search.frames
    if edges_run_short(search):
        recycle_edges(search)
    deadline, edges_before = board.work + work, search.usage.edges
    frames[0].succeed_limit = frames[0].fail_limit = NEVER
    frames[0].last_attack = NO_CELL
    depth, arriving, pass_loses = 0, True, False
    while True:
        node, frame = path[depth], frames[depth]
        if arriving:
            _arrive(search, depth, mover, pass_loses)
        runner_up = _add_up(search, depth, mover) if node.count else NEVER
        has_time = board.work < deadline + (_WAY_DOWN if search.usage.edges == edges_before else 0)
        arriving = node.succeed < frame.succeed_limit and node.fail < frame.fail_limit
        if arriving and has_time and not edges_run_short(search):
            _step_down(search, depth, mover, runner_up)
            depth, mover, pass_loses = depth + 1, 1 - mover, False
            continue

        node.effort = min(node.effort + board.work - frame.work_before, NEVER)
        store(search, node)
        if depth == 0:
            return
        depth, mover = depth - 1, 1 - mover
        edge = search.edges[frames[depth].edge]
        copy_costs(edge, node)
        if edge.cell != PASS:
            take_back(board, edge.cell)
        # A pass that loses proves nothing yet: the node is opened again, with the real moves.
        pass_loses = edge.cell == PASS and edge.fail == 0
        arriving = pass_loses


@compiled
def _arrive(search: Search, depth: int, mover: int, pass_loses: bool) -> None:
    """Fetch the node of the present position, and see that it is settled or has edges."""
    node, frame = search.path[depth], search.frames[depth]
    frame.work_before = search.tactics.board.work
    search.tactics.board.work += 2
    key = key_of(search, mover)
    slot = find(search, key)
    is_new, is_reopened = slot == MISSING, pass_loses
    attacking, selective = mover == search.question.attacker, search.question.method != EVERY_MOVE
    if is_new:
        node.key, node.effort = key, 0
    else:
        search.path[depth] = search.table[slot]
        if node.count:
            is_reopened |= node.era != search.usage.era
        elif depth == 0 and selective and (node.fail if attacking else node.succeed) == 0:
            is_reopened = True  # Threats ran out here, but a later call may have proven one of the moves.
        else:
            return
    if is_new or is_reopened:
        expand(search, node, frame, mover, pass_loses)
        if node.count > 1 and attacking:
            favour_twin_wins(search, node, frame)
    if depth == 0 or is_reopened or (is_new and not selective):
        read_children(search, node, mover)
    if depth == 0 and (attacking or not selective):
        adopt_any_success(search, node, mover)


@compiled
def _add_up(search: Search, depth: int, mover: int) -> int:
    """Work out a node's costs from its edges and choose the cheapest. Returns the cost of the next cheapest."""
    node, edges, question = search.path[depth], search.edges, search.question
    search.tactics.board.work += 1 + node.count // 32
    best, cheapest, runner_up, total, dearest = node.first, NEVER, NEVER, 0, 0
    for index in range(node.first, node.first + node.count):
        edge = edges[np.uint64(index)]
        total, dearest = total + edge.fail, max(dearest, edge.fail)
        if edge.succeed < cheapest:
            best, cheapest, runner_up = index, edge.succeed, cheapest
        elif edge.succeed < runner_up:
            runner_up = edge.succeed
    search.frames[depth].edge = best
    if cheapest == 0:
        settle(node, True, edges[best].cell, edges[best].plies)
    elif total == 0:
        for index in range(node.first, node.first + node.count):
            if edges[index].plies > edges[best].plies:
                best = index
        settle(node, False, edges[best].cell, max(node.plies, edges[best].plies))
    else:
        total = dearest + int((total - dearest) * _SHARE[question.method, int(mover == question.attacker)])
        if edges[best].cell == PASS:
            total = int(total * _QUIET_FACTOR) + _QUIET_COST
        node.succeed, node.fail = min(cheapest, _DEAREST), min(total, _DEAREST)
    return runner_up


@compiled
def _step_down(search: Search, depth: int, mover: int, runner_up: int) -> None:
    """Play the chosen move, with limits that bring the search back once another move looks clearly cheaper."""
    node, frame, below = search.path[depth], search.frames[depth], search.frames[depth + 1]
    edge, method = search.edges[frame.edge], search.question.method
    attacking = mover == search.question.attacker
    below.fail_limit = min(frame.succeed_limit, int(runner_up * _PATIENCE[method, int(attacking)]) + 1)
    room = frame.fail_limit - node.fail
    if edge.cell == PASS:
        room = int(room / _QUIET_FACTOR) + 1
    below.succeed_limit = NEVER if frame.fail_limit > _DEAREST else min(edge.fail + room, NEVER)
    below.depth = depth + 1
    below.last_attack = edge.cell if attacking and node.count > 1 else frame.last_attack
    below.plainer, below.sibling = frame.plainer, frame.sibling
    if edge.cell != PASS:
        if method == THREATS:
            note_twins(search, depth, mover)
        play(search.tactics.board, mover, edge.cell)

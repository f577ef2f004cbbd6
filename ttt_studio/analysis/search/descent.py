"""Depth-first proof-number search, on an explicit stack."""

from ttt_studio.analysis.search.board import EMPTY, play, take_back
from ttt_studio.analysis.search.expansion import expand, settle
from ttt_studio.analysis.search.moves import loses_at_once
from ttt_studio.analysis.search.native import compiled
from ttt_studio.analysis.search.state import NEVER, THREATS, Edge, Node, Search
from ttt_studio.analysis.search.table import MISSING, edges_run_short, find, key_of, recycle_edges, store
from ttt_studio.game import PASS

_DEAREST = NEVER // 2
"""Sums of costs stop here, short of a disproof."""


@compiled
def descend(search: Search, mover: int, work: int) -> None:
    """Search for about this much work, or until the root is settled. The root is left in `path[0]`."""
    board, path, frames = search.board, search.path, search.frames
    if edges_run_short(search):
        recycle_edges(search)
    deadline, edges_before = board.work + work, search.usage.edges
    frames[0].succeed_limit = frames[0].fail_limit = NEVER
    frames[0].spare_key = depth = 0
    arriving, pass_loses = True, False
    while True:
        node, frame = path[depth], frames[depth]
        if arriving:
            _arrive(search, depth, mover, pass_loses)
        runner_up = _add_up(search, depth) if node.count else NEVER
        spent = board.work >= deadline and (search.usage.edges > edges_before or board.work >= deadline + 4 * 676)
        arriving = node.succeed < frame.succeed_limit and node.fail < frame.fail_limit
        if arriving and not spent and not edges_run_short(search):
            _step_down(search, depth, mover, runner_up)
            depth, mover, pass_loses = depth + 1, 1 - mover, False
            continue

        node.effort = min(node.effort + board.work - frame.work_before + 1, NEVER)
        store(search, node)
        if depth == 0:
            return
        depth, mover = depth - 1, 1 - mover
        edge = search.edges[frames[depth].edge]
        _copy_costs(edge, node)
        if edge.cell != PASS:
            take_back(board, edge.cell)
        arriving = pass_loses = edge.cell == PASS and edge.fail == 0


@compiled
def _arrive(search: Search, depth: int, mover: int, pass_loses: bool) -> None:
    """Fetch the node of the present position, and see that it is settled or has edges."""
    node, frame = search.path[depth], search.frames[depth]
    frame.work_before = search.board.work
    key = key_of(search, mover)
    slot = find(search, key)
    if slot == MISSING:
        node.key, node.effort = key, 0
    else:
        search.path[depth] = search.table[slot]
        if not node.count:
            return
    is_stale = slot != MISSING and node.era != search.usage.era
    if slot == MISSING or is_stale or pass_loses:
        expand(search, node, mover, pass_loses)
        if frame.spare_key and mover == search.question.attacker:
            _favour_known_win(search, node, key ^ frame.spare_key)
    if node.count and (depth == 0 or is_stale or search.question.method != THREATS):
        _read_children(search, node, mover)
    if node.count and depth == 0:
        _adopt_any_success(search, node, mover)


@compiled
def _favour_known_win(search: Search, node: Node, similar_key: int) -> None:
    slot = find(search, similar_key)
    if slot != MISSING and search.table[slot].succeed == 0:
        for index in range(node.first, node.first + node.count):
            if search.edges[index].cell == search.table[slot].move:
                search.edges[index].succeed = 1


@compiled
def _find_child(search: Search, mover: int, cell: int) -> int:
    return find(search, key_of(search, 1 - mover) ^ search.board.stone_keys[mover, cell])


@compiled
def _read_children(search: Search, node: Node, mover: int) -> None:
    """Bring the edges up to date with what was learnt along other paths."""
    search.board.work += node.count // 2
    for index in range(node.first, node.first + node.count):
        edge = search.edges[index]
        if edge.cell != PASS and edge.fail and edge.succeed:
            slot = _find_child(search, mover, edge.cell)
            if slot != MISSING:
                _copy_costs(edge, search.table[slot])


@compiled
def _adopt_any_success(search: Search, node: Node, mover: int) -> None:
    """An earlier call may have proven a move that has no edge here."""
    board = search.board
    for cell in range(board.size):
        slot = _find_child(search, mover, cell) if board.stones[cell] == EMPTY else MISSING
        if slot != MISSING:
            child = search.table[slot]
            is_best = child.fail == 0 and (node.count > 0 or child.plies + 1 < node.plies)
            if is_best and not loses_at_once(board, search.referee, mover, cell):
                settle(node, True, cell, child.plies + 1)


@compiled
def _copy_costs(edge: Edge, child: Node) -> None:
    edge.succeed, edge.fail, edge.plies = child.fail, child.succeed, child.plies + 1


@compiled
def _add_up(search: Search, depth: int) -> int:
    """Work out a node's costs from its edges and choose the cheapest. Returns the cost of the next cheapest."""
    node, edges = search.path[depth], search.edges
    search.board.work += 1 + node.count // 32
    best, cheapest, runner_up, total = int(node.first), NEVER, NEVER, 0
    for index in range(node.first, node.first + node.count):
        cost = edges[index].succeed
        total += edges[index].fail
        if cost < cheapest:
            best, cheapest, runner_up = index, cost, cheapest
        elif cost < runner_up:
            runner_up = cost
    search.frames[depth].edge = best
    if cheapest == 0:
        settle(node, True, edges[best].cell, edges[best].plies)
    elif total == 0:
        for index in range(node.first, node.first + node.count):
            if edges[index].plies > edges[best].plies:
                best = index
        settle(node, False, edges[best].cell, max(node.plies, edges[best].plies))
    else:
        if edges[best].cell == PASS:
            total = int(total * search.board.tune[30] + search.board.tune[31])
        node.succeed, node.fail = cheapest, min(total, _DEAREST)
    return runner_up


@compiled
def _step_down(search: Search, depth: int, mover: int, runner_up: int) -> None:
    """Play the chosen move, with limits that bring the search back once another move looks clearly cheaper."""
    board, node, frame, below = search.board, search.path[depth], search.frames[depth], search.frames[depth + 1]
    edge = search.edges[frame.edge]
    attacking = mover == search.question.attacker
    slack = board.tune[(32 if attacking else 33) if search.question.method == THREATS else (34 if attacking else 35)]
    below.fail_limit = min(frame.succeed_limit, int(runner_up * slack) + 1)
    room = frame.fail_limit - node.fail
    if edge.cell == PASS:
        room = int(room / board.tune[30]) + 1
    below.succeed_limit = NEVER if frame.fail_limit > _DEAREST else min(edge.fail + room, NEVER)
    below.spare_key = frame.spare_key
    if edge.cell != PASS:
        if not attacking and node.plies == 1 and search.question.method == THREATS:
            below.spare_key = board.stone_keys[mover, edge.cell]
        play(board, mover, edge.cell)

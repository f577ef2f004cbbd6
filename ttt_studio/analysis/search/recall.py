"""Puts what the table knows of children and of similar positions to use at a node."""

from ttt_studio.analysis.search.board import EMPTY
from ttt_studio.analysis.search.moves import loses_at_once
from ttt_studio.analysis.search.native import compiled
from ttt_studio.analysis.search.state import ProofEdge, ProofFrame, ProofNode, Search, settle
from ttt_studio.analysis.search.table import MISSING, find, key_of
from ttt_studio.game import PASS

_PLAINER_DISCOUNT, _SIBLING_DISCOUNT = 0.01, 0.48


@compiled
def copy_costs(edge: ProofEdge, child: ProofNode) -> None:
    edge.succeed, edge.fail, edge.plies = child.fail, child.succeed, child.plies + 1


@compiled
def read_children(search: Search, node: ProofNode, mover: int) -> None:
    """Bring the edges up to date with what was learnt along other paths."""
    search.tactics.board.work += node.count // 2
    for index in range(node.first, node.first + node.count):
        edge = search.edges[index]
        if edge.cell != PASS and edge.fail and edge.succeed:
            slot = _find_child(search, mover, edge.cell)
            if slot != MISSING:
                copy_costs(edge, search.table[slot])


@compiled
def adopt_any_success(search: Search, node: ProofNode, mover: int) -> None:
    """An earlier call may have proven a move that has no edge here. Of several, take the quickest."""
    board = search.tactics.board
    for cell in range(board.size):
        slot = _find_child(search, mover, cell) if board.stones[cell] == EMPTY else MISSING
        if slot != MISSING:
            child = search.table[slot]
            is_best = child.fail == 0 and (node.count > 0 or node.succeed > 0 or child.plies + 1 < node.plies)
            if is_best and not loses_at_once(board, search.tactics.referee, mover, cell):
                settle(node, True, cell, child.plies + 1)


@compiled
def note_twins(search: Search, depth: int, mover: int) -> None:
    """Tell the frame below how to find the positions that its own will resemble after the chosen move."""
    node, below, keys = search.path[depth], search.frames[depth + 1], search.tactics.board.stone_keys
    stone = keys[mover, search.edges[search.frames[depth].edge].cell]
    if mover == search.question.attacker:
        if node.count == 1 and depth > 0:
            # A four and its block seldom change how the attack goes on.
            four = search.edges[search.frames[depth - 1].edge].cell
            if four != PASS:
                below.plainer = stone ^ keys[1 - mover, four]
        return
    follows_quiet_move = node.plies == 1
    if follows_quiet_move:
        below.plainer = stone
    longest = 0
    for index in range(node.first, node.first + node.count):
        sibling = search.edges[index]
        if sibling.fail == 0 and sibling.plies > longest:
            longest, below.sibling = sibling.plies, stone ^ keys[mover, sibling.cell]


@compiled
def favour_twin_wins(search: Search, node: ProofNode, frame: ProofFrame) -> None:
    """A move that won in a similar position is tried early. It still has to be proven here."""
    for change, discount in ((frame.plainer, _PLAINER_DISCOUNT), (frame.sibling, _SIBLING_DISCOUNT)):
        slot = find(search, node.key ^ change) if change else MISSING
        if slot != MISSING and search.table[slot].succeed == 0:
            for index in range(node.first, node.first + node.count):
                edge = search.edges[index]
                if edge.cell == search.table[slot].move:
                    edge.succeed = 1 + int(edge.succeed * discount)


@compiled
def _find_child(search: Search, mover: int, cell: int) -> int:
    return find(search, key_of(search, 1 - mover) ^ search.tactics.board.stone_keys[mover, cell])

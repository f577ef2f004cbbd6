"""Building a study's tree from its lines in the order in which files list them: depth first."""

from collections.abc import Mapping, Sequence

from ttt_studio import limits
from ttt_studio.game import Line
from ttt_studio.study import Node, Note
from ttt_studio.study.merge import merge_nodes
from ttt_studio.study.notes import tidy


def tree_of(lines: Sequence[Line], notes: Mapping[int, Sequence[Note]]) -> Node:
    """Returns the root. `lines` begins with the start, and `notes` are by the `id` of a line.

    Two siblings with the same move are joined.
    """
    # Going backwards, a node's children are all made, and waiting at the next ply, by the time it is met.
    waiting: list[tuple[Node, ...]] = [()] * (limits.LINE_MOVES + limits.BOARD_SIDE**2 + 2)
    for line in reversed(lines):
        ply = line.ply
        children = waiting[ply + 1]
        if children:
            waiting[ply + 1] = ()
            if len(children) > 1 and len({child.line.move for child in children}) < len(children):
                children = _joined(children)
        own_notes = tidy(notes[id(line)]) if id(line) in notes else ()
        waiting[ply] = (Node(line, children, own_notes), *waiting[ply])
    return waiting[0][0]


def _joined(siblings: Sequence[Node]) -> tuple[Node, ...]:
    by_move: dict[int, Node] = {}
    for node in siblings:
        twin = by_move.get(node.line.move)
        by_move[node.line.move] = merge_nodes(None, twin, node) if twin else node
    return tuple(by_move.values())

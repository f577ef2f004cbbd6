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
        node = Node(line, children, tidy(notes[id(line)]) if id(line) in notes else ())
        siblings = waiting[ply]
        if not siblings:
            waiting[ply] = (node,)
            continue
        move = line.move
        for sibling in siblings:
            if sibling.line.move == move:
                node = merge_nodes(None, node, sibling)
                siblings = _without(siblings, sibling)
                break
        waiting[ply] = (node,) + siblings  # noqa: RUF005
    return waiting[0][0]


def _without(nodes: tuple[Node, ...], node: Node) -> tuple[Node, ...]:
    return tuple(each for each in nodes if each is not node)

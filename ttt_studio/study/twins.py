"""One-off questions about twins: lines that reach the same position, by another order or by symmetry."""

from collections.abc import Iterator

from ttt_studio.game import Line
from ttt_studio.game.identity import image_keys
from ttt_studio.study.graph import PositionGraph, Twin as Twin
from ttt_studio.study.node import Node
from ttt_studio.study.position_index import PositionIndex
from ttt_studio.study.study import Study


def twins(study: Study, line: Line) -> Iterator[Twin]:
    """Yields the other nodes with this line's position, in the tree's order.

    Stones are never removed, so it looks only at the part of the graph whose stones are all in that position.
    """
    images = {(x, o) for x, o, _, _ in image_keys(line)}

    def can_lead_there(node: Node) -> bool:
        x, o = node.line.x, node.line.o
        for all_x, all_o in images:  # noqa: SIM110 (a third of the time of any())
            if x & all_x == x and o & all_o == o:
                return True
        return False

    return PositionGraph(study, index=PositionIndex(study.root, can_lead_there)).twins(line)


def sibling_twin(parent: Node, node: Node) -> Twin | None:
    """Returns an earlier move at the same fork that is this one turned or flipped."""
    earlier = {child.line.move: child for child in parent.children[: parent.children.index(node)]}
    for symmetry in node.line.rules.symmetries:
        twin = earlier.get(symmetry.cell(node.line.move))
        if twin and symmetry.position(node.line.position) == twin.line.position:
            return Twin(twin, symmetry)
    return None

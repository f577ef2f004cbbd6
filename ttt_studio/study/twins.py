"""Lines that reach the same position, by another order or by symmetry."""

from collections.abc import Iterator
from typing import NamedTuple

from ttt_studio.game import Line, Position
from ttt_studio.game.symmetry import Symmetry
from ttt_studio.study.node import Node
from ttt_studio.study.study import Study


class Twin(NamedTuple):
    node: Node
    symmetry: Symmetry
    """Carries the asking line's cells to this node's."""


def twins(study: Study, line: Line) -> Iterator[Twin]:
    """The other nodes with this line's position, in the tree's order."""
    return (twin for twin in same_position(study, line) if twin.node.line != line)


def same_position(study: Study, line: Line) -> Iterator[Twin]:
    """The twins and the line's own node.

    It needs no index: stones are never removed, so only moves onto the position's stones can lead to it.
    """
    images: dict[Position, Symmetry] = {}
    for symmetry in line.rules.symmetries:
        images.setdefault(symmetry.position(line.position), symmetry)

    pending = [(study.root, list(images))]
    while pending:
        node, candidates = pending.pop()
        x, o = node.line.x, node.line.o
        if candidates := [image for image in candidates if image.x & x == x and image.o & o == o]:
            if found := images.get(node.line.position):
                yield Twin(node, found)
            pending += [(child, candidates) for child in reversed(node.children)]


def sibling_twin(parent: Node, node: Node) -> Twin | None:
    """An earlier move at the same fork that is this one turned or flipped."""
    earlier = {child.line.move: child for child in parent.children[: parent.children.index(node)]}
    for symmetry in node.line.rules.symmetries:
        twin = earlier.get(symmetry.cell(node.line.move))
        if twin and symmetry.position(node.line.position) == twin.line.position:
            return Twin(twin, symmetry)
    return None


def next_twin(study: Study, line: Line) -> Line | None:
    """The twin after this line in the tree, going round to the first."""
    lines = (twin.node.line for twin in same_position(study, line))
    first = None
    for found in lines:
        if found == line:
            return next(lines, first)
        first = first or found
    return first

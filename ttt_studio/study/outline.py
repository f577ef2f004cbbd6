"""The tree as rows of text, made on demand so that a huge study costs no more to show than a small one.

A line wraps over rows, and under each row come the what-ifs that branch from its moves.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from itertools import pairwise

from ttt_studio.game import Line
from ttt_studio.study.node import Node
from ttt_studio.study.study import Study

_DEEPEST_INDENT = 6


@dataclass(slots=True, eq=False, repr=False)
class Row:
    nodes: list[Node]
    margin: str
    """The tree's guide lines and the line's bullet."""
    guides: str
    """The guide lines that run on below this row."""
    branches: list[Node]
    rest: Node | None
    """Where the line goes on, in a later row."""
    trunk: "Row | None"
    """The row that this line branches from; None on the played line."""
    place: int
    """This line's index among the trunk's branches."""
    earlier: "Row | None"
    """The previous row of the same line."""


class Outline:
    def __init__(self, study: Study, width: int, measure: Callable[[Node], int], folds: Container[Line] = ()) -> None:
        self._study = study
        self._width = width
        self._measure = measure
        self._folds = folds

    def __iter__(self) -> Iterator[Row]:
        return self.onward(self.first())

    def first(self) -> Row:
        return self._row(self._study.root, "● ", "", None, 0, None)

    def row_of(self, line: Line) -> Row:
        """The row that holds `line`, or as much of it as is shown."""
        row = self.first()
        for parent, node in pairwise(self._study.path(line)):
            if row.rest and parent is row.nodes[-1]:
                row = self._continued(row, row.rest)
            if node in row.branches:
                row = self._branch(row, row.branches.index(node))
        return row

    def onward(self, first: Row) -> Iterator[Row]:
        row: Row | None = first
        while row:
            yield row
            row = self._after(row)

    def before(self, row: Row) -> Row | None:
        if row.earlier:
            row = row.earlier
        elif row.trunk and row.place:
            row = self._last_of_line(self._branch(row.trunk, row.place - 1))
        else:
            return row.trunk
        while row.branches:
            row = self._last_of_line(self._branch(row, len(row.branches) - 1))
        return row

    def _after(self, row: Row) -> Row | None:
        if row.branches:
            return self._branch(row, 0)
        while not row.rest:
            if row.trunk is None:
                return None
            if row.place + 1 < len(row.trunk.branches):
                return self._branch(row.trunk, row.place + 1)
            row = row.trunk
        return self._continued(row, row.rest)

    def _last_of_line(self, row: Row) -> Row:
        while row.rest:
            row = self._continued(row, row.rest)
        return row

    def _continued(self, row: Row, rest: Node) -> Row:
        return self._row(rest, row.guides + ("┆ " if row.trunk else "┃ "), row.guides, row.trunk, row.place, row)

    def _branch(self, trunk: Row, place: int) -> Row:
        is_last = place + 1 == len(trunk.branches) and not trunk.rest
        guides = trunk.guides[-2 * (_DEEPEST_INDENT - 1) :]
        margin, below = ("└ ◆ ", "  ") if is_last else ("├ ◆ ", "│ ")
        return self._row(trunk.branches[place], guides + margin, guides + below, trunk, place, None)

    def _row(self, node: Node, margin: str, guides: str, trunk: Row | None, place: int, earlier: Row | None) -> Row:
        played = trunk is None
        nodes = [node]
        room = self._width - len(margin) - self._measure(node)
        rest = self._next(node, played)
        while rest:
            room -= self._measure(rest)
            if room < 0:
                break
            nodes.append(rest)
            rest = self._next(rest, played)
        moves = pairwise([earlier.nodes[-1], *nodes] if earlier else nodes)
        branches = [sibling for parent, _ in moves for sibling in parent.children[1:]]
        if rest is None and nodes[-1].line not in self._folds:
            branches += nodes[-1].children
        return Row(nodes, margin, guides, branches, rest, trunk, place, earlier)

    def _next(self, node: Node, played: bool) -> Node | None:
        ends = not node.children or (played and node.line.ply == self._study.played.ply) or node.line in self._folds
        return None if ends else node.children[0]

"""One node of the persistent tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ttt_studio.game import Line
from ttt_studio.study.notes import ANALYSIS, CELL_MARKS, LINKS, WITHDRAWN, Note, Notes


@dataclass(frozen=True, slots=True, eq=False, repr=False, init=False)
class Node:
    """A line, the notes on its last move and the lines that go on from it. Compared by identity."""

    line: Line
    children: tuple["Node", ...]
    notes: Notes

    def __init__(self, line: Line, children: tuple["Node", ...] = (), notes: Notes = ()) -> None:
        # A frozen dataclass's own constructor takes twice as long, and an edit makes a node for every move.
        _set_line(self, line)
        _set_children(self, children)
        _set_notes(self, notes)

    def __repr__(self) -> str:
        return f"<Node {str(self.line) or 'start'}>"

    def child(self, move: int) -> "Node | None":
        for child in self.children:
            if child.line.move == move:
                return child
        return None

    def walk(self) -> Iterator["Node"]:
        """Yields this node and all below it, each line before the next."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.children[::-1]

    def mainline(self) -> Iterator["Node"]:
        """Yields this node, its first child, and so on."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def mapped(self, change: Callable[["Node"], "Node"]) -> "Node":
        """Returns this tree with `change` applied to every node, children first."""
        rebuilt: dict[Node, Node] = {}
        for node in reversed(list(self.walk())):
            rebuilt[node] = change(node.with_children(tuple(map(rebuilt.pop, node.children))))
        return rebuilt[self]

    def with_children(self, children: tuple["Node", ...]) -> "Node":
        return self if children == self.children else Node(self.line, children, self.notes)

    def with_notes(self, notes: Notes) -> "Node":
        return self if notes == self.notes else Node(self.line, self.children, notes)

    def note(self, kind: str, cells: tuple[int, ...] = ()) -> Note | None:
        """Returns the note of this kind that is shown. A merge can leave others behind it."""
        return next((note for note in self.notes if note.kind == kind and note.cells == cells), None)

    def text(self, kind: str) -> str:
        """Returns the text of the note of this kind, or nothing."""
        for note in self.notes:
            if note.kind == kind and not note.cells:
                return note.text
        return ""

    @property
    def comments(self) -> list[Note]:
        return [note for note in self.notes if note.kind == "comment"]

    @property
    def is_reviewed(self) -> bool:
        return any(note.author == ANALYSIS for note in self.comments)

    @property
    def marks(self) -> list[Note]:
        return [note for note in self.notes if note.kind in CELL_MARKS or note.kind in LINKS]

    @property
    def glyph(self) -> str:
        return self.text("glyph")

    @property
    def name(self) -> str:
        """The name of the line that begins here."""
        return self.text("name")

    @property
    def label(self) -> str:
        """The move with its number and glyph, as in `4 a3??`."""
        if not self.notes:
            return self.line.label
        label = self.line.label + self.glyph
        return f"{label} (withdrawn)" if self.note(WITHDRAWN) else label


def chain_to(node: Node, ply: int) -> Node:
    """Returns the unbranched nodes that lead from this ply to `node`."""
    while node.line.ply > ply and node.line.parent is not None:
        node = Node(node.line.parent, (node,))
    return node


_set_line, _set_children, _set_notes = (vars(Node)[name].__set__ for name in ("line", "children", "notes"))

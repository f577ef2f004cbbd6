"""A study: a tree of lines with one of them marked as played. Every edit returns a new version."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from ttt_studio.errors import IllegalMoveError, NotationError, StudioError
from ttt_studio.game import PASS, Line, Position, Result, Rules
from ttt_studio.study.node import Node, chain_to
from ttt_studio.study.notes import (
    ANONYMOUS,
    CELL_MARKS,
    DEFAULT_AUTHOR,
    DETAILS,
    GLYPHS,
    SHAPES,
    Note,
    tidy,
    typed,
)
from ttt_studio.text import folded, quoted

At = Line | str
"""A node's address: its line, or its moves from the start."""

RESULTS: dict[str, Result] = {
    "b+": "x",
    "w+": "o",
    "0": "draw",
    "draw": "draw",
    "jigo": "draw",
    "1-0": "x",
    "0-1": "o",
    "x": "x",
    "o": "o",
}
"""How the `result` detail begins, as SGF spells it or as people type it."""
RESULT_SPELLINGS: dict[Result, str] = {"x": "B+", "o": "W+", "draw": "0"}


@dataclass(frozen=True, slots=True, eq=False)
class Study:
    """An edit copies the path to the root and shares the rest; one that changes nothing returns `self`.

    The played line is always in the tree, and is the first child at each of its forks.
    """

    root: Node
    played: Line
    assumed: bool = False
    """The file did not state the rules."""
    key: str = ""
    """Tells this game from the others in its file, however it is edited."""

    @staticmethod
    def new(rules: Rules | str = "tictactoe", moves: str = "", position: Position | None = None) -> "Study":
        return Study.of(Line.start(rules, position or Position()).extend(moves))

    @staticmethod
    def of(played: Line, **details: str) -> "Study":
        """A study of one game, with no what-ifs yet."""
        notes = tidy(_detail(kind, text) for kind, text in details.items() if text.strip())
        return Study(chain_to(Node(played), 0).with_notes(notes), played)

    @property
    def rules(self) -> Rules:
        return self.played.rules

    @property
    def start(self) -> Line:
        return self.root.line

    @property
    def details(self) -> dict[str, str]:
        return {kind: text for kind in DETAILS if (text := self.root.text(kind))}

    @property
    def result(self) -> Result | None:
        """What the board says, or else what the record says, as after a resignation."""
        return self.played.result or recorded_result(self.root.text("result"))

    def line(self, at: At) -> Line:
        return self.start.extend(at) if isinstance(at, str) else at

    def path(self, at: At) -> list[Node]:
        """The nodes from the root toward `at`, as far as the tree goes."""
        node = self.root
        path = [node]
        for move in self.line(at).moves:
            if (child := node.child(move)) is None:
                break
            path.append(node := child)
        return path

    def find(self, at: At) -> Node | None:
        line = self.line(at)
        node = self.path(line)[-1]
        return node if node.line.ply == line.ply else None

    def __getitem__(self, at: At) -> Node:
        if (node := self.find(at)) is None:
            raise StudioError(f"the study has no line {quoted(str(at))}")
        return node

    def __iter__(self) -> Iterator[Node]:
        return self.root.walk()

    def is_played(self, at: At) -> bool:
        return self.played.starts_with(self.line(at))

    def search(self, words: str) -> Iterator[tuple[Node, Note]]:
        """The comments and line names that hold these words, or are by an author so named."""
        wanted = folded(words)
        for node in self:
            for note in node.notes:
                if note.kind in ("comment", "name") and wanted in folded(f"{note.author} {note.text}"):
                    yield node, note

    # Lines

    def update(self, at: At, change: Callable[[Node], Node]) -> "Study":
        """Apply `change` to one node, adding its line first if that is new. Costs the depth."""
        line = self.line(at)
        path = self.path(line)
        old = path.pop()
        node = change(old) if old.line.ply == line.ply else _grown(old, line, change)
        if node is old:
            return self
        for parent in reversed(path):
            children = [*parent.children]
            children[children.index(old)] = node
            old, node = parent, Node(parent.line, tuple(children), parent.notes)
        return Study(node, self.played, self.assumed, self.key)

    def fork(self, at: At) -> "Study":
        """Add a what-if. Moves that the tree already has are reused."""
        return self.update(at, lambda node: node)

    def set_played(self, at: At) -> "Study":
        """Make this the played line. The former one stays as a what-if."""
        path = self.fork(at).path(at)
        played = path[-1].line
        node = path.pop()
        for parent in reversed(path):
            siblings = (child for child in parent.children if child.line.move != node.line.move)
            node = parent.with_children((node, *siblings))
        return self if node is self.root and played == self.played else replace(self, root=node, played=played)

    def delete(self, at: At) -> "Study":
        """Remove a move and all that follows it. At the start, remove every move."""
        doomed = self[at]
        line = doomed.line
        parent = line.parent or line

        def without(node: Node) -> Node:
            return node.with_children(tuple(c for c in node.children if c is not doomed) if line.ply else ())

        study = self.update(parent, without)
        return study.set_played(parent) if self.is_played(line) else study

    def promote(self, at: At) -> "Study":
        """Move a what-if one place up, at the nearest fork where it can rise. It never passes the played move."""
        path = self.path(self[at].line)
        left_at = self.played.shared_with(path[-1].line).ply
        for parent, node in zip(path[-2::-1], path[::-1], strict=False):
            children = list(parent.children)
            index = children.index(node)
            if index > (parent.line.ply == left_at < self.played.ply):
                children.insert(index - 1, children.pop(index))
                return self.update(parent.line, partial(Node.with_children, children=tuple(children)))
        return self

    def replace_move(self, at: At, move: int | str, through: At | None = None) -> tuple["Study", Line]:
        """Fork with `move` in place of the last move of `at`, then the later moves while they are legal.

        The later moves are those of `through`, by default the line that goes on from `at`. The old line and
        its notes stay. Returns the study and the end of the new line.
        """
        old = self[at].line
        if old.parent is None:
            raise StudioError("the start is no move; step to the move to replace")
        end = old.parent.play(move)
        for later in self.line(self.end_of(old) if through is None else through).moves[old.ply :]:
            try:
                end = end.play(later)
            except IllegalMoveError:
                break
        return self.fork(end), end

    def end_of(self, at: At) -> Line:
        """Where this line ends: the end of the game if it was played, or else its last first child."""
        return self.played if self.is_played(at) else list(self[at].mainline())[-1].line

    # Notes

    def annotate(self, at: At, add: Iterable[Note] = (), drop: Callable[[Note], bool] | None = None) -> "Study":
        def change(node: Node) -> Node:
            kept = node.notes if drop is None else [note for note in node.notes if not drop(note)]
            return node.with_notes(tidy([*kept, *add]))

        return self.update(at, change)

    def sign(self, at: At, author: str, notes: Collection[Note]) -> "Study":
        """Make these the only notes by `author` on this node."""
        return self.annotate(at, notes, lambda old: old.author == author and old not in notes)

    def comment(self, at: At, text: str, author: str = DEFAULT_AUTHOR, replacing: Note | None = None) -> "Study":
        """Add a comment, or reword one. Blank text adds nothing, and so removes what it is replacing."""
        new = [typed("comment", text, author).replacing(replacing)] if text.strip() else []

        def change(node: Node) -> Node:
            place = node.notes.index(replacing) if replacing in node.notes else len(node.notes)
            before, after = node.notes[:place], node.notes[place + 1 :]
            return node.with_notes(tidy([*before, *(note.beside(before + after) for note in new), *after]))

        return self.update(at, change)

    def set_glyph(self, at: At, glyph: str, author: str = DEFAULT_AUTHOR) -> "Study":
        if glyph and glyph not in GLYPHS:
            raise NotationError(f"{quoted(glyph)} is no glyph; choose from {' '.join(GLYPHS)}")
        if glyph and not self.line(at).ply:
            raise StudioError("a glyph belongs to a move, and the start is none")
        return self._set(at, typed("glyph", glyph, author))

    def set_name(self, at: At, name: str, author: str = DEFAULT_AUTHOR) -> "Study":
        return self._set(at, typed("name", name, author))

    def set_details(self, **details: str) -> "Study":
        """Set `title`, `x`, `o`, `event`, `date` or `result`. Blank text removes one."""
        study = self
        for kind, text in details.items():
            study = study._set(self.start, _detail(kind, text))
        return study

    def set_mark(self, at: At, cell: int | str, mark: str, author: str = DEFAULT_AUTHOR) -> "Study":
        """Mark a cell with one of `SHAPES`, or label it with any other text. Blank text clears it."""
        cells = (self.rules.cell(cell) if isinstance(cell, str) else cell,)
        if cells[0] == PASS or cells[0] not in self.rules.names:
            raise NotationError("a mark needs a cell of the board")
        note = typed(mark, "", author, cells) if mark in SHAPES else typed("label", mark, author, cells)
        return self.annotate(
            at, [note] if mark.strip() else [], lambda old: old.kind in CELL_MARKS and old.cells == cells
        )

    def _set(self, at: At, note: Note) -> "Study":
        """Make `note` the only one of its kind on this node."""
        node = self.find(at)
        new = [note.replacing(node.note(note.kind) if node else None)] if note.text.strip() else []
        return self.annotate(at, new, lambda old: old.kind == note.kind)


@lru_cache(maxsize=256)
def recorded_result(text: str) -> Result | None:
    head, plus, _ = text.strip().lower().partition("+")
    return RESULTS.get(head + plus)


def _detail(kind: str, text: str) -> Note:
    if kind not in DETAILS:
        raise NotationError(f"{quoted(kind)} is no detail; choose from {', '.join(DETAILS)}")
    return typed(kind, text, ANONYMOUS)


def _grown(stem: Node, line: Line, change: Callable[[Node], Node]) -> Node:
    """`stem` with the rest of `line` as its last branch, which shares the stem's own `Line`."""
    branch = chain_to(change(Node(stem.line.extend(line.moves[stem.line.ply :]))), stem.line.ply + 1)
    return stem.with_children((*stem.children, branch))

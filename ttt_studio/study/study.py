"""A study: a tree of lines with one of them marked as played. Every edit returns a new version."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from ttt_studio.errors import IllegalMoveError, NotationError, StudioError
from ttt_studio.game import PASS, Line, Position, Result, Rules
from ttt_studio.game.results import parse_result, split_result
from ttt_studio.study.node import Node, chain_to
from ttt_studio.study.notes import (
    ANALYSIS,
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
from ttt_studio.text import counted, folded, quoted

At = Line | str
"""A node's address: its line, or its moves from the start."""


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
        """Returns a study of these moves, and of the result that may be written after them."""
        played, result = split_result(moves)
        return Study.of(Line.start(rules, position or Position()).extend(played), result=result)

    @staticmethod
    def of(played: Line, **details: str) -> "Study":
        """Returns a study of one game, with no what-ifs yet. `details` are as in `set_details`."""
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
        return {kind: self.root.text(kind) for kind in DETAILS if self.root.text(kind)}

    @property
    def is_chapter(self) -> bool:
        """Whether it has a title and no players."""
        root = self.root
        return bool(root.text("title")) and not root.text("x") and not root.text("o")

    @property
    def result(self) -> Result | None:
        """What the board says, or else the record, as after a resignation or a foul that nobody claimed."""
        root = self.root
        return self.played.outcome(parse_result(root.text("result"), root.text("x"), root.text("o")))

    def with_root(self, root: Node) -> "Study":
        """Returns this study with another tree, which must hold the played line."""
        return self if root is self.root else Study(root, self.played, self.assumed, self.key)

    def with_key(self, key: str) -> "Study":
        return self if key == self.key else Study(self.root, self.played, self.assumed, key)

    # Places

    def line(self, at: At) -> Line:
        """Returns the line, in the study or not. Raises `NotationError` or `IllegalMoveError` for wrong moves."""
        return self.start.extend(at) if isinstance(at, str) else at

    def after(self, move_number: int) -> Line:
        """Returns the played line up to this move. Raises `StudioError` if the game has no such move."""
        if not 0 <= move_number <= self.played.ply:
            raise StudioError(f"the game has {counted(self.played.ply, 'move')}, so there is no move {move_number}")
        return self.played.back_to(move_number)

    def named_lines(self, author: str | None = None) -> list[Node]:
        """Returns the nodes at which a line is named, by this author or by anyone."""
        return [
            node
            for node in self
            if node.notes and any(note.kind == "name" and author in (None, note.author) for note in node.notes)
        ]

    def line_named(self, name: str) -> Line | None:
        """Returns the line of this name, in any letter case. Raises `StudioError` if several have it."""
        wanted = folded(name).split()
        found = [node.line for node in self.named_lines() if folded(node.name).split() == wanted]
        if len(found) > 1:
            choices = " or ".join(quoted(str(line)) for line in found[:3])
            raise StudioError(f"{len(found)} lines are named {quoted(name)}; give the moves, such as {choices}")
        return found[0] if found else None

    def path(self, at: At) -> list[Node]:
        """Returns the nodes from the root toward `at`, as far as the tree goes."""
        node = self.root
        path = [node]
        for move in self.line(at).moves:
            child = node.child(move)
            if child is None:
                break
            path.append(child)
            node = child
        return path

    def find(self, at: At) -> Node | None:
        """Returns the line's node, or None where `study[at]` would raise `StudioError`."""
        line = self.line(at)
        node = self.path(line)[-1]
        return node if node.line.ply == line.ply else None

    def __getitem__(self, at: At) -> Node:
        node = self.find(at)
        if node is None:
            raise StudioError(f"the study has no line {quoted(str(at))}")
        return node

    def __iter__(self) -> Iterator[Node]:
        return self.root.walk()

    def is_played(self, at: At) -> bool:
        """Returns whether this is the played line, or a beginning of it."""
        return self.played.starts_with(self.line(at))

    def search(self, words: str, analysis: bool = True) -> Iterator[tuple[Node, Note]]:
        """Yields the comments and line names that hold these words, or are by an author so named.

        `analysis` says whether a review's notes are searched too.
        """
        wanted = folded(words)
        for node in self:
            for note in node.notes:
                if note.kind not in ("comment", "name") or (note.author == ANALYSIS and not analysis):
                    continue
                if wanted in folded(f"{note.author} {note.text}"):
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
            if parent.children[0] is node:
                node = parent
                continue
            siblings = (child for child in parent.children if child.line.move != node.line.move)
            node = parent.with_children((node, *siblings))
        if node is self.root and played == self.played:
            return self
        return Study(node, played, self.assumed, self.key)

    def delete(self, at: At) -> "Study":
        """Remove a move and all that follows it. At the start, remove every move."""
        doomed = self[at]
        parent = doomed.line.parent
        if parent is None:
            return self.with_root(doomed.with_children(())).set_played(self.start)

        def without(node: Node) -> Node:
            return node.with_children(tuple(child for child in node.children if child is not doomed))

        study = self.update(parent, without)
        return study.set_played(parent) if self.is_played(doomed.line) else study

    def promote(self, at: At) -> "Study":
        """Move a what-if one place up, at the nearest fork where it can rise. It never passes the played move."""
        path = self.path(self[at].line)
        left_at = self.played.shared_with(path[-1].line).ply
        for node, parent in pairwise(reversed(path)):
            children = list(parent.children)
            index = children.index(node)
            has_played_child = parent.line.ply == left_at and left_at < self.played.ply
            highest = 1 if has_played_child else 0
            if index > highest:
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
        """Returns where this line ends: the end of the game if it was played, or else its last first child."""
        return self.played if self.is_played(at) else list(self[at].mainline())[-1].line

    # Notes

    def annotate(self, at: At, add: Iterable[Note] = (), drop: Callable[[Note], bool] | None = None) -> "Study":
        """Remove the notes that `drop` picks from a node, and add these."""

        def change(node: Node) -> Node:
            kept = node.notes if drop is None else [note for note in node.notes if not drop(note)]
            return node.with_notes(tidy([*kept, *add]))

        return self.update(at, change)

    def sign(self, at: At, author: str, notes: Collection[Note]) -> "Study":
        """Make these the only notes by `author` on this node."""
        return self.annotate(at, notes, lambda old: old.author == author and old not in notes)

    def comment(
        self, at: At, text: str, author: str = DEFAULT_AUTHOR, replacing: Note | None = None, stamp: str = ""
    ) -> "Study":
        """Add a comment, or reword one. Blank text adds nothing, and so removes what it is replacing.

        A `stamp` that no other writer uses tells an unsigned comment from the same words in someone else's copy.
        """
        new = [typed("comment", text, author).stamped(stamp).replacing(replacing)] if text.strip() else []

        def change(node: Node) -> Node:
            place = node.notes.index(replacing) if replacing in node.notes else len(node.notes)
            before, after = node.notes[:place], node.notes[place + 1 :]
            return node.with_notes(tidy([*before, *(note.beside(before + after) for note in new), *after]))

        return self.update(at, change)

    def set_glyph(self, at: At, glyph: str, author: str = DEFAULT_AUTHOR) -> "Study":
        """Blank text removes the glyph. Raises `NotationError` if it is none of `GLYPHS`."""
        if glyph and glyph not in GLYPHS:
            raise NotationError(f"{quoted(glyph)} is no glyph; choose from {' '.join(GLYPHS)}")
        if glyph and not self.line(at).ply:
            raise StudioError("a glyph belongs to a move, and the start is none")
        return self._set(at, typed("glyph", glyph, author))

    def set_name(self, at: At, name: str, author: str = DEFAULT_AUTHOR) -> "Study":
        """Name the line that begins here. Blank text removes the name."""
        return self._set(at, typed("name", name, author))

    def set_details(self, **details: str) -> "Study":
        """Set `title`, `x`, `o`, `event`, `date` or `result`. Blank text removes one."""
        study = self
        for kind, text in details.items():
            study = study._set(self.start, _detail(kind, text))
        return study

    def set_mark(self, at: At, cell: int | str, mark: str, author: str = DEFAULT_AUTHOR) -> "Study":
        """Mark a cell with one of `SHAPES`, or label it with any other text. Blank text clears it."""
        return self.set_marks(at, [cell], mark, author)

    def set_marks(self, at: At, cells: Iterable[int | str], mark: str, author: str = DEFAULT_AUTHOR) -> "Study":
        """Give several cells one mark, as `set_mark` does."""
        places = [(self._cell(cell),) for cell in cells]
        kind, text = (mark, "") if mark in SHAPES else ("label", mark)
        notes = [typed(kind, text, author, place) for place in places] if mark.strip() else []
        return self.annotate(at, notes, lambda old: old.kind in CELL_MARKS and old.cells in places)

    def toggle_arrow(self, at: At, tail: int | str, head: int | str, author: str = DEFAULT_AUTHOR) -> "Study":
        """Draw an arrow from one cell to another, or remove it if it is there."""
        cells = self._cell(tail), self._cell(head)
        if cells[0] == cells[1]:
            raise NotationError("an arrow needs two different cells")
        node = self.find(at)
        if node and node.note("arrow", cells):
            return self.annotate(at, drop=lambda old: old.kind == "arrow" and old.cells == cells)
        return self.annotate(at, [typed("arrow", "", author, cells)])

    def _cell(self, cell: int | str) -> int:
        index = self.rules.cell(cell) if isinstance(cell, str) else cell
        if index == PASS or index not in self.rules.names:
            raise NotationError("a mark needs a cell of the board")
        return index

    def _set(self, at: At, note: Note) -> "Study":
        """Make `note` the only one of its kind on this node."""
        node = self.find(at)
        new = [note.replacing(node.note(note.kind) if node else None)] if note.text.strip() else []
        return self.annotate(at, new, lambda old: old.kind == note.kind)


def _detail(kind: str, text: str) -> Note:
    if kind not in DETAILS:
        raise NotationError(f"{quoted(kind)} is no detail; choose from {', '.join(DETAILS)}")
    return typed(kind, text, ANONYMOUS)


def _grown(stem: Node, line: Line, change: Callable[[Node], Node]) -> Node:
    """`stem` with the rest of `line` as its last branch, which shares the stem's own `Line`."""
    branch = chain_to(change(Node(stem.line.extend(line.moves[stem.line.ply :]))), stem.line.ply + 1)
    return stem.with_children((*stem.children, branch))

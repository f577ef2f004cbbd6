"""Everything said about a move is a `Note`, so that one merge serves comments, glyphs, marks and names."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from ttt_studio import limits
from ttt_studio.errors import NotationError

ANONYMOUS = "anonymous"
"""The author of notes that came unsigned from another program."""
ANALYSIS = "analysis"
"""The author of a review's notes, which the next review replaces."""
DEFAULT_AUTHOR = "commentator"
UNSIGNED = (ANONYMOUS, DEFAULT_AUTHOR)
"""The authors that name nobody."""

GLYPHS = ("!", "!!", "?", "??", "!?", "?!")
SHAPES = ("circle", "square", "triangle", "cross")
CELL_MARKS = (*SHAPES, "label")
LINKS = ("arrow", "line")
WITHDRAWN = "withdrawn"
"""The kind of note on a move that a live game played and took back."""
DETAILS = ("title", "x", "o", "event", "date", "result")
"""Facts about the whole game, which are notes on its start."""
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")
_CELL_COUNTS = (
    dict.fromkeys(("comment", "glyph", "name", WITHDRAWN, *DETAILS), 0)
    | dict.fromkeys(CELL_MARKS, 1)
    | dict.fromkeys(LINKS, 2)
)


class Note(NamedTuple):
    kind: str
    """`comment`, `glyph`, `name`, one of the marks or details above, or in capitals a foreign SGF property."""
    text: str = ""
    author: str = ANONYMOUS
    cells: tuple[int, ...] = ()
    earlier: tuple[str, ...] = ()
    """Digests of the wordings that this note replaced, oldest first, after its stamp if it has one."""

    @property
    def face(self) -> tuple[str, str, tuple[int, ...]]:
        """What the note says, whoever said it."""
        return self.kind, self.text, self.cells

    @property
    def digest(self) -> str:
        return digest(self.text)

    def stamped(self, stamp: str) -> "Note":
        """Returns this note with a stamp, if its author's name does not already tell whose it is."""
        if stamp and self.author in UNSIGNED:
            return self._replace(earlier=(stamp,))
        return self

    def replacing(self, old: "Note | None") -> "Note":
        """Returns this note as the next wording of `old`, so that a merge with an older copy keeps only this."""
        if old is None:
            return self
        if (old.text, old.author) == (self.text, self.author):
            return old
        return self._replace(earlier=(*old.earlier, old.digest))

    def beside(self, notes: "Notes") -> "Note":
        """Returns this note, told apart from any of `notes` that once had the same wording."""
        note = self
        while any(other.supersedes(note) for other in notes):
            note = note._replace(earlier=(*note.earlier, "anew"))
        return note

    def supersedes(self, old: "Note") -> bool:
        """Returns whether this is a later wording of `old`. Nobody's comment replaces another author's."""
        if self.kind != old.kind or self.cells != old.cells:
            return False
        if self.kind == "comment" and self.author not in (old.author, ANONYMOUS):
            return False
        history = (*old.earlier, old.digest)
        return self.earlier[: len(history)] == history


Notes = tuple[Note, ...]


def digest(text: str) -> str:
    """Returns the first ten hex digits of the text's SHA-256. Studies store these, so it must never change."""
    return sha256(text.encode()).hexdigest()[:10]


def typed(kind: str, text: str, author: str, cells: tuple[int, ...] = ()) -> Note:
    """Returns a note from a user's input, in the form that every file can hold.

    Raises `LimitError` if it is too long, and `NotationError` if it claims to be the analysis's.
    """
    limits.check(max(len(text), len(author)), limits.NOTE_CHARACTERS, "characters in one note")
    author = " ".join(_storable(author).split()) or ANONYMOUS
    if author == ANALYSIS:
        raise NotationError(f"'{ANALYSIS}' signs the notes that each review replaces; choose another name")
    return Note(kind, _storable(text), author, cells)


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n")


def is_foreign(note: Note) -> bool:
    """Returns whether this is another program's property, carried along unread."""
    return not note.kind.islower()


def is_well_formed(note: Note) -> bool:
    """Returns whether a note from outside is of a known kind, with the text and cells that the kind calls for."""
    return (
        len(note.cells) == _CELL_COUNTS.get(note.kind)
        and (note.kind != "glyph" or note.text in GLYPHS)
        and _storable(note.text + note.author) == note.text + note.author
    )


def tidy(notes: Iterable[Note]) -> Notes:
    """Returns the notes grouped by kind, people's first, without repeats and replaced wordings."""
    grouped = sorted(notes, key=lambda note: (note.kind, note.author == ANALYSIS))
    if len(grouped) < 2:
        return tuple(grouped)
    revised = [note for note in grouped if note.earlier]
    current = [note for note in grouped if not any(newer.supersedes(note) for newer in revised)]
    signed = {note.face for note in current if note.author not in (ANONYMOUS, ANALYSIS)}
    distinct: dict[object, Note] = {}
    for note in current:
        if note.author != ANONYMOUS or note.face not in signed:
            distinct.setdefault((note.face, note.author), note)
    return tuple(distinct.values())


def accounts_for(notes: Notes, old: Note) -> bool:
    """Returns whether `old` is among `notes`, as it is or in a later wording. One review stands for another."""
    for note in notes:
        if note.supersedes(old) or note.author == old.author == ANALYSIS:
            return True
        if note.face == old.face and old.author in (note.author, *UNSIGNED):
            return True
    return False

"""From studies to a library."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ttt_studio.errors import ReadError, SaveError
from ttt_studio.formats.format import Written
from ttt_studio.formats.renlib import layout
from ttt_studio.formats.renlib.reader import text_encoding
from ttt_studio.formats.sgf.signatures import joined_comments
from ttt_studio.game import Position
from ttt_studio.study import Node, Note, Study
from ttt_studio.study.merge import merge_nodes
from ttt_studio.study.notes import ANONYMOUS, DETAILS, SHAPES, is_foreign

_CODE_PAGES = ("cp1252", "cp1251", "gb2312", "cp932", "cp949", "gb18030")
"""RenLib shows text in the code page of the machine that it runs on."""


class _Move(NamedTuple):
    point: int
    flags: int
    comment: str = ""
    board_text: str = ""


def write_library(studies: Sequence[Study]) -> Written:
    """Returns one library of all these games. Raises `SaveError` unless they begin on an empty 15×15 board."""
    for study in studies:
        if (study.rules.width, study.rules.height) != (layout.SIDE, layout.SIDE):
            raise SaveError(f"a RenLib library is for a 15×15 board, not {study.rules.dimensions}")
        if study.start.position != Position():
            raise SaveError("a RenLib library cannot hold a set-up position, or a game that O begins")
    if not studies:
        return Written(layout.HEADER, [])
    root = studies[0].root
    for study in studies[1:]:
        root = merge_nodes(None, root, study.root)

    lost = _lost_from_games(studies)
    moves = _moves(root, lost)
    encoding = _code_page([text for move in moves for text in (move.comment, move.board_text) if not text.isascii()])
    left_out = []
    if lost:
        left_out.append(f"a RenLib library cannot hold {', '.join(lost)}")
    if encoding == "utf-8":
        left_out.append("its text is in UTF-8, which RenLib shows rightly only where that is the system's code page")
    return Written(layout.HEADER + b"".join(_spelled(move, encoding) for move in moves), left_out)


def _lost_from_games(studies: Sequence[Study]) -> dict[str, None]:
    """What cannot be held, in the order in which it is met."""
    lost: dict[str, None] = {}
    if len(studies) > 1:
        lost["separate games (they are joined into one tree)"] = None
    if any(study.rules.spelling != "15x15k5,renju" for study in studies):
        lost["rules other than renju"] = None
    if any(study[study.played].children for study in studies):
        lost["where the played line ends"] = None
    return lost


def _moves(root: Node, lost: dict[str, None]) -> list[_Move]:
    moves = []
    pending: list[tuple[Node, Node | None]] = [(root, None)]
    while pending:
        node, parent = pending.pop()
        flags = 0 if node.children else layout.LEAF
        if parent and node is not parent.children[-1]:
            flags |= layout.SIBLING
        move = _Move(layout.POINTS[node.line.move], flags)
        if node.notes or (parent and parent.notes):
            move = _annotated(move, node, parent, lost)
        moves.append(move)
        pending += [(child, node) for child in reversed(node.children)]
    return moves


def _annotated(move: _Move, node: Node, parent: Node | None, lost: dict[str, None]) -> _Move:
    """Board text and marks belong to a move, so only those on its own cell can be held, set there or a move before."""
    own_cell = (node.line.move,)
    on_own_cell = [note for note in (*node.notes, *(parent.notes if parent else ())) if note.cells == own_cell]
    flags = move.flags
    if any(note.kind in SHAPES for note in on_own_cell):
        flags |= layout.MARK
    board_text = next((note.text for note in on_own_cell if note.kind == "label"), "")
    for note in node.notes:
        if what := _what_is_lost(note, node):
            lost[what] = None
    title, _, body = joined_comments(node.comments).partition("\n")
    comment = title + layout.TITLE_END + body.replace("\n", "\r\n") if body else title
    return _Move(move.point, flags, comment, board_text)


def _what_is_lost(note: Note, node: Node) -> str:
    if note.kind == "comment":
        return "" if note.author == ANONYMOUS else "who signed each comment"
    if note.kind in DETAILS:
        return "players, event, date, title and result"
    if is_foreign(note):
        return "other SGF properties"
    if len(note.cells) == 1:
        if note.cells[0] != node.line.move and node.child(note.cells[0]) is None:
            return "marks and labels on cells other than a move's"
        return "" if note.kind in ("label", "circle") else "the shapes of marks"
    return {"glyph": "glyphs", "name": "names of lines", "withdrawn": "withdrawn moves"}.get(note.kind, "arrows")


def _code_page(texts: list[str]) -> str:
    """The first that holds these texts so that they are read back the same, or else UTF-8."""
    if not texts:
        return "ascii"
    for code_page in _CODE_PAGES:
        with suppress(UnicodeError, ReadError):
            encoded = [text.encode(code_page) for text in texts]
            guess = text_encoding(encoded).name
            if [text.decode(guess) for text in encoded] == texts:
                return code_page
    return "utf-8"


def _spelled(move: _Move, encoding: str) -> bytes:
    flags, extension, texts = move.flags, b"", b""
    if move.comment:
        flags |= layout.COMMENT
        texts += _padded(move.comment.encode(encoding))
    if move.board_text:
        flags |= layout.EXTENSION
        extension = layout.BOARD_TEXT.to_bytes(2, "big")
        texts += _padded(move.board_text.encode(encoding))
    return bytes((move.point, flags)) + extension + texts


def _padded(text: bytes) -> bytes:
    return text + (b"\0" if len(text) % 2 else b"\0\0")

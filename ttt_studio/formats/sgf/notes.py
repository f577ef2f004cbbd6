"""Notes as SGF properties, and back."""

from collections.abc import Iterable

from ttt_studio import limits
from ttt_studio.errors import ReadError
from ttt_studio.formats.sgf.points import Points
from ttt_studio.formats.sgf.signatures import (
    Signature,
    joined_comments,
    read_signature,
    split_comments,
    write_signature,
)
from ttt_studio.formats.sgf.syntax import Property, escape, unescape
from ttt_studio.study import Note
from ttt_studio.study.notes import ANONYMOUS, WITHDRAWN, Notes, is_foreign, tidy

_GLYPHS = {
    "!": ("TE", "1"),
    "!!": ("TE", "2"),
    "?": ("BM", "1"),
    "??": ("BM", "2"),
    "!?": ("IT", ""),
    "?!": ("DO", ""),
}
_SHAPES = {"circle": "CR", "square": "SQ", "triangle": "TR", "cross": "MA"}
_LINKS = {"arrow": "AR", "line": "LN"}
_DETAILS = {"title": "GN", "x": "PB", "o": "PW", "event": "EV", "date": "DT", "result": "RE"}
_TEXTS = {"name": "N"} | _DETAILS

_GLYPH_OF = {spelled: glyph for glyph, spelled in _GLYPHS.items()}
_KIND_OF = {name: kind for kind, name in (_SHAPES | _LINKS | _TEXTS).items()}
DETAIL_PROPERTIES = frozenset(_DETAILS.values())


def read_notes(properties: Iterable[Property], points: Points) -> Notes:
    public: list[Note] = []
    comments: list[str] = []
    signatures: list[Signature] = []
    repeats: dict[Property, int] = {}
    for name, value in properties:
        if name == "C":
            comments.append(unescape(value))
        elif name == "TTN" and (signature := read_signature(unescape(value), points)):
            signatures.append(signature)
        elif (known := _known(name, value, points)) is not None:
            public += known
        else:
            # The count keeps equal values of one list apart.
            repeats[name, value] = count = repeats.get((name, value), -1) + 1
            public.append(Note(name, value, cells=(count,) if count else ()))

    signed: dict[object, list[Note]] = {}
    for signature in signatures:
        signed.setdefault(signature.note.face, []).append(signature.note)
    notes = [note for shown in public for note in signed.get(shown.face, [shown])]
    notes += [signature.note for signature in signatures if signature.hidden]
    if comments:
        notes += split_comments("\n\n".join(comments), [each for each in signatures if each.note.kind == "comment"])
    limits.check(max((len(note.text) for note in notes), default=0), limits.NOTE_CHARACTERS, "characters in one note")
    return tidy(notes)


def _known(name: str, value: str, points: Points) -> list[Note] | None:
    """The notes in one value, or None where it is not ours to understand and must be kept as it is."""
    if glyph := _GLYPH_OF.get((name, value)):
        return [Note("glyph", glyph)]
    kind = _KIND_OF.get(name, "")
    if kind in _TEXTS:
        return [Note(kind, unescape(value))] if value.strip() else []
    first, _, second = value.partition(":")
    try:
        if kind in _SHAPES:
            return [Note(kind, cells=(cell,)) for cell in points.area(value)]
        if kind in _LINKS:
            return [Note(kind, cells=(points.cell(first), points.cell(second)))]
        if name == "LB":
            return [Note("label", unescape(second), cells=(points.cell(first),))]
    except ReadError:
        pass
    return None


def write_notes(notes: Notes, points: Points) -> list[Property]:
    properties: list[Property] = []
    signatures: list[str] = []
    shown: dict[object, Note] = {}
    comments = [note for note in notes if note.kind == "comment"]
    for note in notes:
        if is_foreign(note):
            properties.append((note.kind, note.text))
        elif note.kind == WITHDRAWN:
            signatures.append(write_signature(note, points, hidden=True))
        elif note.kind != "comment":
            if (first := shown.setdefault((note.kind, note.cells), note)) is note:
                properties.append(_public(note, points))
            if first.face != note.face or _needs_signature(note):
                signatures.append(write_signature(note, points, hidden=first.face != note.face))
    if comments:
        properties.append(("C", escape(joined_comments(comments))))
    if len(comments) > 1 or any(map(_needs_signature, comments)):
        signatures += [write_signature(note, points) for note in comments]
    return properties + [("TTN", escape(signature)) for signature in signatures]


def _needs_signature(note: Note) -> bool:
    return note.author != ANONYMOUS or bool(note.earlier)


def _public(note: Note, points: Points) -> Property:
    at = ":".join(points.spelling[cell] for cell in note.cells)
    if note.kind == "glyph":
        return _GLYPHS[note.text]
    if note.kind == "label":
        return "LB", at + ":" + escape(note.text).replace(":", "\\:")
    if note.kind in _TEXTS:
        return _TEXTS[note.kind], escape(note.text)
    return (_SHAPES | _LINKS)[note.kind], at

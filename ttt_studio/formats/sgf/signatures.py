"""The private property `TTN`: who wrote each note, which SGF has no place for.

The public properties stay the truth. A signature only describes a note that is there, so whatever
another program changed or removed stays changed or removed.
"""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ttt_studio.errors import ReadError
from ttt_studio.formats.sgf.points import Points
from ttt_studio.study import Note
from ttt_studio.study.notes import ANALYSIS, ANONYMOUS, digest, is_well_formed

_BREAK = "\n\n"
_REMEMBERED = 1 << 14  # A review writes the same few thousand sentences into every game.


class Signature(NamedTuple):
    note: Note
    hidden: bool = False
    """The public property holds another note of this kind, so this one lives here alone."""
    length: int = 0
    digest: str = ""
    """With `length`, finds a comment's text in `C`."""


@lru_cache(maxsize=_REMEMBERED)
def write_signature(note: Note, points: Points, hidden: bool = False) -> str:
    fields: dict[str, object] = {"kind": note.kind, "by": note.author, "was": " ".join(note.earlier)}
    if note.kind == "comment":
        fields |= {"length": len(note.text), "digest": note.digest}
    else:
        fields |= {
            "text": note.text,
            "at": " ".join(points.spelling[cell] for cell in note.cells),
            "hidden": hidden,
        }
    return json.dumps({k: v for k, v in fields.items() if v}, ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=_REMEMBERED)
def read_signature(source: str, points: Points) -> Signature | None:
    """None for anything that this version did not write."""
    try:
        fields = {"text": "", "at": "", "was": "", "hidden": False, "length": 0, "digest": ""} | json.loads(source)
        match fields:
            case {
                "kind": str(kind),
                "by": str(by),
                "text": str(text),
                "at": str(at),
                "was": str(was),
                "length": int(length),
            }:
                note = Note(kind, text, by, tuple(map(points.cell, at.split())), tuple(was.split()))
                signature = Signature(note, bool(fields["hidden"]), length, str(fields["digest"]))
                is_locatable = kind != "comment" or (signature.digest.isalnum() and not signature.hidden)
                if is_well_formed(note) and is_locatable:
                    return signature
    except (ValueError, TypeError, RecursionError, ReadError):
        pass
    return None


def joined_comments(comments: Sequence[Note]) -> str:
    """The text of `C`, as any SGF program shows it."""
    return _BREAK.join(_heading(note, len(comments)) + note.text for note in comments)


def split_comments(text: str, signatures: Sequence[Signature]) -> Iterator[Note]:
    """The comments in `C`. One that was edited elsewhere is a new wording; added text is anonymous."""
    text, position = _BREAK + text, 0
    missing: list[tuple[str, Signature]] = []
    for signature in signatures:
        opening = _BREAK + _heading(signature.note, len(signatures))
        found = position - 1
        while (found := text.find(opening, found + 1)) >= 0:
            start = found + len(opening)
            end = start + signature.length
            if text[end : end + len(_BREAK)] in ("", _BREAK) and digest(text[start:end]) == signature.digest:
                yield from _edited(text[position:found], missing)
                yield signature.note._replace(text=text[start:end])
                position, missing = end, []
                break
        else:
            missing.append((opening, signature))
    yield from _edited(text[position:], missing)


def _edited(text: str, missing: list[tuple[str, Signature]]) -> list[Note]:
    """Share out a stretch of `C` among the comments that used to stand there."""
    if not text:
        return []
    notes, owner = [], Note("comment")
    for opening, signature in missing:
        before, found, after = text.partition(opening)
        if found:
            notes.append(owner._replace(text=before.removeprefix(_BREAK)))
            # Once a person has reworded the analysis, the next review must leave it alone.
            author = ANONYMOUS if signature.note.author == ANALYSIS else signature.note.author
            owner, text = Note("comment", "", author, earlier=(*signature.note.earlier, signature.digest)), after
    notes.append(owner._replace(text=text.removeprefix(_BREAK)))
    return [note for note in notes if note.text.strip()]


def _heading(note: Note, comments: int) -> str:
    return f"{note.author}: " if comments > 1 and note.author != ANONYMOUS else ""

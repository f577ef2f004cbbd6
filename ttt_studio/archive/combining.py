"""One row for a game that two files hold, with what either says of it."""

from dataclasses import replace

from ttt_studio.archive.connection import Row
from ttt_studio.archive.rows import ASSUMED, DATE, content_of, record_of, row_of
from ttt_studio.formats import Record
from ttt_studio.study.merge import join
from ttt_studio.study.notes import Notes, tidy


def combined(first: Row, second: Row) -> Row:
    """Returns `first`, with the details, notes and lines that only `second` has. Both have all their columns."""
    if _adds_nothing(second, first):
        return first
    ours, theirs = record_of(first), record_of(second)
    notes = _root_notes(ours.notes, theirs.notes)
    if _has_better_rules(theirs, ours):
        ours, theirs = theirs, ours
    if ours.tree is None and theirs.tree is None:
        return row_of(ours._replace(notes=notes), date=first[DATE] or second[DATE])

    study, other = ours.study, theirs.study
    assert study is not None
    assert other is not None
    if other.start == study.start:
        study = join(study, other)
    study = replace(study, root=study.root.with_notes(notes))
    return row_of(Record.of(ours.number, study), date=first[DATE] or second[DATE])


def _adds_nothing(row: Row, to: Row) -> bool:
    if to[ASSUMED] and not row[ASSUMED]:
        return False
    texts = zip(content_of(row)[ASSUMED + 1 :], content_of(to)[ASSUMED + 1 :], strict=True)
    return all(ours == theirs for ours, theirs in texts if ours)


def _root_notes(first: Notes, second: Notes) -> Notes:
    """Comments gather. Of any other kind, the first record's notes stand."""
    stated = {note.kind for note in first} - {"comment"}
    return tidy([*first, *(note for note in second if note.kind not in stated)])


def _has_better_rules(record: Record, than: Record) -> bool:
    """Stated rules beat assumed ones, except that lines and notes stay under the rules they were read by."""
    if record.packed != than.packed:
        return False
    if (record.tree is None) != (than.tree is None):
        return record.tree is not None
    return than.assumed and not record.assumed

"""Bringing the changes to an original record into the edited copy of it."""

from contextlib import suppress
from functools import partial

from ttt_studio.errors import IllegalMoveError, NotationError
from ttt_studio.game import Line
from ttt_studio.study.collection import Games, key_of_record, merge_games, recognised
from ttt_studio.study.merge import join
from ttt_studio.study.node import Node
from ttt_studio.study.notes import DETAILS, Note, is_foreign
from ttt_studio.study.study import Study


def follow(base: Games, edited: Games, original: Games) -> tuple[Games, Games]:
    """Returns the edited games with all that the original changed since `base`, and the base for the next time."""
    original = recognised(original, base)
    base, edited, original = dict(base), dict(edited), dict(original)
    for key in base.keys() & edited.keys() & original.keys():
        ours, theirs = edited[key], original[key]
        if ours.rules == theirs.rules:
            continue
        # Assumed rules stay as they were for as long as the moves fit. A game that fits neither is kept twice.
        for model in (ours, theirs) if theirs.assumed else (theirs,):
            with suppress(IllegalMoveError, NotationError):
                base[key], edited[key], original[key] = (_replayed(each, model) for each in (base[key], ours, theirs))
                break
    return merge_games(base, edited, original), original


def follow_without_base(edited: Games, original: Games, is_original_older: bool) -> tuple[Games, Games]:
    """Returns what `follow` does, for a copy that recorded no base. None of the copy's notes or lines is lost.

    A line that the copy lacks counts as deleted there only if nothing shows that the original has changed.
    """
    if len(original) == 1:
        edited = _without_stale_copies(edited, *original.values())
    base: Games = {}
    known = recognised(original, edited)
    for key, theirs in known.items():
        ours = edited.get(key)
        if ours is None:
            continue
        is_same_record = key in original
        if is_same_record and is_original_older and theirs.rules == ours.rules:
            base[key] = theirs.with_root(theirs.root.mapped(partial(_shared_notes, copy=ours)))
        elif is_same_record:
            base[key] = Study.of(ours.start).with_key(key)
        else:
            base[key] = _as_first_read(ours, theirs)
    return follow(base, edited, known)


def _without_stale_copies(edited: Games, record: Study) -> Games:
    """The first release added a record anew each time that it grew. Those versions are joined, the latest leading."""
    versions = [
        study
        for study in edited.values()
        if key_of_record(study) == study.key and record.played.starts_with(study.played)
    ]
    if len(versions) < 2:
        return edited
    latest = join(*reversed(versions))
    return {latest.key: latest} | {key: study for key, study in edited.items() if study not in versions}


def _shared_notes(node: Node, copy: Study) -> Node:
    """`node` without the notes that the copy lacks on it, so that they come in as new."""
    ours = copy.find(node.line) if node.notes else None
    if ours is None:
        return node
    return node.with_notes(tuple(note for note in node.notes if note in ours.notes))


def _as_first_read(copy: Study, original: Study) -> Study:
    """The copy's record, with the details that nobody has reworded and that the original states anew."""
    details = [
        note for note in copy.root.notes if note.kind in DETAILS and not note.earlier and original.root.note(note.kind)
    ]
    # The played line is no part of this tree, so a line that the original has dropped stays as a what-if.
    played = copy.played if key_of_record(copy) == copy.key else copy.start
    return Study(Node(copy.start, (), tuple(details)), played, copy.assumed, copy.key)


def _replayed(study: Study, model: Study) -> Study:
    """The same moves and notes under the model's rules. Raises `IllegalMoveError` or `NotationError` if they break."""
    rules = model.rules
    if study.rules == rules:
        return study
    names = study.rules.names
    start = Line.start(rules, study.start.position)
    lines = {study.root: start}
    for node in study:
        for child in node.children:
            lines[child] = lines[node].play(names[child.line.move])

    def moved(note: Note) -> Note:
        if is_foreign(note):
            return note
        return note._replace(cells=tuple(rules.cell(names[cell]) for cell in note.cells))

    rebuilt: dict[Node, Node] = {}
    for node in reversed(lines):
        rebuilt[node] = Node(lines[node], tuple(map(rebuilt.pop, node.children)), tuple(map(moved, node.notes)))
    return Study(rebuilt[study.root], start.extend(study.played.names), model.assumed, study.key)

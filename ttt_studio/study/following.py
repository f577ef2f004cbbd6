"""Bringing the changes to an original record into the edited copy of it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ttt_studio.errors import IllegalMoveError, NotationError
from ttt_studio.study.collection import Games, key_of_record, keyed, merge_games, recognised
from ttt_studio.study.merge import contains, is_same, join
from ttt_studio.study.node import Node
from ttt_studio.study.notes import DETAILS, Note, Notes, digest, is_foreign
from ttt_studio.study.study import Study


def follow(base: Games, edited: Games, original: Games) -> tuple[Games, Games]:
    """Returns the edited games with all that the original changed since `base`, and the base for the next time.

    A game takes the original's rules and start. If some of its edits do not fit those, it also stays as it was,
    as the next game.
    """
    base, original = dict(base), dict(recognised(original, base))
    aligned: list[Study] = []
    for key, ours in edited.items():
        theirs = original.get(key)
        if theirs is None or key not in base:
            aligned.append(ours)
            continue
        model = ours if _assumption_stands(ours, theirs) else theirs
        was_edited = ours.start != model.start and not is_same(ours, base[key])
        base[key], original[key] = _replayed(base[key], model), _replayed(theirs, model)
        aligned.append(_replayed(ours, model))
        if was_edited and _amount_of_work(aligned[-1]) < _amount_of_work(ours):
            aligned.append(ours.with_key(f"{key}-{digest(repr(ours.start.position) + str(ours.rules))}"))
    return merge_games(base, keyed(aligned), original), original


def _assumption_stands(ours: Study, theirs: Study) -> bool:
    """Whether the original gives no cause for other rules: it states none, hints at no stricter ones, and fits."""
    if ours.start == theirs.start or not theirs.assumed or ours.start.position != theirs.start.position:
        return False
    if ours.rules.options < theirs.rules.options:
        return False
    return contains(_replayed(_replayed(theirs, ours), theirs), theirs)


def _amount_of_work(study: Study) -> int:
    """Its notes, and the moves of its what-ifs."""
    return sum(1 + len(node.notes) for node in study) - study.played.ply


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
    details = [note for note in copy.root.notes if _is_stated_anew(note, original)]
    # The played line is no part of this tree, so a line that the original has dropped stays as a what-if.
    played = copy.played if key_of_record(copy) == copy.key else copy.start
    return Study(Node(copy.start, (), tuple(details)), played, copy.assumed, copy.key)


def _is_stated_anew(note: Note, original: Study) -> bool:
    if note.kind not in DETAILS or note.earlier:
        return False
    # The first release made a title of the players' names where it could not tell who had X.
    x, o = original.root.text("x"), original.root.text("o")
    return bool(original.root.note(note.kind)) or (note.kind == "title" and note.text in (f"{x} v {o}", f"{o} v {x}"))


def _replayed(study: Study, model: Study) -> Study:
    """The same moves and notes from the model's start and under its rules, as far as they fit."""
    if study.start == model.start:
        return study if study.assumed == model.assumed else replace(study, assumed=model.assumed)
    names, cells = study.rules.names, model.rules.cells_by_name
    lines = {study.root: model.start}
    for node in study:
        for child in node.children if node in lines else ():
            with suppress(IllegalMoveError, NotationError):
                lines[child] = lines[node].play(names[child.line.move])

    def moved(notes: Notes) -> Iterator[Note]:
        for note in notes:
            if is_foreign(note):
                yield note
            elif all(names[cell] in cells for cell in note.cells):
                yield note._replace(cells=tuple(cells[names[cell]] for cell in note.cells))

    rebuilt: dict[Node, Node] = {}
    for node in reversed(lines):
        children = tuple(rebuilt.pop(child) for child in node.children if child in lines)
        rebuilt[node] = Node(lines[node], children, tuple(moved(node.notes)))

    played = model.start
    with suppress(IllegalMoveError, NotationError):
        for name in study.played.names:
            played = played.play(name)
    return Study(rebuilt[study.root], played, model.assumed, study.key)

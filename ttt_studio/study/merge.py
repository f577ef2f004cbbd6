"""One three-way merge, which serves saving over a changed file, following an original, joining studies and undo."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from ttt_studio.errors import StudioError
from ttt_studio.game import Line
from ttt_studio.study.node import Node
from ttt_studio.study.notes import accounts_for, tidy
from ttt_studio.study.study import Study

Item = TypeVar("Item", bound=Hashable)
Versions = tuple[Node | None, Node | None, Node | None]
"""One node in the base, in our version and in theirs; None where that version lacks it."""


def merge(base: Study, ours: Study, theirs: Study) -> Study:
    """Returns ours, with the changes that lead from `base` to `theirs`.

    Where one side deleted a line that the other added to, the additions stay, with the moves that lead
    to them. Shared subtrees are skipped, and whatever is unchanged in ours remains the same object.
    """
    if theirs is base or theirs is ours:
        return ours
    study = ours.with_root(merge_nodes(base.root, ours.root, theirs.root))
    return study.set_played(_played(base.played, ours.played, theirs.played))


def join(first: Study, *others: Study) -> Study:
    """Returns every line and note of these studies of one game, none twice.

    The played line is the first study's, or a later one's that continues it. Raises `StudioError` if the
    studies differ in their rules or their start.
    """
    study = first
    for other in others:
        if other.rules != study.rules:
            raise StudioError(f"these are different games: the rules are {study.rules} and {other.rules}")
        if other.start != study.start:
            raise StudioError("these are different games: they start from different positions")
        if study.assumed and not other.assumed:
            study = replace(study, assumed=False)
        study = _joined(study, other)
    return study


def _joined(first: Study, second: Study) -> Study:
    """Most often one only adds to the other, which is far quicker to see than to merge."""
    if first.played == second.played:
        if _only_adds_to(second.root, first.root):
            return first.with_root(second.root)
        if _only_adds_to(first.root, second.root):
            return first
    return merge(Study.of(first.start), first, second)


def _only_adds_to(later: Node, earlier: Node) -> bool:
    pending = [(later, earlier)]
    while pending:
        new, old = pending.pop()
        if new.line.move != old.line.move or len(new.children) < len(old.children):
            return False
        if old.notes and old.notes != new.notes and old.notes != tuple(note for note in new.notes if note in old.notes):
            return False
        pending += zip(new.children, old.children, strict=False)
    return True


def is_same(first: Study, second: Study) -> bool:
    """Returns whether two studies hold the same lines and notes in the same order, and the same played line."""
    if first.played.ply != second.played.ply or first.start != second.start:
        return False
    pending = [(first.root, second.root)]
    while pending:
        ours, theirs = pending.pop()
        if ours is theirs:
            continue
        if ours.line.move != theirs.line.move or ours.notes != theirs.notes:
            return False
        if len(ours.children) != len(theirs.children):
            return False
        pending += zip(ours.children, theirs.children, strict=False)
    return True


def contains(whole: Study, part: Study) -> bool:
    """Returns whether every line and note of `part` is in `whole`."""
    if whole.start != part.start:
        return False
    pending = [(whole.root, part.root)]
    while pending:
        holder, node = pending.pop()
        if holder is node:
            continue
        if holder.notes != node.notes and not all(accounts_for(holder.notes, note) for note in node.notes):
            return False
        for child in node.children:
            match = holder.child(child.line.move)
            if match is None:
                return False
            pending.append((match, child))
    return True


def merge_nodes(base: Node | None, ours: Node, theirs: Node) -> Node:
    """Returns the merged tree. It keeps a stack of its own, since a line can be deeper than Python's."""
    roots: Versions = (base, ours, theirs)
    stack: list[tuple[Versions, Iterator[Versions], list[Node]]] = [(roots, _children(roots), [])]
    while True:
        versions, pending, children = stack[-1]
        for below in pending:
            was, our, their = below
            if their is was or their is our:
                settled = our
            elif our is was:
                settled = their
            else:
                stack.append((below, _children(below), []))
                break
            if settled:
                children.append(settled)
        else:
            stack.pop()
            node = _merged(versions, tuple(children))
            if not stack:
                return node or ours
            if node:
                _, _, siblings = stack[-1]
                siblings.append(node)


def _children(versions: Versions) -> Iterator[Versions]:
    base, ours, theirs = map(_by_move, versions)
    for move in _interleaved(list(base), list(ours), list(theirs)):
        yield base.get(move), ours.get(move), theirs.get(move)


def _by_move(node: Node | None) -> dict[int, Node]:
    return {child.line.move: child for child in node.children} if node else {}


def _merged(versions: Versions, children: tuple[Node, ...]) -> Node | None:
    base, ours, theirs = versions
    node = ours or theirs
    if node is None:
        return None
    if ours and theirs and ours.notes == theirs.notes:
        return ours.with_children(children)
    notes = tidy(merge_items(*(each.notes if each else () for each in versions)))
    was_deleted = base is not None and (ours is None or theirs is None)
    if was_deleted and not children and not notes:
        return None
    return node.with_children(children).with_notes(notes)


def merge_items(base: Sequence[Item], ours: Sequence[Item], theirs: Sequence[Item]) -> Sequence[Item]:
    """Returns the items that either side added, and those that neither removed."""
    if theirs in (base, ours):
        return ours
    removed = set(base) - (set(ours) & set(theirs))
    return [item for item in _interleaved(base, ours, theirs) if item not in removed]


def _interleaved(base: Sequence[Item], ours: Sequence[Item], theirs: Sequence[Item]) -> Sequence[Item]:
    """The items of both sides: in our order, unless only they reordered."""
    if ours == theirs:
        return ours
    lead, follow = ours, theirs
    if _reordered(base, theirs) and not _reordered(base, ours):
        lead, follow = theirs, ours
    before: dict[Item, list[Item]] = {item: [] for item in lead}
    waiting: list[Item] = []
    for item in follow:
        if item in before:
            before[item] = waiting
            waiting = []
        else:
            waiting.append(item)
    return [each for item in lead for each in (*before[item], item)] + waiting


def _reordered(base: Sequence[Item], side: Sequence[Item]) -> bool:
    common = set(base) & set(side)
    return [item for item in base if item in common] != [item for item in side if item in common]


def _played(base: Line, ours: Line, theirs: Line) -> Line:
    """Theirs, if only they changed it or if it goes on from ours."""
    if ours == base:
        return theirs
    if theirs != base and theirs.starts_with(ours):
        return theirs
    return ours

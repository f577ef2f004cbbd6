"""One three-way merge, which serves saving over a changed file, joining studies and undo."""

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
    """Ours, with the changes that lead from `base` to `theirs`.

    Where one side deleted a line that the other added to, the additions stay, with the moves that lead
    to them. Shared subtrees are skipped, and whatever is unchanged in ours remains the same object.
    """
    if theirs is base or theirs is ours:
        return ours
    root = merge_nodes(base.root, ours.root, theirs.root)
    study = ours if root is ours.root else replace(ours, root=root)
    return study.set_played(_played(base.played, ours.played, theirs.played))


def join(first: Study, *others: Study) -> Study:
    """Every line and note of these studies of one game, none twice.

    The played line is the first study's, or a later one's that continues it.
    """
    study = first
    for other in others:
        if other.rules != study.rules:
            raise StudioError(f"these are different games: the rules are {study.rules} and {other.rules}")
        if other.start != study.start:
            raise StudioError("these are different games: they start from different positions")
        nothing = Study.of(study.start)
        study = replace(merge(nothing, study, other), assumed=study.assumed and other.assumed)
    return study


def contains(whole: Study, part: Study) -> bool:
    """Whether every line and note of `part` is in `whole`."""
    pending: list[tuple[Node | None, Node]] = [(whole.root if whole.start == part.start else None, part.root)]
    while pending:
        holder, node = pending.pop()
        if holder is None or not all(accounts_for(holder.notes, note) for note in node.notes):
            return False
        if holder is not node:
            pending += [(holder.child(child.line.move), child) for child in node.children]
    return True


def merge_nodes(base: Node | None, ours: Node, theirs: Node) -> Node:
    roots: Versions = (base, ours, theirs)
    stack: list[tuple[Versions, Iterator[Versions], list[Node]]] = [(roots, _children(roots), [])]
    while True:
        versions, pending, children = stack[-1]
        for below in pending:
            was, our, their = below
            if their is was or their is our:
                children += [our] if our else []
            elif our is was:
                children += [their] if their else []
            else:
                stack.append((below, _children(below), []))
                break
        else:
            stack.pop()
            node = _merged(versions, tuple(children))
            if not stack:
                return node or ours
            stack[-1][2].extend([node] if node else [])


def _children(versions: Versions) -> Iterator[Versions]:
    base, ours, theirs = ({c.line.move: c for c in node.children} if node else {} for node in versions)
    for move in _interleaved(list(base), list(ours), list(theirs)):
        yield base.get(move), ours.get(move), theirs.get(move)


def _merged(versions: Versions, children: tuple[Node, ...]) -> Node | None:
    base, ours, theirs = versions
    notes = tidy(merge_items(*(node.notes if node else () for node in versions)))
    node = ours or theirs
    deleted = base is not None and (ours is None or theirs is None)
    if node is None or (deleted and not children and not notes):
        return None
    return node.with_children(children).with_notes(notes)


def merge_items(base: Sequence[Item], ours: Sequence[Item], theirs: Sequence[Item]) -> Sequence[Item]:
    """The items that either side added, and those that neither removed."""
    if theirs in (base, ours):
        return ours
    removed = set(base) - (set(ours) & set(theirs))
    return [item for item in _interleaved(base, ours, theirs) if item not in removed]


def _interleaved(base: Sequence[Item], ours: Sequence[Item], theirs: Sequence[Item]) -> Sequence[Item]:
    """The items of both sides: in our order, unless only they reordered."""
    if ours == theirs:
        return ours
    lead, follow = (theirs, ours) if _reordered(base, theirs) and not _reordered(base, ours) else (ours, theirs)
    before: dict[Item, list[Item]] = {item: [] for item in lead}
    waiting: list[Item] = []
    for item in follow:
        if item in before:
            before[item], waiting = waiting, []
        else:
            waiting.append(item)
    return [each for item in lead for each in (*before[item], item)] + waiting


def _reordered(base: Sequence[Item], side: Sequence[Item]) -> bool:
    common = set(base) & set(side)
    return [item for item in base if item in common] != [item for item in side if item in common]


def _played(base: Line, ours: Line, theirs: Line) -> Line:
    return theirs if ours == base or (theirs != base and theirs.starts_with(ours)) else ours

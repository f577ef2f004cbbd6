"""Undo and redo. Each is a merge, so it takes back one edit and leaves whatever others did since."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from ttt_studio import limits
from ttt_studio.game import Line
from ttt_studio.study.collection import Games
from ttt_studio.study.merge import is_same, join, merge
from ttt_studio.study.node import Node
from ttt_studio.study.study import Study


class Change(NamedTuple):
    """An edit within one game."""

    before: Study
    after: Study
    at: Line
    """Where the edit was made."""

    def reversed(self) -> "Change":
        return Change(self.after, self.before, self.at)

    def applied_to(self, current: Study) -> Study:
        """Returns `current` with this edit made, whatever else has happened to it."""
        if current is self.before:
            return self.after
        return merge(self.before, current, self.after)

    def made_in(self, games: Games, key: str) -> Games | None:
        """Returns the games with this edit made, or None if its game has left them or has other rules now."""
        current = games.get(key)
        if current is None or current.start != self.after.start:
            return None
        return games | {key: self.applied_to(current)}

    def trimmed(self) -> "Change":
        """Returns the same change without what it left alone, small enough to store."""
        before = replace(self.before, root=_differing(self.before.root, self.after.root))
        after = replace(self.after, root=_differing(self.after.root, self.before.root))
        return Change(before, after, self.at)


class Placement(NamedTuple):
    """Games that were added to a file, moved in it or deleted from it."""

    studies: tuple[Study, ...]
    before: int | None
    after: int | None
    """The index of the first of them in the file, or None while they are not in it."""

    @property
    def at(self) -> Line:
        return self.studies[0].start

    def reversed(self) -> "Placement":
        return Placement(self.studies, self.after, self.before)

    def made_in(self, games: Games, key: str) -> Games | None:
        """Returns the games so arranged, or None if that would lose someone's later work or empty the file."""
        placed = {study.key: study for study in self.studies}
        present = {key: games[key] for key in placed if key in games}
        others = [(key, study) for key, study in games.items() if key not in placed]
        if self.after is None:
            is_untouched = all(is_same(study, placed[key]) for key, study in present.items())
            return dict(others) if present and others and is_untouched else None
        block = present
        if self.before is None:
            block = {key: _restored(study, present.get(key)) for key, study in placed.items()}
        if not block:
            return None
        others[self.after : self.after] = block.items()
        return dict(others)


def _restored(deleted: Study, present: Study | None) -> Study:
    """A deleted game returns when another writer changes it, but without our lines and notes. This adds them."""
    if present is None:
        return deleted
    if present.start != deleted.start:
        return present
    stated = present.details
    return join(present, deleted.annotate(deleted.start, drop=lambda note: note.kind in stated))


class Step(Protocol):
    """One entry of a history: made in this run, or read back from an earlier one."""

    @property
    def label(self) -> str: ...

    @property
    def key(self) -> str:
        """The key of the game that was edited, or of the first that was placed."""

    @property
    def change(self) -> Change | Placement: ...


@dataclass(frozen=True, slots=True, eq=False)
class NewStep:
    """A step of this run."""

    label: str
    key: str
    change: Change | Placement


@dataclass
class History:
    done: deque[Step] = field(default_factory=lambda: deque(maxlen=limits.UNDO_STEPS))
    undone: list[Step] = field(default_factory=list)

    def record(self, label: str, key: str, change: Change | Placement) -> Step:
        """Returns the new last step. Nothing can be redone after it."""
        step = NewStep(label, key, change)
        self.done.append(step)
        self.undone.clear()
        return step


def _differing(node: Node, reference: Node) -> Node:
    """`node`, less the notes and subtrees it shares with `reference`. Shared moves stay, bare, for their order."""
    pairs = [(node, reference)]
    for ours, theirs in pairs:  # The list grows as it is walked, parents before children.
        if ours is theirs:
            continue
        for child in ours.children:
            match = theirs.child(child.line.move)
            if match:
                pairs.append((child, match))

    trimmed: dict[Node, Node] = {}
    for ours, theirs in reversed(pairs):
        children = () if ours is theirs else tuple(trimmed.get(child, child) for child in ours.children)
        notes = () if ours.notes == theirs.notes else ours.notes
        trimmed[ours] = Node(ours.line, children, notes)
    return trimmed[node]

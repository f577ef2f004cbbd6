"""Undo and redo. Each is a merge, so it takes back one edit and leaves whatever others did since."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from ttt_studio import limits
from ttt_studio.game import Line
from ttt_studio.study.merge import merge
from ttt_studio.study.node import Node
from ttt_studio.study.study import Study


class Change(NamedTuple):
    before: Study
    after: Study
    at: Line
    """Where the edit was made."""

    def undone(self, current: Study) -> Study:
        return self.before if current is self.after else merge(self.after, current, self.before)

    def redone(self, current: Study) -> Study:
        return self.after if current is self.before else merge(self.before, current, self.after)

    def trimmed(self) -> "Change":
        """The same change without what it left alone, small enough to store."""
        before, after = (
            _differing(self.before.root, self.after.root),
            _differing(self.after.root, self.before.root),
        )
        return Change(replace(self.before, root=before), replace(self.after, root=after), self.at)


class Step(Protocol):
    """One entry of a history: made in this run, or read back from an earlier one."""

    @property
    def label(self) -> str: ...
    @property
    def key(self) -> str:
        """The key of the study that was edited."""

    @property
    def change(self) -> Change: ...


@dataclass(frozen=True, slots=True, eq=False)
class Edit:
    label: str
    key: str
    change: Change


@dataclass
class History:
    done: deque[Step] = field(default_factory=lambda: deque(maxlen=limits.UNDO_STEPS))
    undone: list[Step] = field(default_factory=list)

    def record(self, label: str, change: Change) -> Step:
        self.done.append(step := Edit(label, change.after.key, change))
        self.undone.clear()
        return step


def _differing(node: Node, reference: Node) -> Node:
    """`node`, less the notes and subtrees it shares with `reference`. Shared moves stay, bare, for their order."""
    pairs = [(node, reference)]
    for ours, theirs in pairs:
        pairs += [
            (child, match) for child in ours.children if ours is not theirs and (match := theirs.child(child.line.move))
        ]
    trimmed: dict[Node, Node] = {}
    for ours, theirs in reversed(pairs):
        children = () if ours is theirs else tuple(trimmed.get(child, child) for child in ours.children)
        trimmed[ours] = Node(ours.line, children, () if ours.notes == theirs.notes else ours.notes)
    return trimmed[node]

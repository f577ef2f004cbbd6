"""A study's nodes by move number and position. An edit updates the index at the cost of the edit alone."""

from bisect import insort
from collections.abc import Callable, Iterable

from ttt_studio.game.identity import PositionKey, position_key
from ttt_studio.study.node import Node

Level = dict[PositionKey, list[Node]]
Change = tuple[Node | None, Node | None]
"""One line's node before and after an edit; None where the line is absent."""


class PositionIndex:
    """Each move number is indexed when it is first asked for, so a huge study costs only as far as it is walked."""

    def __init__(self, root: Node, keep: Callable[[Node], bool] | None = None) -> None:
        """`keep` leaves out the nodes that it refuses, with all that follows them."""
        self._keep = keep
        self._start_from(root)

    def _start_from(self, root: Node) -> None:
        self.root = root
        self._levels: list[Level] = [{} for _ in range(root.line.ply)] + [{position_key(root.line): [root]}]
        self._deepest: list[Node] | None = [root]
        """The last level in the tree's order, until an edit outdates it."""
        self._in_order: set[tuple[int, PositionKey]] | None = None
        """The entries that were sorted since lines last changed places; None if all are in order."""
        self._twinned: set[Node] = set()
        """The nodes that share their entry with another."""

    def nodes(self, ply: int, key: PositionKey) -> list[Node]:
        """Returns the nodes with this position at this move number, in the tree's order."""
        nodes = self._level(ply).get(key, [])
        if len(nodes) > 1 and self._in_order is not None and (ply, key) not in self._in_order:
            nodes.sort(key=self.order)
            self._in_order.add((ply, key))
        return nodes

    def is_alone(self, node: Node) -> bool:
        """Whether no other node has this one's position and move number. It is much quicker than `nodes`."""
        while node.line.ply >= len(self._levels):
            self._add_level()
        return node not in self._twinned

    def present(self, ply: int, keys: list[PositionKey]) -> set[PositionKey]:
        """Returns those of these positions that some line reaches at this move number."""
        return self._level(ply).keys() & keys

    def has_any(self, ply: int, keys: list[PositionKey]) -> bool:
        """Whether some line reaches one of these positions at this move number."""
        return not self._level(ply).keys().isdisjoint(keys)

    def order(self, node: Node) -> list[int]:
        """Returns which child is taken at each move from the root to `node`, which sorts as the tree does."""
        parent, choices = self.root, []
        for move in node.line.moves[parent.line.ply :]:
            choice = [child.line.move for child in parent.children].index(move)
            choices.append(choice)
            parent = parent.children[choice]
        return choices

    def follow(self, root: Node) -> None:
        """Become the index of another version. The subtrees that the two share are not looked at."""
        old = self.root
        if root is old:
            return
        if root.line is not old.line:
            # Another game, or another reading of the file: it shares no node with this one.
            self._start_from(root)
            return
        self.root, self._deepest = root, None
        changes: list[Change] = [(old, root)]
        for level in self._levels[root.line.ply :]:
            self._apply(changes, level)
            changes = [below for change in changes for below in self._changes_below(*change)]

    def _level(self, ply: int) -> Level:
        while ply >= len(self._levels):
            self._add_level()
        return self._levels[ply]

    def _add_level(self) -> None:
        parents: Iterable[Node]
        if self._deepest is None:
            parents = (node for nodes in self._levels[-1].values() for node in nodes)
            self._in_order = set()
        else:
            parents = self._deepest
        children = [child for parent in parents for child in parent.children]
        if self._keep:
            children = list(filter(self._keep, children))
        level: Level = {}
        for child in children:
            alone = [child]
            nodes = level.setdefault(position_key(child.line), alone)
            if nodes is not alone:
                nodes.append(child)
                self._twinned.update((nodes[0], child))
        self._levels.append(level)
        self._deepest = children

    def _apply(self, changes: list[Change], level: Level) -> None:
        for old, new in changes:
            if old is None:
                continue
            key = position_key(old.line)
            nodes = level[key]
            if new:
                nodes[nodes.index(old)] = new
            else:
                nodes.remove(old)
            self._twinned.discard(old)
            if not nodes:
                del level[key]
            elif len(nodes) == 1:
                self._twinned.discard(nodes[0])
            elif new:
                self._twinned.add(new)
        # Last, because only nodes that are still in the tree have a place in its order.
        for old, new in changes:
            if new and old is None:
                nodes = level.setdefault(position_key(new.line), [])
                if nodes:
                    self._twinned.update((nodes[0], new))
                    insort(nodes, new, key=self.order)
                else:
                    nodes.append(new)

    def _changes_below(self, old: Node | None, new: Node | None) -> list[Change]:
        before = {child.line.move: child for child in old.children} if old else {}
        after = {child.line.move: child for child in new.children} if new else {}
        if [move for move in before if move in after] != [move for move in after if move in before]:
            self._in_order = set()
        pairs = ((before.get(move), after.get(move)) for move in before | after)
        return [(was, now) for was, now in pairs if was is not now]

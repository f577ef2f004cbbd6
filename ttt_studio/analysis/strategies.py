"""A strategy, which a proof is too: one move at each of a side's turns, and every reply at the other's."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ttt_studio.analysis.verdicts import Verdict
from ttt_studio.analysis.wording import listed
from ttt_studio.game import Line, Position, Rules, Side
from ttt_studio.game.identity import common_form
from ttt_studio.study import Node, Note, Study
from ttt_studio.study.node import chain_to
from ttt_studio.study.notes import ANALYSIS

ANY_OTHER_MOVE, ANY_MOVE = "any other move", "any move"
UNFINISHED = "and so on"


class Branch(NamedTuple):
    move: int
    others: tuple[int, ...] = ()
    """Further replies that lose in the same way: what follows `move` wins after each of them too."""
    rest: str = ""
    """If it stands for all the replies that no other branch has, the words for them."""

    def label(self, rules: Rules) -> str:
        """Such as `h9`, `h5 or h9`, or `any other move`."""
        return self.rest or listed(rules, (self.move, *self.others), "or")


@dataclass(frozen=True)
class Strategy:
    """The side wins at once wherever it can, and otherwise plays the move that is given."""

    start: Line
    side: Side
    verdict: Verdict
    """Of the start."""
    steps: Mapping[Position, tuple[Branch, ...]]
    is_whole: bool = True
    """If not, a limit of time or size has left some positions without their branches."""
    is_symmetric: bool = False
    """Turned and flipped positions count as one, and `steps` has only their common form."""

    def branches(self, line: Line) -> tuple[Branch, ...]:
        """The side's one move, or the opponent's replies with the largest group last. None where the game ends.

        In a proof without a table, a four has only its block.
        """
        if line.result:
            return ()
        if not self.is_symmetric:
            return self.steps.get(line.position, ())
        position, symmetry = common_form(line.rules, line.position)
        return tuple(sorted(Branch(symmetry.source(each.move)) for each in self.steps.get(position, ())))

    @property
    def size(self) -> int:
        """How many positions it has, counting the start and those that end the game."""
        return len(self._first_lines())

    def study(self) -> Study:
        """Its lines as what-ifs after the start. A position is continued once, and gathered replies are named."""
        first_lines, key = self._first_lines(), self._key()
        nodes: dict[Hashable, Node] = {}
        for line in reversed(first_lines.values()):
            children = []
            for branch in self.branches(line):
                after = line.play(branch.move)
                child = nodes[key(after)] if first_lines[key(after)] == after else Node(after)
                if branch.others:
                    name = ", ".join(filter(None, [branch.label(line.rules), child.name]))
                    child = child.with_notes((Note("name", name, ANALYSIS),))
                children.append(child)
            notes = () if children or line.result else (Note("name", UNFINISHED, ANALYSIS),)
            nodes[key(line)] = Node(line, tuple(children), notes)
        return Study(chain_to(nodes[key(self.start)], 0), self.start)

    def gathered(self) -> "Strategy":
        """The same, with the replies that all lose to one immediate win in one branch."""
        steps = dict(self.steps)
        for line in self._first_lines().values():
            if line.to_move != self.side and line.position in steps:
                groups: dict[Hashable, list[int]] = {}
                for branch in steps[line.position]:
                    groups.setdefault(self._way_of_losing(line.play(branch.move)), []).append(branch.move)
                steps[line.position] = branches_of(list(groups.values()))
        return replace(self, steps=steps)

    def _way_of_losing(self, line: Line) -> Hashable:
        """The same for positions that are lost on the spot, or to the same winning move."""
        if line.result == self.side:
            return "on the spot"
        answer = self.branches(line)
        if answer and line.play(answer[0].move).result == self.side:
            return answer[0].move
        return line.position

    def _key(self) -> Callable[[Line], Hashable]:
        if self.is_symmetric:
            return lambda line: common_form(line.rules, line.position).position
        return lambda line: (line.position, line.result)

    def _first_lines(self) -> dict[Hashable, Line]:
        """For each position the first line to reach it, the shortest lines first."""
        key = self._key()
        first_lines, pending = {key(self.start): self.start}, deque([self.start])
        while pending:
            line = pending.popleft()
            for branch in self.branches(line):
                after = line.play(branch.move)
                if first_lines.setdefault(key(after), after) is after:
                    pending.append(after)
        return first_lines


def branches_of(groups: list[list[int]]) -> tuple[Branch, ...]:
    """From all the replies, grouped by how they lose. The first of each group stands for it."""
    branches = [Branch(group[0], tuple(group[1:])) for group in sorted(groups, key=len)]
    if branches[-1].others:
        branches[-1] = branches[-1]._replace(rest=ANY_OTHER_MOVE if len(branches) > 1 else ANY_MOVE)
    return tuple(branches)

"""Finding a lane for each line of the map."""

from collections import defaultdict
from collections.abc import Sequence

_WORTH_A_CROSSING = 3
"""A line crosses others only to rise by at least this many lanes."""
_MOST_CROSSINGS = 4


class Lanes:
    """What is taken in each column so far. A set of lanes is an integer with a bit for each."""

    def __init__(self) -> None:
        self._taken: dict[int, int] = defaultdict(int)
        self._descents: dict[int, int] = defaultdict(int)
        """The lanes that are passed by a branch on its way down to its first move, which is in this column."""

    def take(self, plies: range, name_plies: Sequence[int], parent: int, below: int) -> int:
        """Returns a lane under `below` for a line that branches from lane `parent`, with room above for its names.

        Under everything that is there already, it crosses nothing. But a long game whose what-ifs overlap would
        then be a staircase, so a gap much higher up is taken instead.
        """
        blocked = (1 << below + (2 if name_plies else 1)) - 1
        for ply in plies:
            blocked |= self._taken[ply]
        for ply in name_plies:
            blocked |= (self._taken[ply] | self._descents[ply]) << 1
        lane = blocked.bit_length()
        for gap in range(below + 1, lane - _WORTH_A_CROSSING + 1):
            if not blocked >> gap & 1 and self._crossings(plies, gap) <= _MOST_CROSSINGS:
                lane = gap
                break

        for ply in plies:
            self._taken[ply] |= 1 << lane
        for ply in name_plies:
            self._taken[ply] |= 1 << lane - 1
        self._descents[plies.start] |= (1 << lane) - (1 << parent + 1)
        return lane

    def _crossings(self, plies: range, lane: int) -> int:
        return sum(self._descents[ply] >> lane & 1 for ply in plies)

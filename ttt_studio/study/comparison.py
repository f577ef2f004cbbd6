"""Two lines of one game side by side: where they part, how they differ, and where they meet again."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ttt_studio.game import Line
from ttt_studio.game.identity import Merge, checked_merge, image_keys, position_key


class Pair(NamedTuple):
    """Both lines at one move number."""

    first: Line
    second: Line
    only_first: int
    """The bitboard of the first line's stones that the second lacks, or has in the other colour."""
    only_second: int
    is_same: bool
    """They are at one position, or where symmetry counts at a turn or flip of it."""


@dataclass(frozen=True)
class Comparison:
    first: Line
    second: Line
    merge: Merge = "transpositions"

    def __post_init__(self) -> None:
        checked_merge(self.merge)

    @cached_property
    def parted(self) -> Line:
        """The longest beginning that the two have in common."""
        return self.first.shared_with(self.second)

    @property
    def last_ply(self) -> int:
        return max(self.first.ply, self.second.ply)

    @cached_property
    def meeting(self) -> int | None:
        """The first move number after they part at which they are at one position again."""
        plies = range(self.parted.ply + 1, min(self.first.ply, self.second.ply) + 1)
        return next((ply for ply in plies if self.at(ply).is_same), None)

    def at(self, ply: int) -> Pair:
        """Returns both lines after this many moves. A line that is shorter stays at its end."""
        first, second = self.first.back_to(ply), self.second.back_to(ply)
        keys = image_keys(first) if self.merge == "symmetry" else [position_key(first)]
        return Pair(first, second, _only_in(first, second), _only_in(second, first), position_key(second) in keys)


def _only_in(line: Line, other: Line) -> int:
    return (line.x & ~other.x) | (line.o & ~other.o)

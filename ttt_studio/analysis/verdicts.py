"""What a position is worth. A verdict is proven or unknown; a score is a number, and says which it is."""

from typing import Literal, NamedTuple

from ttt_studio.game import Result, Side

Value = Literal["win", "draw", "loss", "unknown"]

_VERBS: dict[Value, str] = {"win": "wins", "draw": "draws", "loss": "loses", "unknown": "?"}
_POINTS: dict[Value, float] = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_ALWAYS_EXACT = 2
"""No result is quicker than one in this many plies, since immediate ones are always seen."""


class Score(NamedTuple):
    """The points that one side can expect, where a win counts 1 and a draw ½."""

    side: Side
    points: float
    is_proven: bool = False

    def of(self, side: Side) -> float:
        """The points that either side can expect."""
        return self.points if side == self.side else 1 - self.points

    def text(self, side: Side) -> str:
        """`wins`, `draws` or `loses` where that is proven, and otherwise such as `≈ 64%`."""
        points = self.of(side)
        if not self.is_proven:
            return f"≈ {percent(points)}"
        return next(_VERBS[value] for value in _POINTS if _POINTS[value] == points)

    def __str__(self) -> str:
        if self.is_proven and self.points == _POINTS["draw"]:
            return "draw"
        leader: Side = "x" if self.of("x") >= 0.5 else "o"
        return f"{leader.upper()} {self.text(leader)}"


def percent(points: float) -> str:
    """An estimate in whole points, which never reads as a certainty."""
    return f"{min(max(points, 0.01), 0.99):.0%}"


class Verdict(NamedTuple):
    result: Result | None = None
    """The result with best play; None if that is unknown."""
    plies: int | None = None
    """How many moves the win takes, both sides' counted."""
    is_bound: bool = False
    """`plies` comes from a proof, and a quicker win may exist."""

    @staticmethod
    def proven(result: Result | None, plies: int | None) -> "Verdict":
        """The verdict of a proof that takes this many plies."""
        return Verdict(result, plies, is_bound=(plies or 0) > _ALWAYS_EXACT)

    def value(self, side: Side) -> Value:
        if self.result is None:
            return "unknown"
        if self.result == "draw":
            return "draw"
        return "win" if self.result == side else "loss"

    @property
    def score(self) -> Score | None:
        return Score("x", _POINTS[self.value("x")], is_proven=True) if self.result else None

    def before_move(self) -> "Verdict":
        """The same verdict, counted from before the move that led here."""
        return self if self.plies is None else Verdict(self.result, self.plies + 1, self.is_bound)

    def after_move(self) -> "Verdict":
        """The same verdict, counted from after a move that keeps it."""
        if self.plies is None:
            return self
        return Verdict(self.result, self.plies - 1, self.is_bound and self.plies - 1 > _ALWAYS_EXACT)

    def is_tighter_than(self, other: "Verdict") -> bool:
        """Whether this says more of one position than `other` does: a result, or the same in fewer plies."""
        if not self.result or not other.result:
            return bool(self.result)
        return (self.plies or 0) < (other.plies or 0)

    def is_slower_than(self, other: "Verdict") -> bool:
        """Whether this win is proven to take longer. Of a bound, all we know is whether it is immediate."""
        return (self.plies or 0) > (other.plies or 0) and (not self.is_bound or other.plies == 1)

    @property
    def distance(self) -> str:
        return f"in at most {self.plies}" if self.is_bound else f"in {self.plies}"

    def as_move_by(self, side: Side) -> str:
        """A move's verdict as a cell shows it, such as `wins ≤7`."""
        verb = _VERBS[self.value(side)]
        if self.plies is None:
            return verb
        return f"{verb} ≤{self.plies}" if self.is_bound else f"{verb} {self.plies}"

    def __str__(self) -> str:
        if self.result in (None, "draw"):
            return self.result or "unknown"
        winner = f"{self.result.upper()} wins"
        return f"{winner} {self.distance}" if self.plies else winner


UNKNOWN = Verdict()

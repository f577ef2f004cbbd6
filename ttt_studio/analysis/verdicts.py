"""A verdict is proven, or it is unknown."""

from typing import Literal, NamedTuple

from ttt_studio.game import Result, Rules, Side, other

Value = Literal["win", "draw", "loss", "unknown"]


class Verdict(NamedTuple):
    result: Result | None = None
    """The result with best play; None if that is unknown."""
    plies: int | None = None
    """How many moves the win takes, both sides' counted."""
    is_bound: bool = False
    """`plies` comes from a proof, and a quicker win may exist."""

    def value(self, side: Side) -> Value:
        values: dict[Result | None, Value] = {
            side: "win",
            other(side): "loss",
            "draw": "draw",
            None: "unknown",
        }
        return values[self.result]

    def before_move(self) -> "Verdict":
        """The same verdict, counted from before the move that led here."""
        return self if self.plies is None else self._replace(plies=self.plies + 1)

    def after_move(self) -> "Verdict":
        return self if self.plies is None else self._replace(plies=self.plies - 1)

    def is_slower_than(self, other: "Verdict") -> bool:
        """Whether this win is proven to take longer. Of a bound, all we know is whether it is immediate."""
        return (self.plies or 0) > (other.plies or 0) and (not self.is_bound or other.plies == 1)

    @property
    def distance(self) -> str:
        return f"in {'at most ' * self.is_bound}{self.plies}"

    def as_move_by(self, side: Side) -> str:
        """A move's verdict as a cell shows it."""
        word = {"win": "wins", "loss": "loses", "draw": "draws", "unknown": "?"}[self.value(side)]
        return word if self.plies is None else f"{word} {'≤' * self.is_bound}{self.plies}"

    def merit(self, side: Side) -> tuple[int, int]:
        """Higher is better for `side`: a quicker win, or a slower loss."""
        rank = {"win": 2, "draw": 1, "unknown": 0, "loss": -1}[self.value(side)]
        return rank, -rank * (self.plies or 0)

    def __str__(self) -> str:
        if self.result in (None, "draw"):
            return self.result or "unknown"
        return f"{self.result.upper()} wins" + (f" {self.distance}" if self.plies else "")


UNKNOWN = Verdict()


class Estimate(NamedTuple):
    """An outside engine's opinion, which is never a verdict, even when it claims a win."""

    engine: str
    side: Side
    score: str
    """For `side`, in the engine's own units, such as `-35` or `+M7`; empty if it gave none."""
    moves: tuple[int, ...]

    def described(self, rules: Rules) -> str:
        score = f"estimates {self.score} for {self.side.upper()}, and " if self.score else ""
        return f"{self.engine} {score}would play {' '.join(rules.names[move] for move in self.moves[:6])}."

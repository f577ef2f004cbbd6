"""A verdict is proven, or it is unknown."""

from typing import Literal, NamedTuple

from ttt_studio.game import Result, Side, other

Value = Literal["win", "draw", "loss", "unknown"]


class Verdict(NamedTuple):
    result: Result | None = None
    """The result with best play; None if that is unknown."""
    plies: int | None = None
    """How many moves the win takes, both sides' counted."""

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
        return self if self.plies is None else Verdict(self.result, self.plies + 1)

    def merit(self, side: Side) -> tuple[int, int]:
        """Higher is better for `side`: a quicker win, or a slower loss."""
        rank = {"win": 2, "draw": 1, "unknown": 0, "loss": -1}[self.value(side)]
        return rank, -rank * (self.plies or 0)

    def __str__(self) -> str:
        if self.result in (None, "draw"):
            return self.result or "unknown"
        return f"{self.result.upper()} wins" + (f" in {self.plies}" if self.plies else "")


UNKNOWN = Verdict()

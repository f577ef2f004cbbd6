"""Opinions of positions that are not proven, and the interface of whatever gives them."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from ttt_studio.analysis.verdicts import Score
from ttt_studio.game import Line, Rules, Side

Stop = Callable[[], bool]
"""Asked now and then during a search, which ends when it returns True."""

_MOVES_QUOTED = 6


def never() -> bool:
    return False


class Variation(NamedTuple):
    moves: tuple[int, ...]
    """A move, and the play that is expected to follow it."""
    points: float
    """For the side that makes the first of them."""


class Opinion(NamedTuple):
    """What an outside engine said. It is never a verdict, even when it claims a win."""

    engine: str
    moves: tuple[int, ...]
    score: str = ""
    """For the side to move, in the engine's own words, such as `-35` or `+M7`; empty if it gave none."""
    points: float | None = None
    """The same score, on the scale of every `Score`."""

    def described(self, line: Line) -> str:
        """A sentence on the position that the engine was asked about."""
        moves = " ".join(line.rules.names[move] for move in self.moves[:_MOVES_QUOTED])
        return f"{self.engine} estimates {self.score} for {line.to_move.upper()}, and would play {moves}."


class Estimate(NamedTuple):
    source: str
    side: Side
    """The side to move."""
    points: float
    """For `side`."""
    variations: tuple[Variation, ...]
    """The best first."""
    effort: int = 0
    """How much work stands behind it, in a unit of the source's own."""
    opinion: Opinion | None = None

    @property
    def score(self) -> Score:
        return Score(self.side, self.points)

    def turned(self, carry: Callable[[int], int]) -> "Estimate":
        """The same estimate of a turned or flipped board, where `carry` says where each cell goes."""
        variations = tuple(Variation(tuple(map(carry, moves)), points) for moves, points in self.variations)
        opinion = self.opinion
        if opinion:
            opinion = opinion._replace(moves=tuple(map(carry, opinion.moves)))
        return self._replace(variations=variations, opinion=opinion)


class Estimator(Protocol):
    """A source of estimates. `Estimating` has a list of them, and asks each in turn until one answers."""

    source: str
    """Tells its estimates from those of others."""
    ranks_moves: bool
    """Whether it scores several moves. If not, it is also asked about the positions after some of them."""

    def serves(self, rules: Rules) -> bool:
        """Whether it is worth asking about games with these rules."""

    def estimate(self, line: Line, seconds: float, stop: Stop = never, moves: int = 3) -> Estimate | None:
        """Think about an unfinished game, ranking this many moves if it can. None if it has nothing to say."""

"""What passes between an `Analyst` and its worker process."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from ttt_studio import limits
from ttt_studio.analysis.analyses import Analysis
from ttt_studio.analysis.entries import Entry, Key
from ttt_studio.analysis.judgements import Judgement
from ttt_studio.analysis.reviews import Review
from ttt_studio.game import Line

if TYPE_CHECKING:  # A screen is painted before anything is asked, so it need not wait for these.
    from ttt_studio.analysis.solver import Solver
    from ttt_studio.analysis.strategies import Strategy

Reply = TypeVar("Reply")

_JUDGING_SECONDS = 0.6
_GLANCING_SECONDS = 0.1


class SearchSettings(NamedTuple):
    seconds: float = 60
    """How long to deepen on one position. With 0, nothing is searched unasked."""
    megabytes: int = limits.SEARCH_MEGABYTES
    engine: str = ""


@dataclass(frozen=True)
class Question(ABC, Generic[Reply]):
    line: Line

    @abstractmethod
    def answer(self, solver: "Solver") -> Reply:
        """Runs in the worker, or at once where a table answers."""


class JudgeQuestion(Question[Judgement]):
    def answer(self, solver: "Solver") -> Judgement:
        solver.survey([self.line.back_to(self.line.ply - 1), self.line], _JUDGING_SECONDS)
        return solver.findings.judge(self.line)


class ReviewQuestion(Question[Review]):
    def answer(self, solver: "Solver") -> Review:
        return solver.review(self.line)


class GlanceQuestion(Question[Analysis]):
    def answer(self, solver: "Solver") -> Analysis:
        return solver.glance(self.line, _GLANCING_SECONDS)


class ProofQuestion(Question["Strategy | None"]):
    def answer(self, solver: "Solver") -> "Strategy | None":
        return solver.proof(self.line)


@dataclass(frozen=True)
class MoveQuestion(Question[int]):
    player: str

    def answer(self, solver: "Solver") -> int:
        from ttt_studio.analysis.players import SECONDS_A_MOVE, players

        if self.player == "perfect":
            return solver.choose(self.line, Random(), SECONDS_A_MOVE, with_engine=True)
        return players(solver)[self.player](self.line, Random())


# To the worker


class Begin(NamedTuple):
    settings: SearchSettings
    store: Path | None


class RestOn(NamedTuple):
    """Deepen on this position, and no longer on the last."""

    line: Line | None


class FillIn(NamedTuple):
    """Give a score to each position of this game."""

    line: Line | None


class Ask(NamedTuple):
    number: int
    question: Question[object]


Request = RestOn | FillIn | Ask

# From the worker


class Compiling(NamedTuple):
    done: float
    """From 0 to 1. Only a first run compiles."""


class Loaded(NamedTuple):
    """The search is compiled and ready."""


class Learned(NamedTuple):
    entries: dict[Key, Entry]


class Rested(NamedTuple):
    """There is no more to do for this position."""

    line: Line


class Answered(NamedTuple):
    number: int
    reply: object


class Failed(NamedTuple):
    cause: str
    number: int | None = None
    """Of the question that will get no answer."""


class Stopped(NamedTuple):
    """The process has ended unasked."""


News = Compiling | Loaded | Learned | Rested | Answered | Failed | Stopped

"""Asking the sources of estimates. A new source is a class like `BuiltIn`, and a place in `Estimating.sources`."""

from collections.abc import Sequence
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING

from ttt_studio.analysis.analyses import LEAST_CANDIDATES
from ttt_studio.analysis.estimates import Estimate, Estimator, Stop, Variation, never
from ttt_studio.analysis.findings import Findings
from ttt_studio.game import Line, Rules

if TYPE_CHECKING:
    from ttt_studio.analysis.search import Evaluator

_SHARE_FOR_THE_POSITION = 0.5
"""Of the time, for a source that ranks one move. The rest goes to the positions after other moves."""


class BuiltIn:
    """The learned evaluation and its search."""

    source = "built-in"
    ranks_moves = True

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes

    @cached_property
    def evaluator(self) -> "Evaluator":
        from ttt_studio.analysis.search import Evaluator

        return Evaluator(self._megabytes)

    def serves(self, rules: Rules) -> bool:
        return True

    def estimate(self, line: Line, seconds: float, stop: Stop = never, moves: int = LEAST_CANDIDATES) -> Estimate:
        found = self.evaluator.evaluate(line, seconds, stop, candidates=moves)
        variations = tuple(Variation(each.line, each.score) for each in found.candidates)
        return Estimate(self.source, line.to_move, found.score, variations, found.nodes)


class Estimating:
    """Adds estimates to the findings. For one thread at a time."""

    def __init__(self, findings: Findings, megabytes: int, engine: Estimator | None) -> None:
        self._findings = findings
        self._knowledge = findings.knowledge
        self.built_in = BuiltIn(megabytes)
        self.sources: list[Estimator] = [engine, self.built_in] if engine else [self.built_in]
        """In order of preference."""

    def is_current(self, line: Line) -> bool:
        """Whether the position has an estimate that the preferred source was asked for."""
        estimate = self._knowledge.entry(line).estimate
        return estimate is not None and estimate.source == self._preferred(line.rules).source

    def try_out(self, line: Line) -> None:
        """An engine that cannot be run, or refuses the rules, only shows it when asked. Then it is not preferred."""
        for source in self.sources[:-1]:
            source.estimate(line, 0, never, 1)

    def ask(self, line: Line, seconds: float, stop: Stop, moves: int = LEAST_CANDIDATES) -> Estimate:
        """The answer of the first source that has one, which is not kept."""
        until, preferred = monotonic() + seconds, self._preferred(line.rules)
        for source in self.sources[:-1]:
            estimate = source.estimate(line, max(until - monotonic(), 0), stop, moves)
            if estimate:
                return estimate
        estimate = self.built_in.estimate(line, max(until - monotonic(), 0), stop, moves)
        # An engine gives no score for a forced move. This stands in for it, so that it is not asked again.
        if preferred is not self.built_in and preferred.serves(line.rules):
            return estimate._replace(source=preferred.source, effort=0)
        return estimate

    def position(self, line: Line, seconds: float, stop: Stop) -> None:
        self._knowledge.estimate(line, self.ask(line, seconds, stop))

    def position_and_moves(self, line: Line, seconds: float, stop: Stop) -> None:
        """Afterwards each of the first candidates has a score, though the source ranked too few, or they lost."""
        until = monotonic() + seconds
        share = 1 if self._preferred(line.rules).ranks_moves else _SHARE_FOR_THE_POSITION
        self.position(line, seconds * share, stop)
        self.unscored_moves(line, until, stop)

    def unscored_moves(self, line: Line, until: float, stop: Stop) -> None:
        """Give a score to each of the first candidates that has none, even if there is no time left."""
        first = self._findings.analysis(line).candidates[:LEAST_CANDIDATES]
        unscored = [each.line for each in first if not each.score]
        for done, after in enumerate(unscored):
            if not stop():
                self.position(after, max(until - monotonic(), 0) / (len(unscored) - done), stop)
                self._knowledge.settle(line)

    def each(self, lines: Sequence[Line], until: float, stop: Stop) -> None:
        """In equal shares of the time, but for proven positions, which need only their candidates."""
        for done, line in enumerate(lines):
            remaining = until - monotonic()
            if remaining <= 0 or stop():
                return

            def is_needless(line: Line = line) -> bool:
                return stop() or self._knowledge.verdict(line).result is not None

            self.position(line, remaining / (len(lines) - done), is_needless)

    def _preferred(self, rules: Rules) -> Estimator:
        return next(source for source in self.sources if source.serves(rules))

"""Spending a time budget well: on a position, its moves, a game or a choice of move.

Boards that have a table never touch the compiled search, so they never load numba.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from ttt_studio import limits
from ttt_studio.analysis.engine import Engine
from ttt_studio.analysis.findings import Findings
from ttt_studio.analysis.heuristics import by_promise, medium
from ttt_studio.analysis.reviews import Review, review
from ttt_studio.analysis.values import Analysis, analyse, is_solved
from ttt_studio.analysis.verdicts import Verdict
from ttt_studio.game import Line, Rules

if TYPE_CHECKING:
    from ttt_studio.analysis.search import Prover

Stop = Callable[[], bool]
_FIRST_ROUND = 0.02
_LEAST_SLICE = 0.0003
_SHARE_FOR_MOVES = 0.1
"""Of the time, while the position itself is unproven."""
_LONGEST_ESTIMATE = 1.0


def _never() -> bool:
    return False


class Solver:
    """Keeps what it finds, so each question helps the next."""

    def __init__(self, megabytes: int = limits.SEARCH_MEGABYTES, engine: Engine | None = None) -> None:
        self.findings = Findings()
        self.engine = engine
        self._megabytes = megabytes

    @cached_property
    def _prover(self) -> "Prover":
        from ttt_studio.analysis.search import Prover, warm_up

        warm_up()
        return Prover(self._megabytes)

    def prepare(self, rules: Rules) -> None:
        """Load the search, compiling it on a first run. No budget counts this time."""
        if not is_solved(rules):
            _ = self._prover

    def analyse(self, line: Line, seconds: float = 1.0) -> Analysis:
        return deque(self.deepen(line, seconds), maxlen=1)[0]

    def deepen(self, line: Line, seconds: float, stop: Stop = _never) -> Iterator[Analysis]:
        """Ever fuller analyses, in rounds of doubling length, until more time would not help or there is none."""
        if line.result or is_solved(line.rules):
            yield analyse(line)
            return
        deadline = self._deadline(line.rules, seconds)
        length, has_asked = _FIRST_ROUND, False
        while True:
            wants_time = self._prove(line, min(deadline, monotonic() + length), stop)
            found = self.findings.analysis(line)
            share = _SHARE_FOR_MOVES if wants_time else 1
            wants_time |= self._prove_moves(found, min(deadline, monotonic() + length * share), stop)
            yield (found := self.findings.analysis(line))
            if not has_asked and not stop():
                has_asked = True
                if self._ask_engine(line, min((deadline - monotonic()) / 2, _LONGEST_ESTIMATE)):
                    yield self.findings.analysis(line)
            if stop() or monotonic() >= deadline or not (wants_time and found.worth("unknown")):
                return
            length *= 2

    def glance(self, line: Line, seconds: float) -> Analysis:
        """Of the position alone: no time goes to its moves, or to an engine."""
        self._prove(line, self._deadline(line.rules, seconds), _never)
        return self.findings.analysis(line)

    def survey(self, lines: Sequence[Line], seconds: float) -> None:
        """Prove what the time allows of these positions, last first, so that later proofs help earlier ones."""
        if not (lines := [line for line in lines if not (line.result or is_solved(line.rules))]):
            return
        deadline = self._deadline(lines[0].rules, seconds)
        for left, line in reversed(list(enumerate(lines, 1))):
            if (remaining := deadline - monotonic()) <= 0:
                break
            self._ask_engine(line, remaining / left / 2)
            # The late positions get more than an equal share: they are the ones that can be proven.
            length = (deadline - monotonic()) * (1.5 if self.engine else 4) / (left + 3)
            until = monotonic() + length
            self._prove(line, until, _never)
            found = self.findings.analysis(line)
            if found.value in ("win", "draw"):
                self._prove_moves(found, min(until, monotonic() + length / 4), _never)
            self.findings.learn(self.findings.analysis(line))

    def review(self, line: Line, seconds: float = 10.0) -> Review:
        """Grade a game, searching for this long in all."""
        if not is_solved(line.rules):
            self.survey(list(line.ancestry())[::-1], seconds)
        return review(line, self.findings.judge)

    def choose(self, line: Line, rng: Random, seconds: float) -> int:
        """A proven best move; failing that, the medium player's first choice that is not proven to lose."""
        deadline = self._deadline(line.rules, seconds)
        self._prove(line, monotonic() + seconds / 2, _never)
        while not (found := self.findings.analysis(line)).best_moves:
            move = medium(line, rng, shunned=found.worth("loss"))
            self._prove(after := line.play(move), min(deadline, monotonic() + seconds / 8), _never)
            if self.findings.verdict(after).result != after.to_move:
                return move
        return found.proof[0] if found.proof else rng.choice(found.best_moves)

    def _deadline(self, rules: Rules, seconds: float) -> float:
        self.prepare(rules)
        return monotonic() + seconds

    def _prove(self, line: Line, until: float, stop: Stop) -> bool:
        """Says whether more time might help. The search gives up early where it has nothing left to try."""
        if self.findings.is_settled(line):
            return False
        seconds = max(until - monotonic(), 0)
        proof = self._prover.prove(line, seconds, stop)
        self.findings.prove(line, Verdict(proof.result, proof.plies), proof.moves)
        return not proof.result and until - monotonic() < seconds / 2

    def _prove_moves(self, found: Analysis, until: float, stop: Stop) -> bool:
        """The most promising first. Of moves that are each other's mirror images, one is searched."""
        line, rules = found.line, found.line.rules
        symmetries = [each for each in rules.symmetries if each.position(line.position) == line.position]
        unknown = found.worth("unknown")
        moves = [move for move in by_promise(line, unknown) if move == min(s.cell(move) for s in symmetries)]
        wants_time = False
        for done, move in enumerate(moves):
            if stop() or (remaining := until - monotonic()) <= 0:
                wants_time = True
                break
            after = line.play(move)
            wants_time |= self._prove(after, monotonic() + max(remaining / (len(moves) - done), _LEAST_SLICE), stop)
        for move in unknown:
            for symmetry in symmetries[1:]:
                self.findings.prove(line.play(move), self.findings.verdict(line.play(symmetry.cell(move))))
        return wants_time

    def _ask_engine(self, line: Line, seconds: float) -> bool:
        estimate = self.engine.estimate(line, seconds) if self.engine else None
        if estimate:
            self.findings.estimate(line, estimate)
        return estimate is not None

"""The one object to ask about a position, a game or a choice of move.

On a board with a table it answers at once and never loads the compiled search. Otherwise it runs the prover and the
source of estimates side by side, one on each of two cores, and keeps what they find.
"""

from collections.abc import Callable, Sequence
from random import Random
from threading import Event
from time import monotonic
from typing import TypeVar

from ttt_studio import limits
from ttt_studio.analysis import exact
from ttt_studio.analysis.analyses import Analysis
from ttt_studio.analysis.estimates import Estimator, Stop, never
from ttt_studio.analysis.estimating import Estimating
from ttt_studio.analysis.findings import Findings
from ttt_studio.analysis.least_strategies import least_strategy
from ttt_studio.analysis.proofs import ProofBuilder
from ttt_studio.analysis.proving import Proving
from ttt_studio.analysis.reviews import Review
from ttt_studio.analysis.strategies import Strategy
from ttt_studio.errors import AnalysisError, NotationError
from ttt_studio.game import Line, Rules, Side
from ttt_studio.text import quoted

Answer = TypeVar("Answer")

_MEMORY_FOR_ESTIMATES = 0.25
_FIRST_PASS = 0.7
"""The share of a survey's time that goes to all positions. The rest checks the errors that seem to be there."""
_CHECKING_ROUNDS = 4
_PROOF_BEFORE_A_MOVE, _ESTIMATE_OF_A_MOVE = 0.1, 0.8
"""Shares of the time for a move. The rest makes sure that the chosen move does not lose."""
_POSITIONS_ON_SCREEN = 3_000


class Solver:
    """Each question helps the next, and a position that has had its time is not searched again."""

    def __init__(
        self,
        megabytes: int = limits.SEARCH_MEGABYTES,
        engine: Estimator | None = None,
        findings: Findings | None = None,
    ) -> None:
        """`engine` stands in for the built-in evaluation. What is found is added to `findings`."""
        self.findings = findings or Findings()
        self._knowledge = self.findings.knowledge
        for_estimates = int(megabytes * _MEMORY_FOR_ESTIMATES)
        self._proving = Proving(self.findings, megabytes - for_estimates)
        self._estimating = Estimating(self.findings, for_estimates, engine)
        self._is_prepared = False

    def prepare(self, rules: Rules, progress: Callable[[float], None] = lambda share: None) -> None:
        """Load the search, which no budget counts. A first run compiles it, and tells `progress` how far it is."""
        if not self._is_prepared and not exact.has_table(rules):
            from ttt_studio.analysis.search import warm_up

            warm_up(progress)
            _ = self._proving.prover, self._estimating.built_in.evaluator
            self._is_prepared = True

    def analyse(self, line: Line, seconds: float = 1.0) -> Analysis:
        """A position and its moves. With no time it gives what is known, or else a first estimate."""
        if self.wants(line, seconds):
            self._search(line, seconds, never)
            self._note_search([line], seconds)
        elif not exact.is_exact(line):
            self._score_candidates(line)
        return self.findings.analysis(line)

    def deepen(self, line: Line, seconds: float, stop: Stop = never) -> bool:
        """Give a position this much more time, or less if `stop` says so. Says whether yet more might help."""
        if exact.is_exact(line):
            return False
        self.prepare(line.rules)
        began = monotonic()
        wants_time = self._search(line, seconds, stop)
        self._note_search([line], self._knowledge.entry(line).searched + monotonic() - began)
        return wants_time

    def glance(self, line: Line, seconds: float, stop: Stop = never) -> Analysis:
        """The position alone: no time goes to proofs of its moves."""
        if self.wants(line, seconds):
            self.prepare(line.rules)
            self._pass_over([line], monotonic() + seconds, stop)
            if not stop():
                self._estimate_the_rest([line])
            self._note_search([] if stop() else [line], seconds)
        return self.findings.analysis(line)

    def prove(self, line: Line, seconds: float) -> Analysis:
        """A position and each of its moves, by proof alone."""
        if not exact.is_exact(line):
            self.prepare(line.rules)
            self._proving.position_and_moves(line, monotonic() + seconds, never)
            self._knowledge.store.save()
        return self.findings.analysis(line)

    def wants(self, line: Line, seconds: float) -> bool:
        """Whether the position has yet to be searched for this long."""
        if exact.is_exact(line):
            return False
        return self._knowledge.entry(line).searched < seconds or not self._estimating.is_current(line)

    def survey(self, lines: Sequence[Line], seconds: float) -> None:
        """Search these positions for this long in all, the last first, so that later proofs help earlier ones."""
        lines = [line for line in reversed(lines) if not exact.is_exact(line)]
        if not lines or not seconds:
            return
        share = seconds / len(lines)
        wanted = [line for line in lines if self.wants(line, share)]
        if wanted:
            self._estimating.try_out(wanted[-1])
            wanted = [line for line in wanted if self.wants(line, share)]
        if not wanted:
            return
        self.prepare(wanted[0].rules)
        began, seconds = monotonic(), share * len(wanted)
        self._pass_over(wanted, began + seconds * _FIRST_PASS, never)
        self._check_errors(wanted, began + seconds, share)
        self._name_winning_moves(wanted, share)
        self._note_search([line for line in wanted if self._estimating.is_current(line)], share)

    def review(self, line: Line, seconds: float = 10.0) -> Review:
        """Grade every move of a game, searching for this long in all."""
        if not exact.has_table(line.rules):
            lines = [each for each in line.ancestry() if not each.result]
            self.survey(lines[::-1], seconds)
            self._estimate_the_rest(lines)
            self._note_search(lines, seconds / max(len(lines), 1))
        return self.findings.review(line)

    def choose(self, line: Line, rng: Random, seconds: float, with_engine: bool = False) -> int:
        """A proven best move, or else the best by estimate that is not proven to lose. It uses one core."""
        if exact.is_exact(line):
            return rng.choice(self.findings.analysis(line).best_moves)
        self.prepare(line.rules)
        began = monotonic()
        self._proving.position(line, began + seconds * _PROOF_BEFORE_A_MOVE, never)
        analysis = self.findings.analysis(line)
        if analysis.value in ("win", "draw") and analysis.best_move is not None:
            return analysis.best_move
        if len(analysis.survivors) == 1:
            return analysis.survivors[0]
        ask = self._estimating.ask if with_engine else self._estimating.built_in.estimate
        thinking = began + seconds * (_PROOF_BEFORE_A_MOVE + _ESTIMATE_OF_A_MOVE) - monotonic()
        estimate = ask(line, max(thinking, 0), never, 1)
        return self._first_not_lost(line, [each.moves[0] for each in estimate.variations], began + seconds)

    def proof(self, line: Line, seconds: float = 10.0) -> Strategy | None:
        """Why a position is won, or on a board with a table how it is drawn. None if neither is proven in time."""
        if line.result:
            return None
        if exact.has_table(line.rules):
            result = exact.verdict(line).result
            side = line.mover if result == line.mover else line.to_move
            return least_strategy(line, side, most=_POSITIONS_ON_SCREEN).gathered()
        self.prepare(line.rules)
        until = monotonic() + seconds
        self._proving.position(line, until, never)
        self._knowledge.store.save()
        verdict = self.findings.verdict(line)
        if verdict.result in (None, "draw"):
            return None
        return ProofBuilder(self._proving, self.findings, verdict.result, until).strategy(line)

    def strategy(self, line: Line, side: Side, seconds: float = 10.0, symmetric: bool = False) -> Strategy:
        """One move at each of this side's turns, and every reply at the other's. Without a table it is a proof.

        `symmetric` keeps it small where turned and flipped positions count as one.
        Raises `AnalysisError` if there is no table, and no win for this side is proven in time.
        """
        if side not in ("x", "o"):
            raise NotationError(f"{quoted(str(side))} is no side; choose x or o")
        if exact.is_exact(line):
            return least_strategy(line, side, symmetric)
        proof = self.proof(line, seconds)
        if proof and proof.side == side:
            return proof
        verdict = self.findings.verdict(line)
        cause = f"the result is proven: {verdict}" if verdict.result else f"none was found in {seconds:g} s"
        raise AnalysisError(f"on this board a strategy is a proof that {side.upper()} wins, and {cause}")

    def _search(self, line: Line, seconds: float, stop: Stop) -> bool:
        """Says whether more time might help."""
        self.prepare(line.rules)
        until = monotonic() + seconds
        proofs_are_done = Event()

        def prove(stop: Stop) -> bool:
            wants_time = self._proving.position_and_moves(line, until, stop)
            proofs_are_done.set()
            return wants_time

        def is_needless() -> bool:
            return stop() or (proofs_are_done.is_set() and self.findings.verdict(line).result is not None)

        wants_time = _together(prove, lambda: self._estimating.position_and_moves(line, seconds, is_needless), stop)
        self._estimating.unscored_moves(line, until, stop)
        return wants_time or not self.findings.verdict(line).result

    def _score_candidates(self, line: Line) -> None:
        if not all(each.score for each in self.findings.analysis(line).candidates):
            self.prepare(line.rules)
            self._estimating.unscored_moves(line, monotonic(), never)
            self._knowledge.store.save()

    def _pass_over(self, lines: Sequence[Line], until: float, stop: Stop) -> None:
        _together(
            lambda stop: self._proving.each(lines, until, stop), lambda: self._estimating.each(lines, until, stop), stop
        )

    def _check_errors(self, lines: Sequence[Line], until: float, share: float) -> None:
        """Search the better move at each error, which may turn out to be no better."""
        errors = lines
        for rounds_left in range(_CHECKING_ROUNDS, 0, -1):
            remaining = until - monotonic()
            errors = [line for line in lines if self.findings.error(line)] if remaining > 0 else []
            suspects: list[Line] = []
            for error in errors:
                before = error.back_to(error.ply - 1)
                better = self.findings.analysis(before).instead_of(error.move)
                if better is not None:
                    suspects.append(before.play(better))
            suspects = [line for line in suspects if not self.findings.verdict(line).result and self.wants(line, share)]
            if not suspects:
                break
            self._pass_over(suspects, monotonic() + min(remaining / rounds_left, 2 * share * len(suspects)), never)
            self._note_search(suspects, share)
        # What time is left shows which other moves lost too, and with that the only defences.
        for done, error in enumerate(errors):
            length = min((until - monotonic()) / (len(errors) - done), 2 * share)
            self._proving.position_and_moves(error.back_to(error.ply - 1), monotonic() + length, never)

    def _name_winning_moves(self, lines: Sequence[Line], share: float) -> None:
        """A win that follows from the proof of an earlier position has no move yet, and the prover remembers one."""
        for line in lines:
            if self.findings.verdict(line).result == line.to_move and not self._knowledge.entry(line).proof:
                self._proving.position(line, monotonic() + share, never)

    def _estimate_the_rest(self, lines: Sequence[Line]) -> None:
        """So that no position is without a score, however short the time was."""
        for line in lines:
            if not self._estimating.is_current(line):
                self.prepare(line.rules)
                self._estimating.position(line, 0, never)

    def _first_not_lost(self, line: Line, moves: list[int], until: float) -> int:
        for move in moves:
            after = line.play(move)
            self._proving.position(after, (monotonic() + until) / 2, never)
            if self.findings.analysis(line).moves[move].result != line.mover:
                return move
        analysis = self.findings.analysis(line)
        if analysis.value == "loss" or analysis.suggestion is None:
            return moves[0]
        return analysis.suggestion

    def _note_search(self, lines: Sequence[Line], seconds: float) -> None:
        for line in lines:
            self._knowledge.note_search(line, seconds)
        self._knowledge.store.save()


def _together(background: Callable[[Stop], Answer], foreground: Callable[[], object], stop: Stop) -> Answer:
    """Run two searches at once, and return the first's answer. An interruption of this thread ends both."""
    from concurrent.futures import ThreadPoolExecutor  # It is slow to load, and a board with a table never needs it.

    is_abandoned = Event()
    with ThreadPoolExecutor(1) as helper:
        answer = helper.submit(background, lambda: is_abandoned.is_set() or stop())
        try:
            foreground()
            return answer.result()
        finally:
            is_abandoned.set()

"""The one answer about a position: a verdict if there is one, else an estimate, and its moves ranked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import ClassVar

from ttt_studio.analysis import exact, shapes, tactics
from ttt_studio.analysis.estimates import Estimate, Variation
from ttt_studio.analysis.heuristics import by_promise
from ttt_studio.analysis.verdicts import UNKNOWN, Score, Value, Verdict
from ttt_studio.game import Line, Position, Rules

LEAST_CANDIDATES = 3
_NEARLY_A_DRAW = 0.49
_MOST_SURVIVORS = 8
_LOSSES_A_SURVIVOR = 3
"""Moves that do not lose are few when each stands against this many that do."""
_VALUE_RANKS: dict[Value, int] = {"win": 2, "draw": 1, "unknown": 1, "loss": 0}


@dataclass(frozen=True)
class Candidate:
    """One move, with all that is known of it."""

    HEADINGS: ClassVar = ("Move", "Value", "Traps", "Chances", "Tactics")

    before: Line
    move: int
    verdict: Verdict
    """With its plies counted from before the move."""
    score: Score | None
    sequel: tuple[int, ...]
    """The moves after it, as far as a search gave them."""

    @cached_property
    def line(self) -> Line:
        """Ends with the move."""
        return self.before.play(self.move)

    @property
    def moves(self) -> tuple[int, ...]:
        """The move, and the play that follows it."""
        if exact.has_table(self.before.rules) and not self.line.result:
            return self.move, *_best_play(self.line.rules, self.line.position)
        return self.move, *tactics.ending_in_a_block(self.line, self.sequel)

    @cached_property
    def tags(self) -> list[tactics.Tag]:
        return tactics.tags(self.before, self.move)

    @cached_property
    def motifs(self) -> list[tactics.Motif]:
        return tactics.motifs(self.before, self.move)

    @cached_property
    def shape(self) -> str:
        """What players of five in a row call it, such as `open three` or `VCF`; often nothing."""
        side = self.before.to_move
        made = shapes.shape(self.before, self.move, side)
        if self.verdict.result == side and made in ("", "four", "open three"):
            return shapes.attack(self.before, self.moves) or made
        return made

    @property
    def replies(self) -> int:
        return 0 if self.line.result else self.line.empty.bit_count()

    @property
    def losing_replies(self) -> int | None:
        return exact.traps(self.line)

    @property
    def chances(self) -> float | None:
        return exact.chances(self.line)

    @property
    def is_notable(self) -> bool:
        return bool(self.score or self.tags or self.motifs)

    @property
    def value_text(self) -> str:
        """Such as `wins ≤7`, `≈ 64%` or `?`."""
        side = self.before.to_move
        if self.score and not self.score.is_proven:
            return self.score.text(side)
        return self.verdict.as_move_by(side)

    @property
    def columns(self) -> tuple[str, ...]:
        """A row of a table, under `HEADINGS`."""
        traps = chances = ""
        if self.losing_replies is not None and self.replies:
            traps = f"{self.losing_replies}/{self.replies}"
        if self.chances is not None:
            chances = "100%" if self.chances > 0.9995 else f"{self.chances:.1%}"
        words: list[str] = [*self.tags, *self.motifs]
        if self.shape:
            words = [word for word in words if word in ("block", "forbidden")] + [self.shape]
        return self.line.name, self.value_text, traps, chances, " ".join(words)


@dataclass(frozen=True)
class Analysis:
    """Whether a table, a proof or an estimate answered makes no difference to how this is read."""

    line: Line
    verdict: Verdict
    moves: dict[int, Verdict]
    """Each legal move in reading order, with its plies counted from before it."""
    proof: tuple[int, ...] = ()
    """Where there is no table, a line that shows the verdict."""
    estimate: Estimate | None = None
    sequels: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    """What follows each move that has a proof of its own."""

    @property
    def value(self) -> Value:
        """For the side to move."""
        return self.verdict.value(self.line.to_move)

    @property
    def score(self) -> Score | None:
        """Proven if the verdict is, else estimated, and None before any search."""
        if self.verdict.result or not self.estimate:
            return self.verdict.score
        return self.estimate.score

    @property
    def is_exact(self) -> bool:
        """Whether every move has its value and its true distance."""
        return exact.is_exact(self.line)

    def worth(self, value: Value) -> list[int]:
        """The moves of this value."""
        side = self.line.to_move
        return [move for move, verdict in self.moves.items() if verdict.value(side) == value]

    @property
    def survivors(self) -> list[int]:
        """Where nearly every move is proven to lose, the few that are not; otherwise none."""
        others = [move for move, verdict in self.moves.items() if verdict.result != self.line.mover]
        losses = len(self.moves) - len(others)
        if len(others) > _MOST_SURVIVORS or losses < len(others) * _LOSSES_A_SURVIVOR:
            return []
        return others

    @property
    def sharpness(self) -> float:
        """From 0 to 1: the share of the moves that are proven to be worse than the position."""
        if not self.moves:
            return 0.0
        if self.value == "win":
            return 1 - len(self.worth("win")) / len(self.moves)
        return 0.0 if self.value == "loss" else len(self.worth("loss")) / len(self.moves)

    @cached_property
    def best_moves(self) -> list[int]:
        """Those that keep the value and are the quickest to win or slowest to lose. Empty if none is proven."""
        keeping = self.worth(self.value) if self.verdict.result else []
        best = max(map(self._merit, keeping), default=None)
        return [move for move in keeping if self._merit(move) == best]

    @cached_property
    def best_move(self) -> int | None:
        """Of the best moves the one a person would pick: a block, or else the one that sets the most traps."""
        line = self.line
        if self.proof:
            return self.proof[0]

        def appeal(move: int) -> tuple[bool, int]:
            return tactics.blocks(line, move), exact.traps(line.play(move)) or 0

        if len(self.best_moves) == 1:
            return self.best_moves[0]
        return max(self.best_moves, key=appeal, default=None)

    @property
    def best_line(self) -> Line:
        """The line with proven best play added to its end."""
        line = self.line
        if exact.has_table(line.rules) and not line.result:
            return line.extend(_best_play(line.rules, line.position))
        return line.extend(self.proof)

    @property
    def suggestion(self) -> int | None:
        """The move to play: a proven best one, or else the first candidate."""
        if self.best_move is not None and (self.is_exact or self.value != "loss"):
            return self.best_move
        return self.candidates[0].move if self.candidates else None

    def instead_of(self, move: int | None) -> int | None:
        """The best move but this one, if there is reason to recommend it."""
        if self.verdict.result:
            return self.best_move if self.best_move != move else None
        others = (each for each in self.candidates if each.move != move and each.verdict.result != self.line.mover)
        return next((each.move for each in others), None)

    def candidate(self, move: int) -> Candidate:
        """Any legal move, ranked or not."""
        verdict, variation = self.moves.get(move, UNKNOWN), self._variation(move)
        score, sequel = verdict.score, self.sequels.get(move, ())
        if variation and not score:
            score = Score(self.line.to_move, self._points(variation))
        if variation and not sequel and verdict.result != self.line.to_move:
            sequel = variation.moves[1:]
        return Candidate(self.line, move, verdict, score, sequel)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The best first. With a table, every move.

        Otherwise those with a score that do not lose, and then enough of the others to make three.
        """
        if self.is_exact:
            return sorted(map(self.candidate, self.moves), key=self._exact_rank, reverse=True)
        known = [move for move, verdict in self.moves.items() if verdict.result or self._variation(move)]
        if not known:
            return []
        known.sort(key=self._merit, reverse=True)
        losing = [move for move in known if self.moves[move].result == self.line.mover]
        ranked = known[: len(known) - len(losing)]
        if len(ranked) < LEAST_CANDIDATES:
            unscored = by_promise(self.line, self.moves.keys() - set(known))
            losing = sorted(by_promise(self.line, losing), key=self._merit, reverse=True)
            ranked = [*ranked, *unscored, *losing][:LEAST_CANDIDATES]
        return [self.candidate(move) for move in ranked]

    @cached_property
    def _places(self) -> dict[int, int]:
        """Where the estimate ranks each of its moves, from 0."""
        variations = self.estimate.variations if self.estimate else ()
        return {each.moves[0]: place for place, each in enumerate(variations)}

    def _variation(self, move: int) -> Variation | None:
        return self.estimate.variations[self._places[move]] if self.estimate and move in self._places else None

    def _merit(self, move: int) -> tuple[float, ...]:
        """Sorts the moves, the best last."""
        verdict, variation = self.moves[move], self._variation(move)
        value = verdict.value(self.line.to_move)
        rank, plies = _VALUE_RANKS[value], verdict.plies or 0
        shows_the_proof = self.proof[:1] == (move,)
        by_estimate = -self._places.get(move, len(self._places))
        if value == "win":
            return rank, -plies, shows_the_proof, by_estimate
        if value == "loss" and self.is_exact:
            return rank, plies
        if value == "loss" and not verdict.is_bound:
            return rank, verdict.is_bound, plies, tactics.blocks(self.line, move), shows_the_proof, by_estimate
        if value == "loss":
            # A long bound may only mean that nobody looked at the move, so those that a search chose come first.
            return rank, verdict.is_bound, shows_the_proof or move in self._places, plies, by_estimate
        if value == "draw":
            return rank, 0.5, shows_the_proof, by_estimate
        return rank, self._points(variation) if variation else 0.0, by_estimate

    def _points(self, variation: Variation) -> float:
        """In a position that is proven drawn, an unproven move can only draw or lose."""
        return min(variation.points, _NEARLY_A_DRAW) if self.value == "draw" else variation.points

    def _exact_rank(self, each: Candidate) -> tuple[float, ...]:
        """Among equals, the move with the best chances comes first."""
        return *self._merit(each.move), round(each.chances or 0, 4), each.losing_replies or 0, len(each.tags)


def exact_analysis(line: Line) -> Analysis:
    """Of a position that has a table, or that ends its game."""
    moves = {move: exact.verdict(line.play(move)).before_move() for move in line.legal_moves}
    return Analysis(line, exact.verdict(line), moves)


@lru_cache(maxsize=1 << 14)
def _best_play(rules: Rules, position: Position) -> tuple[int, ...]:
    line = Line.start(rules, position)
    move = exact_analysis(line).best_move
    if move is None:
        return ()
    return move, *_best_play(rules, line.play(move).position)

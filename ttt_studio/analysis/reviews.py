"""A whole game's grades, and what they add up to."""

from collections import Counter
from typing import NamedTuple

from ttt_studio.analysis.grades import ERRORS, GLYPHS, Grade, error_between
from ttt_studio.analysis.judgements import Judgement
from ttt_studio.analysis.verdicts import UNKNOWN, Score
from ttt_studio.analysis.wording import joined
from ttt_studio.game import SIDES, Line, Side
from ttt_studio.text import counted

_CLEAR_LEAD = 0.75
_PLURALS: dict[Grade, str] = {"inaccuracy": "inaccuracies"}


class Moment(NamedTuple):
    """One point of the graph of who was better."""

    line: Line
    score: Score | None
    error: Grade | None
    """The grade of the line's last move, if that is one of the `ERRORS`."""

    @property
    def glyph(self) -> str:
        return GLYPHS[self.error] if self.error else ""


def moments(scores: list[tuple[Line, Score | None]]) -> list[Moment]:
    """From each position of a game in turn, with its score."""
    curve: list[Moment] = []
    before = None
    for line, score in scores:
        curve.append(Moment(line, score, error_between(before, score, line.mover)))
        before = score
    return curve


class Review(NamedTuple):
    moves: list[tuple[Line, Judgement]]

    def errors(self, side: Side | None = None) -> list[tuple[Line, Judgement]]:
        """The blunders, mistakes and inaccuracies, of one side or both."""
        return [(line, judged) for line, judged in self.moves if judged.grade in ERRORS and side != line.to_move]

    def accuracy(self, side: Side) -> float | None:
        """From 0 to 1, over the side's moves that could have gone wrong. None if there were none."""
        tests = [each.accuracy for line, each in self.moves if each.accuracy is not None and line.to_move != side]
        return sum(tests) / len(tests) if tests else None

    @property
    def turning_point(self) -> Line | None:
        """The move after which the leader stayed clearly ahead. With no leader, the last to throw such a lead away."""
        leader = self.leader
        if leader is None:
            thrown = [line for line, judged in self.errors() if (judged.score_before or 0) >= _CLEAR_LEAD]
            return thrown[-1] if thrown else None
        turned = None
        for line, judged in reversed(self.moves):
            if line.mover == leader or judged.score_before is None:
                continue
            if 1 - judged.score_before < _CLEAR_LEAD:
                return line if judged.is_error else turned or line
            if judged.is_error:
                turned = line
        return turned

    @property
    def leader(self) -> Side | None:
        """The side that is clearly ahead at the end."""
        score = self._last_score
        return next((side for side in SIDES if score and score.of(side) >= _CLEAR_LEAD), None)

    @property
    def _last_score(self) -> Score | None:
        if not self.moves:
            return None
        line, judged = self.moves[-1]
        if judged.score_after is None:
            return None
        return judged.analysis.moves.get(line.move, UNKNOWN).score or Score(line.mover, judged.score_after)

    @property
    def swing(self) -> float:
        """The points that all errors gave away. The more, the more there is to learn from the game."""
        return sum(judged.points_lost for _, judged in self.errors())

    @property
    def curve(self) -> list[Moment]:
        """The start, and then each move."""
        if not self.moves:
            return []
        scores = [(line.back_to(line.ply - 1), judged.analysis.score) for line, judged in self.moves]
        return moments([*scores, (self.moves[-1][0], self._last_score)])

    @property
    def summary(self) -> str:
        """Accuracy and the turning point, in a few sentences."""
        is_proven = all(judged.proven for _, judged in self.moves)
        ungraded = sum(judged.grade == "unknown" for _, judged in self.moves)
        sentences = []
        shares = self._accuracies("" if is_proven else "≈ ")
        if shares:
            sentences.append(f"Accuracy: {shares}.")
        if not is_proven:
            sentences += [self._tally(side) for side in SIDES if self.errors(side)]
        turning_point = self.turning_point
        if turning_point:
            sentences.append(f"The turning point is {turning_point.label}.")
        elif is_proven:
            sentences.append("No move changed the value.")
        elif not ungraded:
            sentences.append("The game had no turning point.")
        if ungraded:
            sentences.append(f"{len(self.moves) - ungraded} of {len(self.moves)} moves are graded.")
        return " ".join(sentences)

    def _accuracies(self, sign: str) -> str:
        accuracies = {side: self.accuracy(side) for side in SIDES}
        return ", ".join(f"{side.upper()} {sign}{share:.0%}" for side, share in accuracies.items() if share is not None)

    def _tally(self, side: Side) -> str:
        counts = Counter(judged.grade for _, judged in self.errors(side))
        words = [counted(counts[grade], grade, _PLURALS.get(grade, "")) for grade in ERRORS if counts[grade]]
        return f"{side.upper()} made {joined(words)}."

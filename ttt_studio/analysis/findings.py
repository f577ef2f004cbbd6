"""What is known so far about any position, on any board. Nothing here searches."""

from collections.abc import Callable
from pathlib import Path

from ttt_studio.analysis import exact, tactics
from ttt_studio.analysis.analyses import Analysis, exact_analysis
from ttt_studio.analysis.entries import NOTHING
from ttt_studio.analysis.grades import Grade, error_between
from ttt_studio.analysis.judgements import Judgement, exact_judgement, judgement
from ttt_studio.analysis.knowledge import Knowledge, conclusion
from ttt_studio.analysis.reviews import Moment, Review, moments
from ttt_studio.analysis.store import Store
from ttt_studio.analysis.verdicts import UNKNOWN, Score, Verdict
from ttt_studio.game import PASS, Line


class Findings:
    """Answers from the table where there is one, and otherwise from what a `Solver` has found."""

    def __init__(self, path: Path | None = None) -> None:
        """With a path, the findings are kept in that file and shared with all who use it."""
        self.knowledge = Knowledge(Store(path))

    def verdict(self, line: Line) -> Verdict:
        return exact.verdict(line) if exact.is_exact(line) else self.knowledge.verdict(line)

    def score(self, line: Line) -> Score | None:
        """Proven, or else estimated. None for a position that was never searched."""
        verdict = self.verdict(line)
        if verdict.result:
            return verdict.score
        points = self.knowledge.points(line)
        return None if points is None else Score(line.to_move, points)

    def error(self, line: Line) -> Grade | None:
        """The grade of the last move if it is one of the `ERRORS`. It is far quicker than `judge`."""
        if line.parent is None:
            return None
        return error_between(self.score(line.parent), self.score(line), line.mover)

    def curve(self, line: Line) -> list[Moment]:
        """The score of each position from the start to the end of `line`, with the errors that they show."""
        return moments([(each, self.score(each)) for each in reversed(list(line.ancestry()))])

    def analysis(self, line: Line) -> Analysis:
        """Verdicts pass both ways here: a winning move proves its position, and a lost position every move."""
        if exact.is_exact(line):
            return exact_analysis(line)
        proven = self.knowledge.proven_moves(line)
        own = self.knowledge.entry(line).updated(conclusion(line, proven))
        own = own._replace(proof=tactics.ending_in_a_block(line, own.proof))
        verdict = self.knowledge.verdict(line)
        if not verdict.is_tighter_than(own.verdict):
            verdict = own.verdict

        moves = {move: proven.get(move, NOTHING).verdict for move in line.legal_moves}
        sequels = {move: entry.proof[1:] for move, entry in proven.items()}
        if own.proof and own.verdict.is_tighter_than(moves[own.proof[0]]):
            moves[own.proof[0]], sequels[own.proof[0]] = own.verdict, own.proof[1:]
        if verdict.result == line.mover:
            moves = {move: verdict if verdict.is_tighter_than(known) else known for move, known in moves.items()}
        return Analysis(line, verdict, moves, own.proof, own.estimate, sequels)

    def judge(self, line: Line) -> Judgement:
        """The last move of `line`."""
        before = line.parent
        if before is None:
            return Judgement("unknown", "", Analysis(line, UNKNOWN, {}))
        if exact.has_table(line.rules):
            return exact_judgement(line.rules.spelling, before.x, before.o, before.to_move, line.move)
        analysis = self.analysis(before)
        if line.move == PASS:
            return judgement(analysis, PASS, self.verdict(line).before_move(), self.score(line))
        candidate = analysis.candidate(line.move)
        score = candidate.verdict.score or self.score(line) or candidate.score
        return judgement(analysis, line.move, candidate.verdict, score)

    def review(self, line: Line) -> Review:
        """Every move of `line`."""
        return review(line, self.judge)


_NO_FINDINGS = Findings()


def analyse(line: Line) -> Analysis:
    """From the exact table. On a larger board it knows only what ends the game within two plies."""
    return _NO_FINDINGS.analysis(line)


def judge(line: Line) -> Judgement:
    """The last move of `line`, as far as `analyse` knows."""
    return _NO_FINDINGS.judge(line)


def review(line: Line, judge: Callable[[Line], Judgement] = judge) -> Review:
    """Every move of `line`, as this function judges it."""
    return Review([(each, judge(each)) for each in line.ancestry() if each.ply][::-1])

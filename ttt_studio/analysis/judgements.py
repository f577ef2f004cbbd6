"""All that can be said of one move."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from ttt_studio.analysis import exact, tactics
from ttt_studio.analysis.analyses import Analysis, exact_analysis
from ttt_studio.analysis.grades import ERRORS, GLYPHS, Grade, MistakeKind, grading, mistake_kind
from ttt_studio.analysis.sentences import sentence
from ttt_studio.analysis.verdicts import Score, Verdict
from ttt_studio.game import Line, Position, Rules, Side

_DRAWN_LINE_PLIES = 3
_ESTIMATED_LINE_PLIES = 5


@dataclass(frozen=True, eq=False)
class Judgement:
    grade: Grade
    text: str
    analysis: Analysis
    """Of the position before the move."""
    move: int | None = None
    """None at the start of a game, where there is no move to judge."""
    score_before: float | None = None
    score_after: float | None = None
    """Both for the mover."""
    proven: bool = False
    """The grade rests on proofs alone."""
    accuracy: float | None = None
    """From 0 to 1, or None if the move could not have gone wrong. A player's accuracy is the mean."""
    kind: MistakeKind | None = None

    @property
    def is_error(self) -> bool:
        return self.grade in ERRORS

    @property
    def points_lost(self) -> float:
        if self.score_before is None or self.score_after is None:
            return 0.0
        return max(self.score_before - self.score_after, 0.0)

    @property
    def glyph(self) -> str:
        """An only move earns none if it is a block or ends the game, which anyone would find."""
        line = self.analysis.line
        if self.grade == "only" and self.move is not None:
            is_obvious = tactics.blocks(line, self.move) or line.play(self.move).result
            if is_obvious or not (self.proven or _is_quiet(line, self.move)):
                return ""
        return GLYPHS.get(self.grade, "")

    @cached_property
    def better(self) -> list[int]:
        """The line to play instead of an error. Empty after any other move, and where none is known."""
        move = self.analysis.instead_of(self.move) if self.is_error else None
        if move is None:
            return []
        candidate = self.analysis.candidate(move)
        if candidate.verdict.result == self.analysis.line.to_move:
            return list(candidate.moves)
        return list(candidate.moves[: _DRAWN_LINE_PLIES if candidate.verdict.result else _ESTIMATED_LINE_PLIES])


def judgement(analysis: Analysis, move: int, verdict: Verdict, score: Score | None) -> Judgement:
    """`verdict` and `score` are the move's, with the plies counted from before it."""
    graded = grading(analysis, move, verdict, score)
    return Judgement(
        graded.grade,
        sentence(analysis, move, graded),
        analysis,
        move,
        graded.score_before,
        graded.score_after,
        graded.proven,
        graded.accuracy,
        mistake_kind(analysis, move, graded),
    )


@lru_cache(maxsize=1 << 16)
def exact_judgement(rules: str, x: int, o: int, to_move: Side, move: int) -> Judgement:
    """On a board with a table. Its arguments are plain, because a file of games asks for each many times."""
    analysis = _analysed(Rules.parse(rules), Position(x, o, to_move))
    verdict = exact.verdict(analysis.line.play(move)).before_move()
    return judgement(analysis, move, verdict, verdict.score)


@lru_cache(maxsize=1 << 13)
def _analysed(rules: Rules, position: Position) -> Analysis:
    return exact_analysis(Line.start(rules, position))


def _is_quiet(line: Line, move: int) -> bool:
    """Whether the move answers no fork that is there to be seen."""
    return not tactics.fork_cells(line, line.mover) and not tactics.winning_cells(line.play(move), line.to_move)

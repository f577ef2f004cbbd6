"""Grading a game, and writing the result into its study."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ttt_studio.analysis.grades import ERRORS, Grade, grading
from ttt_studio.analysis.sentences import sentence
from ttt_studio.analysis.tactics import blocks
from ttt_studio.analysis.values import Analysis, analyse, is_solved, verdict
from ttt_studio.analysis.verdicts import UNKNOWN, Verdict
from ttt_studio.game import PASS, Line, Position, Rules, Side
from ttt_studio.study import Note, Study
from ttt_studio.study.notes import ANALYSIS

SIDES: tuple[Side, ...] = ("x", "o")
_GLYPHS: dict[Grade, str] = {"blunder": "??", "mistake": "?", "slow": "?!", "only": "!"}
_DRAWN_LINE_PLIES = 3


class Judgement(NamedTuple):
    grade: Grade
    text: str
    is_a_test: bool
    analysis: Analysis
    """Of the position before the move."""
    is_doubtful: bool = False

    @property
    def better(self) -> list[int]:
        """The line to play instead, after an error or where a proven win was passed by."""
        analysis = self.analysis
        if not (self.grade in ERRORS or (self.is_doubtful and analysis.value == "win")):
            return []
        moves = analysis.best_line.moves[analysis.line.ply :]
        return moves if analysis.value == "win" else (moves or analysis.worth("draw")[:1])[:_DRAWN_LINE_PLIES]


Judge = Callable[[Line], Judgement]
"""Judges the last move of a line."""


def judgement(analysis: Analysis, move: int, verdict_after: Verdict = UNKNOWN) -> Judgement:
    """`verdict_after` is needed only for a pass."""
    graded = grading(analysis, move, verdict_after)
    text = sentence(analysis, move, graded)
    return Judgement(graded.grade, text, graded.is_a_test, analysis, graded.is_doubtful(analysis.line.to_move))


def judge(line: Line) -> Judgement:
    """The last move of `line`, by the exact table where there is one."""
    if (before := line.parent) is None:
        return Judgement("unknown", "", False, Analysis(line, UNKNOWN, {}))
    if is_solved(line.rules):
        return _judged(line.rules.spelling, before.x, before.o, before.to_move, line.move)
    return judgement(analyse(before), line.move)


@lru_cache(maxsize=1 << 16)
def _judged(rules: str, x: int, o: int, to_move: Side, move: int) -> Judgement:
    analysis = _analysed(Rules.parse(rules), Position(x, o, to_move))
    return judgement(analysis, move, verdict(analysis.line.play(move)) if move == PASS else UNKNOWN)


@lru_cache(maxsize=1 << 13)
def _analysed(rules: Rules, position: Position) -> Analysis:
    return analyse(Line.start(rules, position))


class Review(NamedTuple):
    moves: list[tuple[Line, Judgement]]

    @property
    def turning_point(self) -> Line | None:
        """The last move that changed the value, or that led from the unknown to a proven loss."""
        for line, judged in reversed(self.moves):
            after = judged.analysis.moves.get(line.move, UNKNOWN)
            if judged.grade in ERRORS or (judged.grade == "unknown" and after.result == line.to_move):
                return line
        return None

    def score(self, side: Side) -> tuple[int, int]:
        """How many of this side's moves held the value, of how many where some move would not have."""
        held = [each.grade not in ERRORS for line, each in self.moves if each.is_a_test and line.to_move != side]
        return sum(held), len(held)

    def accuracy(self, side: Side) -> float | None:
        held, tests = self.score(side)
        return held / tests if tests else None

    @property
    def summary(self) -> str:
        accuracies = ((side, self.accuracy(side)) for side in SIDES)
        shares = ", ".join(f"{side.upper()} {share:.0%}" for side, share in accuracies if share is not None)
        unknown = sum(judged.grade == "unknown" for _, judged in self.moves)
        if turning_point := self.turning_point:
            turn = f"The turning point is {turning_point.label}."
        else:
            turn = "No move is proven to be a mistake." if unknown else "No move changed the value."
        if not unknown:
            return f"Accuracy: {shares}. {turn}" if shares else turn
        graded = f"{turn} {len(self.moves) - unknown} of {len(self.moves)} moves are graded"
        return f"{graded}, and accuracy on those is {shares}." if shares else f"{graded}."


def review(line: Line, judge: Judge = judge) -> Review:
    """Works from the last move back, so that later proofs help earlier ones."""
    return Review([(each, judge(each)) for each in line.ancestry() if each.ply][::-1])


def annotated(study: Study, reviewed: Review) -> Study:
    """The study with the review's notes in place of any earlier review's. People's notes are never touched."""
    wanted: dict[Line, list[Note]] = {node.line: [] for node in study if any(n.author == ANALYSIS for n in node.notes)}
    for line, kind, text in _remarks(study, reviewed):
        wanted.setdefault(line, []).extend([Note(kind, text, ANALYSIS)] if text else [])
    for line, notes in wanted.items():
        study = study.sign(line, ANALYSIS, notes)
    return study


def _remarks(study: Study, reviewed: Review) -> Iterator[tuple[Line, str, str]]:
    yield study.start, "comment", reviewed.summary if reviewed.moves else ""
    turning_point = reviewed.turning_point
    for node, (line, judged) in zip(study.path(study.played)[1:], reviewed.moves, strict=False):
        before = line.back_to(line.ply - 1)
        yield line, "comment", judged.text
        yield before, "comment", judged.analysis.estimate.described(line.rules) if judged.analysis.estimate else ""
        is_obvious = judged.grade == "only" and (line.result or blocks(before, line.move))
        if not is_obvious and all(note.author == ANALYSIS for note in node.notes if note.kind == "glyph"):
            yield line, "glyph", _GLYPHS.get(judged.grade, "")
        if judged.grade == "unknown" and line is turning_point:  # It has no glyph to be found by.
            yield line, "name", "Turning point"
        if better := judged.better:
            first = before.play(better[0])
            yield first, "comment", f"Better than {line.name}." if judged.grade in ERRORS else "A proven win."
            # Another search may find another way on from there, and one is enough.
            if not ((old := study.find(first)) and old.is_reviewed):
                yield before.extend(better), "comment", ""

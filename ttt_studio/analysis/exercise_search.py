"""Finding exercises on boards that have no table, where each move's value has to be proven.

A player who is winning can usually win in many ways, most of which cannot be proven. So the search looks for
positions where the opponent threatens to win too. There nearly every move is quickly proven to lose, and the few
that are left can be settled.
"""

from collections.abc import Hashable
from time import monotonic
from typing import NamedTuple

from ttt_studio.analysis import tactics
from ttt_studio.analysis.analyses import Analysis
from ttt_studio.analysis.exercise import Exercise, Occasion, exercise_at, up_to_symmetry
from ttt_studio.analysis.solver import Solver
from ttt_studio.game import PASS, Line, Side

_DEEPEST, _DEEPEST_OPEN_WIN, _DEEPEST_THREAT = 13, 9, 7
"""In plies. Real attacks are often proven from further back than people can see."""
_QUIET_MOVES = 4
"""Going back from a game's end, so many in a row with no such win mean that no more will come."""
_LEAST_HOPE = 0.3
"""A defence that is estimated to score less than this is more likely a loss that was not proven."""


class _Effort(NamedTuple):
    glance_seconds: float
    proof_seconds: float
    most_open_moves: int
    """With more still unproven after the first search, a position is given up."""
    only_at_errors: bool


_FIRST_LOOK = _Effort(glance_seconds=0.015, proof_seconds=0.3, most_open_moves=4, only_at_errors=True)
_SECOND_LOOK = _Effort(glance_seconds=0.03, proof_seconds=0.6, most_open_moves=12, only_at_errors=False)


class ExerciseSearch:
    def __init__(self, solver: Solver, seconds: float) -> None:
        self.found: list[Exercise] = []
        """Those in which no move but the answers is left unproven."""
        self.is_spent = False
        self._solver = solver
        self._findings = solver.findings
        self._seconds_left = seconds
        self._until = 0.0
        self._seen: set[Hashable] = set()
        self._wins: dict[Hashable, Occasion] = {}
        self._studies: list[list[Occasion]] = []
        self._effort = _FIRST_LOOK

    def look_at(self, occasions: list[Occasion]) -> None:
        """Searches one study's positions, each of which comes before those that follow it."""
        if not occasions:
            return
        if self._seconds_left > 0:
            self._solver.prepare(occasions[0].line.rules)
        self._until = monotonic() + self._seconds_left
        self._prove_backwards([occasion.line for occasion in occasions])
        following = {occasion.line.parent: occasion.line for occasion in reversed(occasions)}
        # One attack gives one exercise, since its later positions would give away the earlier.
        in_used_attack: set[Line] = set()
        for occasion in occasions + self._after_resignations(occasions, following):
            line = occasion.line
            if line.parent in in_used_attack and self._findings.verdict(line).result:
                in_used_attack.add(line)
            elif self._is_critical(line, following.get(line)):
                self._examine(occasion)
                if any(each.line == line and each.kind == "win" for each in self.found):
                    in_used_attack.add(line)
        self._seconds_left = self._until - monotonic()
        self.is_spent = self._seconds_left <= 0
        self._studies.append(occasions)

    def look_harder(self) -> None:
        """Gives the time that is left to the same studies, and to the threats in them that were well answered."""
        again, self._studies = self._studies, []
        self._seen = {up_to_symmetry(exercise.line) for exercise in self.found}
        self._effort = _SECOND_LOOK
        for occasions in again:
            if not self.is_spent:
                self.look_at(occasions)

    def open_wins(self, count: int) -> list[Exercise]:
        """Returns wins in which other moves may win too. They are for when nothing else was found."""
        exercises = []
        for occasion in list(self._wins.values())[:count]:
            exercise = exercise_at(self._prove(occasion.line, _FIRST_LOOK.proof_seconds), occasion)
            if exercise is not None:
                exercises.append(exercise)
        return exercises

    def _prove_backwards(self, lines: list[Line]) -> None:
        """From the end of each line, since later proofs help with earlier ones, for as long as short wins turn up."""
        quiet = 0
        later: Line | None = None
        for line in reversed(lines):
            if later is None or later.parent != line:
                quiet = 0
            later = line
            if quiet < _QUIET_MOVES:
                self._glance(line, self._effort.glance_seconds)
            is_decided = self._is_won(line, line.to_move) or self._is_won(line, line.mover)
            quiet = 0 if is_decided else quiet + 1

    def _after_resignations(self, occasions: list[Occasion], following: dict[Line | None, Line]) -> list[Occasion]:
        """The positions of the proven play that follows each line's end."""
        later = []
        for end in occasions:
            if end.line not in following:
                lines = self._findings.analysis(end.line).best_line.ancestry()
                unplayed = [line for line in lines if line.ply > end.line.ply and not line.result]
                later += [Occasion(line, None, end.origin) for line in reversed(unplayed)]
        return later

    def _is_critical(self, line: Line, after: Line | None) -> bool:
        """Whether the next move is not obvious; at a first look, also whether a short win is there or is allowed."""
        if self._findings.verdict(line).result == line.mover or self._is_won(line, line.to_move, plies=1):
            return False
        if tactics.blocking_cells(line):
            return False
        if not self._effort.only_at_errors:
            return True
        return self._is_won(line, line.to_move) or (after is not None and self._is_won(after, line.mover))

    def _examine(self, occasion: Occasion) -> None:
        line, key = occasion.line, up_to_symmetry(occasion.line)
        if key in self._seen:
            return
        self._seen.add(key)
        if self._begins_a_win(line):
            self._wins[key] = occasion
        self._glance(line.play(PASS), self._effort.glance_seconds)
        if not self._is_won(line.play(PASS), line.mover, _DEEPEST_THREAT):
            return

        seconds = self._effort.proof_seconds
        open_moves = self._prove(line, min(seconds / 3, self._until - monotonic())).worth("unknown")
        if len(open_moves) > self._effort.most_open_moves:
            return
        # What is left open gets a search to itself.
        for move in open_moves:
            self._glance(line.play(move), seconds / len(open_moves))
        exercise = exercise_at(self._findings.analysis(line), occasion)
        if exercise is not None and not exercise.unproven and self._has_hope(exercise):
            self.found.append(exercise)

    def _begins_a_win(self, line: Line) -> bool:
        if not self._is_won(line, line.to_move, _DEEPEST_OPEN_WIN):
            return False
        return line.ply < 2 or not self._is_won(line.back_to(line.ply - 2), line.to_move, _DEEPEST_OPEN_WIN)

    def _glance(self, line: Line, seconds: float) -> None:
        if monotonic() < self._until and not self._findings.verdict(line).result:
            self._solver.glance(line, seconds)

    def _prove(self, line: Line, seconds: float) -> Analysis:
        return self._solver.prove(line, seconds) if seconds > 0 else self._findings.analysis(line)

    def _is_won(self, line: Line, side: Side, plies: int = _DEEPEST) -> bool:
        verdict = self._findings.verdict(line)
        return verdict.result == side and (verdict.plies or 0) <= plies

    def _has_hope(self, exercise: Exercise) -> bool:
        scores = [self._findings.score(exercise.line.play(move)) for move in exercise.answers]
        return all(score is not None and score.of(exercise.line.to_move) >= _LEAST_HOPE for score in scores)

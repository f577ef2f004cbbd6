"""Finding exercises on boards that have no table, where each move's value has to be proven.

A player who is winning can usually win in many ways, most of which cannot be proven. So the search looks for
positions where the opponent threatens to win too. There nearly every move is quickly proven to lose, and the few
that are left can be settled.
"""

from collections.abc import Hashable
from time import monotonic

from ttt_studio.analysis import tactics
from ttt_studio.analysis.analyses import Analysis
from ttt_studio.analysis.exercise import Exercise, Occasion, exercise_at, up_to_symmetry
from ttt_studio.analysis.solver import Solver
from ttt_studio.game import PASS, Line, Side

_GLANCE_SECONDS, _LONGER_SECONDS, _PROOF_SECONDS = 0.015, 0.15, 0.3
_DEEPEST, _DEEPEST_OPEN_WIN, _DEEPEST_THREAT = 13, 9, 7
"""In plies. Real attacks are often proven from further back than people can see."""
_QUIET_MOVES = 4
"""Going back from a game's end, so many in a row with no such win mean that no more will come."""
_MOST_OPEN_MOVES = 4
_LEAST_HOPE = 0.3
"""A defence that is estimated to score less than this is more likely a loss that was not proven."""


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
        self._fruitless: list[list[Occasion]] = []
        self._glance_seconds = _GLANCE_SECONDS

    def look_at(self, occasions: list[Occasion]) -> None:
        """Searches one study's positions, each of which comes before those that follow it."""
        if not occasions:
            return
        if self._seconds_left > 0:
            self._solver.prepare(occasions[0].line.rules)
        self._until = monotonic() + self._seconds_left
        found_before = len(self.found)
        self._prove_backwards([occasion.line for occasion in occasions])
        following = {occasion.line.parent: occasion.line for occasion in reversed(occasions)}
        # One attack gives one exercise, since its later positions would give away the earlier.
        in_used_attack: set[Line] = set()
        for occasion in occasions + self._after_resignations(occasions, following):
            line = occasion.line
            if line.parent in in_used_attack and self._findings.verdict(line).result:
                in_used_attack.add(line)
            elif self._is_critical(line, following.get(line)):
                exercise = self._examine(occasion)
                if exercise is not None and exercise.kind == "win":
                    in_used_attack.add(line)
        self._seconds_left = self._until - monotonic()
        self.is_spent = self._seconds_left <= 0
        if len(self.found) == found_before:
            self._fruitless.append(occasions)

    def look_harder(self) -> None:
        """Gives the time that is left to the studies that had nothing at a glance."""
        again, self._fruitless = self._fruitless, []
        self._seen = {up_to_symmetry(exercise.line) for exercise in self.found}
        self._glance_seconds = _LONGER_SECONDS
        for occasions in again:
            if not self.is_spent:
                self.look_at(occasions)

    def open_wins(self, count: int) -> list[Exercise]:
        """Returns wins in which other moves may win too. They are for when nothing else was found."""
        exercises = []
        for occasion in list(self._wins.values())[:count]:
            exercise = exercise_at(self._prove(occasion.line, _PROOF_SECONDS), occasion)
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
                self._glance(line, self._glance_seconds)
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
        """Whether the side to move has a short win, or is about to allow one, and the next move is not obvious."""
        if self._findings.verdict(line).result == line.mover or self._is_won(line, line.to_move, plies=1):
            return False
        if tactics.blocking_cells(line):
            return False
        return self._is_won(line, line.to_move) or (after is not None and self._is_won(after, line.mover))

    def _examine(self, occasion: Occasion) -> Exercise | None:
        line, key = occasion.line, up_to_symmetry(occasion.line)
        if key in self._seen:
            return None
        self._seen.add(key)
        if self._begins_a_win(line):
            self._wins[key] = occasion
        self._glance(line.play(PASS), self._glance_seconds)
        if not self._is_won(line.play(PASS), line.mover, _DEEPEST_THREAT):
            return None

        exercise = exercise_at(self._prove(line, min(_PROOF_SECONDS, self._until - monotonic())), occasion)
        if exercise is None or len(exercise.unproven) > _MOST_OPEN_MOVES:
            return None
        # What is left open gets a search to itself.
        open_moves = exercise.analysis.worth("unknown")
        for move in open_moves:
            self._glance(line.play(move), _PROOF_SECONDS / len(open_moves))
        exercise = exercise_at(self._findings.analysis(line), occasion)
        if exercise is None or exercise.unproven or not self._has_hope(exercise):
            return None
        self.found.append(exercise)
        return exercise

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

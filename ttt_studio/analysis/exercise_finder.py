"""Finding exercises in games or on a solved board, and choosing a graded set of them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, islice, zip_longest
from random import Random

from ttt_studio.analysis import exact
from ttt_studio.analysis.exercise import Exercise, Occasion, exercise_at, up_to_symmetry
from ttt_studio.analysis.exercise_search import ExerciseSearch
from ttt_studio.analysis.findings import Findings
from ttt_studio.analysis.solver import Solver
from ttt_studio.errors import AnalysisError
from ttt_studio.game import Line, Rules
from ttt_studio.study import Study
from ttt_studio.study.captions import title

COUNT = 12
SECONDS = 20.0

_CHOICE = 40
"""Looking stops once there are this many to choose from for each that is wanted."""
_CHOICE_BY_SEARCH = 2
_MOST_POSITIONS = 50_000
_MOST_CELLS_TO_LIST = 9


def find_exercises(
    games: Iterable[Study], count: int = COUNT, solver: Solver | None = None, seconds: float = SECONDS
) -> list[Exercise]:
    """Returns up to `count` exercises from these games and their what-ifs: no two alike, and the easy ones first.

    `seconds` is the time for all the search that large boards need.
    """
    solver = solver or Solver()
    by_table, by_search = _TableLookup(solver.findings), ExerciseSearch(solver, seconds)
    for study in games:
        if exact.has_table(study.rules):
            by_table.look_at(_occasions(study))
        else:
            by_search.look_at(_occasions(study))
        if by_table.has_enough_for(count) or by_search.is_spent or len(by_search.found) >= count * _CHOICE_BY_SEARCH:
            break
    if len(by_table.found) + len(by_search.found) < count:
        by_search.look_harder()
    return _graded_choice(by_table.found + (by_search.found or by_search.open_wins(count)), count)


def board_exercises(rules: Rules, count: int = COUNT) -> list[Exercise]:
    """Returns up to `count` exercises that play can reach. Raises `AnalysisError` if the board has no table."""
    if not exact.has_table(rules):
        raise AnalysisError(f"{rules} is not solved, so its exercises must come from games")
    by_table, start = _TableLookup(Findings()), Line.start(rules)
    if rules.size <= _MOST_CELLS_TO_LIST:
        by_table.look_at(map(Occasion, _every_position(start)))
    else:
        rng = Random(0)
        while not by_table.has_enough_for(count):
            by_table.look_at(map(Occasion, _random_game(start, rng)))
    return _graded_choice(by_table.found, count)


class _TableLookup:
    """Gathers the exercises of boards that have a table."""

    def __init__(self, findings: Findings) -> None:
        self.found: list[Exercise] = []
        self._findings = findings
        self._positions = 0
        self._seen: set[Hashable] = set()

    def has_enough_for(self, count: int) -> bool:
        return len(self.found) >= count * _CHOICE or self._positions >= _MOST_POSITIONS

    def look_at(self, occasions: Iterable[Occasion]) -> None:
        for occasion in occasions:
            self._positions += 1
            key = up_to_symmetry(occasion.line)
            if key in self._seen:
                continue
            self._seen.add(key)
            exercise = exercise_at(self._findings.analysis(occasion.line), occasion)
            if exercise is not None:
                self.found.append(exercise)


def _occasions(study: Study) -> list[Occasion]:
    """The study's unfinished positions, each before those that follow it."""
    origin = " · ".join(filter(None, [title(study), study.details.get("event")]))
    next_moves = {line.parent: line.move for line in study.played.ancestry()}
    lines = (node.line for node in islice(study, _MOST_POSITIONS))
    return [Occasion(line, next_moves.get(line), origin) for line in lines if not line.result]


def _graded_choice(found: list[Exercise], count: int) -> list[Exercise]:
    """Takes turns among the kinds and depths, or a short set would be all wins in one."""
    levels: defaultdict[tuple[int, str], list[Exercise]] = defaultdict(list)
    for exercise in sorted(found, key=_appeal):
        levels[exercise.depth, exercise.kind].append(exercise)
    rounds = zip_longest(*(levels[level] for level in sorted(levels)))
    chosen = islice(filter(None, chain.from_iterable(rounds)), count)
    return sorted(chosen, key=lambda exercise: (exercise.depth, -len(exercise.answers) / len(exercise.analysis.moves)))


def _appeal(exercise: Exercise) -> tuple[int, ...]:
    """The best first: one with a tempting move, then few answers, then few stones."""
    return exercise.tempting is None, len(exercise.answers), exercise.line.ply


def _every_position(start: Line) -> Iterator[Line]:
    """One line to each unfinished position, up to symmetry."""
    level = [start]
    while level:
        yield from level
        following = (line.play(move) for line in level for move in line.legal_moves)
        level = list({up_to_symmetry(line): line for line in following if not line.result}.values())


def _random_game(start: Line, rng: Random) -> Iterator[Line]:
    line = start
    while not line.result:
        yield line
        line = line.play(rng.choice(line.legal_moves))

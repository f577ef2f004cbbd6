"""What was played from a position, and how it ended."""

from heapq import heappop, heappush
from itertools import count
from operator import add
from typing import NamedTuple

from ttt_studio.archive.connection import Connection
from ttt_studio.archive.finding import EVERY_GAME, Filter, distinct_games
from ttt_studio.archive.positions import ENDED, MOVE_CODES, PASSED, Tallies, count_moves, steps_from
from ttt_studio.archive.tallies import tallies_within
from ttt_studio.game import PASS, Line, Rules
from ttt_studio.game.identity import position_id, symmetry_of
from ttt_studio.study import Study


class Continuation(NamedTuple):
    move: int
    games: int
    x_wins: int
    o_wins: int
    draws: int
    same: tuple[int, ...] = ()
    """In a symmetric position, the other moves that come to the same, and are counted with this one."""


class Explored(NamedTuple):
    games: int
    """All that reached the position, those that ended there too."""
    moves: list[Continuation]
    """The most played first."""

    def games_with(self, move: int) -> int:
        """Returns how many games played this move, or one that comes to the same."""
        return sum(each.games for each in self.moves if move == each.move or move in each.same)


class Explorer:
    def __init__(self, database: Connection, chosen: Filter = EVERY_GAME, symmetric: bool = True) -> None:
        """The archive's own tallies answer for all games. For a filter they are worked out once, on first use."""
        self._database = database
        self._filter = chosen
        self._symmetric = symmetric
        self._filtered: dict[Rules, Tallies] = {}

    def explore(self, line: Line) -> Explored:
        """Returns the moves as they would be played on this board, however the games were turned."""
        rules, position = line.rules, line.position
        own_turn = symmetry_of(rules, position_id(line))
        keeping = [each for each in rules.symmetries if self._symmetric and each.position(position) == position]
        reached = 0
        by_move: dict[tuple[int, ...], list[int]] = {}
        for step, counts in self._tallies(line).items():
            reached += sum(counts)
            code = step % MOVE_CODES
            if code == ENDED:
                continue
            move = PASS if code == PASSED else own_turn.source(symmetry_of(rules, step).cell(code))
            alike = tuple(sorted({move, *[each.cell(move) for each in keeping]}))
            by_move[alike] = list(map(add, counts, by_move[alike])) if alike in by_move else counts
        moves = [
            Continuation(alike[0], unfinished + x_wins + o_wins + draws, x_wins, o_wins, draws, alike[1:])
            for alike, (unfinished, x_wins, o_wins, draws) in by_move.items()
        ]
        return Explored(reached, sorted(moves, key=lambda each: (-each.games, each.move)))

    def novelty(self, line: Line, own_games: int = 0) -> Line | None:
        """Returns the first move of `line` that no game has played. If the line is in the archive, `own_games` is 1."""
        for each in reversed(list(line.ancestry())):
            if each.parent and self.explore(each.parent).games_with(each.move) <= own_games:
                return each
        return None

    def tree(self, line: Line, boards: int, depth: int | None = None) -> tuple[Study, dict[Line, int]]:
        """Returns the most played moves from `line` on, and how many games played each."""
        study = Study.of(line.back_to(0)).fork(line)
        weights: dict[Line, int] = {}
        seen: set[int] = set()
        order = count()
        waiting = [(0, next(order), line)]
        while waiting and len(seen) < boards:
            negated_games, _, reached = heappop(waiting)
            study = study.fork(reached)
            weights[reached] = -negated_games
            position = steps_from(reached, self._symmetric).start
            is_deep_enough = depth is not None and reached.ply - line.ply >= depth
            if position not in seen and not is_deep_enough:
                for each in self.explore(reached).moves:
                    heappush(waiting, (-each.games, next(order), reached.play(each.move)))
            seen.add(position)
        return study, weights

    def _tallies(self, line: Line) -> dict[int, list[int]]:
        steps = steps_from(line, self._symmetric)
        if self._filter == EVERY_GAME:
            return tallies_within(self._database, steps)
        if line.rules not in self._filtered:
            games = distinct_games(self._database, self._filter._replace(rules=line.rules))
            self._filtered[line.rules] = count_moves({game[:-2]: game[-2] for game in games})
        return self._filtered[line.rules].within(steps)

"""What was played from a position, and how it ended."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from ttt_studio.archive.database import Database
from ttt_studio.archive.finding import Filter, distinct_games
from ttt_studio.archive.positions import ENDED, MOVE_BITS, PASSED, SYMMETRY_BITS, Tallies, id_range, position_id, tally
from ttt_studio.game import PASS, Line, Rules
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
        return next((each.games for each in self.moves if move == each.move or move in each.same), 0)


_EVERY_GAME = Filter()


class Explorer:
    def __init__(self, database: Database, chosen: Filter = _EVERY_GAME, symmetric: bool = True) -> None:
        """The archive's own tallies answer for all games. For a filter they are worked out once, on first use."""
        self._database = database
        self._filter = chosen
        self._symmetric = symmetric
        self._filtered: dict[Rules, Tallies] = {}

    def explore(self, line: Line) -> Explored:
        """Moves are given as they would be played on this board, however the games were turned."""
        symmetries = line.rules.symmetries
        own = symmetries[position_id(line) >> MOVE_BITS & (1 << SYMMETRY_BITS) - 1]
        keeping = [each for each in symmetries if self._symmetric and each.position(line.position) == line.position]
        games = 0
        totals: dict[tuple[int, ...], list[int]] = {}
        for tally_id, *counts in self._tallies(line):
            games += counts[0]
            move, turn = tally_id % (1 << MOVE_BITS), tally_id >> MOVE_BITS & (1 << SYMMETRY_BITS) - 1
            if move != ENDED and counts[0]:
                move = PASS if move == PASSED else own.source(symmetries[turn].cell(move))
                alike = tuple(sorted({move, *(each.cell(move) for each in keeping)}))
                totals[alike] = [sum(pair) for pair in zip(totals.get(alike, [0] * 4), counts, strict=True)]
        moves = [Continuation(alike[0], n[0], n[1], n[2], n[3], alike[1:]) for alike, n in totals.items()]
        return Explored(games, sorted(moves, key=lambda each: (-each.games, each.move)))

    def novelty(self, line: Line, own_games: int = 0) -> Line | None:
        """The first move of `line` that no game has played. If the line is in the archive, `own_games` is 1."""
        for each in list(line.ancestry())[::-1]:
            if each.parent and self.explore(each.parent).games_with(each.move) <= own_games:
                return each
        return None

    def tree(self, line: Line, boards: int, depth: int | None = None) -> tuple[Study, dict[Line, int]]:
        """The most played moves from `line` on, and how many games played each."""
        study = Study.of(line.back_to(0)).fork(line)
        weights: dict[Line, int] = {}
        seen: set[int] = set()
        order = count()
        waiting = [(0, next(order), line)]
        while waiting and len(seen) < boards:
            games, _, reached = heappop(waiting)
            study, weights[reached] = study.fork(reached), -games
            if (key := id_range(reached, self._symmetric).start) not in seen:
                seen.add(key)
                for each in self.explore(reached).moves if depth is None or reached.ply - line.ply < depth else ():
                    heappush(waiting, (-each.games, next(order), reached.play(each.move)))
        return study, weights

    def _tallies(self, line: Line) -> Iterable[Sequence[int]]:
        ids = id_range(line, self._symmetric)
        if self._filter == _EVERY_GAME:
            query = "SELECT id, games, x_wins, o_wins, draws FROM tallies WHERE id BETWEEN ? AND ?"
            return self._database.run(query, [ids[0], ids[-1]])
        if line.rules not in self._filtered:
            self._filtered[line.rules] = tally(distinct_games(self._database, self._filter._replace(rules=line.rules)))
        known, counts = self._filtered[line.rules]
        part = slice(np.searchsorted(known, ids[0]), np.searchsorted(known, ids[-1], side="right"))
        return list(np.column_stack([known[part], counts[part]]).tolist())

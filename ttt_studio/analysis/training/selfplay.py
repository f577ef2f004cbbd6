"""The search plays itself, and what it finds becomes samples for the network that led it."""

from collections.abc import Iterator
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np

from ttt_studio.analysis.search.board import CELLS
from ttt_studio.analysis.search.evaluator import Evaluator
from ttt_studio.analysis.search.native import Array
from ttt_studio.analysis.search.network import Weights
from ttt_studio.analysis.training.people import PlayedGame
from ttt_studio.analysis.training.samples import GOOD_MOVES, RULES, SHARE_OF_GAMES, joined, sample_of
from ttt_studio.game import Line, Rules

_LONGEST_GAME = 70
"""Moves after the opening. Later ones are mostly the filling of a drawn board."""
_HINDSIGHT = 0.8
"""How much of a position's score comes from the next position's, and not from its own search."""
_PLAIN_WIN = 3
_OPENING_NODES = 24


class _Turn(NamedTuple):
    line: Line
    score: float
    is_decided: bool
    cells: Array
    shares: Array
    played_best: bool


def play_games(weights: Weights, games: list[PlayedGame], rng: Random, positions: int, nodes: int) -> Array:
    """Returns about this many samples, from games that start as people's did and search `nodes` a move."""
    evaluator = Evaluator(16, weights)
    samples: list[Array] = []
    for rules, share in zip(RULES, SHARE_OF_GAMES.values(), strict=True):
        enough = len(samples) + share * positions
        while len(samples) < enough:
            start = _opening(evaluator, rules, games, rng)
            evaluator.forget()
            samples += _in_hindsight(list(_play(evaluator, start, rng, nodes)))
    return joined(samples)


def _opening(evaluator: Evaluator, rules: Rules, games: list[PlayedGame], rng: Random) -> Line:
    """The start of a game, often moved aside or with stray stones. A level one is likelier to be kept."""
    while True:
        moves = rng.choice(games).end.moves[: 1 + int(rng.gammavariate(1.8, 6))]
        reach = rng.choice([0, 0, 0, 2, 5])
        across, down = ((rules.width - 15) // 2 + rng.randint(-reach, reach) for _ in range(2))
        places = [(move % 15 + across, move // 15 + down) for move in moves]
        for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
            column, row = rng.choice(places)
            places.append((column + round(rng.gauss(0, 2)), row + round(rng.gauss(0, 2))))
        line = Line.start(rules)
        for column, row in dict.fromkeys(places):
            if 0 <= column < rules.width and 0 <= row < rules.height and not line.result:
                line = line.play(row * rules.width + column)
        if not line.result:
            score = evaluator.evaluate(line, inf, candidates=1, nodes=_OPENING_NODES).score
            if rng.random() < (4 * score * (1 - score)) ** 3 + 0.03:
                return line


def _play(evaluator: Evaluator, line: Line, rng: Random, nodes: int) -> Iterator[_Turn]:
    best_line = np.empty((1, CELLS + 1), np.int16)
    for turn in range(_LONGEST_GAME):
        branches = evaluator.search(line, nodes // 8, best_line)[0]
        if np.count_nonzero(branches["plies"] >= 0) > 1 or (not branches[0]["plies"] and len(branches) > 1):
            branches = evaluator.search(line, nodes - nodes // 8, best_line)[0]
        elif not branches[0]["plies"]:
            branches = evaluator.search(line, nodes // 4, best_line)[0]
        best = branches[0]
        cells, shares = _good_moves(branches)
        move = best["cell"]
        if not best["plies"]:
            move = rng.choices(cells, shares ** (1.5 if turn < 6 else 4))[0]
        yield _Turn(line, float(best["score"]), bool(best["plies"]), cells, shares, move == best["cell"])
        line = line.play(int(move))
        if line.result or 0 < abs(best["plies"]) <= _PLAIN_WIN:
            return


def _good_moves(branches: Array) -> tuple[Array, Array]:
    """The moves by their share of the visits. A forced win takes all, and in a lost position there are none."""
    if branches[0]["plies"]:
        return branches["cell"][:1].copy(), np.array([float(branches[0]["plies"] > 0)])
    visits = np.where(branches["plies"] == 0, branches["visits"] - 0.5, 0)
    visits[0] = visits.max()  # The best move may have been found late.
    most = np.argsort(-visits, kind="stable")[:GOOD_MOVES]
    return branches["cell"][most], visits[most] / visits[most].sum()


def _in_hindsight(turns: list[_Turn]) -> Iterator[Array]:
    """Blend each score with those that followed it (TD-λ), less so across a move that was played to explore."""
    score = 1 - turns[-1].score
    for turn in reversed(turns):
        hindsight = _HINDSIGHT if turn.played_best else _HINDSIGHT / 2
        if turn.is_decided:
            hindsight = 0
        score = hindsight * (1 - score) + (1 - hindsight) * turn.score
        yield sample_of(turn.line, score, 1.0, turn.cells, turn.shares)

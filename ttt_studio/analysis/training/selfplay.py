"""The search plays itself, and what it finds becomes samples for the network that led it."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from ttt_studio.analysis.search.native import Array
from ttt_studio.analysis.search.network import Weights
from ttt_studio.analysis.search.tree_search import Style, TreeSearch
from ttt_studio.analysis.training.people import PlayedGame
from ttt_studio.analysis.training.samples import GOOD_MOVES, RULES, SHARE_OF_GAMES, joined, sample_of
from ttt_studio.game import Line, Rules

_STYLE = Style(span=8.0, root_temperature=1.4, temperature=1.2, curiosity=0.38, curiosity_growth=0.06)
_LONGEST_GAME = 64
"""Moves after the opening. Later ones are mostly the filling of a drawn board."""
_HINDSIGHT = 0.8
"""How much of a position's score comes from the next position's, and not from its own search."""
_SIDE_LINES = 0.3
"""How often a move that was tried and not played gives a sample too. A search is mostly spent on such lines."""
_PLAIN_WIN, _PLAIN_LOSS = 3, 8
"""In plies. A game stops at the one, and a side line does not start with the other."""
_OPENING_NODES = 24


class _Finding(NamedTuple):
    """What one search found."""

    line: Line
    score: float
    plies: int
    best: int
    cells: list[int]
    shares: list[float]
    tried: list[int]
    """The moves that do not lose plainly."""


def play_games(weights: Weights, games: list[PlayedGame], rng: Random, positions: int, nodes: int) -> Array:
    """Returns about this many samples, from games that start as people's did and search `nodes` a move."""
    search = TreeSearch(weights, weights, _STYLE, megabytes=16)
    samples: list[Array] = []
    for rules, share in zip(RULES, SHARE_OF_GAMES.values(), strict=True):
        enough = len(samples) + share * positions
        while len(samples) < enough:
            search.forget()
            samples += _play(search, opening(search, rules, games, rng), rng, nodes)
    return joined(samples)


def opening(search: TreeSearch, rules: Rules, games: list[PlayedGame], rng: Random) -> Line:
    """Returns the start of a game, often moved aside or with stray stones. A level one is likelier to be kept."""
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
            score = float(search.explore(line, _OPENING_NODES).branches[0]["score"])
            if rng.random() < (4 * score * (1 - score)) ** 3 + 0.04:
                return line


def _play(search: TreeSearch, line: Line, rng: Random, nodes: int) -> Iterator[Array]:
    turns: list[tuple[_Finding, int]] = []
    while len(turns) < _LONGEST_GAME and not line.result:
        found = _search(search, line, nodes)
        move = found.best
        if not found.plies:
            sharpness = 1.5 if len(turns) < 6 else 4
            move = rng.choices(found.cells, [share**sharpness for share in found.shares])[0]
            others = [cell for cell in found.tried if cell != move]
            if others and rng.random() < _SIDE_LINES:
                yield from _side_line(search, line.play(rng.choice(others)), nodes)
        turns.append((found, move))
        if 0 < abs(found.plies) <= _PLAIN_WIN:
            break
        line = line.play(move)

    # Each score is blended with those that followed it (TD-λ), less so across a move that was played to explore.
    score = 1 - turns[-1][0].score
    for found, move in reversed(turns):
        hindsight = _HINDSIGHT if move == found.best else _HINDSIGHT / 2
        score = found.score if found.plies else hindsight * (1 - score) + (1 - hindsight) * found.score
        yield sample_of(found.line, score, 1.0, found.cells, found.shares)


def _side_line(search: TreeSearch, line: Line, nodes: int) -> Iterator[Array]:
    """Its score has no game behind it, and so counts half."""
    if not line.result:
        found = _search(search, line, nodes)
        yield sample_of(line, found.score, 0.5, found.cells, found.shares)


def _search(search: TreeSearch, line: Line, nodes: int) -> _Finding:
    """The good moves are those with the most visits. A forced win takes all, and a lost position has none."""
    branches = search.explore(line, nodes // 3).branches
    if np.count_nonzero(branches["plies"] == 0) > 1:
        branches = search.explore(line, nodes - nodes // 3).branches
    best, score, plies = int(branches[0]["cell"]), float(branches[0]["score"]), int(branches[0]["plies"])
    if plies:
        return _Finding(line, score, plies, best, [best], [float(plies > 0)], [])
    visits = np.where(branches["plies"] == 0, branches["visits"] - 0.5, 0)
    visits[0] = visits.max()  # The best move may have been found late.
    most = np.argsort(-visits, kind="stable")[:GOOD_MOVES]
    tried = branches["cell"][(branches["plies"] == 0) | (branches["plies"] < -_PLAIN_LOSS)]
    shares = visits[most] / visits[most].sum()
    return _Finding(line, score, 0, best, branches["cell"][most].tolist(), shares.tolist(), tried.tolist())

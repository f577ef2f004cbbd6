"""The players. A player is a function from a line to its next move."""

from collections.abc import Callable
from random import Random

from ttt_studio.analysis.engine import Engine
from ttt_studio.analysis.heuristics import easy, medium, random
from ttt_studio.analysis.solver import Solver
from ttt_studio.game import Line

Player = Callable[[Line, Random], int]
SECONDS_A_MOVE = 1.0


def players(solver: Solver, seconds: float = SECONDS_A_MOVE) -> dict[str, Player]:
    """By name. Where there is no table, `perfect` does its best in this many seconds a move."""
    return {
        "random": random,
        "easy": easy,
        "medium": medium,
        "perfect": lambda line, rng: solver.choose(line, rng, seconds),
    }


def engine_player(engine: Engine, seconds: float = SECONDS_A_MOVE) -> Player:
    """The player raises `EngineError` if its engine fails."""
    return lambda line, rng: engine.think(line, seconds).moves[0]


PLAYERS = players(Solver())

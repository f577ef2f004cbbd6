"""Games between players: a match of two, or a round robin of more."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from ttt_studio.analysis.players import Player
from ttt_studio.errors import EngineError
from ttt_studio.game import Line
from ttt_studio.game.results import RESULT_SPELLINGS
from ttt_studio.study import Study


def play_match(
    players: Mapping[str, Player],
    openings: Sequence[Line],
    games: int,
    seed: int,
    report: Callable[[EngineError], object] = lambda forfeit: None,
) -> Iterator[Study]:
    """Yields this many games between every two of the players, round by round.

    Sides alternate, and the player named first has X first. Each opening serves for two rounds, so both players
    have both sides of it. An engine that fails forfeits the game, and `report` is told.
    """
    rng = Random(seed)
    event = f"{' v '.join(players)}, seed {seed}"
    for number, (x, o, line) in enumerate(_schedule(list(players), openings, games), 1):
        try:
            while not line.result:
                choose = players[x if line.to_move == "x" else o]
                line = line.play(choose(line, rng))
            result = RESULT_SPELLINGS[line.result]
        except EngineError as error:
            report(error.within(f"game {number} is forfeited"))
            result = RESULT_SPELLINGS[line.mover] + "F"
        yield Study.of(line, x=x, o=o, event=event, result=result)


def _schedule(names: list[str], openings: Sequence[Line], rounds: int) -> Iterator[tuple[str, str, Line]]:
    """X's name, O's name and the opening of each game."""
    for number in range(rounds):
        opening = openings[number // 2 % len(openings)]
        for first, second in combinations(names, 2):
            yield (second, first, opening) if number % 2 else (first, second, opening)

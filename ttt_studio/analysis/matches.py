"""Games between players, and score tables."""

from collections.abc import Callable, Iterator
from random import Random

from ttt_studio.analysis.players import Player
from ttt_studio.analysis.standings import Standing, results_of, standings
from ttt_studio.errors import EngineError
from ttt_studio.game import Line
from ttt_studio.study import Study
from ttt_studio.study.study import RESULT_SPELLINGS

__all__ = ["Standing", "play_match", "results_of", "standings"]


def play_match(
    players: dict[str, Player], start: Line, games: int, seed: int, report: Callable[[str], object]
) -> Iterator[Study]:
    """Two players, by name. Sides alternate, the first player being X first. An engine that fails forfeits the game."""
    rng, names = Random(seed), list(players)
    for number in range(games):
        x, o = names[::-1] if number % 2 else names
        line = start
        try:
            while not line.result:
                line = line.play(players[x if line.to_move == "x" else o](line, rng))
            result = RESULT_SPELLINGS[line.result]
        except EngineError as error:
            report(f"game {number + 1} is forfeited: {error}")
            result = RESULT_SPELLINGS[line.mover] + "F"
        event = f"{' v '.join(names)}, seed {seed}"
        yield Study.of(line, x=x, o=o, event=event, result=result)

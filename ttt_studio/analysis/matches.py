"""Games between players, and score tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from ttt_studio.analysis.players import Player
from ttt_studio.errors import EngineError
from ttt_studio.game import Line, Result
from ttt_studio.study import Study
from ttt_studio.study.study import RESULT_SPELLINGS

Pairing = tuple[str, str, Result | None]
"""X's name, O's name and the result."""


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


class Standing(NamedTuple):
    player: str
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


def standings(results: Mapping[Pairing, int]) -> list[Standing]:
    """From how many games had each pairing and result; the leader first."""
    tallies: dict[str, Counter[str]] = {}
    for (x, o, result), games in results.items():
        for side, player in (("x", x), ("o", o)):
            outcome = "wins" if result == side else "draws" if result == "draw" else "losses"
            tallies.setdefault(player, Counter())[outcome] += games if result else 0
    table = [Standing(player, tally["wins"], tally["draws"], tally["losses"]) for player, tally in tallies.items()]
    return sorted(table, key=lambda standing: (-standing.points, -standing.wins))


def results_of(studies: Iterable[Study]) -> Counter[Pairing]:
    return Counter((study.root.text("x") or "X", study.root.text("o") or "O", study.result) for study in studies)

"""Score tables: who leads, and how each player did against each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ttt_studio.game import Result, Side
from ttt_studio.study import Study

Pairing = tuple[str, str, Result | None]
"""X's name, O's name and the result, which an unfinished game lacks."""
Results = Mapping[Pairing, int]
"""How many games had each pairing and result."""


class Standing(NamedTuple):
    """A player's finished games."""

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


class Crosstable(NamedTuple):
    standings: list[Standing]
    """The leader first."""
    meetings: dict[tuple[str, str], Standing]
    """By player and opponent, for those who have finished a game together."""

    def against(self, player: str, opponent: str) -> Standing | None:
        """Returns the player's score against this opponent, or None if they have not met."""
        return self.meetings.get((player, opponent))

    @property
    def headings(self) -> list[str]:
        """Of the columns of `rows`. An opponent's column is headed by its rank."""
        ranks = [str(rank) for rank in range(1, len(self.standings) + 1)]
        return ["#", "Player", *ranks, "Points"]

    def rows(self) -> list[list[str]]:
        """Returns a row for each player, with cells such as `1.5/2`: points, out of games."""
        rows = []
        for rank, standing in enumerate(self.standings, 1):
            cells = [self._cell(standing.player, opponent.player) for opponent in self.standings]
            rows.append([str(rank), standing.player, *cells, points_text(standing.points)])
        return rows

    def _cell(self, player: str, opponent: str) -> str:
        score = self.against(player, opponent)
        if score is None:
            return "·"
        return f"{points_text(score.points)}/{score.games}"


def points_text(points: float) -> str:
    """Returns `3` or `3.5`."""
    return f"{points:.1f}".removesuffix(".0")


def results_of(studies: Iterable[Study]) -> Counter[Pairing]:
    """Returns these games' results. A player with no name is called by the side."""
    return Counter((study.root.text("x") or "X", study.root.text("o") or "O", study.result) for study in studies)


def standings(results: Results) -> list[Standing]:
    """Returns every player's score: the leader first, and at equal points the one with more wins."""
    outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for player, _, outcome, games in _outcomes(results):
        outcomes[player][outcome] += games
    table = [_standing(player, counts) for player, counts in outcomes.items()]
    return sorted(table, key=lambda standing: (-standing.points, -standing.wins))


def crosstable(results: Results) -> Crosstable:
    """Returns the standings, with each player's score against each opponent."""
    outcomes: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for player, opponent, outcome, games in _outcomes(results):
        if outcome != "unfinished":
            outcomes[player, opponent][outcome] += games
    meetings = {pair: _standing(pair[0], counts) for pair, counts in outcomes.items()}
    return Crosstable(standings(results), meetings)


def outcome_for(side: Side, result: Result | None) -> str:
    """Returns `won`, `drawn`, `lost` or `unfinished`."""
    if result is None:
        return "unfinished"
    if result == "draw":
        return "drawn"
    return "won" if result == side else "lost"


def _outcomes(results: Results) -> Iterator[tuple[str, str, str, int]]:
    """Each pairing from both sides: the player, the opponent, the player's outcome and the number of games."""
    for (x, o, result), games in results.items():
        yield x, o, outcome_for("x", result), games
        yield o, x, outcome_for("o", result), games


def _standing(player: str, outcomes: Counter[str]) -> Standing:
    return Standing(player, outcomes["won"], outcomes["drawn"], outcomes["lost"])

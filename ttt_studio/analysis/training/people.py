"""People's games of renju, and which of them may be learnt from."""

import re
from pathlib import Path
from typing import Literal, NamedTuple
from zipfile import ZipFile

from ttt_studio.analysis.search.native import Array
from ttt_studio.analysis.training.samples import joined, sample_of
from ttt_studio.game import Line

Part = Literal["training", "tuning", "test"]

_X_SCORES = {"黑胜": 1.0, "白胜": 0.0, "和棋": 0.5}
_RESULT_WEIGHT = 0.15
"""All positions of a game share one result, which the network would otherwise learn by heart."""
_OPENING_MOVES = 3
"""The opening rule chooses these, and not the wish to win."""


class PlayedGame(NamedTuple):
    end: Line
    x_score: float

    def score_at(self, line: Line) -> float:
        """Returns what the side to move went on to score."""
        return self.x_score if line.to_move == "x" else 1 - self.x_score


def part_of(number: int) -> Part:
    """Returns what a game is used for, from the number that its file's name starts with."""
    if number % 10 == 0:
        return "test"
    return "tuning" if number % 10 == 1 else "training"


def read_games(collection: Path, part: Part) -> list[PlayedGame]:
    with ZipFile(collection) as files:
        names = [name for name in sorted(files.namelist()) if part_of(int(name.partition("-")[0])) == part]
        return [_read_game(files.read(name).decode()) for name in names]


def _read_game(text: str) -> PlayedGame:
    line = Line.start("renju")
    for column, row in re.findall(r";[BW]\[([a-o])([a-o])\]", text):
        if not line.result:
            line = line.play(15 * (ord(row) - ord("a")) + ord(column) - ord("a"))
    return PlayedGame(line, next(score for word, score in _X_SCORES.items() if f"RE[{word}" in text))


def samples_of(games: list[PlayedGame]) -> Array:
    return joined(
        sample_of(after.parent, game.score_at(after.parent), _RESULT_WEIGHT, [after.move], [1.0])
        for game in games
        for after in game.end.ancestry()
        if after.parent is not None and (after.ply > _OPENING_MOVES or after.ply == 1)
    )

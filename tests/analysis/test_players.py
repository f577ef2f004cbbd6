from pathlib import Path
from random import Random

import pytest

from tests.support import positions
from ttt_studio import PLAYERS, Line, StudyFile


class Choosing:
    """Stands in for chance, and keeps the moves that were left to it."""

    def choice(self, moves):
        self.moves = moves
        return moves[0]


def options(player, line):
    PLAYERS[player](line, rng := Choosing())
    return rng.moves


@pytest.mark.parametrize("side", "xo")
@pytest.mark.parametrize(("player", "rules"), [("perfect", "3x3k3"), ("perfect", "3x3k3,misere"), ("medium", "3x3k3")])
def test_no_opposing_line_beats(player, rules, side):
    pending, seen = [Line.start(rules)], set()
    while pending:
        line = pending.pop()
        assert line.result in (None, "draw", side), line
        if not line.result and line.position not in seen:
            seen.add(line.position)
            pending += map(line.play, options(player, line) if line.to_move == side else line.legal_moves)
    assert len(seen) > 50


def test_easy_wins_or_else_blocks():
    for line in positions(Line.start()):
        wins = [move for move in line.legal_moves if line.play(move).result == line.to_move]
        blocks = [move for move in line.legal_moves if line.play("pass").play(move).result == line.mover]
        assert line.result or options("easy", line) == (wins or blocks or line.legal_moves)


def test_medium_forks_and_forces_without_walking_into_a_fork():
    assert options("medium", Line.start().extend("b2 b3 a3 c1")) == [6]
    assert set(options("medium", Line.start().extend("a1 b2 c3"))) <= {1, 3, 5, 7}


@pytest.mark.parametrize("rules", ["4x3k3,misere", "7x7k5,renju", "6x6k4,caro"])
def test_the_simple_players_finish_games_under_any_rules(rules):
    rng, line = Random(1), Line.start(rules)
    while not line.result:
        line = line.play(PLAYERS["medium" if line.ply % 2 == 0 else "easy"](line, rng))
    assert line.result != "o" or line.rules.misere


def test_a_match_is_seeded_alternates_sides_and_prints_its_score(cli):
    out = cli("match", "perfect", "random", "-o", "a.sgf", "--games", 20, "--seed", 5).out
    cli("match", "perfect", "random", "-o", "b.sgf", "--games", 20, "--seed", 5)
    assert Path("a.sgf").read_bytes() == Path("b.sgf").read_bytes()
    games = list(StudyFile.open("a.sgf").games.values())
    assert [game.details["x"] for game in games] == ["perfect", "random"] * 10
    wins = sum(game.details.get(game.result) == "perfect" for game in games)
    assert out.splitlines()[1].split()[:5] == ["perfect", "20", str(wins), str(20 - wins), "0"]
    assert "would be lost" in cli("match", "easy", "easy", "-o", "a.sgf", status=1).err
    assert "no player" in cli("match", "easy", "hard", "-o", "c.sgf", status=2).err

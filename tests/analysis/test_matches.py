from collections import Counter
from pathlib import Path

import pytest

from ttt_studio import PLAYERS, StudyFile
from ttt_studio.analysis.standings import crosstable
from ttt_studio.cli import match


def games_in(path):
    return list(StudyFile.open(path).games.values())


def test_a_round_robin_plays_each_opening_with_both_colours(cli):
    Path("starts.txt").write_text("# rules: 4x4k3\na1\nb1 c1\n")
    out = cli("match", "easy", "random", "random", "--openings", "starts.txt", "--seed", 1, "-o", "m.sgf").out
    played = Counter((game.details["x"], game.details["o"], game.played.names[0]) for game in games_in("m.sgf"))
    names = ("easy", "random 1", "random 2")
    assert played == {(x, o, first): 1 for x in names for o in names if x != o for first in ("a1", "b1")}
    assert {str(game.rules) for game in games_in("m.sgf")} == {"4x4k3"}
    assert out.splitlines()[5].split() == ["#", "Player", "1", "2", "3", "Points"]


@pytest.mark.parametrize(
    ("starts", "flags", "status", "cause"),
    [
        ("a1\na1 a1\n", [], 1, "taken"),
        ("a1 b1 a2 b2 a3\n", [], 1, "game 1 is over"),
        ("a1\n", ["--moves", "b2"], 2, "one of them"),
        ("a1\n", ["-o", "starts.txt", "--force"], 1, "being read"),
    ],
)
def test_bad_openings_are_refused_before_any_game(cli, starts, flags, status, cause):
    Path("starts.txt").write_text(starts)
    output = [] if "-o" in flags else ["-o", "m.sgf"]
    assert cause in cli("match", "easy", "easy", "--openings", "starts.txt", *flags, *output, status=status).err
    assert (Path("starts.txt").read_text(), Path("m.sgf").exists()) == (starts, False)


@pytest.mark.parametrize("name", ["m.csv", "m.txt", "m.sgf"])
def test_a_second_match_replaces_the_first_only_by_force(cli, name):
    cli("match", "easy", "random", "--games", 4, "-o", name)
    assert "--force" in cli("match", "easy", "random", "--games", 2, "-o", name, status=1).err
    assert len(games_in(name)) == 4
    cli("match", "easy", "random", "--games", 2, "-o", name, "--force")
    assert len(games_in(name)) == 2


def test_an_interrupted_match_keeps_its_finished_games(cli, monkeypatch):
    begun = []

    def tiring(line, rng):
        begun.extend([line] if not line.ply else [])
        if len(begun) > 3:
            raise KeyboardInterrupt
        return PLAYERS["random"](line, rng)

    monkeypatch.setattr(match, "players", lambda solver, seconds: {"random": tiring})
    cli("match", "random", "random", "-o", "m.sgf", status=130)
    assert len(games_in("m.sgf")) == 3


def test_a_crosstable_gives_points_out_of_finished_games():
    scores = crosstable({("A", "B", "x"): 2, ("B", "A", "draw"): 1, ("C", "A", "x"): 1, ("B", "C", None): 1})
    assert [scores.headings, *scores.rows()] == [
        ["#", "Player", "1", "2", "3", "Points"],
        ["1", "A", "·", "0/1", "2.5/3", "2.5"],
        ["2", "C", "1/1", "·", "·", "1"],
        ["3", "B", "0.5/3", "·", "·", "0.5"],
    ]

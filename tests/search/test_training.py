"""The training: its gradient, its split of people's games, and a whole run in miniature."""

from random import Random
from zipfile import ZipFile

import numpy as np
import pytest

from tests.search.positions import middle, random_line
from ttt_studio.analysis.search import Evaluator
from ttt_studio.analysis.search.version import SHIPPED_NETWORKS, STRENGTH
from ttt_studio.analysis.search.weights import read_weights
from ttt_studio.analysis.training.examiner import Examiner
from ttt_studio.analysis.training.people import read_games
from ttt_studio.analysis.training.samples import RULES, joined, sample_of
from ttt_studio.game import Line


@pytest.fixture
def collection(tmp_path):
    """Twenty made-up games, each as long as its number plus ten."""
    rng = Random(1)
    with ZipFile(tmp_path / "games.zip", "w") as files:
        for number in range(1, 21):
            cells = random_line(rng, RULES[0], number + 10, cells=middle(RULES[0], 11)).moves
            nodes = [f";{'BW'[ply % 2]}[{chr(97 + cell % 15)}{chr(97 + cell // 15)}]" for ply, cell in enumerate(cells)]
            files.writestr(f"{number}-D1.sgf", f"(;RE[白胜]SZ[15]{''.join(nodes)})")
    return tmp_path / "games.zip"


def test_no_game_is_in_two_parts(collection):
    parts = {part: read_games(collection, part) for part in ("training", "tuning", "test")}
    numbers = {part: {game.end.ply - 10 for game in games} for part, games in parts.items()}
    assert numbers == {"test": {10, 20}, "tuning": {1, 11}, "training": set(range(1, 21)) - {1, 10, 11, 20}}
    assert parts["test"][0].score_at(Line.start("renju")) == 0


def test_the_gradient_is_the_slope_of_the_error():
    rng, examiner, weights = Random(1), Examiner(), read_weights(SHIPPED_NETWORKS / STRENGTH)
    lines = [random_line(rng, rules, 9, cells=middle(rules, 9)) for rules in RULES]
    samples = joined(sample_of(line, 0.3, 1.0, middle(line.rules, 2), [0.25] * 4) for line in lines)
    for name in weights.dtype.names:
        counted = examiner.examine(weights, samples).samples
        gradient, start = examiner.gradient[name].copy(), weights[name].copy()
        errors, step = [], 2e-4
        for sign in (1, -1, 0):
            weights[name] = start + sign * step * gradient / np.linalg.norm(gradient)
            found = examiner.examine(weights, samples)
            errors.append(counted * (found.score + found.moves))
        assert counted >= 4
        assert (errors[0] - errors[1]) / (2 * step) == pytest.approx(np.linalg.norm(gradient), rel=0.05), name


def test_one_seed_makes_the_same_networks_twice(collection, tmp_path):
    pytest.importorskip("torch", reason="the train extra is not installed")
    from ttt_studio.analysis.training.rounds import Round, play_rounds, train_habits, train_strength

    estimates = []
    for name, seed in (("first", 1), ("again", 1), ("other", 2)):
        assert len(list(play_rounds(collection, tmp_path / name, seed, (Round(20, 12, 400, 0.01),)))) == 1
        train_strength(tmp_path / name, seed, rounds=1)
        train_habits(collection, tmp_path / name, seed)
        estimates.append(Evaluator(1, tmp_path / name).evaluate(Line.start("renju").extend("h8 h9"), 0))
    assert estimates[0] == estimates[1] != estimates[2]

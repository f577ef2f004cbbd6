"""The whole training: people's games first, then rounds of self-play and learning."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from ttt_studio.analysis.search.native import Array
from ttt_studio.analysis.search.weights import write_weights
from ttt_studio.analysis.training.learner import Learner, random_weights
from ttt_studio.analysis.training.people import read_games, samples_of
from ttt_studio.analysis.training.samples import SAMPLE, joined
from ttt_studio.analysis.training.selfplay import play_games


class Stage(NamedTuple):
    rounds: int
    positions: int
    """To play in each round."""
    nodes: int
    """To search for each move."""
    lessons: int
    """Samples to learn from in each round."""
    rate: float


STAGES = (Stage(8, 20_000, 120, 200_000, 6e-3), Stage(200, 30_000, 200, 300_000, 4e-3))
_PEOPLES_SHARE = 0.1
_FIRST_PASSES = 3


def train(collection: Path, folder: Path, seed: int, stages: tuple[Stage, ...] = STAGES) -> Iterator[str]:
    """Writes each round's samples and weights to `folder`, and yields a line on its errors.

    Samples that are already there are not played again, so a run that was stopped soon catches up.
    """
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(seed)
    games = read_games(collection, "training")
    people, unseen_people = samples_of(games), samples_of(read_games(collection, "tuning"))
    learner = Learner(random_weights(rng))
    learner.learn(_drawn(people, len(people) // 4, rng), 0, stages[0].rate)
    learner.learn(_drawn(people, _FIRST_PASSES * len(people), rng), stages[0].rate, stages[0].rate)

    played: list[Array] = []
    schedule = [stage for stage in stages for _ in range(stage.rounds)]
    for number, stage in enumerate(schedule, 1):
        path = folder / f"samples-{number:03}.npy"
        if not path.exists():
            np.save(path, play_games(learner.average, games, Random(f"{seed} {number}"), stage.positions, stage.nodes))
        played.append(np.load(path).view(SAMPLE))
        new_errors = learner.examiner.examine(learner.average, played[-1][::3].copy())

        recent = joined(played[len(played) // 3 :])
        from_people = int(_PEOPLES_SHARE * stage.lessons)
        lessons = joined([_drawn(recent, stage.lessons - from_people, rng), _drawn(people, from_people, rng)])
        learner.learn(lessons[rng.permutation(len(lessons))], stage.rate, stage.rate / 4)
        write_weights(learner.average, folder / f"weights-{number:03}.npz")
        yield f"{number}. New games: {new_errors}. People's: {learner.examiner.examine(learner.average, unseen_people)}"


def _drawn(samples: Array, count: int, rng: np.random.Generator) -> Array:
    return samples[rng.permutation(max(count, len(samples)))[:count] % len(samples)]

"""The whole training: people's games first, then rounds of self-play and learning, and last people's habits."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from ttt_studio.analysis.search.native import Array
from ttt_studio.analysis.search.version import HABITS, STRENGTH
from ttt_studio.analysis.search.weights import read_weights, write_weights
from ttt_studio.analysis.training.learner import Learner, random_weights
from ttt_studio.analysis.training.people import read_games, samples_of
from ttt_studio.analysis.training.samples import SAMPLE, joined
from ttt_studio.analysis.training.selfplay import play_games


class Round(NamedTuple):
    positions: int
    """To play."""
    nodes: int
    """To search for each move."""
    lessons: int
    """Samples to learn from."""
    rate: float


SCHEDULE = (
    *[Round(12_000, 100, 120_000, 8e-3)] * 8,
    *[Round(30_000, 160, 300_000, 6e-3)] * 16,
    *[Round(30_000, 300, 400_000, 4e-3)] * 16,
)
_PEOPLES_SHARE = 0.04
_FIRST_PASSES = 2
_LAST_PASSES, _LAST_RATE = 3, 2e-3
_HABIT_PASSES, _HABIT_RATE = 6, 4e-3


def play_rounds(collection: Path, folder: Path, seed: int, schedule: tuple[Round, ...] = SCHEDULE) -> Iterator[str]:
    """Writes each round's samples and weights to `folder`, and yields a line on its errors.

    Samples that are already there are not played again, so a run that was stopped soon catches up.
    """
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(seed)
    games = read_games(collection, "training")
    people, unseen_people = samples_of(games), samples_of(read_games(collection, "tuning"))
    learner = Learner(random_weights(rng))
    learner.learn(_drawn(people, len(people) // 4, rng), 0, schedule[0].rate)
    learner.learn(_drawn(people, _FIRST_PASSES * len(people), rng), schedule[0].rate, schedule[0].rate / 4)

    played: list[Array] = []
    for number, plan in enumerate(schedule, 1):
        path = _samples_path(folder, number)
        if not path.exists():
            np.save(path, play_games(learner.average, games, Random(f"{seed} {number}"), plan.positions, plan.nodes))
        played.append(np.load(path).view(SAMPLE))
        new_errors = learner.examiner.examine(learner.average, played[-1][::3].copy())

        recent = joined(played[len(played) // 3 :])
        from_people = int(_PEOPLES_SHARE * plan.lessons)
        lessons = joined([_drawn(recent, plan.lessons - from_people, rng), _drawn(people, from_people, rng)])
        learner.learn(_drawn(lessons, len(lessons), rng), plan.rate, plan.rate / 20)
        write_weights(learner.average, _weights_path(folder, number))
        peoples_errors = learner.examiner.examine(learner.average, unseen_people)
        yield f"Round {number} of {len(schedule)}. On its new games: {new_errors}. On people's: {peoples_errors}."


def train_strength(folder: Path, seed: int, rounds: int = len(SCHEDULE)) -> None:
    """Settles the last round's network by a longer lesson from the later games."""
    paths = [_samples_path(folder, number) for number in range(1 + rounds // 3, rounds + 1)]
    recent = joined(np.load(path) for path in paths)
    learner = Learner(read_weights(_weights_path(folder, rounds)))
    learner.learn(_drawn(recent, _LAST_PASSES * len(recent), np.random.default_rng(seed)), _LAST_RATE, 0)
    write_weights(learner.average, folder / STRENGTH)


def train_habits(collection: Path, folder: Path, seed: int) -> str:
    """Teaches a copy of the strong network in `folder` what people play. Returns a line on its errors."""
    rng = np.random.default_rng(seed)
    people = samples_of(read_games(collection, "training"))
    learner = Learner(read_weights(folder / STRENGTH))
    learner.learn(_drawn(people, _HABIT_PASSES * len(people), rng), _HABIT_RATE, 0)
    write_weights(learner.average, folder / HABITS)
    errors = learner.examiner.examine(learner.average, samples_of(read_games(collection, "tuning")))
    return f"Habits. On people's games: {errors}."


def _samples_path(folder: Path, number: int) -> Path:
    return folder / f"samples-{number:02}.npy"


def _weights_path(folder: Path, number: int) -> Path:
    return folder / f"round-{number:02}.npz"


def _drawn(samples: Array, count: int, rng: np.random.Generator) -> Array:
    """In random order, and each about equally often."""
    return samples[rng.permutation(len(samples) * -(-count // len(samples)))[:count] % len(samples)]

"""Trains the built-in evaluation's two networks, on one core. `docs/evaluation.md` has the method."""

from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path


def main() -> None:
    parser = ArgumentParser(prog="python -m ttt_studio.analysis.training", description=__doc__)
    parser.add_argument("games", type=Path, help="the zip file of people's renju games")
    parser.add_argument("folder", type=Path, help="where the networks go, with each round's samples and weights")
    parser.add_argument("--seed", type=int, default=1, help="1 made the shipped networks")
    arguments = parser.parse_args()
    if find_spec("torch") is None:
        parser.error("training needs torch, which the project's `train` extra installs")
    if not arguments.games.is_file():
        parser.error(f"{arguments.games} is no file")

    from ttt_studio.analysis.training.rounds import play_rounds, train_habits, train_strength

    for report in play_rounds(arguments.games, arguments.folder, arguments.seed):
        print(report, flush=True)
    train_strength(arguments.folder, arguments.seed)
    print(train_habits(arguments.games, arguments.folder, arguments.seed))


if __name__ == "__main__":
    main()

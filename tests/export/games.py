"""Studies that the tests of pages and reports share."""

import random

from tests.support import AWKWARD
from ttt_studio import Study

MARKUP = [*AWKWARD, "# not a heading", "1. no list", "[a](javascript:x) ![b](c) **d** `e` |f|", "see http://a.example"]


def long_game():
    """Sixty moves on 15×15, with twenty what-ifs of eight moves and a note on each."""
    rng = random.Random(1)

    def onward(line, moves):
        for _ in range(moves):
            central = [line.play(move) for move in line.legal_moves if 2 < move % 15 < 12 and 2 < move // 15 < 12]
            line = rng.choice([each for each in central if not each.result])
        return line

    study = Study.of(onward(Study.new("gomoku").start, 60), x="Ann", o="Bob", result="W+R")
    for ply in range(2, 60, 3):
        fork = onward(study.after(ply), 1)
        study = study.fork(onward(fork, 7)).comment(fork, f"Another way at move {ply + 1}. " * 4, "Cy")
    return study

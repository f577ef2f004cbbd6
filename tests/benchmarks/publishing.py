"""Pages, reports, pictures and `merge`."""

import shutil
from pathlib import Path

from tests.benchmarks.measure import command, fresh, row
from tests.export.games import long_game
from tests.support import saved

_READ = """
import gc, sys, time
began = time.perf_counter()
gc.set_threshold(100_000)
from ttt_studio import StudyFile
files = [StudyFile.open(name) for name in sys.argv[1:]]
print(time.perf_counter() - began)
"""


def bench_report():
    command("match", "perfect", "random", "--games", 200, "--seed", 1, "-o", "club.sgf")
    took = min(command("export", "club.sgf", "-o", "club.md") for _ in range(3))
    yield row("A report on 200 3×3 games, with its replay page", took)


def bench_page():
    game = saved("game.sgf", long_game())
    command("export", game, "-o", "game.html")  # This one analyses the game.
    yield row("The replay page of 60 moves and 20 what-ifs", command("export", game, "-o", "game.html"))
    yield row("… its size", Path("game.html").stat().st_size, show=lambda size: f"{size / 1000:.0f} kB")
    yield row("The 60 moves as a GIF", command("export", game, "-o", "game.gif"))


def bench_merge():
    command("match", "random", "random", "--games", 10_000, "--seed", 1, "-o", "games.sgf")
    command("review", "games.sgf", "-o", "reviewed.sgf")
    reading = fresh(_READ, "games.sgf", "reviewed.sgf")
    shutil.copy("reviewed.sgf", "both.sgf")
    took = command("merge", "games.sgf", "both.sgf", "-o", "both.sgf")
    yield row("`merge` of 10,000 games with their review", took, "only reading both files", reading)

"""The proof search. `TTT_CORPUS` names the folder of public puzzles and `TTT_ENGINE` Rapfi's command."""

import os
import re
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.measure import best, fresh, megabytes, percentile, row
from tests.search.positions import labelled, renju_puzzles
from tests.search.rapfi import COMMAND, Rapfi
from ttt_studio.analysis import Solver
from ttt_studio.analysis.search import Prover, warm_up
from ttt_studio.game import Line

CORPUS = os.environ.get("TTT_CORPUS")
EMPTY_BOARDS = {"5x5k4": "draw", "6x5k4": "x", "6x6k5": "draw", "7x6k5": "draw", "8x4k4": "draw", "7x7k5": "draw"}
UNDECIDED = "h8 i9 i7 g9 h9 h7 g8 i8 j6"

START = """
import os, sys, time
os.environ["NUMBA_CACHE_DIR"] = sys.argv[1]
start = time.perf_counter()
from ttt_studio.analysis.search import warm_up
warm_up()
print(time.perf_counter() - start)
"""
MEMORY = """
import re
from pathlib import Path
from ttt_studio.analysis.search import Prover, warm_up
from ttt_studio.game import Line
def size(name):
    return 1024 * int(re.search(name + r":\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
warm_up()
before = size("VmRSS")
Prover().prove(Line.start("8x8k5"), 10)
print([size("VmHWM") - before, size("VmHWM")])
"""


def timed(line, seconds):
    """The result and the time taken by a prover that knows the rules and nothing else."""
    warm_up()
    prover = Prover()
    prover.prove(line, 0)
    start = time.perf_counter()
    return prover.prove(line, seconds).result, time.perf_counter() - start


def rapfi_seconds(rapfi, line):
    """From sending a position to its first report of a forced result, at most 1."""
    rapfi.new_game(line.rules, 1)
    start, taken = time.perf_counter(), None
    for answer in rapfi.think(line):
        if taken is None and re.search(r"Eval [+-]M", str(answer)):
            taken = time.perf_counter() - start
            rapfi.say("YXSTOP")
    return min(taken or time.perf_counter() - start, 1)


def puzzle_rows(title, lines, winner, seconds=1, peer=COMMAND):
    results, ours = zip(*(timed(line, seconds) for line in lines), strict=True)
    assert all(result in (None, winner(line)) for line, result in zip(lines, results, strict=True))
    yield f"{title}: proven in {seconds} s each", f"{sum(map(bool, results))} of {len(lines)}", "", ""
    theirs = None
    if peer:
        with Rapfi() as rapfi:
            theirs = [rapfi_seconds(rapfi, line) for line in lines]
    for name, summary in (("median", median), ("in all", sum)):
        yield row(f"{title}: {name}", summary(ours), *(("Rapfi", summary(theirs)) if theirs else ()))


def bench_puzzles():
    if not CORPUS:
        return
    corpus = Path(CORPUS)
    yield from puzzle_rows("Four-chains", labelled(corpus, "four-chains", "win"), lambda line: line.to_move)
    yield from puzzle_rows("Turning-point wins", labelled(corpus, "turning-points", "win"), lambda line: line.to_move)
    yield from puzzle_rows("Turning-point losses", labelled(corpus, "turning-points", "loss"), lambda line: line.mover)
    yield from puzzle_rows("Renju puzzles", renju_puzzles(corpus), lambda line: line.to_move, seconds=10, peer=None)


def bench_caro():
    """The same puzzles, whose values may differ under these rules."""
    if CORPUS:
        lines = [Line.start("caro").extend(line.moves) for line in labelled(Path(CORPUS), "turning-points", "win")]
        proven = sum(timed(line, 0.1)[0] is not None for line in lines)
        yield "Turning-point wins read as caro: proven in 0.1 s each", f"{proven} of {len(lines)}", "", ""


def bench_empty_boards():
    for rules, published in EMPTY_BOARDS.items():
        result, seconds = timed(Line.start(rules), 60)
        assert result == published
        yield row(f"Solve {rules} from the empty board", seconds)


def bench_budgets():
    line = Line.start("gomoku").extend(UNDECIDED)
    for budget in (0.002, 0.02, 0.2):
        taken = [seconds for result, seconds in (timed(line, budget) for _ in range(20)) if result is None]
        yield row(f"Time taken with {budget * 1000:.0f} ms allowed, 95th percentile", percentile(taken, 0.95))
    prover, won = Prover(), Line.start("gomoku").extend("h8 a1 i8 a15 j8 o1")
    yield row("Ask again for a proven position", best(lambda: prover.prove(won, 1)))


def bench_search_start():
    with tempfile.TemporaryDirectory() as cache:
        yield row("Compile the prover and the evaluation", fresh(START, cache))
        yield row("Import the search and load it from the cache", fresh(START, cache))


def bench_search_memory():
    grown, peak = fresh(MEMORY)
    yield row("Memory that a full search of 256 MB adds", grown, show=megabytes)
    yield row("Peak memory of that process", peak, show=megabytes)


def bench_time_flag():
    solver, line = Solver(), Line.start("gomoku").extend(UNDECIDED)
    solver.prepare(line.rules)
    for name, work in (("analyse", solver.analyse), ("review", solver.review)):
        began = time.perf_counter()
        work(line, 2)
        yield row(f"Time that `{name}` takes with 2 s allowed", time.perf_counter() - began)

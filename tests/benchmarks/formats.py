"""Reading large files, and many small ones."""

import random
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.measure import command, fresh, row
from tests.support import saved, whole_tree
from ttt_studio import Line, Study
from ttt_studio.formats import write_games
from ttt_studio.formats.trees import tree_of


def near_move(rng, line):
    """A free cell near one of the latest stones, as in real play."""
    while True:
        stone = line.back_to(max(line.ply - rng.randrange(4), 1)).move
        cell = stone + rng.randint(-2, 2) * 15 + rng.randint(-2, 2)
        if 0 <= cell < 225 and line.empty >> cell & 1:
            return cell


def renju_game(rng):
    line = Line.start("renju").play("h8")
    while not line.result and line.ply < 43:
        line = line.play(near_move(rng, line))
    return line


def renju_tree(rng, nodes):
    line = Line.start("renju").play("h8")
    lines, tried = [line.parent, line], {}
    while len(lines) <= nodes:
        if line.result or line.ply >= 30:
            line = line.back_to(max(line.ply - rng.randint(1, 9), 1))
        cell, cells = near_move(rng, line), tried.setdefault(id(line), set())
        if cell in cells:
            line = line.back_to(max(line.ply - 1, 1))
        else:
            cells.add(cell)
            lines.append(line := line.play(cell))
    return Study(tree_of(lines, {}), lines[0])


def bench_show():
    path = saved("whole.sgf", whole_tree())
    parse = "import sys; from sgfmill import sgf_grammar; sgf_grammar.parse_sgf_game(open(sys.argv[1], 'rb').read())"

    def theirs():
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", parse, path], check=True)
        return time.perf_counter() - began

    runs = [(command("show", path, "--json"), theirs()) for _ in range(3)]
    our, their = map(min, zip(*runs, strict=True))
    yield row("`show --json` on the 549,946-node tree, launch included", our, "sgfmill's bare parser", their)
    yield row("… printing all its lines as text", command("show", path), "sgfmill's bare parser", their)


def bench_renlib():
    Path("million.lib").write_bytes(write_games([renju_tree(random.Random(1), 1_000_000)], "lib").data)
    took = min(command("show", "million.lib", "--json") for _ in range(2))
    yield row("Open a RenLib library of a million nodes, fouls judged, launch included", took)


def bench_small_files():
    rng = random.Random(2)
    Path("games").mkdir()
    for number in range(4_486):
        study = Study.of(renju_game(rng), x=f"棋手{rng.randrange(500)}", o=f"棋手{rng.randrange(500)}", result="黑胜")
        Path(f"games/{number}.sgf").write_bytes(write_games([study], "sgf").data)
    timed = """
import time
from pathlib import Path
{imports}
began = time.perf_counter()
{work}
print(time.perf_counter() - began)
"""
    ours = timed.format(
        imports="from ttt_studio.formats import ReadOptions, stream_records, walk",
        work="for file in walk([Path('games')]): list(stream_records(file, ReadOptions()))",
    )
    theirs = timed.format(
        imports="from sgfmill import sgf",
        work="for path in Path('games').iterdir(): sgf.Sgf_game.from_bytes(path.read_bytes()).get_main_sequence()",
    )
    our, their = (min(fresh(script) for _ in range(3)) for script in (ours, theirs))
    yield row("Read 4,486 one-game renju files, every move checked", our, "sgfmill, parsing only", their)

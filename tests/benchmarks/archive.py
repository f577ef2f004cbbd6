"""Importing and exploring."""

import os
import random
import shutil
import time
import timeit
from itertools import product
from pathlib import Path

from sgfmill import sgf, sgf_grammar

from tests.benchmarks.measure import command, fresh, megabytes, percentile, row, seconds
from tests.support import random_line
from ttt_studio import Line, Study
from ttt_studio.archive import Database, Explorer, Filter, find_games
from ttt_studio.formats.sgf import write_sgf


def short_games(rng, count):
    start = Line.start()
    return (random_line(rng, start, 9) for _ in range(count))


def gomoku_game(rng, start):
    """Each move lands near one of the latest, as in real play."""
    line, width = start.play(112), start.rules.width
    while not line.result and line.ply < 41:
        cell = line.back_to(max(line.ply - rng.randrange(4), 1)).move + rng.randint(-2, 2) * width + rng.randint(-2, 2)
        line = line.play(cell) if 0 <= cell < 225 and line.empty >> cell & 1 else line
    return line


def explorer_rows(path, name, player=None):
    with Database(path) as database:
        rng, explorer = random.Random(1), Explorer(database)
        games = [found.line for found, _ in zip(find_games(database, Filter()), range(300), strict=False)]
        times = []
        for line in [games[0].back_to(0), *(game.back_to(rng.randrange(game.ply)) for game in games)]:
            explorer.explore(games[-1])
            began = time.perf_counter()
            assert explorer.explore(line).games
            times.append(time.perf_counter() - began)
        yield row(f"Explorer on {name}: the empty board", times[0])
        yield row("… 99th percentile of other positions", percentile(times[1:], 0.99))
        if player:
            began = time.perf_counter()
            assert Explorer(database, Filter(player)).explore(games[0].back_to(0)).games
            yield row("… a first query for one player of 200", time.perf_counter() - began)


def bench_import_sgf():
    rng = random.Random(1)

    def details(line):
        names = {side: f"player {rng.randrange(200)}" for side in "xo"}
        return names | {
            "date": f"2026-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
            "result": {"x": "B+", "o": "W+", "draw": "0"}[line.result],
        }

    Path("short.sgf").write_text(write_sgf(Study.of(line, **details(line)) for line in short_games(rng, 100_000)))
    ours = min(command("import", "short.sgf", "--db", f"short{n}.db") for n in range(3))
    began = time.perf_counter()
    for tree in sgf_grammar.parse_sgf_collection(Path("short.sgf").read_bytes()):
        sgf.Sgf_game.from_coarse_game_tree(tree).get_main_sequence()
    yield row(
        "Import 100,000 short SGF games, launch included", ours, "sgfmill, parsing only", time.perf_counter() - began
    )
    yield from explorer_rows("short0.db", "those", "player 7")


def bench_import_list():
    Path("million.txt").write_text("".join(f"{line}\n" for line in short_games(random.Random(2), 1_000_000)))
    took = command("import", "million.txt", "--db", "million.db")
    yield row("Import 1,000,000 3×3 games from a move list", 1e6 / took, show=lambda rate: f"{rate:,.0f} a second")
    yield from explorer_rows("million.db", "those")


def many_games(rules, count):
    """As move names. Playing them all out would take longer than importing them, so each is also turned and moved."""
    rng, start = random.Random(3), Line.start(rules)
    names = start.rules.names
    while True:
        moves = gomoku_game(rng, start).moves
        places = [place for move in moves for place in divmod(move, 15)]
        # Near an edge, a shift could make a foul of a move, or unmake one.
        shifts = range(2 - min(places), 13 - max(places)) or [0]
        for shift, symmetry in product(shifts, start.rules.symmetries):
            yield " ".join([names[symmetry.cell(move + 16 * shift)] for move in moves])
            count -= 1
            if not count:
                return


def bench_import_gomoku():
    Path("gomoku.txt").write_text("\n".join(many_games("gomoku", 100_000)))
    took = command("import", "gomoku.txt", "--rules", "gomoku", "--db", "gomoku.db")
    yield row("Import 100,000 gomoku games of about 40 moves", took, show=seconds)
    size = Path("gomoku.db").stat().st_size / 100_000
    yield row("… bytes a game", size, "Lichess's explorer, quoted", 700, lambda value: f"{value:.0f}")
    yield from explorer_rows("gomoku.db", "those")


IMPORT = """
import json, sys, time
began = time.perf_counter()
from ttt_studio.cli import main
assert main(["import", sys.argv[1], "--db", "renjunet.db"]) == 0
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps([time.perf_counter() - began, int(peak.split()[1]) * 1024]))
"""


def write_renjunet(path, games):
    rng = random.Random(4)
    with path.open("w") as file:
        file.write('<database><rules><rule id="1" name="RIF" category="1"/></rules><players>')
        file.writelines(f'<player id="{n}" name="Name{n}" surname="Surname{n}"/>\n' for n in range(8_000))
        file.write("</players><tournaments>")
        for n in range(3_200):
            file.write(f'<tournament id="{n}" name="Open {n}" start="{1990 + n // 100}-05-0{n % 9 + 1}" rule="1"/>\n')
        file.write("</tournaments><games>")
        for n, game in enumerate(many_games("renju", games)):
            moves, _, _ = game.rpartition(" ")  # Unfinished on the board, it may have any result.
            file.write(
                f'<game id="{n}" tournament="{n // 50}" round="{n % 9 + 1}" rule="1" black="{rng.randrange(8_000)}" '
                f'white="{rng.randrange(8_000)}" bresult="{rng.choice([0, 0.5, 1])}" swap="{rng.choice("-R")}">'
                f"<move>{moves}</move></game>\n"
            )
        file.write("</games></database>")


def bench_import_renjunet():
    write_renjunet(Path("renjunet.rif"), 160_000)
    took, peak = fresh(IMPORT, "renjunet.rif")
    yield row("Import 160,000 invented renju games from a RenjuNet file", took)
    yield row("… memory at its peak", peak, show=megabytes)


def bench_import_files():
    """Needs the public test files."""
    if not (corpus := os.environ.get("TTT_CORPUS")):
        return
    shutil.unpack_archive(Path(corpus, "human", "renju-games.zip"), "files")
    ours = min(command("import", "files", "--db", f"files{n}.db") for n in range(3))
    theirs = min(timeit.repeat(parse_files, number=1, repeat=3))
    yield row("Import 4,486 files of one real renju game, launch included", ours, "sgfmill, parsing only", theirs)
    size = Path("files0.db").stat().st_size / 4_486
    yield row("… bytes a game, with its details and its file's path", size, show=lambda value: f"{value:.0f}")


def parse_files():
    for path in Path("files").iterdir():
        # It cannot read a property with a digit in its name.
        sgf.Sgf_game.from_bytes(path.read_bytes().replace(b"5A[", b"FA[")).get_main_sequence()

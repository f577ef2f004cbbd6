"""Every command, workbench action, public function and endpoint, at a large size and at a tenth of it.

The ratio is the growth: about 10 for a job that must look at everything, and about 1 for one that need not.
"""

import asyncio
import contextlib
import gc
import io
import random
import time
from pathlib import Path

import ttt_studio
from tests.benchmarks.measure import command, row, seconds
from tests.benchmarks.study import grown
from tests.live.server import ORGANISER, Server
from tests.support import G, saved
from tests.tui.driver import workbench
from ttt_studio import Study
from ttt_studio.cli import main
from ttt_studio.workbench.actions.registry import ACTIONS, run

LEAVES_OR_WAITS = {"quit", "best_move", "autoplay", "settings", "overlay"}


def timed(work, *arguments):
    gc.collect()  # What earlier work left is not this work's to pay for.
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def growth(measure, size, unit):
    """The rows of the five slowest, and of the one that grew most."""
    measure(size // 100)  # Loads whatever loads once.
    small, large = measure(size // 10), measure(size)
    by_time = sorted(large, key=large.get, reverse=True)
    steepest = max(large, key=lambda name: large[name] / max(small[name], 0.005))
    for name in dict.fromkeys([*by_time[:5], steepest]):
        yield (
            f"{name}, {size:,} {unit}",
            seconds(large[name]),
            f"a tenth: {seconds(small[name])}",
            f"{large[name] / small[name]:.1f}×",
        )
    rest = [name for name in by_time[5:] if name != steepest]
    if rest:
        yield row(f"… the slowest of {len(rest)} others", large[rest[0]])


def quietly(line):
    usual = gc.get_threshold()
    gc.set_threshold(100_000)  # As the command does.
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as errors:
        assert main(line.split()) == 0, errors.getvalue()
    gc.set_threshold(*usual)


def annotated_study(nodes):
    study = grown("7x7k5", nodes)
    for node in random.Random(5).sample(list(study), nodes // 10):
        study = study.comment(node.line, f"A remark on {node.label}", "Ann")
    return study


def bench_start():
    saved("small.sgf", Study.new(moves=G))
    for line in ("--help", "show small.sgf", "analyse --moves b2", "analyse small.sgf"):
        yield row(f"`{line}`, launch included", min(command(*line.split()) for _ in range(15)))


def bench_study_commands():
    def measure(nodes):
        file = saved(f"{nodes}.sgf", annotated_study(nodes))
        lines = [
            "show F",
            "show F --json --tree",
            "fork F --comment hello",
            "merge F F -o N-m.sgf",
            "analyse F --time 0",
        ]
        lines += [
            "review F --time 0 -o N-r.sgf",
            "export F --diagram -o N.svg",
            "export F --depth 3 -o N.png",
            "import F --db N.db",
        ]
        lines += [f"export F -o N-x.{ending}" for ending in ("sgf", "dot", "graphml", "html", "md", "csv")]
        return {f"`{each}`": timed(quietly, each.replace("F", str(file)).replace("N", str(nodes))) for each in lines}

    return growth(measure, 20_000, "nodes")


def bench_collection_commands():
    def measure(games):
        lines = [f"match easy random --games N --seed 1 -o N.{ending}" for ending in ("sgf", "csv", "txt")]
        lines += [
            "show N.sgf --json",
            "show N.csv",
            "show N.txt --json",
            "analyse N.sgf --json",
            "review N.sgf -o N-r.sgf",
        ]
        lines += [
            "merge N.sgf N-r.sgf -o N-r.sgf",
            "fork N.sgf --game 1 --comment hello",
            "import N.csv N.sgf --db N.db",
        ]
        lines += [
            f"{each} --db N.db"
            for each in (
                "explore",
                "explore --player easy",
                "explore -o N.dot",
                "games --json",
                "games --moves b2a1",
                "player easy",
            )
        ]
        return {f"`{each}`": timed(quietly, each.replace("N", str(games))) for each in lines}

    return growth(measure, 10_000, "games")


def bench_functions():
    def measure(nodes):
        study = annotated_study(nodes)
        line, other = study.played, ttt_studio.StudyFile.open(saved(f"f{nodes}.sgf", study)).game()
        calls = {
            "join": lambda: ttt_studio.join(study, other),
            "merge": lambda: ttt_studio.merge(study, study.comment(line, "a"), study.comment("", "b")),
            "study_graph": lambda: ttt_studio.study_graph(study, "symmetry"),
            "twins": lambda: list(ttt_studio.twins(study, line)),
            "annotated": lambda: ttt_studio.annotated(study, ttt_studio.review(line)),
            "search": lambda: list(study.search("nowhere")),
            "edits": lambda: study.set_played("").promote(line).set_glyph(line, "!").delete(line),
            "analyse, judge, inspect": lambda: [
                each(line) for each in (ttt_studio.analyse, ttt_studio.judge, ttt_studio.inspect)
            ],
        }
        return {f"`{name}`": timed(call) for name, call in calls.items()}

    return growth(measure, 50_000, "nodes")


def bench_actions():
    async def measure(nodes):
        took = {}
        async with workbench(saved(f"a{nodes}.sgf", grown("3x3k3", nodes)), (140, 40)) as ui:
            bench = ui.app.bench
            gc.freeze()  # As the command does.
            await ui.until("draw")
            for name in ACTIONS.keys() - LEAVES_OR_WAITS:
                await ui.press("escape", "escape", "home", "right", "right", "right")
                began = time.perf_counter()
                bench.perform(lambda name=name: run(bench, name))
                await ui.app.show()
                took[f"The action `{name}`"] = time.perf_counter() - began
                await ui.press("escape", *["u"] * (name == "delete"))
        return took

    return growth(lambda nodes: asyncio.run(measure(nodes)), 100_000, "nodes")


def bench_endpoints():
    def measure(games):
        Path(f"e{games}.db").unlink(missing_ok=True)
        with Server(f"e{games}.db") as server:
            for _ in range(games // 90):
                server.ask("/api/tournaments", {"players": list("abcdefghij")}, ORGANISER)
            seats, token = server.new_game(), server.commentator("Cy")
            here = f"/api/games/{seats['id']}"
            calls = {
                f"GET {path}": lambda path=path: server.ask(path)
                for path in ("/api/games", "/api/games?state=over", "/api/games/1", "/api/notes", "/api/standings")
            }
            calls |= {
                "POST /api/games": server.new_game,
                "POST moves": lambda: server.move(seats, "x", "b2", seats["head"]),
                "POST notes": lambda: server.ask(f"{here}/notes", {"line": ["a1"]}, token),
                "POST resign": lambda: server.ask(f"{here}/resign", {}, seats["tokens"]["x"]),
                "POST forfeit": lambda: server.ask(f"{here}/forfeit", {"side": "o"}, ORGANISER),
                "POST corrections": lambda: server.correct(seats, ""),
                "POST seats": lambda: server.ask(f"{here}/seats", {}, ORGANISER),
                "GET /api/events": lambda: next(server.events(f"?game={seats['id']}", last=0)),
            }
            return {f"`{name}`": timed(call) for name, call in calls.items()}

    return growth(measure, 50_000, "games")

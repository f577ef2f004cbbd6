"""The real program on a pseudo-terminal: from launch or key to the bytes that paint its result."""

import random
import sys

from tests.benchmarks.measure import percentile, row
from tests.benchmarks.study import grown
from tests.support import COMMAND, G, saved
from tests.terminal import Terminal
from ttt_studio import Line, Study

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("painted")
Empty().run()
"""
LEFT, RIGHT, HOME = "\x1b[D", "\x1b[C", "\x1b[H"


def launch(command, text):
    with Terminal(*command) as terminal:
        return terminal.wait_for(text)


def bench_launch():
    commands = ([*COMMAND, saved("g.sgf", Study.new(moves=G))], "┼"), ([sys.executable, "-c", EMPTY_APP], "painted")
    ours, theirs = map(min, zip(*([launch(*each) for each in commands] for _ in range(7)), strict=True))
    yield row("Launch to a painted board", ours, "an empty Textual app", theirs)


def key_times(study, name):
    """Scrubs out along the game and back, then forks a random line, over and over."""
    rng, times = random.Random(4), []
    with Terminal(*COMMAND, saved(name, study)) as terminal:
        terminal.wait_for("draw")
        terminal.idle(1)
        for _ in range(10):
            keys, line = [RIGHT] * 3 + [LEFT] * 3, study.start
            while not line.result:
                line = line.play(rng.choice(line.legal_moves))
                keys.append(str(line.move + 1))
            for key in [*keys, HOME]:
                terminal.send(key)
                times.append(terminal.wait_for("Notes on"))
                terminal.idle(rng.uniform(0.03, 0.06))
    return percentile(times, 0.95)


def bench_keys():
    small = key_times(Study.new(moves=G).fork("b2 a1"), "small.sgf")
    yield row("Key to paint, 95th percentile, 10 nodes", small)
    yield row("… 100,000 nodes", key_times(grown("3x3k3", 100_000), "large.sgf"), "10 nodes", small)


def quiet_game(rng, length):
    """Stones scattered about the centre, too thinly to prove anything."""
    line = Line.start("gomoku")
    cells = [cell for row in line.rules.rows[2:13] for cell in row[2:13]]
    return line.extend(rng.sample(cells, length))


def bench_large_board():
    """The what-ifs are timed for their first estimate, since the game's own moves get theirs in the background."""
    rng = random.Random(4)
    line = quiet_game(rng, 30)
    with Terminal(*COMMAND, saved("gomoku.sgf", Study.of(line))) as terminal:
        terminal.wait_for("≈", patience=240)
        terminal.idle(3)
        paints, estimates = [], []
        for key in [RIGHT] * 30 + [LEFT] * 30:
            terminal.send(key)
            paints.append(terminal.wait_for("Notes on"))
            terminal.idle(0.06)
        for _ in range(20):
            terminal.send("\x1b[200~" + str(quiet_game(rng, 8)) + "\x1b[201~")
            estimates.append(terminal.wait_for("A ≈"))
            terminal.idle(0.2)
    yield row("Key to paint, 95th percentile, 15×15 while searching", percentile(paints, 0.95))
    yield row("A new 15×15 position to its first estimate on screen, median", percentile(estimates, 0.5))

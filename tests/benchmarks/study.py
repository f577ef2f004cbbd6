"""Forks, edits, files and tables."""

import random
import statistics
import time
import tracemalloc
from dataclasses import dataclass
from operator import methodcaller

import chess.pgn

from tests.benchmarks.measure import best, fresh, megabytes, row
from tests.support import random_line, saved, whole_tree
from ttt_studio import Editor, Line, Study, StudyFile

PEAK = "int(next(l for l in open('/proc/self/status') if l.startswith('VmHWM')).split()[1]) * 1024"


def grown(rules, nodes, longest=6):
    """A study that grew by what-ifs off random earlier moves."""
    rng, study = random.Random(1), Study.new(rules)
    lines = {study.start: None}
    pool = [study.start]
    while len(lines) < nodes:
        study = study.fork(end := random_line(rng, rng.choice(pool), min(rng.randint(1, longest), nodes - len(lines))))
        pool += (new := [line for line in study[end].line.ancestry() if line not in lines])
        lines |= dict.fromkeys(new)
    return study.set_played(study.end_of(study.root.children[0].line))


@dataclass(slots=True)
class PlainLine:
    rules: object
    parent: object
    move: int
    ply: int
    x: int
    o: int
    to_move: str
    result: object


def bench_fork():
    node = chess.pgn.Game()
    for _ in range(9):
        node = node.add_variation(next(iter(node.board().legal_moves)))
    move = next(iter(node.board().legal_moves))
    add = best(lambda: (node.add_variation(move), node.variations.clear()))

    def fork(line):
        cell = line.legal_moves[len(line.legal_moves) // 2]
        return best(lambda: line.play(cell))

    yield row("Fork on 3×3, depth 4", fork(Line.start().extend("a1 b2 c3 a3")), "python-chess add_variation", add)
    gomoku = Line.start("gomoku")
    rng = random.Random(3)
    deep = next(line for line in iter(lambda: random_line(rng, gomoku, 150), None) if not line.result)
    yield row("Fork on 15×15, depth 9", fork(deep.back_to(9)), "python-chess add_variation", add)
    yield row("Fork on 15×15, depth 150", fork(deep), "python-chess add_variation", add)
    floor = best(lambda: PlainLine(deep.rules, deep, 0, 151, deep.x, deep.o, "x", None))
    yield row("… the floor: a plain object of the same fields, with no check", floor, "python-chess add_variation", add)


def edit_costs(study):
    """Seconds and bytes for a comment on a random node, with its undo step."""
    editor, rng = Editor(StudyFile.blank(f"{study.rules}.sgf", [study]), "Ann"), random.Random(2)
    key, lines = editor.file.game().key, [node.line for node in study]

    def edit_many():
        targets, began = rng.sample(lines, 400), time.perf_counter()
        for line in targets:
            editor.edit(key, "comment", line, methodcaller("comment", line, "a remark"))
        return (time.perf_counter() - began) / len(targets)

    tracemalloc.start()
    edit_many()
    size = tracemalloc.get_traced_memory()[0] / 400
    tracemalloc.stop()
    return statistics.median(edit_many() for _ in range(15)), size


def bench_edit():
    for rules in ("3x3k3", "15x15k5"):
        study = grown(rules, 100_000)
        took, size = edit_costs(study)
        depth = statistics.mean(node.line.ply for node in study)
        work = f"Edit with its undo version, 100,000 nodes of {rules}, mean depth {depth:.0f}"
        yield row(work, took, "immutable-gametree, quoted", 7.9e-3)
        yield row("… its memory", size, "immutable-gametree, quoted", 901e3, lambda value: f"{value / 1e3:.3g} kB")


def bench_file():
    path = saved("whole.sgf", whole_tree())
    timed = f"""
import json, sys, time
{{imports}}
began = time.perf_counter()
{{load}}
loaded = time.perf_counter()
{{save}}
print(json.dumps([loaded - began, time.perf_counter() - loaded, {PEAK}]))
"""
    ours = timed.format(
        imports="from ttt_studio import StudyFile",
        load="file = StudyFile.open(sys.argv[1])",
        save="file.update(file.game().key, lambda study: study.comment('', str(began))); file.save()",
    )
    theirs = timed.format(
        imports="from sgfmill import sgf",
        load="game = sgf.Sgf_game.from_bytes(open(sys.argv[1], 'rb').read()); len(game.get_root())",
        save="open('peer.sgf', 'wb').write(game.serialise())",
    )
    runs = [(fresh(ours, path), fresh(theirs, path)) for _ in range(3)]
    our, their = ([min(run[side][figure] for run in runs) for figure in range(3)] for side in (0, 1))
    yield row("Open the 549,946-node tree, every move checked", our[0], "sgfmill", their[0])
    yield row("Save it", our[1], "sgfmill", their[1])
    yield row("… peak memory", our[2], "sgfmill", their[2], megabytes)


def bench_table():
    ours = """
import time, ttt_studio
began = time.perf_counter()
assert ttt_studio.analyse(ttt_studio.Line.start("4x4k4")).value == "draw"
print(time.perf_counter() - began)
"""
    theirs = """
import time, ttt_studio
from easyAI import AI_Player, Negamax, TranspositionTable, TwoPlayerGame

SETS = [each.cells for each in ttt_studio.Rules.parse("4x4k4").winning_sets]

class Game(TwoPlayerGame):
    def __init__(self, players):
        self.players, self.current_player, self.stones = players, 1, [0, 0, 0]
    def possible_moves(self):
        return [cell for cell in range(16) if not (self.stones[1] | self.stones[2]) >> cell & 1]
    def make_move(self, cell):
        self.stones[self.current_player] ^= 1 << cell
    unmake_move = make_move
    def lost(self):
        return any(self.stones[self.opponent_index] & cells == cells for cells in SETS)
    def is_over(self):
        return self.stones[1] | self.stones[2] == 0xFFFF or self.lost()
    def scoring(self):
        return -100 if self.lost() else 0
    def ttentry(self):
        return self.stones[1], self.stones[2]

search = Negamax(16, win_score=100, tt=TranspositionTable())
began = time.perf_counter()
search(Game([AI_Player(search)] * 2))
print(time.perf_counter() - began)
"""
    our, their = (min(fresh(script) for _ in range(3)) for script in (ours, theirs))
    yield row("All positions of 4×4, k=4, loading numpy included", our, "easyAI, the first position", their)

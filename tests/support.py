"""Games, texts and random edits that many tests use."""

import sys
from pathlib import Path

from ttt_studio import PASS, Line, Node, ReadOptions, Study, StudyFile
from ttt_studio.formats import read_records
from ttt_studio.study.notes import GLYPHS, SHAPES

PROJECT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "ttt_studio"]
G = "a1 b2 c3 a3 c1 b1 c2"
AWKWARD = [
    "see [b2] \\",
    "[/]",
    '"a" or "b"',
    "<forced>",
    "&lt;",
    "a\\Nb",
    "評表",
    "😀",
    "one\n\ntwo",
    "[@click=app.quit]x[/]",
    "</script><img src=x onerror=alert(1)>",
]
SMALL_OPTIONS = ["", "misere", "no-diagonals", "corners", "squares", "misere,corners,squares,no-diagonals"]


def shape(study):
    """All that a study holds, in a form that compares by value."""
    return study.rules, study.start, study.played, [(node.line.moves, node.notes) for node in study]


def lines(study):
    return [str(node.line) for node in study]


def comments(study):
    return [(str(node.line), note.author, note.text) for node in study for note in node.comments]


def stored(path, game=None):
    return StudyFile.open(path).game(game)


def saved(path, *studies):
    return StudyFile.create(path, studies).path


def read(text, **options):
    return read_records(text.encode(), ReadOptions(**options))


def random_line(rng, start, length):
    line = start
    while length and not line.result:
        line, length = line.play(rng.choice(line.legal_moves)), length - 1
    return line


def random_edit(rng, study):
    node = rng.choice(list(study))
    line, author = node.line, rng.choice(["Ann", "Bob", "anonymous"])
    text = rng.choice([*AWKWARD, "Ann: no", "\nx\n", "a:b", "\x1b[2J"]) + rng.choice(["", str(rng.random())])
    cell = rng.randrange(study.rules.size)
    edits = [
        lambda: study.fork(random_line(rng, line, 3)),
        lambda: study.fork(random_line(rng, line, 1)),
        lambda: study if line.result else study.fork(line.play(PASS)),
        lambda: study.comment(line, text, author),
        lambda: study.comment(line, text, author, next((n for n in node.comments if n.author == author), None)),
        lambda: study.set_glyph(line, rng.choice(GLYPHS), author) if line.ply else study,
        lambda: study.set_name(line, text, author),
        lambda: study.set_mark(line, cell, rng.choice([*SHAPES, text, ""]), author),
        lambda: study.set_details(x=text),
        lambda: study.promote(line),
        lambda: study.set_played(line),
        lambda: study.delete(line) if line.ply > 2 else study,
    ]
    return rng.choice(edits)()


def random_study(rng, edits=30, study=None):
    study = study or Study.new(rng.choice(["3x3k3", "4x3k3,misere", "7x7k4"]))
    for _ in range(edits):
        study = random_edit(rng, study)
    return study


def whole_tree():
    def grown(line):
        return Node(line, tuple(grown(line.play(move)) for move in line.legal_moves))

    start = Line.start()
    return Study(grown(start), start)


def comb(side=15):
    """A game that fills the board, with a side line at every move."""
    start = line = Line.start(f"{side}x{side}k{side},no-diagonals")
    for row in line.rules.rows:
        line = line.extend(row if side % 2 or row[0] // side % 2 else row[::-1])
    study = Study.of(line)
    for before in line.ancestry():
        if len(before.legal_moves) > 1:
            study = study.fork(before.play(next(m for m in before.legal_moves if m != line.moves[before.ply])))
    assert study.start is start
    return study


def positions(start):
    """One line for each position that play can reach."""
    seen, level = {start.position: start}, [start]
    while level:
        following = (line.play(move) for line in level for move in line.legal_moves)
        level = [line for line in following if seen.setdefault(line.position, line) is line]
    return list(seen.values())

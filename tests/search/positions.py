"""Positions to prove: random ones, and those of the public puzzle files."""

import json

from ttt_studio.game import PASS, Line, Position, Rules, bits_of


def random_line(rng, rules, stones, passes=0.0, cells=None):
    """An unfinished game with up to this many stones, on `cells` if given."""
    line = Line.start(rules)
    cells = line.legal_moves if cells is None else cells
    for cell in rng.sample(cells, len(cells)):
        if (line.x | line.o).bit_count() == stones:
            break
        if rng.random() < passes:
            line = line.play(PASS)
        if not (after := line.play(cell)).result:
            line = after
    return line


def middle(rules, side):
    """The cells of a square in the middle of the board."""
    top, left = (rules.height - side) // 2, (rules.width - side) // 2
    return [cell for row in rules.rows[top : top + side] for cell in row[left : left + side]]


def set_up(rules, x, o, to_move="x"):
    rules = Rules.parse(rules)
    return Line.start(rules, Position(*(bits_of(map(rules.cell, names.split())) for names in (x, o)), to_move))


def _records(corpus, name):
    return map(json.loads, (corpus / "answers" / f"{name}.jsonl").read_text().splitlines())


def labelled(corpus, name, value):
    """The positions that Rapfi labelled a win, or a loss, for the side to move."""
    return [Line.start("gomoku").extend(each["moves"]) for each in _records(corpus, name) if each["value"] == value]


def renju_puzzles(corpus):
    return [
        set_up("renju", " ".join(each["black"]), " ".join(each["white"]), "x" if each["attacker"] == "black" else "o")
        for each in _records(corpus, "renju-puzzles")
    ]

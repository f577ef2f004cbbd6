"""Tags, grades, traps and every claim of every sentence, against brute force on all 3×3 positions."""

import random
import re

import pytest

from tests.brute import Brute, empty, flip, placed, word
from tests.support import SMALL_OPTIONS, positions, random_line
from ttt_studio import Line, Rules, analyse, judge, parse_position
from ttt_studio.analysis import tactics
from ttt_studio.analysis.sentences import situation
from ttt_studio.game import cells_of
from ttt_studio.game.identity import common_form

TICTACTOE = Rules()
CELLS = r"((?:[a-c][1-3](?:, | or | and )?)+(?:\d more)?)"


def expected_tags(brute, board, side, cell):
    after = placed(board, cell, side)
    threats = len(brute.wins_at(after, side))
    lifted = {
        at
        for at in brute.wins_at(board, flip(side))
        if at == cell or not brute.has_set(placed(after, at, flip(side)), flip(side))
    }
    facts = {"win": brute.winner(after) == side, "block": lifted, "threat": threats == 1, "fork": threats > 1}
    return [tag for tag, holds in facts.items() if holds]


def expected_grade(brute, board, side, cell):
    values = {each: brute.value(board, side, each) for each in empty(board)}
    best, own = max(values.values()), values.pop(cell)
    if own < best:
        return "blunder" if own < 0 else "mistake"
    if values and max(values.values()) < best:
        return "only"
    is_slow = best > 0 and brute.solve(placed(board, cell, side), flip(side))[1] + 1 > brute.solve(board, side)[1]
    return "slow" if is_slow else "best"


def forks(brute, board, side):
    return {cell for cell in empty(board) if len(brute.wins_at(placed(board, cell, side), side)) > 1}


def is_listed(text, cells):
    """Whether a list such as `a1, b2, c3 or 2 more` is exactly these cells."""
    named = {TICTACTOE.cell(name) for name in re.findall("[a-c][1-3]", text)}
    return named <= cells and len(named) + sum(map(int, re.findall(r"(\d) more", text))) == len(cells)


def claims(brute, board, side, cell):
    """Each phrase that a sentence may hold, with the test of its truth."""
    foe, after = flip(side), placed(board, cell, side)
    me, them, cell_of = side.upper(), foe.upper(), TICTACTOE.cell
    values = {each: brute.value(board, side, each) for each in empty(board)}
    best, own, plies = max(values.values()), values[cell], brute.solve(after, foe)[1]
    good = {each for each, value in values.items() if value == best}
    is_block = cell in brute.wins_at(board, foe)

    def blocked(name):
        saving = [r for r in empty(after) if not brute.wins_at(placed(after, r, foe), side)]
        assert saving == [cell_of(name)]
        return placed(after, cell_of(name), foe)

    def safe_forks(position, who):
        return {at for at in forks(brute, position, who) if not brute.wins_at(placed(position, at, who), flip(who))}

    def poisoned(who):
        return {at for at in empty(after) if brute.winner(placed(after, at, who)) == flip(who)}

    def takes(each):
        return brute.solve(placed(board, each, side), foe)[1]

    verb = "won" if best > 0 else "held the draw"
    return {
        "wins the game": lambda: brute.winner(after) == side,
        "fills the board: a draw": lambda: brute.winner(after) == "draw",
        "completes a set, and loses": lambda: brute.winner(after) == foe,
        rf"{them} wins in (\d)": lambda n: own < 0 and plies == int(n),
        r"wins in (\d)": lambda n: own > 0 and plies + 1 == int(n),
        "lets the win go": lambda: (best, own) == (1, 0),
        "holds the draw": lambda: best == own == 0,
        "cannot save the game": lambda: best < 0,
        rf"(\d) of {them}'s (\d) replies loses?": lambda n, of: (
            (int(n), int(of)) == (sum(brute.value(after, foe, reply) < 0 for reply in empty(after)), len(empty(after)))
        ),
        "nobody can (?:win|lose) from here": lambda: brute.is_dead(after, foe),
        "loses": lambda: own < 0 <= best,
        f"{them} wins at {CELLS}": lambda cells: is_listed(cells, brute.wins_at(after, foe)),
        f"{them} must block at (..), and that forks {CELLS}": lambda at, cells: (
            "and" in cells and is_listed(cells, brute.wins_at(blocked(at), foe))
        ),
        f"{them} must block at (..), and then (..) forks": lambda at, by: cell_of(by) in safe_forks(blocked(at), side),
        f"{them} can fork at {CELLS}": lambda cells: is_listed(cells, safe_forks(after, foe)),
        f"prepares a fork at {CELLS}": lambda cells: is_listed(cells, forks(brute, after, side)),
        f"forks {CELLS}": lambda cells: "and" in cells and is_listed(cells, brute.wins_at(after, side)),
        "threatens (..)": lambda at: brute.wins_at(after, side) == {cell_of(at)},
        f"blocks(?: one threat| {them})?": lambda: is_block,
        f"leaves {them} only poisoned cells": lambda: poisoned(foe) == set(empty(after)),
        f"leaves {CELLS} poisoned for ({me}|{them})": lambda cells, who: is_listed(cells, poisoned(who.lower())),
        "Nothing else (wins|holds)": lambda said: good == {cell} and said == ("wins" if best > 0 else "holds"),
        f"Any other move {verb}": lambda: good == values.keys() - {cell},
        f"Any corner {verb}": lambda: good == values.keys() & {0, 2, 6, 8},
        f"Any edge {verb}": lambda: good == values.keys() & {1, 3, 5, 7},
        f"(?:Only )?{CELLS} {verb}": lambda cells: is_listed(cells, good),
        f"{CELLS} was quicker": lambda cells: (
            takes(cell) > min(map(takes, good))
            and is_listed(cells, {each for each in good if takes(each) == min(map(takes, good))})
        ),
    }


@pytest.mark.parametrize("options", SMALL_OPTIONS[:-1])
def test_every_position(options):
    brute = Brute(f"3x3k3,{options}")
    for line in positions(Line.start(f"3x3k3,{options}")):
        board, side = word(line), line.to_move
        assert tactics.is_dead_draw(line) == brute.is_dead(board, side), line
        for who in "xo" if not line.result else "":
            assert set(cells_of(tactics.fork_cells(line, who))) == forks(brute, board, who), line
        for each in analyse(line).candidates:
            cell, judged = each.line.move, judge(each.line)
            after = placed(board, cell, side)
            assert each.tags == expected_tags(brute, board, side, cell), each
            assert judged.grade == expected_grade(brute, board, side, cell), each
            assert each.losing_replies == sum(brute.value(after, flip(side), r) < 0 for r in each.line.legal_moves)
            assert abs(each.chances - brute.chances(after, flip(side), side)) < 1e-5, each

            assert len(judged.text.split()) <= 30
            if options and common_form(line.rules, line.position).position != line.position:
                continue
            rest = judged.text.removeprefix(each.line.name)
            for phrase, is_true in claims(brute, board, side, cell).items():
                if found := re.search(phrase, rest):
                    assert is_true(*found.groups()), (each.line, judged.text, phrase)
                    rest = rest.replace(found[0], "")
            assert set(re.findall(r"\w+", rest)) <= {"it", "and", "but", "though"}, (each.line, judged.text)


@pytest.mark.parametrize("spelling", ["6x5k4", "7x3k3,exact", "7x2k3,caro", "4x4k4,squares,corners"])
def test_tags_on_other_boards(spelling):
    rng, brute = random.Random(spelling), Brute(spelling)
    for _ in range(15):
        line = random_line(rng, Line.start(spelling), rng.randint(4, 11))
        for move in line.legal_moves:
            assert tactics.tags(line, move) == expected_tags(brute, word(line), line.to_move, move), (line, move)


def position(text):
    return Line.start(Rules(), parse_position(text, Rules()))


def test_the_known_answers():
    assert situation(position("xo__x___o")) == "X can fork at a1 or a2."
    assert tactics.is_dead_draw(position("_oxxxoox_"))
    assert not tactics.is_dead_draw(position("xoxoox_x_"))
    blunder = Line.start().extend("a1 b2 c3 a3")
    assert judge(blunder).text == "a3 loses: X must block at c1, and that forks b1 and c2. Any edge held the draw."
    assert tactics.motifs(blunder.parent, blunder.move) == ["backfires"]
    assert analyse(Line.start()).candidate(0).chances == pytest.approx(191 / 192)

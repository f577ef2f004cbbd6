import random

import pytest

from tests.brute import Brute, word
from tests.support import SMALL_OPTIONS, G, positions, random_line
from ttt_studio import PASS, Line, analyse
from ttt_studio.analysis.exact import verdict


def worth(line, value):
    return {line.rules.names[m] for m, found in analyse(line).moves.items() if found.value(line.to_move) == value}


@pytest.mark.parametrize("spelling", [*(f"3x3k3,{each}" for each in SMALL_OPTIONS), "4x2k2,exact", "8x1k2,caro"])
def test_every_position_agrees_with_brute_force(spelling):
    brute = Brute(spelling)
    for line in positions(Line.start(spelling)):
        assert verdict(line)[:2] == brute.solve(word(line), line.to_move), line


@pytest.mark.parametrize("spelling", ["4x4k4", "4x4k3,misere", "4x4k4,squares,corners", "5x3k3,exact,no-diagonals"])
def test_late_positions_of_larger_boards_agree_with_brute_force(spelling):
    rng, brute = random.Random(spelling), Brute(spelling)
    for _ in range(20):
        line = random_line(rng, Line.start(spelling), rng.randint(8, 11))
        assert verdict(line)[:2] == brute.solve(word(line), line.to_move), line


def test_passes_leave_either_side_any_number_of_stones_ahead():
    rng, brute = random.Random(1), Brute("3x3k3")
    for _ in range(300):
        line = Line.start()
        while not line.result:
            assert verdict(line)[:2] == brute.solve(word(line), line.to_move), line
            line = line.play(PASS if rng.random() < 0.4 else rng.choice(line.legal_moves))


def test_the_known_answers():
    assert worth(Line.start().play("a1"), "draw") == {"b2"}
    assert worth(Line.start("3x3k3,misere"), "draw") == {"b2"}
    assert len(worth(Line.start("3x3k3,corners"), "win")) == 9
    assert worth(Line.start("3x3k3,squares"), "win") == {"b2"}
    assert analyse(Line.start("4x4k3")).value == "win"
    assert analyse(Line.start("4x4k4")).value == "draw"


def test_the_best_line_is_as_long_as_promised():
    found = analyse(Line.start().extend(G).back_to(4))
    assert (found.value, found.verdict.plies, found.best_line.ply, found.best_line.result) == ("win", 3, 7, "x")

import pytest

from ttt_studio import Line, Position, Rules
from ttt_studio.game import bits_of


def board(x, o="", to_move="x", rules="renju"):
    rules = Rules.parse(rules)
    return Line.start(rules, Position(*(bits_of(map(rules.cell, each.split())) for each in (x, o)), to_move))


@pytest.mark.parametrize(
    ("x", "o", "foul"),
    [
        ("f8 g8 h6 h7", "", "double-three"),
        ("e8 g8 h5 h6", "", "double-three"),
        ("f8 g8 h6 h7", "e8", None),
        ("f8 g8 h6 h7", "d8 j8", None),
        ("f8 g8 h6 h7 k8", "d8", None),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", "double-four"),
        ("e8 g8 i8 k8", "", "double-four"),
        ("e8 f8 g8 h6 h7", "", None),
        ("e8 f8 g8 i8 j8", "", "overline"),
        # The row's only way to a straight four is g8, which would be a double-four.
        ("f8 i8 h6 h7 g9 g10 g11", "g12", None),
    ],
)
def test_fouls_at_h8(x, o, foul):
    line = board(x, o)
    assert line.rules.foul(line.x, line.o, line.rules.cell("h8")) == foul
    assert line.play("h8").result == ("o" if foul else None)


def test_a_five_wins_even_with_a_foul():
    assert board("d8 e8 f8 g8 h5 h6 h7 h9 h10").play("h8").result == "x"


def test_who_may_win_with_six():
    six = "e8 f8 g8 i8 j8"
    assert board("", six, "o").play("h8").result == "o"
    assert board(six, rules="standard").play("h8").result is None
    assert board(six, rules="gomoku").play("h8").result == "x"


def test_caro_needs_one_end_free():
    assert board("d8 e8 f8 g8", "c8 i8", rules="caro").play("h8").result is None
    assert board("d8 e8 f8 g8", "c8", rules="caro").play("h8").result == "x"

import pytest

from ttt_studio import Line, NotationError, Position, Rules, parse_position


@pytest.mark.parametrize(
    ("spelling", "canonical"),
    [
        ("tictactoe", "3x3k3"),
        ("Gomoku", "15x15k5"),
        ("standard", "15x15k5,exact"),
        ("renju", "15x15k5,renju"),
        ("tictactoe,misère", "3x3k3,misere"),
        (" 26X1k26 , squares,Misere", "26x1k26,misere,squares"),
    ],
)
def test_rules(spelling, canonical):
    assert str(Rules.parse(spelling)) == canonical


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("3x3", "WxHkK"),
        ("", "WxHkK"),
        ("27x3k3", "1 to 26"),
        ("3x3k0", "impossible"),
        ("3x3k999999999", "impossible"),
        ("3x3k3,wild", "'wild'"),
        ("3x3k3,renju", "k=5"),
    ],
)
def test_wrong_rules(spelling, cause):
    with pytest.raises(NotationError, match=cause):
        Rules.parse(spelling)


@pytest.mark.parametrize(("spelling", "count"), [("3x3k3,corners", 8), ("4x3k3", 4), ("5x1k3", 2), ("1x1k1", 1)])
def test_symmetries(spelling, count):
    assert len(Rules.parse(spelling).symmetries) == count


@pytest.mark.parametrize(
    ("moves", "numbering"),
    [
        ("b2 a3 c1", None),
        ("B2,A3, C1", None),
        ("b2a3c1", None),
        ("1. b2! a3?? 2. c1", None),
        ("4 0 8", None),
        ("5,1,9", None),
        ("519", None),
        ("5 8 2", "magic"),
        ("5 1 9", "1-9"),
    ],
)
def test_moves(moves, numbering):
    assert Line.start().extend(moves, numbering).names == ["b2", "a3", "c1"]


def test_moves_on_a_large_board_skip_no_letter():
    assert Line.start("gomoku").extend("h8h9i8a15o1").moves == [112, 97, 113, 0, 224]
    assert Line.start("4x4k4").extend("16 2").names == ["d1", "b4"]


@pytest.mark.parametrize(
    ("moves", "numbering", "cause"),
    [
        ("4 5", None, "neither 0 nor 9"),
        ("0 9", None, "both 0 and 9"),
        ("0", "1-9", "no cell 0"),
        ("1", "1-16", "no numbering"),
        ("a1 5", None, "not both"),
        ("d1", None, "'d1' is no cell"),
        ("a1 \x1b[2J", None, "␛"),
    ],
)
def test_wrong_moves(moves, numbering, cause):
    with pytest.raises(NotationError, match=cause):
        Line.start().extend(moves, numbering)


@pytest.mark.parametrize("word", ["__o_xox_x", "..O/.XO/X.X", "--o-xox-x"])
def test_positions(word):
    assert parse_position(word, Rules()) == Position(0b101010000, 0b000100100, "o")


@pytest.mark.parametrize(
    ("word", "cause"), [("xx_______", "side to move"), ("xo", "2 cells"), ("xo?______", "no mark")]
)
def test_wrong_positions(word, cause):
    with pytest.raises(NotationError, match=cause):
        parse_position(word, Rules())

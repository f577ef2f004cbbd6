"""Two lines side by side."""

from ttt_studio import Line
from ttt_studio.game import cells_of
from ttt_studio.study.comparison import Comparison

START = Line.start()


def test_lines_part_differ_and_meet_again():
    both = Comparison(START.extend("b2 a3 c1 a1 a2 c2"), START.extend("b2 a1 c1 a3"))
    assert (str(both.parted), both.meeting, both.last_ply) == ("b2", 4, 6)
    pair = both.at(3)
    assert [START.rules.names[cell] for cell in (*cells_of(pair.only_first), *cells_of(pair.only_second))] == [
        "a3",
        "a1",
    ]
    assert not pair.is_same
    assert both.at(6).second == both.second


def test_mirror_images_meet_only_where_symmetry_counts():
    lines = START.extend("b2 a3"), START.extend("b2 c3")
    assert Comparison(*lines).meeting is None
    assert Comparison(*lines, "symmetry").meeting == 2

import random

import pytest

from tests.support import G, comb, comments, lines, random_line, random_study, saved, stored
from ttt_studio import IllegalMoveError, LimitError, NotationError, Note, Study, twins
from ttt_studio.game.identity import common_form
from ttt_studio.study.cursor import Cursor
from ttt_studio.study.graph import PositionGraph
from ttt_studio.study.outline import Outline


@pytest.fixture
def study():
    return Study.new(moves=G).fork("a1 b2 c3 b1 b3").fork("a1 b2 c3 a2").fork("b2 a1")


def test_a_fork_shares_the_prefix_and_every_untouched_subtree():
    rng = random.Random(1)
    for _ in range(50):
        before = random_study(rng)
        fork = random_line(rng, rng.choice(list(before)).line, 2)
        after = before.fork(str(fork))
        for node in before:
            assert after[node.line].line is node.line
            assert after[node.line] is node or fork.starts_with(node.line)


def test_a_move_that_is_there_is_reused(study):
    assert study.fork("a1 b2 c3 b1") is study


def test_a_what_if_at_the_end_of_an_unfinished_game_stays_a_what_if():
    study = Study.new(moves="a1 b2").fork("a1 b2 c1")
    assert (str(study.played), study.is_played("a1 b2 c1")) == ("a1 b2", False)


def test_promoting_never_passes_the_played_move(study):
    promoted = study.promote("a1 b2 c3 a2")
    assert [child.line.name for child in promoted["a1 b2 c3"].children] == ["a3", "a2", "b1"]
    assert promoted.promote("a1 b2 c3 a2") is promoted


def test_a_new_played_line_comes_first_and_the_old_one_stays(study):
    changed = study.set_played("b2 a1")
    assert lines(changed)[:3] == ["", "b2", "b2 a1"]
    assert sorted(lines(changed)) == sorted(lines(study))


def test_deleting_a_played_move_shortens_the_game_and_promotes_nothing(study):
    cut = study.delete("a1 b2 c3 a3")
    assert (str(cut.played), cut.find(G)) == ("a1 b2 c3", None)
    assert not cut.is_played("a1 b2 c3 b1")
    assert lines(study.delete("")) == [""]


def test_replacing_a_move_keeps_the_later_ones_while_they_are_legal(study):
    changed, end = study.comment(G, "won").replace_move("a1 b2 c3 a3", "b1")
    assert (str(end), str(changed.played)) == ("a1 b2 c3 b1 c1", G)
    assert comments(changed) == [(G, "commentator", "won")]
    with pytest.raises(IllegalMoveError):
        study.replace_move("a1 b2", "a1")


def test_notes_have_authors_and_never_double(study):
    noted = study.comment("a1", "solid", "Ann").comment("a1", "dull", "Bob").comment("a1", "solid", "Ann")
    noted = noted.set_glyph("a1", "!").set_glyph("a1", "?!").set_mark("a1", "b2", "circle").set_mark("a1", "b2", "A")
    assert comments(noted) == [("a1", "Ann", "solid"), ("a1", "Bob", "dull")]
    assert (noted["a1"].label, [(mark.kind, mark.text) for mark in noted["a1"].marks]) == ("1 a1?!", [("label", "A")])


def test_an_old_wording_can_be_said_again(study):
    first = study.comment("a1", "good")
    again = first.comment("a1", "bad", replacing=first["a1"].comments[0]).comment("a1", "good")
    assert [note.text for note in again["a1"].comments] == ["bad", "good"]


def test_an_endless_note_is_refused(study):
    with pytest.raises(LimitError):
        study.comment("a1", "x" * 100_001)


def test_twins_by_order_and_by_symmetry_but_not_across_turns():
    study = Study.new(moves="a1 b2 c3").fork("c3 b2 a1").fork("a3 b2 c1").fork("a1 b2 c3 pass")
    found = {str(twin.node.line): twin.symmetry.name for twin in twins(study, study.played)}
    assert found == {"c3 b2 a1": "transposition", "a3 b2 c1": "mirror"}


def test_twins_agree_with_comparing_every_node():
    rng = random.Random(2)
    study = random_study(rng, 400, Study.new())
    canonical = {node: (node.line.ply, common_form(study.rules, node.line.position).position) for node in study}
    assert len(set(canonical.values())) < len(canonical)
    for node, position in canonical.items():
        expected = [other for other in study if other is not node and canonical[other] == position]
        assert [twin.node for twin in twins(study, node.line)] == expected


def test_the_cursor_keeps_to_its_line(study):
    cursor = Cursor.at(study, study.line("a1 b2 c3 b1"))
    assert str(cursor.to_ply(0).to_ply(5).line) == "a1 b2 c3 b1 b3"
    assert str(cursor.to_sibling(study, 1).line) == "a1 b2 c3 a2"
    assert str(cursor.to_fork(study, -1).line) == "a1"
    assert str(cursor.to_game(study).onward(PositionGraph(study)).line) == "a1 b2 c3 a3"


@pytest.mark.parametrize("width", [1, 30, 200])
def test_the_outline_shows_each_node_once_and_reads_the_same_backwards(width):
    rng = random.Random(width)
    for study in [comb(7), *(random_study(rng, 80) for _ in range(10))]:
        outline = Outline(study, width, lambda node: 6)
        rows = list(outline)
        assert sorted(map(id, study)) == sorted(id(node) for row in rows for node in row.nodes)
        assert [outline.before(row).nodes for row in rows[1:]] == [row.nodes for row in rows[:-1]]
        assert all(outline.row_of(node.line).nodes == row.nodes for row in rows for node in row.nodes)


def test_several_cells_take_one_mark_and_an_arrow_toggles(study):
    marked = study.set_mark("a1", "b2", "A").set_marks("a1", ["b2", "c3"], "circle").toggle_arrow("a1", "a1", "c3")
    assert [(mark.kind, mark.cells) for mark in marked["a1"].marks] == [
        ("arrow", (6, 2)),
        ("circle", (4,)),
        ("circle", (2,)),
    ]
    assert marked.toggle_arrow("a1", "a1", "c3").set_marks("a1", ["b2", "c3"], "")["a1"].marks == []
    with pytest.raises(NotationError):
        study.toggle_arrow("a1", "b2", "b2")


def test_a_search_can_leave_out_the_analysis(study):
    noted = study.comment("a1", "A fork").annotate("b2", [Note("comment", "A fork", "analysis")])
    assert [len(list(noted.search("fork", analysis=analysis))) for analysis in (True, False)] == [2, 1]


def test_a_place_is_named_by_its_move_number_or_its_name(cli, study):
    path = saved("g.sgf", study.set_name("b2 a1", "X wins").set_name("a1", "Twice").set_name("b2", "twice"))
    cli("fork", path, "--at", "x WINS", "--moves", "c3", "--comment", "named")
    cli("fork", path, "--after", 2, "--moves", "c1", "--comment", "numbered")
    assert [(line, text) for line, _, text in comments(stored(path))] == [
        ("a1 b2 c1", "numbered"),
        ("b2 a1 c3", "named"),
    ]
    for flags, cause in [
        (["--after", 8], "has 7 moves"),
        (["--at", "twice"], "2 lines"),
        (["--at", "Lime"], "'X wins'"),
    ]:
        assert cause in cli("fork", path, *flags, "--comment", "x", status=1).err
    cli("fork", path, "--at", "a1", "--after", 1, "--comment", "x", status=2)

import pytest

from tests.support import G, lines, saved
from tests.workbench.desk import desk, words
from ttt_studio import Study
from ttt_studio.workbench import controls
from ttt_studio.workbench.views.comparison import comparison_view
from ttt_studio.workbench.views.timeline import timeline_view

TWINS = Study.new(moves="b2 a3 c1 a1 a2").fork("c1 a3 b2").set_name("c1", "Corner first", "Ann")


def test_the_keys_that_move_about_change_nothing():
    with desk("corner-trap") as ui:
        for keys, line in [
            (["end"], G),
            (["shift+left"], "a1 b2 c3 a3"),
            (["down", "end"], "a1 b2 c3 b1 b3 a3"),
            (["home", "shift+right"], "a1 b2 c3 b1"),
            (["down", "t"], "a1 b2 c3 a3"),
            (["t", "up", "escape"], "a1 b2 c3"),
            (["right", "space"], "a1 b2 c3 a3 c1"),
            (["L", "left", "down"], "a1 b2 c3 b1"),
        ]:
            ui.press(*keys)
            assert ui.line == line, keys
        assert ui.bench.session.file.is_saved


def test_a_join_leads_on_into_the_twin_and_back_the_way_one_came():
    with desk(saved("g.sgf", TWINS)) as ui:
        ui.play("c1 a3 b2")
        ui.press("right")
        assert ui.line == "b2 a3 c1 a1"
        assert [stop.name for stop in timeline_view(ui.bench).stops] == ["start", "c1", "a3", "b2", "a1", "a2"]
        ui.press("left")
        assert ui.line == "c1 a3 b2"
        ui.press("7")
        assert (ui.line, lines(ui.study)) == ("b2 a3 c1 a1", lines(TWINS))
        ui.press("left", "j", "left")
        assert ui.line == "b2 a3"


def test_one_key_toggles_between_the_game_and_the_exact_place_in_a_what_if():
    with desk("corner-trap") as ui:
        ui.press("z")
        assert "not been in a what-if" in ui.text
        ui.press("right", "right", "right", "8", "right", "z")
        assert ui.line == "a1 b2 c3"
        ui.press("end", "z")
        assert ui.line == "a1 b2 c3 b1 b3"
        ui.press("z")
        assert ui.line == G


def test_going_to_a_move_by_number(game):
    with desk(game) as ui:
        ui.press(":")
        for slip in ("8", "x", "-1", ""):
            ui.enter(slip)
            assert "which has 7 moves" in ui.notices.pop()
        ui.enter("4")
        assert (ui.line, ui.bench.dialog) == ("a1 b2 c3 a3", None)


def test_named_lines_list_ones_own_first():
    with desk(saved("g.sgf", TWINS.set_name("b2 a3", "Main", "Bob")), author="Ann") as ui:
        ui.press("B")
        assert ui.offered == ["Corner first  from 1 c1", "Main  from 2 a3"]
        ui.choose("corner")
        assert ui.line == "c1"


def test_a_search_can_leave_out_the_analysis(game):
    with desk(game) as ui:
        ui.comment("mine")
        ui.press("R")
        ui.until("turning point")
        ui.press("/")
        assert len(ui.offered) > 5
        ui.do("search_analysis")
        assert ui.offered == ["start  mine"]


def test_two_lines_are_compared_scrubbing_together():
    def shown():
        view = comparison_view(ui.bench)
        return [words(view.summary), *(words(half.heading + half.difference) for half in view.halves)]

    with desk(saved("g.sgf", TWINS)) as ui:
        ui.until("draw")
        ui.press("C")
        ui.choose("corner")
        ui.press("right")
        assert shown() == [
            "They part at move 1, and meet again at move 3.",
            "The game · 2 a3 · drawOnly here: X b2",
            "Corner first · 2 a3 · X wins in 5Only here: X c1",
        ]
        assert [bool(half.scene.what_ifs) for half in comparison_view(ui.bench).halves] == [False, True]
        ui.press("right")
        assert "This is one position" in shown()[0]
        ui.press("z", "end", "left")
        assert (shown()[1].startswith("Corner first · 3 b2"), shown()[2].startswith("The game · 4 a1")) == (True, True)
        ui.press("escape")
        assert (ui.bench.stage, ui.line) == ("board", "c1 a3 b2")


def test_the_lines_offered_for_comparing_are_spelled_from_their_own_forks():
    study = Study.new(moves="b2 a3 c1 a1").fork("b2 a3 a2").fork("b2 a3 c1 b1").fork("b2 a3 c1 a1 a2").fork("c1")
    with desk(saved("g.sgf", study)) as ui:
        ui.press("9", "C")
        assert ui.offered == ["The game  b2 a3 c1 a1", "a2", "b1", "a2"]
        assert [choice.detail[-1] for choice in ui.bench.dialog.search("")] == ["1", "5", "4", "3"]


def test_the_timeline_and_a_move_number_reach_the_end_of_the_longer_of_two_compared_lines():
    with desk(saved("g.sgf", TWINS)) as ui:
        ui.play("c1 a3 b2")
        ui.press("C")
        ui.choose("the game")
        timeline = timeline_view(ui.bench)
        assert [stop.name for stop in timeline.stops] == ["start", "c1", "a3", "b2", "a1", "a2"]
        controls.click(ui.bench, lambda: timeline.go_to_ply(5))
        assert (timeline_view(ui.bench).ply, words(comparison_view(ui.bench).halves[1].heading)[:15]) == (
            5,
            "The game · 5 a2",
        )
        ui.press(":")
        ui.enter("4")
        assert "4 a1" in words(comparison_view(ui.bench).halves[1].heading)


@pytest.mark.parametrize("key", ["v", "~"])
def test_autoplay_starts_again_and_any_key_stops_it(game, monkeypatch, key):
    monkeypatch.setattr("ttt_studio.workbench.modes.autoplay._SECONDS_A_MOVE", 0)
    with desk(game) as ui:
        ui.press("end", "a")
        assert ui.line == ""
        ui.until(lambda: ui.line == "a1 b2")
        ui.press(key)
        for _ in range(5):
            ui.take_news()
        assert ui.line == "a1 b2"

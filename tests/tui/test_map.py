"""The map on screen."""

import random
import re

import pytest
from rich.cells import cell_len

from tests.support import AWKWARD, random_line, random_study, saved
from tests.tui.driver import workbench
from tests.workbench.desk import desk, words
from ttt_studio import Study, annotated, review
from ttt_studio.study.map_columns import slots_to_fill
from ttt_studio.tui.map_art import FOLD_WIDTH, MapPainter, Spacing
from ttt_studio.tui.panes.map import MapPane
from ttt_studio.workbench.views.map_view import map_view

JOINED = Study.new(moves="b2 a3 c1 a1 a2").fork("c1 a3 b2").fork("c1 a3 c3").set_name("c1", "Corner first")


def painted(bench, columns=range(60), rows=range(4), spacing=Spacing()):  # noqa: B008
    view = map_view(bench)
    slots = slots_to_fill(view.plan.layout, spacing.width_of, FOLD_WIDTH, view.ply, len(columns))
    return [words(row) for row in MapPainter(view, slots, spacing, columns, rows).rows()]


def long_game():
    chance = random.Random(1)
    study = Study.of(random_line(chance, Study.new("gomoku").start, 60))
    for ply in range(1, 60, 3):
        study = study.fork(random_line(chance, study.played.back_to(ply), 7))
    return study


def test_lines_part_and_meet_with_their_names_and_values():
    with desk(saved("g.sgf", JOINED)) as user:
        user.press("right")
        user.until(lambda: "▲" in "".join(painted(user.bench)))
        assert [row.rstrip() for row in painted(user.bench)] == [
            "            1     2       3       4     5",
            " start ━━┯━[b2]━━ a3 ━━━━ c1 ━━┯━ a1 ━━ a2  draw",
            "         │  Corner first       │",
            "         ╰─ c1 ── a3▲ ─┬─ b2= ─╯",
            "                       ╰─ c3  X wins",
        ]


def test_a_name_that_the_next_one_cuts_short_says_so():
    with desk(saved("g.sgf", JOINED.set_name("c1 a3", "The slip"))) as user:
        assert re.search(r" Cor\w*… The slip", "\n".join(painted(user.bench)))


def test_hidden_values_take_the_reviews_glyphs_with_them():
    game = Study.new(moves="a1 a2 b2")
    with desk(saved("g.sgf", annotated(game, review(game.played)))) as user:
        user.until(lambda: "▲" in painted(user.bench)[1] + painted(user.bench)[2])
        assert "a2??" in "".join(painted(user.bench))
        user.press("v")
        assert set("".join(painted(user.bench))).isdisjoint("?▲X")


@pytest.mark.parametrize("spacing", [Spacing(), Spacing(3, 3)])
@pytest.mark.parametrize("seed", range(3))
def test_any_window_is_filled_exactly_whatever_the_names(seed, spacing):
    chance = random.Random(seed)
    study = random_study(chance, 80, Study.new())
    for name in AWKWARD:
        study = study.set_name(chance.choice(list(study)).line, name * 2)
    with desk(saved("g.sgf", study)) as user:
        for left in range(0, 60, 7):
            rows = painted(user.bench, range(left, left + 31), range(left // 3, left // 3 + 20), spacing)
            assert {cell_len(row) for row in rows} == {31}
            assert "\x1b" not in "".join(rows)


def test_keys_walk_the_map_as_it_is_drawn():
    with desk(saved("g.sgf", JOINED)) as user:
        user.press("right", "right", "right", "down")
        assert user.line == "c1 a3 b2"
        user.press("right")
        assert user.line == "b2 a3 c1 a1"
        user.press("left", "left")
        assert user.line == "c1 a3"
        user.press("right", "j")
        assert user.line == "b2 a3 c1"


@pytest.mark.parametrize("is_whole", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_on_any_study_an_arrow_goes_to_what_was_drawn_that_way(seed, is_whole, monkeypatch):
    monkeypatch.setattr("ttt_studio.study.map.fits_whole", lambda study: is_whole)
    chance = random.Random(seed)
    with desk(saved("g.sgf", random_study(chance, 120, Study.new("3x2k3")))) as user:
        place = user.bench.place
        for key in chance.choices(["left", "right", "up", "down", "j", "="], [6, 12, 5, 6, 2, 1], k=250):
            plan = user.bench.map_plan
            layout, before = plan.layout, plan.stop_at(place.line.ply)
            column = layout.columns[before.ply].stops
            user.press(key)
            if key == "=":
                continue
            after = user.bench.map_plan.stop_at(place.line.ply)
            if key == "right":
                ways_on = [stop.vertex for stop in layout.junction_after(before).ways_on]
                assert after.vertex in (ways_on or [before.vertex])
            elif key == "left":
                assert after.vertex is (before.edge.source if before.edge else before.vertex)
            elif key == "j":
                assert after.vertex is before.vertex
            else:
                row = column.index(before) + (1 if key == "down" else -1)
                if 0 <= row < len(column):
                    assert (after.edge.source, after.vertex) == (column[row].edge.source, column[row].vertex)


def test_a_move_that_the_edge_cuts_does_not_read_as_another():
    with desk(saved("g.sgf", Study.new("gomoku", "h10 i12"))) as user:
        assert painted(user.bench, range(11, 19))[1] == "…0 ━━ i…"


async def test_a_small_screen_keeps_the_start_in_view_as_far_as_the_first_join():
    async with workbench("two-orders", size=(80, 24)) as user:
        await user.press("right", "right", "right")
        row = words(user.app.query_one(MapPane).row_at(1))
        assert all(move in row for move in ("start", "[c1•]", "a1!•"))


async def test_the_map_follows_the_cursor_and_takes_the_mouse_on_a_small_screen():
    study = long_game()
    async with workbench(saved("g.sgf", study), size=(80, 24)) as user:
        pane = user.app.query_one(MapPane)

        def shown():
            return "\n".join(words(pane.row_at(y)) for y in range(pane.size.height))

        for keys in (["right"] * 20, ["down", "down"], ["end"], ["home"]):
            await user.press(*keys)
            assert f"[{user.app.bench.place.line.name}]" in shown()
        await user.pilot.mouse_down(pane, offset=(30, 2))
        await user.pilot.hover(pane, offset=(10, 2))
        await user.pilot.mouse_up(pane, offset=(10, 2))
        assert ("start" in shown(), user.line) == (False, "")
        fourth = study.played.back_to(4)
        await user.pilot.click(pane, offset=(3 + shown().splitlines()[1].index(f" {fourth.name} "), 2))
        await user.settle()
        assert user.line == str(fourth)
        await user.press("M")
        assert pane.size.width > 70
        assert "●" in shown()

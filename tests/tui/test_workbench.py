from pathlib import Path

import pytest
from textual import events
from textual.color import Color
from textual.geometry import Size

from tests.support import G, comments, lines, saved, stored
from tests.tui.driver import workbench
from ttt_studio import ReadError, Study
from ttt_studio.settings import Settings
from ttt_studio.storage import places
from ttt_studio.tui import Launch, Studio


async def test_scrub_fork_comment_quit_reopen_export(game):
    async with workbench(game, (80, 24)) as ui:
        await ui.press(*["right"] * 4)
        await ui.until("X to move · X wins in 3")
        assert "[a3▲]" in ui.screen
        await ui.press("left", "8", "c", *"The edge holds", "enter")
        assert "WHAT-IF from move 4" in ui.screen
        await ui.press("q")
    async with workbench(game) as ui:
        await ui.click("b1•")
        assert "commentator  The edge holds" in ui.screen
        await ui.press("x", "enter", "enter", "x", *"dot", "enter", "enter")
        await ui.until(lambda: Path("g.svg").exists() and Path("g.dot").exists())
    assert all("The edge holds" in Path(name).read_text() for name in ("g.svg", "g.dot"))
    assert str(stored(game).played) == G


async def test_the_mouse_plays_marks_and_scrubs(game):
    async with workbench(game) as ui:
        await ui.until("draws")
        await ui.click("draws")
        assert ui.line == "a3"
        await ui.until("loses")
        await ui.click("loses", button=3)
        assert "marks b3 circle" in ui.screen
        await ui.press("L")
        await ui.click("7 c2")
        await ui.pilot.mouse_down(offset=ui.place(" b2 ━"))
        await ui.settle()
        assert ui.line == "a1 b2"
        await ui.pilot.hover(offset=ui.place("c1▲"))
        await ui.pilot.mouse_up(offset=ui.place("c1▲"))
        await ui.settle()
        assert ui.line == "a1 b2 c3 a3 c1"
        ui.app.post_message(events.MouseScrollUp(None, *ui.place("c1▲"), 0, 0, 0, False, False, False))
        await ui.until(lambda: ui.line == "a1 b2 c3 a3")


async def test_with_no_file_it_offers_samples_recent_studies_and_a_new_game(game):
    async with workbench(game):
        pass
    async with workbench() as ui:
        assert all(offer in ui.screen for offer in ("g.sgf", "Corner trap", "New game"))
        await ui.press(*"new game", "enter", *"gomoku", "enter", "m", *"h8h9", "enter", "left", "m", *"a1", "enter")
    (path,) = places.studies_folder().glob("*.sgf")
    assert (str(stored(path).played), lines(stored(path))[-1]) == ("h8 h9", "h8 a1")


async def test_the_palette_edits_lines_and_details(game):
    async with workbench(game) as ui:
        await ui.press("L", *["right"] * 4, "g", "g", "g", "g", "k", *"b1 A", "enter")
        await ui.palette("replace", *"a2", "enter")
        await ui.palette("name this", *"Edge", "enter")
        await ui.palette("make this")
        await ui.palette("game details", *"Final", "tab", *"Ann", "enter")
        assert "Final · Ann (X)" in ui.screen
        await ui.palette("fold")
        assert "4 a2 “Edge” ⊞" in ui.screen
        assert "5 c1" not in ui.rows[2]
    study = stored(game)
    assert str(study.played) == "a1 b2 c3 a2 c1 b1 c2"
    assert (study["a1 b2 c3 a3"].glyph, study["a1 b2 c3 a3"].marks[0].text) == ("??", "A")


async def test_a_comment_or_a_round_of_glyphs_is_one_undo_step(game):
    async with workbench(game) as ui:
        await ui.press("right", "g", "g", "c", *"ab")
        await ui.press("backspace", *"c", "escape")
        assert "commentator  ac" in ui.screen
        await ui.press("u")
        assert "Notes on 1 a1!! " in ui.screen
        await ui.press("u", "u")
        assert "Nothing to undo" in ui.screen
        await ui.press("r", "ctrl+y")
    assert (comments(stored(game)), stored(game)["a1"].glyph) == ([("a1", "commentator", "ac")], "!!")


async def test_copy_paste_and_autoplay(game):
    async with workbench(game) as ui:
        await ui.press("right", "right", "y", "home")
        await ui.palette("paste", "enter")
        assert ui.line == "a1 b2"
        ui.app.post_message(events.Paste("b2 a1\n"))
        await ui.until("Notes on 2 a1")
        await ui.press("a")
        assert ui.line == ""
        await ui.until(lambda: ui.line == "b2")


async def test_a_turned_board_keeps_its_cell_names_and_digits_follow_the_screen(game):
    async with workbench(game) as ui:
        await ui.palette("turn the board", "1")
        assert ui.line == "a1"
        await ui.palette("flip", "left", "1")
        assert ui.line == "a3"


async def test_a_typing_slip_can_be_corrected(game):
    async with workbench(game) as ui:
        await ui.press("m", *"b2 b2", "enter")
        await ui.until("move 2, b2, is on a taken cell")
        await ui.press("backspace", "1", "enter")
        assert ui.line == "b2 b1"


async def test_twins_show_their_notes_and_continuations():
    async with workbench("two-orders", (140, 40)) as ui:
        await ui.press("m", *"c1 a3 b2", "enter")
        assert "≡ transposition b2 a3 c1; from here it tries a1!" in ui.screen
        assert "Centre first" in ui.screen


async def test_settings_change_keys_marks_and_author_and_help_follows(game):
    settings = {"keys": {"comment": "w", "back": "h,left"}, "marks": {"x": "♠", "o": "♥"}, "theme": "light"}
    async with workbench(game, (100, 70), author="Ann", **settings) as ui:
        await ui.press("right", "right", "h", "c", "w", *"hi", "enter")
        assert "♠" in ui.screen
        assert "Ann  hi" in ui.screen
        await ui.press("?")
        assert all(row in " ".join(ui.screen.split()) for row in ("h, ← Step back", "w Comment"))


@pytest.mark.parametrize(
    "settings",
    [{"theme": "plaid"}, {"keys": {"dance": "d"}}, {"keys": {"undo": "u,entr"}}, {"keys": {"undo": "ctl+z"}}],
)
def test_wrong_settings_are_explained(settings):
    with pytest.raises(ReadError, match=r"is no (theme|action|key); "):
        Studio(Launch(settings=Settings(**settings)))


async def test_any_of_textuals_themes_colours_the_board(game):
    async with workbench(game, theme="nord") as ui:
        await ui.until("draws")
        for theme in ("textual-light", "ansi-dark", "gruvbox"):
            ui.app.theme = theme
            await ui.press("right")
            assert "Notes on" in ui.screen
        colours = {segment.style.color for strip in ui.app.screen._compositor.render_strips() for segment in strip}
        assert Color.parse(ui.app.theme_variables["secondary"]).rich_color in colours


async def test_assumed_rules_are_shown_and_can_be_switched():
    Path("g.sgf").write_text("(;GM[4]SZ[4];B[bb])")
    async with workbench("g.sgf") as ui:
        await ui.until("draw (assuming 4x4k4)")
        await ui.palette("switch the assumed", *"4x4k3", "enter")
        await ui.until("X wins in 5 (assuming 4x4k3)")


async def test_a_whole_20_by_20_board_fits_80_by_24():
    async with workbench(saved("g.sgf", Study.new("20x20k5", "a1 t20")), (80, 24)) as ui:
        await ui.press("end")
        assert ui.rows[1].startswith("20 " + "· " * 19 + "○")
        assert ui.rows[20].startswith(" 1 ● ·")
        assert ui.rows[21].startswith("   a b c")


@pytest.mark.parametrize("size", [(80, 24), (30, 10), (200, 60)])
async def test_the_largest_board_keeps_the_last_move_in_view(size):
    async with workbench(saved("g.sgf", Study.new("26x26k5", "a26 a1")), size) as ui:
        await ui.press("end")
        assert any(row.lstrip("│ ").startswith(("1 ○", "1 [○", "1 ▗▗▖")) for row in ui.rows)


async def test_quick_resizes_settle_on_the_last(game):
    async with workbench(game) as ui:
        for size in (Size(90, 40), Size(70, 20)):
            ui.app.screen.post_message(events.Resize(size, size))
            ui.app.screen.call_later(lambda: None)
        await ui.pilot.resize_terminal(80, 24)
        for _ in range(5):
            await ui.settle()
            assert (len(ui.rows), ui.rows[-1].split()[:2]) == (24, ["←→", "scrub"])

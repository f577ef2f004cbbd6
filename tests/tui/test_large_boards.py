from textual import events

from tests.analysis.test_large_boards import DOUBLE_THREE
from tests.support import saved
from tests.tui.driver import workbench
from ttt_studio import Study


async def test_proofs_and_estimates_arrive_in_the_background_and_look_different():
    path = saved("g.sgf", Study.new("gomoku", DOUBLE_THREE))
    async with workbench(path, (140, 40), search_seconds=5, search_megabytes=32) as ui:
        await ui.press("right", "c", *"typed while it")
        await ui.until("A ≈")
        await ui.press(*" thinks", "enter")
        assert "commentator  typed while it thinks" in ui.screen
        assert "proven" not in ui.screen
        x, y = ui.place("Candidates for O")
        await ui.pilot.hover(offset=(x, y + 1))
        await ui.until("keep this line")
        await ui.press("end")
        await ui.until("proven: X wins in at most")
        await ui.press("P", *"perfect as x", "enter", "m", *"a1", "enter")
        await ui.until("X wins in 2")


async def test_forbidden_cells_show_on_a_renju_board():
    async with workbench(saved("g.sgf", Study.new("renju", "f8 a1 g8 a3 h6 a5 h7 a15")), (80, 24)) as ui:
        await ui.press("end")
        assert "● ● ⊘" in ui.screen


async def test_stones_are_told_apart_without_colour_and_the_right_button_draws_an_arrow():
    async with workbench(saved("g.sgf", Study.new("gomoku", "h8 i8")), (104, 30)) as ui:
        await ui.press("end", "m", *"j8 k8", "enter")
        assert "●  ○  ◆ [◇]" in ui.screen
        await ui.press("#")
        x, y = ui.place("[1](2)[3](4)")
        for event, row in ((events.MouseDown, y + 1), (events.MouseUp, y + 4)):
            ui.app.post_message(event(None, x, row, 0, 0, 3, False, False, False))
        await ui.until("marks h7–h4 arrow")
        assert [ui.rows[row][x + 1] for row in range(y + 1, y + 5)] == ["◦", "│", "│", "↓"]

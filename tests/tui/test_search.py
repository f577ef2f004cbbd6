from tests.analysis.test_engine import engine
from tests.analysis.test_large_boards import DOUBLE_THREE
from tests.support import saved
from tests.tui.driver import workbench
from ttt_studio import Study


async def test_proofs_estimates_and_unknowns_arrive_in_the_background_and_look_different():
    path = saved("g.sgf", Study.new("gomoku", DOUBLE_THREE))
    async with workbench(path, (140, 40), search_seconds=5, search_megabytes=32, engine=engine("plays")) as ui:
        assert "X to move · unknown" in ui.screen
        await ui.press("right", "c", *"typed while it")
        await ui.until("estimates +M7 for O")
        await ui.press(*" thinks", "enter")
        assert "commentator  typed while it thinks" in ui.screen
        assert "O to move · unknown" in ui.screen
        await ui.press("end")
        await ui.until("proven: X wins in at most")
        await ui.press("P", *"perfect as x", "enter", "m", *"a1", "enter")
        await ui.until("X wins in 2")


async def test_forbidden_cells_show_on_a_renju_board():
    async with workbench(saved("g.sgf", Study.new("renju", "f8 a1 g8 a3 h6 a5 h7 a15")), (80, 24)) as ui:
        await ui.press("end")
        assert "● ● ⊘" in ui.screen

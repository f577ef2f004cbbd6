import asyncio

import pytest
from textual import events

from tests.support import comments, stored
from tests.tui.driver import workbench
from ttt_studio.tui.panes.texts import NotesPane


async def test_undoing_lines_of_a_comment_that_had_scrolled(game):
    async with workbench(game, (80, 24)) as ui:
        await ui.press("c", "a", *["ctrl+j"] * 4)
        await ui.press("ctrl+z")
        ui.app.post_message(events.Paste("1\n2\n3\n4\n5\n6\0"))
        await ui.press("ctrl+z", "ctrl+y")
        await ui.press(*["ctrl+z"] * 4, "b", "enter")
    assert comments(stored(game)) == [("", "commentator", "ab")]


async def test_comments_in_quick_succession(game):
    async with workbench(game, (80, 24)) as ui:
        for _ in range(7):
            for key in ("c", "q", "enter", "right"):
                ui.send(key)
                await asyncio.sleep(0.015)
        await ui.settle()
    assert [text for _, _, text in comments(stored(game))] == ["q"] * 7


@pytest.mark.parametrize("keys", [["c"], ["N"], ["ctrl+p"]])
async def test_a_click_outside_a_dialog_or_ctrl_c_in_it_loses_nothing(game, keys):
    async with workbench(game) as ui:
        await ui.press(*keys, *"half")
        await ui.pilot.click(offset=(6, 18))
        await ui.press("ctrl+c", *"way")
        assert ("halfway" in ui.screen, ui.line) == (True, "")


async def test_a_pasted_nul_in_a_prompt_is_refused_in_words(game):
    async with workbench(game) as ui:
        await ui.press("m")
        ui.app.post_message(events.Paste("b2\n\0"))
        await ui.press("enter")
        await ui.until("'␀' is no cell")


async def test_a_fault_in_painting_keeps_the_draft_and_the_screen(game, monkeypatch):
    async with workbench(game, expects_fault=True) as ui:
        monkeypatch.setattr(NotesPane, "paint", lambda *_: 1 / 0)
        await ui.press("c", "a")
        await ui.until("ZeroDivisionError")
        assert comments(stored(game)) == [("", "commentator", "a")]
        await ui.press("b", "enter", "right")
        assert ui.line == "a1"


async def test_every_pane_scrolls_by_wheel_and_key(game):
    async with workbench(game, (80, 24)) as ui:
        await ui.press("c")
        ui.app.post_message(events.Paste("\n".join(f"row {number}." for number in range(30))))
        await ui.press("enter", "pagedown")
        assert ("row 0." in ui.screen, "row 12." in ui.screen) == (False, True)
        await ui.press("pageup")
        ui.app.post_message(events.MouseScrollDown(None, *ui.place("row 2."), 0, 0, 0, False, False, False))
        await ui.until(lambda: "X to move" not in ui.screen)
        await ui.press("w")
        await ui.until("Traps")
        await ui.press("tab", "tab", "tab", "pagedown")
        assert "Traps" not in ui.screen
        await ui.press("?")
        await ui.press("end")
        await ui.until("lists every action")

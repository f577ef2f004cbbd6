import json
from functools import partial
from pathlib import Path

from tests.support import G, lines, saved, stored
from tests.tui.driver import workbench
from ttt_studio import Study, review


async def test_a_review_that_arrives_while_typing_leaves_one_comment(game, monkeypatch):
    async with workbench(game) as ui:
        bench, waiting = ui.app.bench, []
        monkeypatch.setattr(bench.analyst, "review", lambda line, then: waiting.append(partial(then, review(line))))
        await ui.press("R", "c", *"before")
        ui.app.deliver(waiting.pop())
        await ui.until("??")
        await ui.press(*" and after", "enter")
    assert [note.text for note in stored(game).root.comments if note.author != "analysis"] == ["before and after"]


async def test_tactics_traps_and_a_sentence_are_on_screen(game):
    async with workbench(game, (140, 40)) as ui:
        await ui.press("right", "right", "right", "w")
        await ui.until("b3   draws    4/5    93.3%   threat")
        assert ui.screen.count("X fork") == 2
        await ui.press("right")
        assert all(part in ui.screen for part in ("X must block at c1.", "block", "analysis  a3 loses"))


async def test_the_quiz_hides_everything_and_grades_guesses():
    study = (
        Study.new(moves=G).comment("a1 b2 c3", "spoiler").fork("a1 b2 c3 b1").set_details(title="spoiler", result="B+")
    )
    path = saved("g.sgf", study.set_glyph("a1 b2 c3 a3", "??"))
    async with workbench(path, (140, 40)) as ui:
        await ui.until("draws")
        await ui.press("w", "right", "right", "right", "G")
        for keys in ([], ["end"], ["/"], ["space"], ["R"], ["x"], ["down"], ["v", "v"]):
            await ui.press(*keys)
            assert ui.line == "a1 b2 c3"
            assert not any(part in ui.screen for part in ("spoiler", "a3", "b1", "wins", "draw", "fork", "◆", "▲")), (
                keys
            )
        await ui.press("4")
        await ui.until("a3 was played. Your a2 is a best move.")
        await ui.press("9")
        await ui.until("1 of 2 guessed, 2 sound")
        await ui.press("escape")
        assert "X wins" in ui.screen
    assert lines(stored(path)) == lines(study)


async def test_the_inspector_copies_and_unpacks(game):
    async with workbench(game, (80, 30)) as ui:
        await ui.press("right", "right", "i")
        await ui.click("0x750000000")
        assert ui.app.clipboard == "0x750000000"
        await ui.press("Y")
        assert json.loads(ui.app.clipboard)["word"] == "____o_x__"
        await ui.palette("packed", *"0x519000000", "enter")
        assert ui.line == "b2 a3 c1"


async def test_publishing_from_the_workbench():
    study = Study.new(moves=G).comment("a1", "by Ann", "Ann").comment("a1", "by Bob", "Bob")
    async with workbench(saved("g.sgf", study)) as ui:
        await ui.press("right", "x", *"whose", "enter", *"Ann", "enter", *"replay", "enter", "enter")
        await ui.press("x", *"report", "enter", "enter", "x", *"board svg", "enter", "enter")
        await ui.until(lambda: all(Path(name).exists() for name in ("g.html", "g.md", "g-move-1.svg")))
    assert ("by Ann" in Path("g.html").read_text(), "by Bob" in Path("g.html").read_text()) == (True, False)


async def test_hidden_values_hide_the_reviews_glyphs_everywhere():
    study = Study.new(moves=G).fork("c3 b2 a1 a3").set_name("a1 b2 c3 a3", "Slip", "Ann")
    async with workbench(saved("g.sgf", study), (140, 40)) as ui:
        await ui.press("R", "right", "right", "right", "right")
        await ui.until("Notes on 4 a3??")
        for keys in (["v"], ["L"], ["t"], ["B"], ["escape", "/"]):
            await ui.press(*keys)
            assert not any(part in ui.screen for part in ("??", "*", "analysis")), keys

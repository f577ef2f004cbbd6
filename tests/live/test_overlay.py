from contextlib import closing

import httpx
import pytest
from playwright.async_api import expect

from tests.live.server import PATIENCE
from tests.support import AWKWARD
from ttt_studio import StudioError, Study
from ttt_studio.analysis import Findings
from ttt_studio.live.broadcast import overlay_parts
from ttt_studio.live.overlay import Broadcast, Overlay
from ttt_studio.study import Note
from ttt_studio.study.notes import ANALYSIS

PARTS = list(overlay_parts())
STUDY = (
    Study.new(moves="a1 b2 c3")
    .set_details(x="Ann", o=AWKWARD[-1], event="Cup")
    .comment("a1 a2", "Too slow.", "Cy")
    .annotate("a1 a2", [Note("comment", "It loses.", ANALYSIS), Note("glyph", "??", ANALYSIS)])
    .annotate("a1 a2", [Note("arrow", cells=(0, 8))])
)


def on_air(moves, study=STUDY, **more):
    line, findings = study.line(moves), Findings()
    known = {"analysis": findings.analysis(line), "curve": findings.curve(line), "findings": findings}
    return Broadcast(study, line, **known, **more)


@pytest.fixture
def overlay():
    with closing(Overlay(0)) as started:
        yield started


async def test_each_part_is_a_transparent_source_of_its_own(browser, overlay):
    overlay.show(on_air("a1"))
    pages = {part: await browser.context.new_page() for part in PARTS}
    for part, page in pages.items():
        await page.goto(f"{overlay.url}/{part}")
    await browser.goto(overlay.url)
    overlay.show(on_air("a1 a2"))

    await expect(pages["players"].locator(".name")).to_have_text(["Ann", AWKWARD[-1]])
    await expect(pages["board"].locator("#banner")).to_have_text("◆ WHAT-IF from move 2")
    for shape, count in ((".what-if", 1), (".number", 2), (".mark", 1)):
        await expect(pages["board"].locator(f".board {shape}")).to_have_count(count)
    await expect(pages["bar"].locator(".score")).to_have_text("X wins")
    await expect(pages["graph"].locator(".mistake")).to_have_count(1)
    await expect(pages["comment"].locator(".words")).to_have_text(["Too slow.", "It loses."])
    await expect(pages["map"].locator("svg")).to_contain_text("b2")
    assert [await page.locator("section").count() for page in pages.values()] == [1] * len(PARTS)
    await expect(browser.locator("section:visible")).to_have_count(len(PARTS))
    assert await browser.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"


async def test_it_goes_blank_when_the_workbench_quits_and_comes_back_with_the_next(browser):
    with closing(Overlay(0)) as first:
        first.show(on_air("a1"))
        await browser.goto(first.url)
        await expect(browser.locator(".board")).to_be_visible()
    await expect(browser.locator("main")).to_be_hidden()
    with closing(Overlay(httpx.URL(first.url).port)) as second:
        second.show(on_air("a1 b2"))
        await expect(browser.locator(".board .o")).to_be_visible()


async def test_a_proof_keeps_the_players_and_never_passes_a_what_if_for_the_game(browser, overlay):
    overlay.show(on_air("a1 a2 b2", Study.new(moves="a1 a2").fork("a1 a2 b2"), proof_of=STUDY))
    await browser.goto(overlay.url)
    await expect(browser.locator("#banner")).to_have_text("◆ PROOF from move 3")
    await expect(browser.locator(".name").first).to_have_text("Ann")
    await expect(browser.locator(".board .what-if")).to_have_count(2)
    await expect(browser.locator(".board .number")).to_have_text(["1"])
    await expect(browser.locator(".map-move.played")).to_have_text(["start", "a1"])

    overlay.show(on_air("a1", ghosts=(4, 8)))
    await expect(browser.locator(".board .ghost")).to_have_text(["1", "2"])


async def test_the_map_can_be_read_at_720p_however_many_lines_part(browser, overlay):
    study = Study.new("renju", moves="h8 h9 i9 g7 i10 j11 g8 f8")
    for cell in ("a1", "a2", "a3", "a4", "a5", "a6", "a7"):
        study = study.fork(f"h8 h9 i9 {cell} c3 c4")
    overlay.show(on_air("h8 h9 i9 a7 c3", study.comment("h8 h9 i9 a7 c3", "A long thought. " * 30)))
    await browser.set_viewport_size({"width": 1280, "height": 720})
    await browser.goto(overlay.url)
    await expect(browser.locator(".map .current")).to_be_in_viewport(ratio=0.99)
    assert (await browser.locator(".map .current text").bounding_box())["height"] >= 20


def state_of(overlay, broadcast):
    overlay.show(broadcast)
    return httpx.get(f"{overlay.url}/state", trust_env=False, timeout=PATIENCE).text


def test_hidden_values_are_never_sent(overlay):
    telling = ("wins", "loses", "??", "evaluation-")
    assert all(word in state_of(overlay, on_air("a1 a2")) for word in telling)
    hidden = state_of(overlay, on_air("a1 a2", shows_values=False))
    assert ([word for word in telling if word in hidden], "Too slow." in hidden) == ([], True)


def test_the_bar_has_a_verdict_that_needs_no_search(overlay):
    study = Study.new("gomoku", moves="h8 a1 h9 a2 h10 a3 h11 b5")
    assert ">X wins<" in state_of(overlay, on_air(str(study.played), study)._replace(curve=(), findings=None))


def test_a_guessing_game_gives_no_later_move_away(overlay):
    assert "c3" in state_of(overlay, on_air("a1"))
    assert "c3" not in state_of(overlay, on_air("a1", hides_future=True))


@pytest.mark.parametrize("header", ["Host", "Origin"])
def test_other_sites_cannot_read_it(overlay, header):
    stranger = {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}[header]
    for path in ("state", "socket"):
        assert (
            httpx.get(
                f"{overlay.url}/{path}", headers={header: stranger}, trust_env=False, timeout=PATIENCE
            ).status_code
            == 403
        )


def test_a_busy_port_is_explained(overlay):
    with pytest.raises(StudioError, match="no overlay on port"):
        Overlay(httpx.URL(overlay.url).port)

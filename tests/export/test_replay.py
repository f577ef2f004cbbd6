from pathlib import Path

from playwright.async_api import expect

from tests.export.games import MARKUP, long_game
from tests.support import AWKWARD, G
from ttt_studio import Selection, Study, export_studies


async def opened(browser, studies, address="", **selection):
    export_studies(studies, "page.html", Selection(**selection))
    await browser.goto(f"{Path('page.html').resolve().as_uri()}#{address}")


async def pressed(browser, *keys):
    """The move that these keys lead to."""
    for key in keys:
        await browser.keyboard.press(key)
    return (await browser.inner_text("#heading")).removeprefix("Notes on ")


async def stones(browser):
    return [await browser.locator(f"#board .{side}").count() for side in "xo"]


async def test_the_page_replays_by_keys_clicks_and_links_with_no_other_request(browser, annotated):
    requests = []
    browser.on("request", lambda request: requests.append(request.url))
    await opened(browser, annotated, annotated.line("a1 b2 c3 a3").hash)
    text = await browser.inner_text("body")
    assert all(part in text for part in ("X wins in 3", "Oops", "Any edge held the draw"))
    assert (await stones(browser), "WHAT-IF" in text) == ([2, 2], False)

    assert await pressed(browser, "ArrowDown", "ArrowRight", "ArrowLeft") == "4 b1"
    text = await browser.inner_text("body")
    assert ("The edge holds" in text, "WHAT-IF" in text, "Oops" in text) == (True, True, False)
    assert browser.url.endswith(annotated.line("a1 b2 c3 b1").hash)
    await browser.get_by_role("checkbox", name="Ann").uncheck()
    assert "The edge holds" not in await browser.inner_text("body")

    await pressed(browser, "Escape", "End")
    assert await stones(browser) == [4, 3]
    for target, move in (("#lines >> text=1 a1", "1 a1"), (".map-move >> text=b3", "5 b3"), ("[data-ply='2']", "2 b2")):
        await browser.click(target)
        await expect(browser.locator("#heading")).to_have_text(f"Notes on {move}")
    assert len(requests) == 1


async def test_the_arrows_go_on_past_the_game_and_through_a_join_and_never_far(browser):
    study = Study.new(moves="a1 b2 c3").fork("a1 b2 c3 b1 b3").fork("c3 b2 a1")
    await opened(browser, study)
    assert await pressed(browser, "End", "ArrowDown") == "4 b1"
    assert await pressed(browser, "Escape", "ArrowLeft", "ArrowDown") == "2 b2"
    assert await pressed(browser, "End", "ArrowRight", "ArrowRight") == "5 b3"
    assert await pressed(browser, "Home", "ArrowDown", "End") == "3 a1"
    assert await pressed(browser, "ArrowRight") == "4 b1"


async def test_every_game_has_its_players_result_and_address_and_back_returns(browser):
    games = [
        Study.new(moves=G).set_details(x="Ann", o="Bob"),
        Study.new("4x4k3", "b2").set_details(x="Cy", o="Dee", result="W+R"),
        Study.new(moves="c3").set_details(result="adjourned"),
    ]
    await opened(browser, games, "no-such-move")
    await expect(browser.get_by_role("alert")).to_be_visible()
    await pressed(browser, "ArrowRight", "ArrowRight")
    await browser.select_option("#games", index=1)
    assert (await browser.inner_text("header")).startswith("Cy (X) v Dee (O)\n\nO wins by resignation")
    await pressed(browser, "]", "End")
    await browser.reload()
    assert ("adjourned" in await browser.inner_text("header"), await stones(browser)) == (True, [1, 0])
    for _ in range(3):
        await browser.go_back()
    await expect(browser.locator("#heading")).to_have_text("Notes on 2 b2")
    await expect(browser.get_by_role("alert")).to_be_hidden()


async def test_an_excerpt_says_so_and_gives_no_summary(browser):
    await opened(browser, Study.new(moves=G), depth=2)
    text = await browser.inner_text("body")
    assert ("2 of the game's 7 moves" in text, "X wins" in text, "changed the value" in text) == (True, True, False)


async def test_a_long_game_is_read_on_a_phone_without_scrolling(browser):
    study = long_game()
    study = study.comment(study.after(3), "A long note. " * 500).comment(study.after(4), "שלום, Ann!")
    await browser.set_viewport_size({"width": 360, "height": 700})
    await opened(browser, study)
    assert Path("page.html").stat().st_size < 300_000
    assert await browser.evaluate("document.documentElement.scrollWidth") == 360
    lines = await browser.locator("#lines").bounding_box()
    await pressed(browser, *["ArrowRight"] * 3)
    assert await browser.locator("#lines").bounding_box() == lines
    for part in ("#board", "#choices", "#notes"):
        await expect(browser.locator(part)).to_be_in_viewport(ratio=0.5)
    await browser.click("#choices a")
    await expect(browser.locator("#notes")).to_contain_text("Another way at move 3")
    await pressed(browser, "Escape", "ArrowRight", "ArrowRight")
    assert await browser.evaluate("getComputedStyle(document.querySelector('#notes .words')).direction") == "rtl"

    light = await browser.evaluate("getComputedStyle(document.body).backgroundColor")
    await browser.click("#theme")
    await browser.reload()
    assert await browser.evaluate("getComputedStyle(document.body).backgroundColor") != light


async def test_text_stays_text_on_screen_and_on_paper(browser, awkward):
    await opened(browser, [awkward, awkward], awkward.line("a1").hash, title=AWKWARD[-1])
    assert await browser.locator("img").count() == 0
    assert (await browser.locator("#notes .words").all_inner_texts())[: len(MARKUP)] == MARKUP
    assert await browser.title() == AWKWARD[-1]
    await browser.emulate_media(media="print")
    assert (await browser.inner_text("#lines")).count("# not a heading") == 2

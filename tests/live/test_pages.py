from playwright.async_api import expect

from tests.live.server import ORGANISER
from tests.support import AWKWARD, G, saved
from tests.tui.driver import workbench
from ttt_studio import Study


def stones(browser, side):
    return browser.locator(f".board g:not([display]) .{side}")


async def test_the_wall_the_game_and_a_seat(browser, local):
    seats = local.new_game(x=AWKWARD[-1])
    await browser.goto(local.url)
    await expect(browser.locator(".tile b")).to_have_text(f"{AWKWARD[-1]} v Bob")
    local.play(seats, "a1 b2")
    await expect(stones(browser, "o")).to_have_count(1)

    await browser.click(".tile")
    await expect(browser.locator("#connection")).to_have_text("live")
    note = {"line": ["a1", "c1", "c3"], "text": AWKWARD[-1]}
    local.ask(f"/api/games/{seats['id']}/notes", note, local.commentator("Cy"))
    await expect(browser.locator(".note")).to_have_text(f"Cy ◆ 2 c1 3 c3 {AWKWARD[-1]}")
    await browser.click(".note .place")
    await expect(browser.locator("#what-if")).to_contain_text("WHAT-IF")
    await expect(stones(browser, "x")).to_have_count(2)
    for key in ("Escape", "ArrowLeft"):
        await browser.keyboard.press(key)
    await expect(stones(browser, "o")).to_have_count(0)
    assert await browser.locator("img").count() == 0

    await browser.goto(f"{local.url}/games/{seats['id']}/x#{seats['tokens']['x']}")
    await expect(browser.locator("#turn")).to_have_text("Your move, as X")
    await expect(browser.locator("#commentary")).to_be_hidden()
    await browser.locator("g:not([display]) > .target").first.click()
    await expect(browser.locator("#turn")).to_have_text("O to move")
    local.kill()
    await expect(browser.locator("#connection")).to_have_text("reconnecting")
    local.start()
    local.ask(f"/api/games/{seats['id']}/forfeit", {"side": "o"}, ORGANISER)
    await expect(browser.locator("#turn")).to_have_text("X wins by forfeit", timeout=20_000)
    assert local.game(seats)["moves"] == ["a1", "b2", "a3"]

    await browser.goto(local.url)
    await expect(browser.locator("#standings tr").first).to_have_text(f"{AWKWARD[-1]}1001")


async def test_the_overlay_mirrors_the_board_on_a_transparent_page(browser):
    async with workbench(saved("g.sgf", Study.new(moves=G)), overlay_port=0) as ui:
        await ui.until("http://127.0.0.1:")
        url = "http://" + ui.screen.partition("http://")[2].split()[0]
        await browser.goto(url)
        await ui.press("right", "right")
        await expect(browser.locator(".board .o")).to_have_count(1)
        await expect(browser.locator("#banner")).to_be_hidden()
        await ui.press("1")
        await expect(browser.locator("#banner")).to_have_text("◆ WHAT-IF from move 3")
        assert await browser.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
        assert (await browser.request.get(f"{url}/events", headers={"Host": "elsewhere.example"})).status == 403

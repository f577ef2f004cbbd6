"""The live pages in a real browser, as a spectator and a player use them."""

import re

from playwright.async_api import expect

from tests.live.server import ORGANISER
from tests.support import AWKWARD

PHONE = {"width": 375, "height": 667}


def stones(page, side):
    return page.locator(f".board .{side}")


async def test_the_wall_shows_every_game_under_its_event_with_its_own_tables(browser, local):
    players = [AWKWARD[-1], *"BCDEF"]
    first, *_ = local.ask("/api/tournaments", {"players": players, "event": "Open"}, ORGANISER)[1]
    local.forfeit(local.new_game(event="Final"), "x")
    await browser.goto(local.url)
    await expect(browser.locator(".tile")).to_have_count(31)
    await expect(browser.locator(".event h2")).to_have_text(["Open", "Final"])
    final = browser.locator(".event").last
    await expect(final.locator(".standings tbody tr")).to_have_text(["Bob1001", "Ann0010"])
    await expect(final.locator(".crosstable tr")).to_have_text(["#Player12Points", "1Bob·1/11", "2Ann0/1·0"])

    local.play(first, "a1 b2")
    await expect(stones(browser, "o")).to_have_count(1)
    await browser.click(f".tile[href$='/{first['id']}']")
    await expect(browser.locator("#title")).to_have_text(f"{first['x']} (X) v {first['o']} (O)")
    assert await browser.locator("img").count() == 0


async def test_a_what_if_cannot_be_mistaken_for_the_game_even_on_a_phone(browser, shared):
    seats = shared.new_game()
    shared.play(seats, "a1 b2")
    for line in ("a1", "a1 a2", "a1 a3", "a1 b1"):
        shared.publish(seats, line, "A long thought. " * 20)
    await browser.set_viewport_size(PHONE)
    await browser.goto(shared.page(seats))
    shared.publish(seats, "a1 c1 a2 c2 a3", AWKWARD[-1], "Di")
    await browser.locator("button.note").last.scroll_into_view_if_needed()
    await browser.get_by_role("button", name="what if 2 c1").click()

    await expect(browser.locator(".board")).to_be_in_viewport(ratio=0.95)
    await expect(browser.locator("#turn")).to_have_text("Not played: X wins")
    await expect(browser.locator("#real-game")).to_have_text("The real game is at move 2: X to move.")
    await expect(browser.locator("#shown-note")).to_have_text(f"Di {AWKWARD[-1]}")
    await expect(browser.locator(".board .what-if")).to_have_count(4)
    await expect(browser.locator(".stop.what-if")).to_have_text(["◆ c1", "◆ a2", "◆ c2", "◆ a3"])
    assert await browser.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    await browser.click("#what-if")
    await expect(browser.locator("#turn")).to_have_text("X to move")
    await expect(browser.locator(".board .what-if")).to_have_count(0)


async def test_a_seat_is_played_by_keyboard_and_its_errors_go_when_they_no_longer_hold(browser, shared):
    seats, problem = shared.new_game(), browser.locator("#problem")
    shared.publish(seats, "b2", "A secret.")
    await browser.goto(shared.page(seats, "x"))
    await expect(browser.locator("#turn")).to_have_text("Your move, as X")
    await browser.focus(".board")
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        await browser.keyboard.press(key)
    await expect(browser.locator("#turn")).to_have_text("O to move")

    async def type_move(text):
        await browser.fill("#typed-move", text)
        await browser.keyboard.press("Enter")

    await type_move("c3")
    await expect(problem).to_have_text("It is not your turn yet.")
    shared.play(seats, "b2")
    await expect(problem).to_be_hidden()
    await type_move("B2")
    await expect(problem).to_have_text("b2 is already taken.")
    await type_move("c 3")
    await expect(stones(browser, "x")).to_have_count(2)
    assert shared.game(seats)["moves"] == ["a2", "b2", "c3"]
    assert "secret" not in await browser.inner_text("body")

    shared.ask(f"/api/games/{seats['id']}/seats", {}, ORGANISER)
    await expect(problem).to_contain_text("Ask the organiser for a new one")


async def test_a_finger_is_told_to_tap_again_on_a_large_board(browser, shared):
    seats = shared.new_game(rules="renju")
    async with await browser.context.browser.new_context(viewport=PHONE, has_touch=True) as phone:
        page = await phone.new_page()
        await page.goto(shared.page(seats, "x"))
        await expect(page.locator("#connection")).to_have_text("live")
        await expect(page.locator("#facts")).to_have_text("· 15×15, 5 in a row, renju · X is black")
        await page.tap("[data-cell=h8] .target")
        await expect(page.locator("#turn")).to_have_text("Tap h8 again to play there")
        assert shared.game(seats)["moves"] == []
        await page.tap("[data-cell=h8] .target")
        await expect(page.locator("#turn")).to_have_text("O to move")


async def test_a_seat_explains_a_renju_foul(browser, shared):
    seats = shared.new_game(rules="renju")
    shared.correct(seats, "f8 a1 g8 a3 h10 a5 h9 a7")
    await browser.goto(shared.page(seats, "x"))
    await expect(browser.locator("#seat-help")).to_contain_text("is a foul")
    await browser.click("[data-cell=h8] .target")
    await expect(browser.locator("#turn")).to_have_text("O wins: h8 is a foul (double-three)")
    await expect(browser.locator("#news")).to_contain_text("X may not make two open threes with one move")


async def test_spectators_can_turn_the_evaluation_on_and_a_player_cannot_until_the_end(browser, shared):
    seats, score = shared.new_game(), browser.locator(".evaluation-bar .score")
    shared.play(seats, "a1 a2")
    await browser.goto(shared.page(seats))
    await expect(browser.locator("#evaluation")).to_be_hidden()
    await browser.check("#evaluate")
    await expect(score).to_have_text("X wins")
    await browser.click("[data-ply='1']")
    await expect(score).to_have_text("Draw")
    await expect(stones(browser, "o")).to_have_count(0)

    asked = []
    browser.on("request", lambda request: asked.append(request.url))
    await browser.goto(shared.page(seats, "x"))
    await expect(browser.locator("#connection")).to_have_text("live")
    await expect(browser.locator("#evaluation-card")).to_be_hidden()
    assert not any("evaluation" in address for address in asked)
    await browser.goto(shared.page(seats))
    await expect(browser.locator("#evaluation-state")).to_contain_text("once their game is over")
    shared.forfeit(seats, "o")
    await expect(score).to_have_text("X wins")


async def test_a_large_board_gets_estimates(compiled, browser, shared):
    seats = shared.new_game(rules="renju")
    shared.play(seats, "h8 h9")
    await browser.goto(shared.page(seats))
    await browser.check("#evaluate")
    await expect(browser.locator(".evaluation-bar .score")).to_have_text(re.compile(r"[XO] ≈ \d+%"))

"""A page that says "live" is live, whatever happens to the server or on the way to it."""

import asyncio
import re

import psycopg
import pytest
from playwright.async_api import expect

from tests.live.proxies import Wire, nginx, pgbouncer
from tests.live.server import Server
from tests.live.test_pages import stones


async def opened(browser, address):
    page = await browser.context.new_page()
    await page.goto(address)
    await expect(page.locator("#connection")).to_have_text("live")
    return page


async def test_pages_start_afresh_on_another_database(browser, local):
    with Server("other.db") as other:
        for name in ("Cy", "Ed"):
            other.play(other.new_game(name, "Di", rules="4x4k4"), "d4 a1 a2")
    seats = local.new_game()
    local.play(seats, "b2")
    local.publish(seats, "b2", "Of the old game.")
    wall, game = await opened(browser, local.url), await opened(browser, local.page(seats))

    local.restart("other.db")
    await expect(wall.locator(".tile b")).to_have_text(["Ed v Di", "Cy v Di"])
    await expect(wall.locator(".standings")).not_to_contain_text("Ann")
    await expect(game.locator("#title")).to_have_text("Cy (X) v Di (O)")
    await expect(game.locator("#news")).to_contain_text("another game")
    assert (await stones(game, "x").count(), await game.locator("button.note").count()) == (2, 0)

    local.restart("empty.db")
    await expect(wall.locator(".tile")).to_have_count(0)
    await expect(game.locator("#offline")).to_have_text("This server has no such game.")


async def test_a_silent_drop_is_shown_within_30_seconds_and_then_caught_up(browser, shared):
    seats, wire = shared.new_game(), Wire(shared)
    async with wire.laid() as url:
        await browser.clock.install()
        await browser.goto(f"{url}/games/{seats['id']}")
        await expect(browser.locator("#connection")).to_have_text("live")
        wire.is_cut = True
        shared.play(seats, "a1 b2")
        await browser.clock.pause_at(await browser.evaluate("Date.now()") / 1000 + 30)
        await expect(browser.locator("#connection")).to_have_text("reconnecting")
        wire.is_cut = False
        await browser.clock.resume()
        await expect(browser.locator("#connection")).to_have_text("live")
        await expect(stones(browser, "o")).to_have_count(1)


async def test_every_kind_of_request_is_tried_again_after_failing(browser, local):
    seats, failed = local.new_game(), set()

    async def fail_once(route):
        kind = re.sub(r"\?.*", "", route.request.url)
        if kind in failed:
            await route.continue_()
        else:
            failed.add(kind)
            await (route.abort() if len(failed) % 2 else route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))

    await browser.add_init_script("Math.random = () => 1.9")  # Which shortens the random wait between tries.
    await browser.route(re.compile("/api/|svg"), fail_once)
    await browser.goto(local.url)
    await expect(browser.locator("#connection")).to_have_text("live")
    await expect(browser.locator(".tile .board")).to_be_visible()
    await expect(browser.locator(".standings tbody tr")).to_have_count(2)
    await browser.goto(local.page(seats, "x"))
    await browser.click("[data-cell=b2] .target")
    await expect(browser.locator("#turn")).to_have_text("O to move")
    await expect(browser.locator("#problem")).to_be_hidden()
    assert len(failed) == 8


async def test_any_number_of_tabs_stay_live_and_leave_a_player_free_to_move(browser, shared):
    seats = shared.new_game()
    seat = await opened(browser, shared.page(seats, "x"))
    tabs = [await opened(browser, shared.page(seats)) for _ in range(7)]
    await seat.click("[data-cell=b2] .target")
    for tab in (seat, *tabs):
        await expect(stones(tab, "x")).to_have_count(1)


async def test_a_reader_who_stepped_back_follows_a_correction(browser, shared):
    seats = shared.new_game()
    shared.play(seats, "a1 b2 c3 a3")
    await browser.goto(shared.page(seats))
    await expect(stones(browser, "o")).to_have_count(2)
    await browser.keyboard.press("ArrowLeft")
    shared.play(seats, "c1")
    await expect(browser.locator("#real-game")).to_contain_text("at move 5")
    await expect(browser.locator("#turn")).to_have_text("O to move after 3 c3")

    shared.correct(seats, "a1")
    await expect(browser.locator("#news")).to_have_text("The organiser has corrected the game.")
    shared.play(seats, "a2 b2 c3 b1 b3")
    await expect(stones(browser, "o")).to_have_count(3)
    await expect(browser.locator("#what-if")).to_be_hidden()


async def test_standings_match_games_that_end_while_they_are_being_fetched(browser, local):
    games = [local.new_game("Ann", f"Player {number}") for number in range(3)]
    await browser.goto(local.url)
    await expect(browser.locator("#connection")).to_have_text("live")

    async def end_another_meanwhile(route):
        answer = await route.fetch()
        if games:
            local.forfeit(games.pop(), "o")
            await asyncio.sleep(0.1)
        await route.fulfill(response=answer)

    await browser.route("**/api/tables*", end_another_meanwhile)
    local.forfeit(games.pop(), "o")
    await expect(browser.locator(".standings tbody tr").first).to_have_text("Ann3003")


@pytest.mark.parametrize("path", ["/", "/club/"])
async def test_events_arrive_through_nginx_with_its_default_settings(browser, local, path):
    seats = local.new_game()
    with nginx(f"location {path} {{ proxy_pass {local.url}/; }}") as port:
        await browser.goto(f"http://127.0.0.1:{port}{path}")
        await browser.click(".tile")
        await expect(browser.locator("#turn")).to_have_text("X to move")
        await expect(browser.locator("#connection")).to_have_text("live")
        await browser.route("**/api/games*", lambda route: route.abort())  # So the move can only come as an event.
        local.play(seats, "b2")
        await expect(stones(browser, "x")).to_have_count(1)


async def test_pages_work_on_postgres_in_sql_ascii_behind_pgbouncer(browser, postgres):
    other = postgres.new_database()
    with psycopg.connect(other, autocommit=True) as connection:
        connection.execute("CREATE DATABASE plain ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
    with pgbouncer(re.sub(r"games_\w+", "plain", other)) as pooled, Server(pooled) as server:
        seats = server.new_game("张三", "Zoë", event="Åland")
        await browser.goto(server.url)
        await expect(browser.locator(".tile b")).to_have_text("张三 v Zoë")
        server.play(seats, "a1 b1 a2 b2 a3")
        await expect(browser.locator(".standings tbody tr").first).to_have_text("张三1001")


async def test_a_stopped_demo_resumes_its_games(browser):
    with Server("demo.db", "--demo", "--pace", 1000) as server:
        await browser.goto(server.url)
        await expect(browser.locator(".tile")).to_have_count(6)
        server.restart("demo.db", "--demo", "--pace", 0.03)
        first = browser.locator(".event", has=browser.get_by_text("Demo 1", exact=True))
        await expect(first.locator(".tile.over")).to_have_count(6)
        await expect(browser.get_by_text("Demo 2", exact=True)).to_be_visible()
        assert await first.locator(".tile").count() == 6

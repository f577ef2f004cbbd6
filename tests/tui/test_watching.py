"""The workbench on live games: from a server, and alike from a file."""

from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.analysis.test_large_boards import DOUBLE_THREE
from tests.live.server import Server
from tests.support import comments, lines, stored
from tests.tui.driver import workbench
from ttt_studio import ReadOptions, StudyFile
from ttt_studio.live.client import Client
from ttt_studio.live.file_feed import FileFeed
from ttt_studio.live.server_feed import ServerFeed

NOTES = Path("notes.sgf")


def from_files(path):
    return FileFeed(Path(path), ReadOptions(), NOTES)


@pytest.fixture(params=["server", "file"])
def source(request):
    """A function that makes a feed, and one that sets the moves of its only game."""
    if request.param == "file":
        yield lambda: from_files("live.csv"), lambda moves: Path("live.csv").write_text(f"x,o,moves\nAnn,Bob,{moves}\n")
    else:
        with Server("games.db") as server:
            seats = server.new_game()
            yield lambda: ServerFeed(Client(server.url)), lambda moves: server.correct(seats, moves)


@asynccontextmanager
async def watching(feed, first="Ann v Bob", path=NOTES, **options):
    async with workbench(path, feed=feed, **options) as ui:
        await ui.until(first)
        await ui.press("enter")
        yield ui


async def test_what_ifs_stay_what_ifs_until_they_are_played_and_survive_a_take_back(source):
    feed, set_moves = source
    set_moves("a1")
    async with watching(feed()) as ui:
        set_moves("a1 b2")
        await ui.until(lambda: ui.line == "a1 b2")
        await ui.press("L", "9")
        set_moves("a1 b2 c3")
        await ui.until("1 unseen move")
        assert (ui.line, "WHAT-IF from move 3" in ui.screen) == ("a1 b2 c1", True)

        await ui.press("l", "1", "c", *"risky", "enter")
        set_moves("a1 b2 c3 a3")
        await ui.until("! Ann v Bob: a3 loses")
        assert "WHAT-IF" not in ui.screen
        await ui.saved()
        assert (lines(stored(NOTES)).count("a1 b2 c3 a3"), str(stored(NOTES).played)) == (1, "a1 b2 c3 a3")

        set_moves("a1 b2 c3")
        await ui.until("4 a3 (withdrawn)")
        assert ui.line == "a1 b2 c3"
    assert comments(stored(NOTES)) == [("a1 b2 c3 a3", "commentator", "risky")]

    set_moves("a1 b2 c3 a3 c1")
    async with watching(feed()) as ui:
        assert (ui.line, "withdrawn" in ui.screen) == ("a1 b2 c3 a3 c1", False)
        await ui.press("delete", "u", "u")
    (study,) = StudyFile.open(NOTES).games.values()
    assert (str(study.played), comments(study)) == ("a1 b2 c3 a3 c1", [])


async def test_a_forced_win_on_another_large_board_raises_an_alert():
    def play(moves):
        Path("live.csv").write_text(f"x,o,rules,moves\nAnn,Bob,gomoku,h8\nCat,Dan,gomoku,{moves}\n")

    play(DOUBLE_THREE.removesuffix(" j6 f10 j8"))
    async with watching(from_files("live.csv"), search_seconds=1, search_megabytes=32) as ui:
        await ui.press("W")
        await ui.click("Ann v Bob")
        play(DOUBLE_THREE)
        await ui.until("Cat v Dan: After 9 j8, X wins in at most")
        assert ui.line == "h8"


@pytest.mark.parametrize(("size", "stones"), [((140, 40), 12), ((80, 24), 6)])
async def test_the_wall_shows_whole_boards_where_they_all_fit(size, stones):
    Path("live.csv").write_text("x,o,rules,moves\n" + "".join(f"p{n},q,gomoku,a1 h8 o15\n" for n in range(6)))
    async with workbench(NOTES, size, feed=from_files("live.csv")) as ui:
        await ui.until("p5 v q")
        assert sum(row.count("●") for row in ui.rows[1:-1]) == stones


async def test_a_live_move_leaves_the_draft_its_move_and_the_focus(source):
    feed, set_moves = source
    set_moves("a1")
    async with watching(feed(), size=(80, 24)) as ui:
        await ui.press("c", *"before")
        set_moves("a1 a2")
        await ui.until("1 unseen move")
        await ui.press(*" and after", "enter")
        assert ui.line == "a1"
    assert comments(stored(NOTES)) == [("a1", "commentator", "before and after")]


async def test_notes_stay_with_their_game_through_reordering_renaming_and_a_rematch():
    def write(*rows):
        Path("live.csv").write_text("\n".join(["x,o,moves", *rows]))

    write("Ann,Bob,a1 b2")
    async with watching(from_files("live.csv")) as ui:
        await ui.press("c", *"mine", "enter", "W")
        for rows, sign in [
            (["Cy,Di,a1 b2", "Ann,Bob,a1 b2"], "Cy v Di"),
            (["Anna,Bob,a1 b2 c3", "Cy,Di,a1 b2"], "Anna v Bob"),
            (["Anna,Bob,a1 b2 c1", "Cy,Di,a1 b2", "Anna,Bob,a1 b2 c3 a3"], "4 a3"),
            (["Anna,Bob,c3"], "1 c3"),
        ]:
            write(*rows)
            await ui.until(sign)
    games = {
        (game.details["x"], str(game.played)): len(comments(game)) for game in StudyFile.open(NOTES).games.values()
    }
    assert games == {("Anna", "a1 b2 c3 a3"): 1, ("Cy", "a1 b2"): 0, ("Anna", "a1 b2 c1"): 0, ("Anna", "c3"): 0}


async def test_a_bad_game_or_a_half_written_file_is_named_while_the_others_run_on():
    Path("round").mkdir()
    one, two = Path("round/one.sgf"), Path("round/two.psq")
    one.write_text("(;SZ[3]PB[Ann]PW[Bob];B[aa])")
    two.write_text("Piskvorky 15x15, 11:11, 0\n8,8,0\n")
    async with workbench(NOTES, feed=from_files("round")) as ui:
        await ui.until("1 h8")
        one.write_text("(;SZ[3]PB[Ann]PW[Bob];B[aa];W[b")
        two.write_text(two.read_text() + "9,9,0\n")
        await ui.until(lambda: "one.sgf: line 1" in ui.screen and "2 i7" in ui.screen and "1 a3" in ui.screen)
        one.write_text("(;SZ[3]PB[Ann]PW[Bob];B[aa];W[bb])")
        two.write_text(two.read_text() + "99,9,0\n")
        await ui.until(lambda: "two.psq: line 4" in ui.screen and "2 b2" in ui.screen)
        two.write_text(two.read_text().removesuffix("99,9,0\n") + "1,1,0\n")
        await ui.until(lambda: "3 a15" in ui.screen and "two.psq" not in "".join(ui.rows[:-1]))
    assert len(StudyFile.open(NOTES).games) == 2


async def test_the_wall_puts_the_sharpest_first_and_catches_up_after_a_break(local):
    calm, sharp = local.new_game("Calm", "Bob"), local.new_game("Sharp", "Di")
    local.play(sharp, "a1")
    async with workbench(NOTES, feed=ServerFeed(Client(local.url))) as ui:
        await ui.until("● LIVE")
        assert ui.screen.rindex("Sharp v") < ui.screen.rindex("Calm v")
        local.kill()
        await ui.until("OFFLINE")
        with Server("games.db") as elsewhere:
            elsewhere.play(calm, "b2 a1 c3")
        local.start()
        await ui.until(lambda: "● LIVE" in ui.screen and "3 c3" in ui.screen)
        await ui.click("Calm v")
        assert (ui.line, "withdrawn" in ui.screen) == ("b2 a1 c3", False)


async def test_nothing_is_shared_until_it_is_published(local):
    local.play(local.new_game(), "a1")
    mine, theirs = (ServerFeed(Client(local.url, token)) for token in (local.commentator("Cy"), ""))
    async with watching(mine) as cy, watching(theirs, path="theirs.sgf") as colleague:
        await cy.press("1", "c", *"private", "enter", "left", "5", "c", *"holds", "enter")
        await cy.saved()
        assert local.ask("/api/notes")[1]["notes"] == []
        await cy.press("S")
        await colleague.until("b2•")
        await cy.press("c", *" the draw", "enter", "S")
        await colleague.press("right", "S")
        await colleague.until(
            lambda: "Cy  holds the draw" in colleague.screen and "commentator's token" in colleague.screen
        )
    assert comments(stored("theirs.sgf")) == [("a1 b2", "Cy", "holds the draw")]
    assert [text for _, _, text in comments(stored(NOTES))] == ["private", "holds the draw"]


@pytest.fixture
def local():
    with Server("games.db") as running:
        yield running

"""A commentator's hour, from the first import to the published page."""

import os
from pathlib import Path

import pytest

from tests.live.server import ORGANISER, Server
from tests.support import COMMAND, comments, stored
from tests.terminal import Terminal
from tests.tui.driver import workbench
from ttt_studio.live.client import Client
from ttt_studio.live.server_feed import ServerFeed


@pytest.mark.parametrize(
    ("rules", "opening", "blunder", "better", "correction"),
    [("tictactoe", "a1 b2 c3", "a3", "b1", "c1"), ("gomoku", "h8 a1 i8 a3 j8", "a5", "k8", "a7")],
)
async def test_the_hour(cli, monkeypatch, rules, opening, blunder, better, correction):
    # Study a player.
    cli("match", "medium", "easy", "--rules", rules, "--games", 4, "--seed", 1, "-o", "past.csv")
    cli("import", "past.csv")
    assert "medium · 4 games" in cli("player", "medium", "--time", 1).out

    # Prepare lines, and take in a colleague's.
    for author in ("Ann", "Bob"):
        cli("new", f"{author}.sgf", "--rules", rules, "--moves", opening)
        cli(
            "fork",
            f"{author}.sgf",
            "--at",
            opening,
            "--moves",
            better,
            "--comment",
            f"{author} likes it",
            "--author",
            author,
        )
    cli("merge", "Ann.sgf", "Bob.sgf", "-o", "hour.sgf")
    assert len(comments(stored("hour.sgf"))) == 2

    # Follow four boards. At the blunder, step back, fork, mark and comment; then take a correction.
    with Server("hall.db") as server:
        monkeypatch.setenv("TTT_STUDIO_TOKEN", ORGANISER)
        boards = [server.new_game(f"Player {n}", "Guest", rules=rules) for n in range(4)]
        server.play(boards[2], opening)
        async with workbench("hour.sgf", (80, 24), feed=ServerFeed(Client(server.url)), search_seconds=1) as ui:
            await ui.until("Player 2 v Guest")
            await ui.click("Player 2")
            server.play(boards[2], blunder)
            await ui.until("! Player 2 v Guest")
            await ui.press("left", "m", *better, "enter", "k", *"a2 triangle", "enter", "c", *"This holds", "enter")
            cli("organise", "correct", boards[2]["id"], "--moves", f"{opening} {correction}", "--server", server.url)
            await ui.until("corrected")
            await ui.press("l")
            assert ui.line == f"{opening} {correction}"
    notes = [(f"{opening} {better}", "commentator", "This holds")]
    assert comments(stored("hour.sgf", 4)) == notes

    # Delete the wrong branch, lose the terminal, and recover.
    with Terminal(*COMMAND, "hour.sgf", "--game", "4") as terminal:
        terminal.wait_for("Notes on")
        terminal.send("\x1b[C\x1b[3~")
        terminal.wait_for("Deleted from")
        os.close(terminal.descriptor)
        terminal.program.wait(20)
    assert comments(stored("hour.sgf", 4)) == []

    # Undo it, quiz the audience, and publish.
    async with workbench("hour.sgf", theme="light") as ui:
        await ui.press("u", "G", "m", *opening.split()[1], "enter")
        await ui.until("1 of 1 guessed")
        await ui.press("escape")
        for kind in ("report", "replay", "svg"):
            await ui.press("x", *kind, "enter", "enter")
        await ui.until(lambda: all(Path(f"hour.{ending}").exists() for ending in ("md", "html", "svg")))
    assert all("This holds" in Path(f"hour.{ending}").read_text() for ending in ("md", "html", "svg"))

"""What goes wrong in other tools, and must not here."""

import os
from pathlib import Path

import pytest

from tests.support import AWKWARD, COMMAND, G, comb, comments, lines, saved, shape, stored
from tests.terminal import Terminal
from tests.tui.driver import workbench
from ttt_studio import Study
from ttt_studio.storage import places


async def test_quitting_with_the_editor_open_keeps_the_comment(game):
    async with workbench(game) as ui:
        await ui.press("right", "c", *"quite unfinished", "ctrl+q")
    assert comments(stored(game)) == [("a1", "commentator", "quite unfinished")]


@pytest.fixture
def terminal(game):
    """The real program, with a comment half typed."""
    pytest.importorskip("termios")
    with Terminal(*COMMAND, game) as terminal:
        terminal.wait_for("Notes on")
        terminal.send("chalf_a_thought")
        terminal.wait_for("half_a_thought")
        yield terminal


def test_a_closed_terminal_keeps_the_comment_and_ends_the_program(game, terminal):
    os.close(terminal.descriptor)
    terminal.program.wait(20)
    assert comments(stored(game)) == [("", "commentator", "half_a_thought")]


def test_a_kill_keeps_a_draft_that_was_never_closed(game, terminal):
    for _ in range(400):
        terminal.idle(0 if b"half_a_thought" in game.read_bytes() else 0.05)
    terminal.program.kill()
    assert comments(stored(game)) == [("", "commentator", "half_a_thought")]


async def test_a_deletion_is_undone_after_a_restart(game):
    async with workbench(game) as ui:
        await ui.press("end", "c", *"won", "enter", "g", "left", "left", "left", "left", "8", "home")
        await ui.saved()
        whole = shape(stored(game))
        await ui.press("right", "right", "delete", "q")
    assert lines(stored(game)) == ["", "a1"]
    async with workbench(game) as ui:
        await ui.press("u")
    assert shape(stored(game)) == whole


async def test_two_writers_keep_each_others_edits_and_undo_only_their_own(game, cli):
    cli("fork", game, "--moves", "c1")
    async with workbench(game, author="Ann") as ann, workbench(game, author="Bob") as bob:
        await ann.press("L", "5", "c", *"by Ann", "enter")
        await bob.press("9", "delete", "right", "c", *"by Bob", "enter")
        cli("fork", game, "--moves", "b2 b3", "--comment", "by command")
        await ann.until(lambda: "2 b3" in ann.screen and "1 c1" not in ann.screen and "1 a1*" in ann.screen)
        assert len(comments(stored(game))) == 3
        await ann.press("u", "u")
    assert [text for _, _, text in comments(stored(game))] == ["by Bob", "by command"]
    assert stored(game).find("c1") is None


async def test_a_read_only_file_gets_a_lasting_notice_and_save_as(game):
    old = game.read_bytes()
    game.chmod(0o444)
    async with workbench(game) as ui:
        await ui.press("5")
        await ui.until("NOT SAVED")
        await ui.press("left", "right")
        assert "NOT SAVED" in ui.screen
        assert "Ctrl+S saves elsewhere. not saved: the file is read-only" in ui.screen
        await ui.press("ctrl+s", *"mine", "enter", "1")
        await ui.until("saved")
    assert game.read_bytes() == old
    assert stored("mine.sgf").find("b2 a3")


async def test_quitting_unsaved_rescues_the_edits(game):
    game.chmod(0o444)
    async with workbench(game) as ui:
        await ui.press("5", "q")
    (rescued,) = places.studies_folder().glob("g-unsaved-*.sgf")
    assert stored(rescued).find("b2")
    assert str(rescued) in ui.app.bench.parting_words[0]


@pytest.mark.parametrize("text", ["(;GM[1]SZ[3];B[aa])", "(;GM[4]SZ[3];B[aa];W[aa])", None])
async def test_a_file_that_must_stay_untouched_gets_a_named_companion(text):
    path = Path("theirs.sgf") if text else places.SAMPLES / "fork.sgf"
    if text:
        path.write_text(text)
    old = path.read_bytes()
    async with workbench(path) as ui:
        await ui.press("c", *"mine", "enter")
        await ui.until(f"saved to {path.stem}.study.sgf")
    async with workbench(path) as ui:
        assert "commentator  mine" in ui.screen
    assert path.read_bytes() == old


async def test_another_size_or_a_set_up_position_is_a_new_game(game):
    old = game.read_bytes()
    async with workbench(game) as ui:
        await ui.palette("set up", *"a1 b2 b2 c3", "enter", "enter", "8")
        await ui.palette("new game", *"another", "enter", *"5x4k4", "enter", "m", *"e4", "enter")
    assert game.read_bytes() == old
    made = {str(study.rules): study for study in map(stored, places.studies_folder().glob("*.sgf"))}
    assert (made["3x3k3"].start.position, str(made["3x3k3"].played)) == ((0b1000100, 0b10000, "o"), "b1")
    assert str(made["5x4k4"].played) == "e4"


@pytest.mark.parametrize("text", AWKWARD)
async def test_awkward_text_is_shown_as_typed(game, text):
    first = text.split("\n")[0]
    async with workbench(game, (160, 30)) as ui:
        await ui.press("right", "c", *text, "enter", "N", *first, "enter")
        assert f"commentator  {first}" in ui.screen
        assert f"“{first}”" in ui.screen
        await ui.press("/")
        assert f"1 a1  {first}" in ui.screen
    assert (stored(game)["a1"].comments[0].text, stored(game)["a1"].name) == (text, first)


async def test_an_escape_character_never_reaches_the_screen():
    bad = "\x1b[2J"
    study = Study.new(moves=G).comment("", bad).set_name("", bad).set_mark("", "a1", bad).set_details(title=bad, x=bad)
    async with workbench(path := saved("\x1bg.sgf", study)) as ui:
        for keys in ([], ["c"], ["escape", "N"], ["enter", "/"], ["escape", "o"], ["escape", "ctrl+s"]):
            await ui.press(*keys)
            assert "␛" in ui.screen
            assert "\x1b" not in ui.screen
    assert stored(path).root.name == bad


async def test_foreign_properties_and_edits_survive_the_workbench():
    path = Path("g.sgf")
    path.write_text("(;GM[4]SZ[3]XY[kept];B[aa]C[theirs])")
    async with workbench(path) as ui:
        await ui.press("c", *"on the empty board", "enter")
        await ui.saved()
        path.write_text(path.read_text().replace("theirs", "reworded"))
        await ui.press("5")
    assert [text for _, _, text in comments(stored(path))] == ["on the empty board", "reworded"]
    assert "XY[kept]" in path.read_text()


async def test_a_225_move_game_with_a_side_line_at_every_move():
    path = saved("g.sgf", comb(15))
    async with workbench(path, (80, 24)) as ui:
        await ui.press("L", "end", "left")
        assert "224/225" in ui.screen
        assert "[224 n1]" in ui.screen
        await ui.press("down", "c", *"deep", "enter", "home", "right", "delete", "u")
        await ui.press("x", *".dot", "enter", "enter")
        await ui.until(Path("g.dot").exists)
    assert sum(1 for _ in stored(path)) == 450
    assert "deep" in Path("g.dot").read_text()


async def test_values_stay_hidden_across_games():
    async with workbench(saved("two.sgf", Study.new(moves=G), Study.new(moves="b2 b3"))) as ui:
        await ui.until("draws")
        await ui.press("v", "n", "end")
        assert "2/2" in ui.screen
        assert not any(sign in ui.screen for sign in ("draw", "wins", "▲"))
        await ui.press("v")
        assert "X wins in 5" in ui.screen


def test_games_come_through_a_pipe_and_the_board_shows_on_a_cp1252_console(game, monkeypatch):
    pytest.importorskip("termios")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    with Terminal("sh", "-c", f'cat {game} | "$@" -', "sh", *COMMAND) as terminal:
        terminal.wait_for("┼")
        terminal.send("\x1b[C")
        terminal.wait_for("Notes on 1 a1")

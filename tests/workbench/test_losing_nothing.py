import tempfile
from pathlib import Path

import pytest

from tests.support import G, comments, saved, stored
from tests.workbench.desk import desk
from ttt_studio import Study, StudyFile
from ttt_studio.storage import places

TABLE = "x,o,moves\n" + "".join(f"p{number},q,{G}\n" for number in range(200))


def export(ui, kind, name=None):
    ui.press("x")
    ui.choose(kind)
    ui.enter(name)


def test_an_export_is_never_offered_or_written_over_the_open_file():
    Path("past.csv").write_text(TABLE)
    with desk("past.csv") as ui:
        export(ui, ".csv")
        ui.until("Exported")
        export(ui, ".csv", "past.csv")
        assert ui.bench.dialog.label == "Export to"
    assert Path("past.csv").read_text() == TABLE
    assert len(StudyFile.open("past-2.csv").games) == 200


@pytest.mark.parametrize(("name", "old"), [("notes.md", "my own notes"), ("past.csv", TABLE)])
def test_a_file_that_would_be_lost_is_replaced_only_when_asked(game, name, old):
    Path(name).write_text(old)
    with desk(game) as ui:
        export(ui, "svg", name)
        ui.until(lambda: getattr(ui.bench.dialog, "title", "") == f"{name} exists")
        assert (ui.offered[0], Path(name).read_text()) == ("Choose another name", old)
        ui.choose("replace it")
        ui.until("Exported")
    assert Path(name).read_text() != old


def test_save_as_asks_before_it_replaces_other_games(game):
    other = saved("other.sgf", Study.new(moves="b2"))
    with desk(game) as ui:
        ui.press("ctrl+s")
        ui.enter("other")
        assert str(stored(other).played) == "b2"
        ui.choose("replace it")
    assert str(stored(other).played) == G


def test_a_report_holds_every_game_unless_told_otherwise():
    with desk(
        saved("g.sgf", Study.of(Study.new(moves=G).played, x="Ann"), Study.new(moves="b2").set_details(x="Cy"))
    ) as ui:
        export(ui, "report", "all.md")
        ui.press("x")
        ui.choose("which games")
        ui.choose("report")
        ui.enter("one.md")
        ui.until(lambda: len(ui.notices) == 2)
    assert ("Cy" in Path("all.md").read_text(), "Cy" in Path("one.md").read_text()) == (True, False)


@pytest.mark.parametrize("name", ["~game.sgf", "a\0b.sgf", "x" * 5000 + ".sgf", "no/such/folder.sgf", "", "."])
@pytest.mark.parametrize("keys", [["ctrl+s"], ["x", ".sgf"], ["o", "open a file"]])
def test_any_typed_name_is_used_or_refused_in_words(game, keys, name):
    with desk(game) as ui:
        ui.press(keys[0])
        for choice in keys[1:]:
            ui.choose(choice)
        ui.enter(name)
        ui.until(lambda: ui.notices or "Now saving" in ui.text)


def test_a_deleted_file_is_written_again(game):
    with desk(game) as ui:
        game.unlink()
        ui.press("q")
    assert str(stored(game).played) == G


def test_junk_over_the_file_shows_in_the_bar_and_the_study_is_rescued(game):
    with desk(game) as ui:
        game.write_text("junk")
        ui.until("NOT SAVED")
        ui.press("q")
    rescued = places.recent_files()[0]
    assert (str(stored(rescued).played), game.read_text()) == (G, "junk")
    assert str(rescued) in ui.bench.parting_words[0]


def test_with_nowhere_to_save_neither_quitting_nor_opening_loses_the_edits(game, monkeypatch):
    Path("blocked").touch()
    monkeypatch.setattr(places, "studies_folder", lambda: Path("blocked/studies").resolve())
    monkeypatch.setattr(tempfile, "tempdir", "blocked")
    with desk(game) as ui:
        game.write_text("junk")
        ui.comment("precious")
        ui.press("o")
        ui.choose("corner trap")
        ui.press("q")
        assert (ui.has_exited, comments(ui.study)) == (False, [("", "commentator", "precious")])
        ui.choose("somewhere else")
        ui.enter("safe.sgf")
        ui.press("q")
        assert ui.has_exited
    assert comments(stored("safe.sgf")) == [("", "commentator", "precious")]


def test_a_fault_in_an_action_saves_the_study_and_leaves_the_workbench_up(game, monkeypatch):
    monkeypatch.setattr(Study, "promote", lambda *_: 1 / 0)
    with desk(game, expects_fault=True) as ui:
        ui.comment("before")
        ui.press("+")
        assert comments(stored(game)) == [("", "commentator", "before")]
        assert "ZeroDivisionError" in Path(ui.notices[0].rpartition(" ")[2]).read_text()
        ui.press("right")
        assert ui.line == "a1"


@pytest.mark.parametrize(("rules", "is_offered"), [("3x3k3", False), ("renju", True)])
def test_only_formats_that_can_hold_the_board_are_offered(rules, is_offered):
    with desk(saved("g.sgf", Study.new(rules))) as ui:
        ui.press("x")
        assert any("RenLib" in label for label in ui.offered) == is_offered


def test_a_draft_brings_back_a_game_that_another_window_deleted():
    path = saved("g.sgf", Study.new(moves=G), Study.new(moves="b2"))
    with desk(path) as ui:
        ui.press("c")
        with desk(path) as other:
            other.do("delete_game")
        ui.until(lambda: len(ui.bench.session.file.games) == 1)
        ui.bench.dialog.keep("still here")
    assert comments(stored(path, 2)) == [("", "commentator", "still here")]

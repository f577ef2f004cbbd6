from pathlib import Path

import pytest

from tests.support import G, comments, lines, saved, shape, stored
from tests.workbench.desk import desk
from ttt_studio import Study, StudyFile


def games(path):
    return [str(study.played) for study in StudyFile.open(path).games.values()]


def test_only_recording_lengthens_the_game_and_it_outlasts_a_switch_of_games():
    path = saved("g.sgf", Study.new(moves="a1"), Study.new())
    with desk(path) as ui:
        ui.press("end", "5", "n", "5", "p", "n", "1")
        assert "RECORDING" in ui.text
        ui.press("p", "left")
        assert "RECORDING" not in ui.text
        ui.do("record")
        ui.press("n", "p", "3")
    assert games(path) == ["a1 c3", "b2 a3"]
    assert lines(stored(path))[-1] == "a1 b2"


@pytest.mark.parametrize(("rules", "typed", "line"), [("gomoku", "23", ""), ("4x4k4", "16", ""), ("3x3k3", "5", "b2")])
def test_a_number_is_a_cell_only_where_the_digit_keys_are(rules, typed, line):
    with desk(saved("g.sgf", Study.new(rules))) as ui:
        ui.play(typed)
        assert ui.line == line
        assert line or "a cell is a letter and a number" in ui.text


def test_several_cells_are_marked_at_once_and_arrows_are_drawn():
    def mark(text, key="k"):
        ui.press(key)
        ui.enter(text)
        return sorted((each.kind, each.text, len(each.cells)) for each in ui.study.root.marks)

    with desk(saved("g.sgf", Study.new("gomoku"))) as ui:
        assert mark("e7 f6, g5 Circle") == [("circle", "", 1)] * 3
        assert mark("e7 f6") == [("circle", "", 1)]
        assert mark('g5 "a1"') == [("label", "a1", 1)]
        assert mark("h8 k11", "A") == [("arrow", "", 2), ("label", "a1", 1)]
        assert [ui.captions[name] for name in ("h8", "i9", "j10", "k11")] == ["◦", "╱", "╱", "↗"]
        assert mark("h8 k11 arrow") == [("label", "a1", 1)]
        assert mark("e7 z99 circle") == [("label", "a1", 1)]
        assert "'z99' is no cell" in ui.text


def test_bare_moves_are_pasted_as_a_line_and_whole_games_as_games(game):
    with desk(game) as ui:
        ui.paste("1. b2 a1 2. c3\n")
        assert (ui.line, len(ui.bench.session.file.games)) == ("b2 a1 c3", 1)
        ui.paste("(;GM[4]SZ[15]PB[Ann];B[hh]C[pasted];W[ii])")
        assert (ui.line, "2/2 · Ann (X)" in ui.text) == ("h8 i7", True)
        ui.paste("1. h8 h9 2. g7 0-1")
        assert ui.study.result == "o"
        ui.press("u")
    assert games(game) == [G, "h8 i7"]


@pytest.mark.parametrize("text", ["\0", "dear diary", "(;GM[1]SZ[19]KM[6.5]RU[Japanese];B[dd];W[pp])", "a1 a1", "(;"])
def test_what_cannot_be_pasted_is_explained_without_a_flag(game, text):
    with desk(game) as ui:
        ui.paste(text)
        assert ui.notices
        assert "--" not in ui.text
        assert ui.bench.session.file.is_saved


def test_a_game_copied_as_sgf_pastes_whole_into_a_new_game():
    with desk("corner-trap") as ui:
        original = shape(ui.study)
        ui.press("X", "ctrl+n")
        ui.choose("tic")
        ui.paste(ui.clipboard)
        assert (shape(ui.study), len(ui.bench.session.file.games)) == (original, 1)


def test_games_are_added_reordered_and_deleted_with_undo_across_a_restart(game):
    saved("other.sgf", Study.new(moves="c1"))
    with desk(game) as ui:
        ui.do("add_game")
        ui.choose("gomoku")
        ui.play("h8")
        ui.press("<")
        ui.do("add_file")
        ui.enter("other.sgf")
        ui.press("n")
        ui.comment("kept")
        ui.do("delete_game")
    assert games(game) == ["h8", "c1"]
    with desk(game) as ui:
        ui.press("u")
        assert comments(ui.study) == [("", "commentator", "kept")]
        ui.press("u", "u", "u")
    assert games(game) == [G, "h8"]


def test_a_position_is_added_as_a_chapter(game):
    with desk(game) as ui:
        ui.press("right", "right")
        ui.do("add_chapter")
        ui.bench.dialog.enter("c1")
        ui.bench.perform(lambda: ui.bench.answer(ui.bench.dialog.finish))
        ui.press("8")
    assert (stored(game, 2).start.position, games(game)) == ((0b101000000, 0b10000, "o"), [G, "b1"])


def test_swaps_offered_moves_and_remarks_are_shown_with_the_game():
    Path("g.sgf").write_text("(;GM[4]SZ[15]RU[Renju]RE[whatever]5A[gg][jj];B[hh];W[hg];B[ig])")
    with desk("g.sgf") as ui:
        ui.notices.clear()
        assert all(part in ui.text for part in ("Kagetsu", "g9", "whatever"))


def test_pasted_lines_that_cannot_be_one_game_are_a_game_each(game):
    with desk(game) as ui:
        ui.paste("b2 a1 c3\nc3 b2 a1\n")
        assert [str(study.played) for study in ui.bench.session.file.games.values()][1:] == ["b2 a1 c3", "c3 b2 a1"]

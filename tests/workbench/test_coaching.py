import json
import re
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.analysis.test_large_boards import DOUBLE_THREE
from tests.support import G, lines, saved, shape, stored
from tests.workbench.desk import desk
from ttt_studio import Study
from ttt_studio.workbench.modes.broadcasting import Broadcasting
from ttt_studio.workbench.views.board import board_view
from ttt_studio.workbench.views.timeline import timeline_view

SEARCHING = {"search_seconds": 2, "search_megabytes": 32}


def test_a_review_is_one_undo_step_and_keys_find_the_mistakes(game):
    plain = shape(stored(game))
    with desk(game) as ui:
        ui.press("R")
        ui.until("The turning point is 4 a3")
        ui.press("]")
        assert ui.line == "a1 b2 c3 a3"
        ui.press("]", "end", "[", "R")
        ui.until("Accuracy")
        assert ui.line == "a1 b2 c3 a3"
        ui.press("u")
    assert shape(stored(game)) == plain


def test_playing_against_the_computer_from_a_node(game):
    with desk(game) as ui:
        ui.press("right", "P")
        ui.choose("perfect first it")
        ui.until(lambda: ui.line == "a1 b2")
        ui.press("4")
        ui.until(lambda: ui.line == "a1 b2 a2 a3")
        assert "v perfect (O)" in ui.text
    assert str(stored(game).played) == G


def test_a_proof_is_walked_with_its_moves_numbered_and_any_part_is_kept():
    study = Study.new(moves="b2 b3")
    with desk(saved("g.sgf", study)) as ui:
        ui.press("end", "s")
        ui.until("PROOF: X wins in 5")
        ui.press("right")
        assert "any other move" in ui.text
        ui.press("c", "delete", "end")
        assert (ui.bench.place.line.result, ui.bench.dialog, lines(ui.study)) == ("x", None, lines(study))
        assert sorted(board_view(ui.bench).scene.numbers.values()) == list(range(1, ui.bench.place.line.ply - 1))
        walked = ui.line
        ui.press("enter")
        assert lines(ui.study)[-1] == walked
        ui.press("home", "K", "escape")
        assert (ui.line, {node.line.result for node in ui.study if not node.children}) == ("b2 b3", {"x"})
        assert "any other move" in [node.name for node in ui.study]
        ui.press("u", "u")
        assert lines(ui.study) == lines(study)


def test_a_proof_opens_along_its_main_line_under_the_games_title():
    with desk(saved("g.sgf", Study.new(moves="b2 b3").set_details(title="The edge"))) as ui:
        ui.press("end", "s")
        ui.until("PROOF")
        assert (ui.line, ui.bench.place.end.result, ui.text[:8]) == ("b2 b3", "x", "The edge")
        ui.press("enter")
        assert "Kept 1 line" in ui.text


def test_defences_that_get_one_answer_share_a_sentence(game):
    with desk(game) as ui:
        ui.press("right", "s")
        ui.until("How O holds the draw")
        ui.press("home", "5")
        sentences = re.findall(r"X can try (.*?), and O answers (\w+)\.", ui.text)
        answers = [answer for _, answer in sentences]
        assert len(answers) == len(set(answers))
        assert sum(len(re.findall(r"[a-c][1-3]", tries)) for tries, _ in sentences) == 7


def test_on_a_drawn_board_the_proof_is_how_the_draw_is_held(game):
    with desk(game) as ui:
        ui.press("right", "s")
        ui.until("How O holds the draw")
        ui.press("1")
        assert "a3 is no part of this proof" in ui.text
        ui.press("5")
        assert ui.line == "a1 b2"


def test_a_large_board_gets_candidates_ghost_stones_and_a_graph_unasked():
    with desk(saved("g.sgf", Study.new("gomoku", DOUBLE_THREE)), **SEARCHING) as ui:
        ui.press("right", "right", "right")
        ui.until(lambda: {"A", "B", "C"} <= set(ui.captions.values()))
        assert "≈" in ui.text
        ui.until(lambda: all(stop.share is not None for stop in timeline_view(ui.bench).stops))
        ui.press(".")
        ghosts = board_view(ui.bench).scene.ghosts
        ui.press("enter")
        assert ui.bench.place.end.moves[3 : 3 + len(ghosts)] == list(ghosts)
        assert [ghost.side for ghost in ghosts.values()][:2] == ["o", "x"][: len(ghosts)]
        ui.press("v")
        assert not {"A", "B", "C"} & set(ui.captions.values())
        assert "≈" not in ui.text


def test_where_nearly_every_move_loses_the_one_that_does_not_is_marked_and_first():
    with desk(saved("g.sgf", Study.new("gomoku", "h8 g8 i8 a1 j8 a3 k8")), **SEARCHING) as ui:
        ui.press("end")
        ui.until("A l8")
        assert ui.captions == {"l8": "!"}


def test_a_bad_engine_command_is_reported_and_the_built_in_search_goes_on():
    with desk(saved("g.sgf", Study.new("gomoku", DOUBLE_THREE)), engine="no-such-'engine", **SEARCHING) as ui:
        ui.press("end")
        ui.until("proven: X wins")
        ui.until("no-such")


def test_the_explorer_the_browser_and_the_card(cli):
    Path("games.csv").write_text(
        "x,o,event,moves\nAnn,Bob,Spring,a3 b2 c1 a1 c3 b3 c2\nCy,Di,Spring,a3 b2 c1\nBob,Ann,Autumn,b2 a1\n"
    )
    cli("import", "games.csv")
    with desk(saved("g.sgf", Study.new(moves="a3 b2 b3"))) as ui:
        ui.press("e")
        ui.until("3 games · new from 3 b3")
        ui.press("right", "right")
        ui.until("c1       2  50%   0%   0% draws")
        ui.press("F")
        ui.enter(ui.bench.dialog.values | {"event": "autumn"})
        ui.until("0 games")
        for _ in range(2):
            ui.press("home", "b")
            ui.until(lambda: ui.bench.dialog)
            ui.choose("Bob v Ann")
            if "my note" not in ui.text:
                ui.comment("my note")
        assert len(ui.study.root.comments) == 1
        ui.press("F")
        ui.enter(ui.bench.dialog.values | {"event": ""})
        ui.do("card")
        ui.enter("Bob")
        ui.until(lambda: ui.bench.dialog)
        ui.bench.dialog.then()
        ui.choose("game 1")
        ui.until(lambda: ui.line == "a3 b2 c1 a1")


def test_the_overlay_starts_from_the_palette_and_is_told_only_what_shows(game):
    def state():
        with urlopen(f"{url}/state") as response:
            return json.load(response)

    with desk(saved("g2.sgf", stored(game).comment("a1 b2 c3 a3", "spoiler"))) as ui:
        ui.press("ctrl+p")
        ui.choose("overlay")
        url = ui.bench.mode(Broadcasting).url
        ui.press("right", "right", "right", "8")
        assert "WHAT-IF" in state()["banner"]
        ui.press("escape", "right")
        ui.until(lambda: "X wins in 3" in str(state()))
        ui.press("v")
        assert ("spoiler" in str(state()), "X wins in 3" in str(state())) == (True, False)
        ui.press("v", "G")
        assert not any(part in str(state()) for part in ("spoiler", "X wins"))
    with pytest.raises(OSError, match="refused"):
        state()

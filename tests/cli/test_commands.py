import subprocess
from pathlib import Path

import pytest

from tests.support import COMMAND, G, comments, saved, stored
from ttt_studio import Study, StudyFile
from ttt_studio.settings import ensure_settings_file


@pytest.fixture
def game(cli):
    cli("new", "g.sgf", "--moves", G)
    return Path("g.sgf")


def test_new_fork_show(cli, game):
    cli("fork", game, "--at", "a1 b2 c3", "--moves", "b1", "--comment", "-holds-", "--author", "Ann")
    cli("fork", game, "--comment", "On the empty board")
    shown = cli("show", game, "--json", "--tree").json
    expected = {"file": "g.sgf", "game": 1, "rules": "3x3k3", "x": None, "result": "x", "moves": G.split(), "nodes": 9}
    assert shown.items() >= expected.items()
    assert shown["tree"][0] == {"line": [], "comments": [{"author": "commentator", "text": "On the empty board"}]}
    assert shown["tree"][-1] == {"line": ["a1", "b2", "c3", "b1"], "comments": [{"author": "Ann", "text": "-holds-"}]}
    text = cli("show", game).out
    assert all(part in text for part in ("X wins", " 2  ·  O [X]", "◆ 4 b1", "Ann: -holds-"))


def test_one_numbering_serves_a_whole_command(cli, game):
    cli("fork", game, "--at", "6 4", "--moves", "0")
    assert stored(game).find("a1 b2 a3")


def test_analyse(cli, game):
    found = cli("analyse", "--moves", "a1 b2 c3 a3", "--json").json
    assert found.items() >= {"to_move": "x", "value": "win", "plies": 3, "line": ["c1", "c2", "b1"]}.items()
    assert {move["move"]: (move["value"], move["plies"]) for move in found["moves"]} == {
        "c1": ("win", 3),
        **dict.fromkeys(["b3", "a2", "c2", "b1"], ("loss", 2)),
    }
    assert cli("analyze", game, "--json").json.items() >= {"value": "loss", "plies": 0, "moves": []}.items()
    assert cli("analyse", "--position", "--o-xox-x", "--json").json["to_move"] == "o"
    assert "O to move · O wins in 1" in cli("analyse", "--position", "oo_______", "--to-move", "O").out


def test_assumed_rules_are_shown_beside_the_verdict(cli):
    Path("g.sgf").write_text("(;GM[4]SZ[4];B[bb])")
    assert "4x4k4 (assumed) · O to move · draw" in cli("analyse", "g.sgf").out
    assert "4x4k3 (assumed) · O to move · X wins" in cli("analyse", "g.sgf", "--rules", "4x4k3").out


def test_merging_again_after_an_edit_doubles_nothing(cli):
    for name in ("Ann", "Bob"):
        saved(f"{name}.sgf", Study.new(moves=G).comment("a1", f"by {name}", name).set_glyph("a1", "!", name))
    cli("merge", "Ann.sgf", "Bob.sgf", "-o", "all.sgf")
    file = StudyFile.open("Ann.sgf")
    file.update(file.game().key, lambda study: study.comment("a1", "better", "Ann", study["a1"].comments[0]))
    file.save()
    for inputs in (["Ann.sgf", "Bob.sgf"], ["all.sgf", "Bob.sgf", "Ann.sgf"]):
        cli("merge", *inputs, "-o", "all.sgf")
        assert comments(stored("all.sgf")) == [("a1", "Ann", "better"), ("a1", "Bob", "by Bob")]


def test_good_games_are_delivered_beside_a_bad_one(cli):
    Path("three.sgf").write_text("(;GM[4]SZ[3];B[aa])\n(;GM[4]SZ[0])\n(;GM[4]SZ[3];B[bb])")
    ran = cli("show", "three.sgf", "--json", status=1)
    assert [(game["game"], game["moves"]) for game in ran.objects] == [(1, ["a3"]), (3, ["b2"])]
    assert "three.sgf: line 2, column 1, game 2" in ran.err
    assert cli("show", "three.sgf", "--json", "--game", 3).json["moves"] == ["b2"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["new", "g.sgf"], "already exists"),
        (["new", "h.sgf", "--rules", "3by3"], "no rules spelling"),
        (["new", "h.sgf", "--moves", "a1 a1"], "move 2, a1"),
        (["new", "nowhere/h.sgf"], "no such folder"),
        (["fork", "g.sgf", "--at", "a1", "--moves", "a1"], "g.sgf: move 2, a1, is on a taken cell"),
        (["fork", "g.sgf", "--at", "b2", "--comment", "x"], "no line 'b2'"),
        (["show", "missing.sgf"], "missing.sgf: no such file"),
        (["show", "empty.sgf"], "empty.sgf: the file is empty"),
        (["fork", "cut.sgf", "--moves", "b2"], "cut.sgf: line 1, column"),
        (["show", "g.sgf", "--game", "2"], "has 1 game"),
        (["show", "g.sgf", "--encoding", "klingon"], "no encoding"),
        (["export", "g.sgf", "-o", "g.jpg"], ".graphml"),
        (["export", "g.sgf", "-o", "nowhere/g.dot"], "not saved"),
        (["export", "g.sgf", "--depth", "2", "-o", "g.sgf"], "would be lost"),
        (["export", "g.sgf", "-o", "study.dot"], "holds games"),
        (["merge", "fork", "-o", "g.sgf"], "would be lost"),
        (["merge", "g.sgf", "misere", "-o", "h.sgf"], "different games"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_no_file(cli, game, arguments, cause):
    Path("empty.sgf").touch()
    Path("cut.sgf").write_bytes(game.read_bytes()[:-9])
    Path("study.dot").write_bytes(game.read_bytes())
    before = {path: path.read_bytes() for path in Path().glob("[!.]*")}
    assert cause in cli(*arguments, status=1).err
    assert {path: path.read_bytes() for path in Path().glob("[!.]*")} == before


def test_a_read_only_study_is_not_replaced(cli, game):
    game.chmod(0o444)
    assert "read-only" in cli("fork", game, "--moves", "b2", status=1).err


@pytest.mark.parametrize(
    "arguments", [["show"], ["fork", "g.sgf"], ["show", "g.sgf", "--wat"], ["export", "-o", "g.dot"], ["g.sgf"]]
)
def test_wrong_usage(cli, game, arguments):
    assert "--help" in cli(*arguments, status=2).err


def test_an_escape_character_never_reaches_the_terminal(cli, game):
    cli("fork", game, "--comment", "\x1b[2J\x9b", "--author", "\x1b]0;")
    assert "␛]0;: ␛[2J�" in cli("show", game).out
    assert comments(stored(game)) == [("", "\x1b]0;", "\x1b[2J\x9b")]


def test_the_settings_name_the_author_and_mistakes_in_them_are_explained(cli, game):
    ensure_settings_file().write_text('author = "Ann"')
    cli("fork", game, "--comment", "mine")
    assert comments(stored(game)) == [("", "Ann", "mine")]
    mistakes = {
        'autor = "Ann"': "'autor'",
        "author = Ann": "line 1",
        "author = 3": "author",
        "search_seconds = true": "search_seconds",
        "search_megabytes = 1": "at least 16",
        '[marks]\nx = "O"': "same",
    }
    for text, cause in mistakes.items():
        ensure_settings_file().write_text(text)
        assert cause in cli("fork", game, "--comment", "mine", status=1).err


def test_help_and_version(cli):
    assert "export" in cli("--help").out
    assert cli("--version").out[0].isdigit()


def test_a_closed_pipe_is_no_error(cli):
    cli("export", "--expand", "--depth", 4, "-o", "big.sgf")
    with subprocess.Popen([*COMMAND, "show", "big.sgf", "--tree"], stdout=-1, stderr=-1) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)

import shlex
import sys
from pathlib import Path

import pytest

from tests.support import PROJECT, saved
from ttt_studio import Engine, Line, Study, StudyFile
from ttt_studio.settings import ensure_settings_file


def engine(manner):
    return shlex.join([sys.executable, str(PROJECT / "tests/scripted_engine.py"), manner])


def test_an_estimate_is_never_a_verdict(cli):
    found = cli(
        "analyse", "--rules", "renju", "--moves", "h8 h9 a1", "--engine", engine("plays"), "--time", 0.5, "--json"
    ).json
    assert (found["value"], found["estimate"]["score"], found["estimate"]["line"]) == ("unknown", "+M7", ["a15", "o1"])
    told = Path("engine.log").read_text().splitlines()
    assert "INFO rule 4" in told
    assert told[told.index("BOARD") + 1 :] == ["7,7,2", "7,6,1", "0,14,2", "DONE", "END"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (engine("hangs"), "did not answer"),
        (engine("crashes"), "stopped"),
        (engine("refuses"), "refused the 15×15 board"),
        (engine("cheats"), "played an illegal move: move 2, h8"),
        ("no-such-engine", "could not be run"),
    ],
    ids=range(5),
)
def test_a_failing_engine_is_reported_and_the_work_goes_on(cli, command, cause):
    ran = cli("analyse", "--rules", "gomoku", "--moves", "h8", "--engine", command, "--time", 0.3, "--json")
    assert (cause in ran.err, ran.json["estimate"], len(ran.json["moves"])) == (True, None, 224)


def test_an_engine_is_given_up_after_three_failures_and_not_asked_about_other_games():
    problems = []
    crashing = Engine(engine("crashes"), problems.append)
    for rules in ["gomoku"] * 5 + ["6x6k4"] * 2:
        assert crashing.estimate(Line.start(rules), 0.1) is None
    assert ["stopped" in problem for problem in problems] == [True, True, True, False]


def test_the_engine_of_the_settings_serves_a_review(cli):
    ensure_settings_file().write_text(f"engine = {engine('plays')!r}")
    found = cli("review", saved("g.sgf", Study.new("gomoku", "h8 h9")), "--time", 2, "--json").json
    assert [(move["grade"], move["estimate"]["line"][0]) for move in found["moves"]] == [("unknown", "a15")] * 2


def test_in_a_match_a_failure_forfeits_one_game(cli):
    ran = cli(
        "match", "engine", "random", "--engine", engine("cheats"), "--rules", "6x6k5", "--games", 2, "-o", "m.sgf"
    )
    assert ran.err.count("is forfeited") == 2
    assert [game.details["result"] for game in StudyFile.open("m.sgf").games.values()] == ["W+F", "B+F"]
    cli("match", f"engine:{engine('plays')}", "easy", "--rules", "6x6k5", "--games", 1, "-o", "n.sgf")
    assert StudyFile.open("n.sgf").game().played.result


def test_a_game_file_cannot_name_a_command(cli):
    Path("g.sgf").write_text(
        "(;GM[4]" + "".join(f"{name}[{engine('plays')}]" for name in ("PB", "AP", "ENGINE")) + ";B[hh])"
    )
    cli("review", "g.sgf", "--time", 0.1)
    assert not Path("engine.log").exists()

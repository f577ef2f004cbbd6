import shlex
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.support import PROJECT, saved
from ttt_studio import Engine, Findings, Line, Solver, Study, StudyFile
from ttt_studio.analysis.estimating import BuiltIn
from ttt_studio.settings import ensure_settings_file


def engine(*arguments):
    return shlex.join([sys.executable, str(PROJECT / "tests/scripted_engine.py"), *arguments])


def asked(command, line, seconds=0.1):
    """The engine's estimate, and what it was told."""
    with closing(Engine(command, pytest.fail)) as outside:
        estimate = outside.estimate(line, seconds)
    log = Path("engine.log")
    return estimate, log.read_text().splitlines() if log.exists() else []


def test_an_estimate_is_never_a_verdict(cli):
    found = cli(
        "analyse", "--rules", "renju", "--moves", "h8 h9 a1", "--engine", engine("plays"), "--time", 0.5, "--json"
    ).json
    assert (found["value"], found["estimate"]["score"], found["estimate"]["line"]) == ("unknown", "+M7", ["a15", "o1"])
    told = Path("engine.log").read_text().splitlines()
    assert "INFO rule 4" in told
    assert told[told.index("BOARD") + 1 : told.index("DONE")] == ["7,7,2", "7,6,1", "0,14,2"]
    assert [each["score"] < 1 for each in found["candidates"]] == [True] * 3


@pytest.mark.parametrize(
    ("thought", "points", "moves"),
    [
        ("MESSAGE Depth 9-10 | Eval 0 | Time 1ms | {cell} B2", 0.5, "a15 b14"),
        ("MESSAGE Depth 2-2 | Eval -M4 | Time 0ms | {cell}", 0.01, "a15"),
        ("MESSAGE depth 2-3 ev -350 n 73 n/ms 73 tm 1 pv A15 B2", 0.27, "a15 b2"),
        ("MESSAGE depth 1-2 ev 63.2 winrate 50.1 drawrate 26.2 n 5 n/s 9 tm 1 pv Oa0 Xb1", 0.63, "a15 b14"),
        ("MESSAGE depth 1-2 ev   W5 winrate 100.0 drawrate 0.0 n 5 n/s 9 tm 1 pv Oa0", 0.99, "a15"),
        ("MESSAGE depth 1-2 ev   L4 winrate 0.0 drawrate 0.0 n 5 n/s 9 tm 1 pv Oa0", 0.01, "a15"),
        ("MESSAGE Nodes=91, Time=3ms, speed=9, depth=4-9, Evaluation=-15000", 0.01, "a15"),
    ],
    ids=range(7),
)
def test_each_engines_words_go_on_one_scale(thought, points, moves):
    line = Line.start("gomoku").play("h8")
    estimate, _ = asked(engine("plays", thought), line)
    assert estimate.score.of("o") == pytest.approx(points, abs=0.01)
    assert line.extend(estimate.variations[0].moves).names[1:] == moves.split()


def test_no_budget_is_sent_as_no_limit():
    _, told = asked(engine("plays"), Line.start("gomoku"), seconds=0)
    (limit,) = (int(command.split()[-1]) for command in told if "timeout_turn" in command)
    assert limit > 0


@pytest.mark.parametrize(("rules", "number"), [("gomoku", 0), ("standard", 1), ("caro", 8), ("caro,exact", 9)])
def test_the_rules_are_sent_as_their_sum(rules, number):
    assert f"INFO rule {number}" in asked(engine("plays"), Line.start(rules))[1]


@pytest.mark.parametrize(("rules", "moves"), [("gomoku", "h8 pass"), ("gomoku", "h8 pass i8"), ("renju", "pass h8")])
def test_an_engine_is_not_asked_where_it_would_take_the_wrong_side(rules, moves):
    assert asked(engine("plays"), Line.start(rules).extend(moves)) == (None, [])


def test_after_passes_the_stones_are_sent_in_turns():
    estimate, told = asked(engine("plays"), Line.start("gomoku").extend("h8 pass i8 a1 pass b1"))
    assert (estimate.side, [each[-1] for each in told if "," in each]) == ("x", list("1212"))


@pytest.mark.parametrize("command", ["~/my engines/a\\b", "~/my engines/a\\b plays", '"~/my engines/a\\b" plays'])
def test_a_path_may_hold_spaces_backslashes_and_a_tilde(command):
    path = Path.home() / "my engines" / "a\\b"
    path.parent.mkdir()
    path.write_text(f"#!/bin/sh\nexec {engine('plays')}")
    path.chmod(0o700)
    assert asked(command, Line.start("gomoku"))[0].opinion.score == "+M7"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (engine("hangs"), "did not answer"),
        (engine("crashes"), "stopped"),
        (engine("refuses"), "refused the 15×15 board"),
        (engine("cheats"), "played an illegal move: move 2, h8"),
        ("no-such-engine", "could not be run"),
        ("'unclosed", "is no command"),
    ],
    ids=range(6),
)
def test_a_failing_engine_is_reported_and_the_work_goes_on(cli, command, cause):
    ran = cli("analyse", "--rules", "gomoku", "--moves", "h8", "--engine", command, "--time", 0.3, "--json")
    assert (cause in ran.err, ran.json["estimate"], len(ran.json["moves"])) == (True, None, 224)
    assert 0 < ran.json["score"] < 1


def test_an_engine_is_given_up_after_three_failures_and_not_asked_about_other_games():
    problems = []
    crashing = Engine(engine("crashes"), problems.append)
    for rules in ["gomoku"] * 5 + ["6x6k4"] * 2:
        assert crashing.estimate(Line.start(rules), 0.1) is None
    assert ["stopped" in problem for problem in problems] == [True, True, True, False]


def test_the_engine_of_the_settings_serves_a_review(cli):
    ensure_settings_file().write_text(f"engine = {engine('plays')!r}")
    found = cli("review", saved("g.sgf", Study.new("gomoku", "h8 h9")), "--time", 0.3, "--json").json
    assert [(move["proven"], move["estimate"]["line"][0]) for move in found["moves"]] == [(False, "a15")] * 2


@pytest.mark.parametrize("command", [engine("refuses"), "no-such-engine"], ids=["refuses", "is missing"])
def test_a_second_review_searches_nothing_though_the_engine_is_of_no_use(command):
    line, findings, searches = Line.start("gomoku").extend("h8 h9 i9"), Findings(), []
    for _ in range(2):
        with closing(Engine(command, print)) as outside:
            solver = Solver(16, outside, findings)
            with patch.object(BuiltIn, "estimate", autospec=True, side_effect=BuiltIn.estimate) as searched:
                solver.review(line, 0.1)
        searches.append(searched.called)
    assert searches == [True, False]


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

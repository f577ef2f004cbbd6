"""The search as the commands and the library use it. Each budget is far more than its proofs need."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.brute import Brute, word
from tests.support import random_line, saved, stored
from ttt_studio import Line, Solver, Study
from ttt_studio.analysis import Estimate, Findings, Verdict, annotated
from ttt_studio.analysis.estimates import Variation
from ttt_studio.analysis.proving import Proving
from ttt_studio.analysis.sentences import survivors
from ttt_studio.storage.knowledge import shared_findings

DOUBLE_THREE = "h8 h9 i8 f6 j7 i11 j6 f10 j8"


@pytest.fixture(scope="module")
def solver():
    return Solver(32)


@pytest.mark.parametrize("spelling", ["5x5k4", "6x4k4,exact", "5x4k3,misere"])
def test_the_value_of_each_move_agrees_with_brute_force(solver, spelling):
    rng, brute, proven = random.Random(spelling), Brute(spelling), 0
    for _ in range(25):
        start = Line.start(spelling)
        line = random_line(rng, start, start.rules.size - 7)
        found = solver.analyse(line, 2)
        for move, verdict in found.moves.items():
            after = line.play(move)
            result, plies = brute.solve(word(after), after.to_move)
            assert verdict.result in (None, result), after
            assert verdict.plies is None or (verdict.plies > plies if verdict.is_bound else verdict.plies == plies + 1)
            proven += verdict.result is not None
        assert not found.verdict.result or found.best_line.result in (None, found.verdict.result)
    assert proven or "misere" in spelling


def test_analyse_gives_a_bound_and_a_line_that_wins(cli):
    line = Line.start("gomoku").extend(DOUBLE_THREE + " j9")
    found = cli("analyse", "--rules", "gomoku", "--moves", str(line), "--time", 2, "--json").json
    assert (found["value"], found["plies"], line.extend(found["line"]).result) == ("win", 3, "x")
    assert "at most" in cli("analyse", "--rules", "gomoku", "--moves", DOUBLE_THREE, "--time", 5).out


@pytest.mark.parametrize("rules", ["gomoku", "renju", "20x20k5,exact", "9x9k6", "8x8k4,misere"])
def test_a_quiet_position_stays_unknown_but_has_a_score_and_candidates(cli, rules):
    found = cli("analyse", "--rules", rules, "--moves", "e5 e6", "--time", 0.03, "--json").json
    assert (found["value"], found["plies"], found["line"], found["estimate"]) == ("unknown", None, [], None)
    scores = [each["score"] for each in found["candidates"]]
    assert (len(scores) >= 3, scores) == (True, sorted(scores, reverse=True))
    assert 0 < found["score"] == scores[0] < 1
    for each in found["candidates"]:
        assert Line.start(rules).extend(["e5", "e6", *each["line"]]).names[2] == each["move"]


def test_an_estimate_is_shown_as_one_and_a_proof_as_exact(cli):
    assert "≈" in cli("analyse", "--rules", "gomoku", "--moves", "h8 h9", "--time", 0).out
    found = cli("analyse", "--moves", "a1 b2 c3", "--json").json
    assert (found["score"], [each["score"] for each in found["candidates"]]) == (0.5, [0.5] * 4 + [0] * 2)


def test_the_few_moves_that_do_not_lose_come_first_and_are_named(solver):
    found = solver.analyse(Line.start("renju").extend("h8 h9 i9 i8 g7"), 0.3)
    assert survivors(found) == "Every move but f6 and j10 is proven to lose."
    assert [each.verdict.result for each in found.candidates] == [None, None, "x"]
    assert found.suggestion in found.survivors


def test_moves_of_equal_score_keep_the_order_of_the_estimate():
    line, findings = Line.start("gomoku").extend("h8 h9"), Findings()
    moves = [line.rules.cell(name) for name in ("i9", "g7", "j10")]
    findings.knowledge.estimate(line, Estimate("test", "x", 0.6, tuple(Variation((move,), 0.6) for move in moves)))
    assert [each.move for each in findings.analysis(line).candidates] == moves
    findings.knowledge.prove(line, Verdict("o", 30))
    assert [each.move for each in findings.analysis(line).candidates] == moves


def test_a_proofs_last_defence_is_a_block():
    line, findings = Line.start("gomoku").extend("h8 a1 i8 a3 j8 a5"), Findings()
    findings.knowledge.prove(line, Verdict("x", 3), tuple(line.extend("k8 a15 g8").moves[-3:]))
    found = findings.analysis(line)
    assert found.best_line.names[-3:] == line.extend(found.candidates[0].moves).names[-3:] == ["k8", "g8", "l8"]


def test_in_a_lost_position_the_only_block_ranks_above_losing_at_once():
    line, findings = Line.start("gomoku").extend("h8 g8 i8 a1 j8 a15 k8"), Findings()
    findings.knowledge.prove(line, Verdict("x", 30))
    block, *others = findings.analysis(line).candidates
    assert [block.line.name, block.value_text, *(each.value_text for each in others)] == [
        "l8", "loses ≤30", "loses 2", "loses 2",
    ]  # fmt: skip


def test_against_an_open_four_both_blocks_rank_first(solver):
    found = solver.analyse(Line.start("gomoku").extend("h8 a1 i8 a3 j8 a5 k8"), 0)
    assert {each.line.name for each in found.candidates[:2]} == {"g8", "l8"}


@pytest.mark.parametrize("rules", ["gomoku", "renju"])
def test_after_either_block_of_an_open_four_the_proof_takes_the_other_end(rules):
    line, solver = Line.start(rules).extend("h8 a1 i8 a3 j8 a5 k8"), Solver(16)
    solver.prove(line, 5)
    for block, other_end in (("g8", "l8"), ("l8", "g8")):
        assert solver.findings.analysis(line.play(block)).best_line.names[-2:] == [block, other_end]


def test_a_review_grades_every_move_and_says_which_grades_are_proven(cli):
    # X could make an open four at move 7, and lets O make one instead.
    path = saved("g.sgf", Study.new("gomoku", "h8 b3 i8 b4 j8 b5 o15 b6 o13 b2").set_details(x="Ann", o="Bo"))
    found = cli("review", path, "--time", 1, "--json").json
    first, blunder = found["moves"][0], found["moves"][6]
    assert (found["x"], found["o"], found["turning_point"], found["accuracy"]["x"] < 0.9) == ("Ann", "Bo", 7, True)
    assert (first["proven"], 0 < first["score_after"] <= first["score_before"] < 1) == (False, True)
    assert [blunder[key] for key in ("grade", "score_before", "score_after", "proven")] == ["blunder", 1, 0, True]
    assert (blunder["better"] in ("g8", "k8"), blunder["kind"]) == (True, "missed-win")
    assert "unknown" not in {move["grade"] for move in found["moves"]}


def test_a_second_review_changes_no_note_and_searches_nothing(cli):
    games = [Study.new("renju", moves) for moves in ("h8 h9 a1 i8 j7 g10", "h8 h9 a1 i9 j9 g8 f7")]
    path = saved("g.sgf", *games)
    cli("review", path, "--time", 0.4, "-o", path)
    once = path.read_bytes()
    cli("review", path, "--time", 0.4, "-o", path)
    assert path.read_bytes() == once
    assert stored(path, 1)["h8 h9 a1"].glyph in ("?", "??")
    assert not any(Solver(findings=shared_findings()).wants(line, 0.04) for line in games[0].played.ancestry())


def test_a_proven_win_that_was_passed_by_is_graded_by_the_score_that_is_left():
    study, findings = Study.new("gomoku", "h8 a1 i8 a15 j8 o1 c3"), Findings()
    win = study.line("h8 a1 i8 a15 j8 o1 k8 l8 g8")
    findings.knowledge.prove(study.played.parent, Verdict("x", 3), tuple(win.moves[6:]))
    assert findings.judge(study.played).grade == "unknown"
    findings.knowledge.estimate(study.played, Estimate("test", "o", 0.4, ()))
    judged = findings.judge(study.played)
    assert (judged.grade, judged.proven, judged.kind, judged.better) == ("blunder", False, "missed-win", win.moves[6:])
    assert judged.text == "c3 passes up a proven win (≈ 60%). k8 won with an open four."
    assert [moment.glyph for moment in findings.curve(study.played)] == [""] * 7 + ["??"]
    noted = annotated(study, findings.review(study.played))
    assert (noted[win.back_to(7)].comments[0].text, noted[win].line.result) == ("Better than c3.", "x")
    assert annotated(noted, findings.review(study.played)) is noted


def test_whatever_part_is_proven_only_true_things_are_said():
    rng, brute, start, recommended = random.Random(1), Brute("5x5k4"), Line.start("5x5k4"), 0

    def truth(line):
        result, plies = (line.result, 0) if line.result else brute.solve(word(line), line.to_move)
        return Verdict(result, None if result == "draw" else plies)

    for _ in range(40):
        line, findings = random_line(rng, start, 18), Findings()
        for each in (line, *map(line.play, line.legal_moves)):
            if not each.result and rng.random() < (0.8 if each is line else 0.3):
                findings.knowledge.prove(each, truth(each))
        if line.result:
            continue
        keeping = {move for move in line.legal_moves if truth(line.play(move)).result == truth(line).result}
        assert set(findings.analysis(line).best_moves) <= keeping
        for move in line.legal_moves:
            judged = findings.judge(line.play(move))
            named = re.search(r"([^.]*) (won\.|held the draw|was quicker)", judged.text)
            advice = [*map(line.rules.cell, re.findall(r"[a-e]\d", named[1] if named else "")), *judged.better[:1]]
            assert set(advice) <= keeping, judged.text
            recommended += len(advice)
    assert recommended > 10


def test_the_perfect_player_finishes_a_won_game_and_stops_an_open_three(solver):
    rng, line = random.Random(1), stored("gomoku-double-three").line(DOUBLE_THREE)
    while not line.result:
        line = line.play(solver.choose(line, rng, 0.3))
    assert (line.result, line.ply <= 15) == ("x", True)
    line = Line.start("gomoku").extend("h8 a1 i8 a15 j8")
    assert line.play(solver.choose(line, rng, 0.2)).name in ("g8", "k8", "f8", "l8")


def test_a_win_that_follows_from_an_earlier_proof_is_searched_for_its_move():
    solver, lost = Solver(32), Line.start("gomoku").extend(DOUBLE_THREE)
    solver.survey([lost], 5)
    won = lost.play("a1")
    assert (solver.findings.verdict(won).result, solver.findings.analysis(won).best_moves) == ("x", [])
    assert won.play(solver.choose(won, random.Random(1), 2)).name in ("g8", "k8", "j5", "j9")


def test_a_review_names_the_win_that_was_missed_though_its_time_went_elsewhere(monkeypatch):
    for search in ("each", "position_and_moves"):
        monkeypatch.setattr(Proving, search, lambda *_: None)
    solver, lost = Solver(16), Line.start("gomoku").extend("h8 b3 i8 b4 j6 o1 j7 o15 j8")
    solver.findings.knowledge.prove(lost, Verdict("x", 4))
    missed = lost.extend("b5 o13")
    solver.findings.knowledge.prove(missed, Verdict("o", 3))
    solver.survey([missed.parent], 1)
    assert missed.parent.extend(solver.findings.judge(missed).better).result == "x"


def test_a_graph_shows_what_is_proven(cli):
    cli("export", "gomoku-double-three", "--time", 0.5, "-o", "g.dot")
    assert "X wins in 2" in Path("g.dot").read_text()


def test_a_reviewed_game_still_folds_in_its_graph(cli):
    cli("new", "g.sgf", "--rules", "gomoku", "--moves", "h8 a1 i8 a15 j8 o1 k8 l8 g8")
    cli("review", "g.sgf", "--time", 0.3, "-o", "g.sgf")
    cli("export", "g.sgf", "-o", "g.dot")
    drawn = Path("g.dot").read_text()
    assert "l8 cannot" in stored("g.sgf")["h8 a1 i8 a15 j8 o1 k8 l8"].comments[0].text
    assert ("l8" in drawn, "l8 cannot" in drawn) == (True, False)


def test_small_boards_never_load_numba():
    script = """
import sys
from ttt_studio.cli import main
import ttt_studio.tui
for command in ("analyse --rules 4x4k3", "review corner-trap", "match perfect easy -o m.sgf", "export fork -o g.md"):
    assert main(command.split()) == 0
sys.exit("numba" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0

"""The search as the commands and the library use it. Each budget is far more than its proofs need."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.brute import Brute, word
from tests.support import random_line, stored
from ttt_studio import Line, Solver, Study, judge
from ttt_studio.analysis import Findings, Verdict, annotated, review
from ttt_studio.analysis.sentences import situation

DOUBLE_THREE = "h8 h9 i8 f6 j7 i11 j6 f10 j8"


@pytest.fixture(scope="module")
def solver():
    return Solver(32)


@pytest.mark.parametrize("spelling", ["5x5k4", "6x4k4,exact", "5x4k3,misere"])
def test_the_value_of_each_move_agrees_with_brute_force(solver, spelling):
    rng, brute, proven = random.Random(spelling), Brute(spelling), 0
    for _ in range(60):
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
    found = cli("analyse", "--rules", "gomoku", "--moves", str(line), "--time", 1, "--json").json
    assert (found["value"], found["plies"], line.extend(found["line"]).result) == ("win", 3, "x")
    assert "at most" in cli("analyse", "--rules", "gomoku", "--moves", DOUBLE_THREE, "--time", 5).out


def test_a_quiet_position_stays_unknown(cli):
    found = cli("analyse", "--rules", "gomoku", "--moves", "h8 h9", "--time", 0.1, "--json").json
    assert (found["value"], found["plies"], found["line"]) == ("unknown", None, [])


def test_review_grades_only_as_far_as_the_proofs_go(solver):
    # X could make an open four at move 7, and lets O make one instead.
    reviewed = solver.review(Line.start("gomoku").extend("h8 b3 i8 b4 j8 b5 o15 b6 o13 b2"), 3)
    grades = [judged.grade for _, judged in reviewed.moves]
    assert (grades[0], grades[6], grades[8], grades[9]) == ("unknown", "blunder", "best", "best")
    assert reviewed.turning_point.ply == 7


def test_a_proven_win_that_was_passed_by_is_shown_but_not_graded():
    study, findings = Study.new("gomoku", "h8 a1 i8 a15 j8 o1 c3"), Findings()
    win = study.line("h8 a1 i8 a15 j8 o1 k8 l8 g8")
    findings.prove(study.played.parent, Verdict("x", 3), tuple(win.moves[6:]))
    reviewed = review(study.played, findings.judge)
    judged = reviewed.moves[-1][1]
    assert (judged.grade, judged.is_doubtful, judged.better) == ("unknown", True, win.moves[6:])
    assert judged.text.endswith("k8 was a proven win; c3 is unproven.")
    assert [line.ply for line, each in reviewed.moves if each.is_doubtful] == [6, 7]
    assert reviewed.summary == "The turning point is 6 o1. 0 of 7 moves are graded."
    noted = annotated(study, reviewed)
    assert noted[win.back_to(7)].comments[0].text == "A proven win."
    assert (noted[study.played].glyph, annotated(noted, reviewed) is noted) == ("", True)

    findings = Findings()
    findings.prove(study.played.parent, Verdict("x", 3), tuple(win.back_to(7).extend("g8 l8").moves[6:]))
    assert annotated(noted, review(study.played, findings.judge)) is noted


def test_whatever_part_is_proven_only_true_things_are_said():
    rng, brute, start, recommended = random.Random(1), Brute("5x5k4"), Line.start("5x5k4"), 0

    def truth(line):
        result, plies = (line.result, 0) if line.result else brute.solve(word(line), line.to_move)
        return Verdict(result, None if result == "draw" else plies)

    for _ in range(300):
        line, findings = random_line(rng, start, 18), Findings()
        for each in (line, *map(line.play, line.legal_moves)):
            if rng.random() < (0.8 if each is line else 0.3):
                findings.prove(each, truth(each))
        keeping = {move for move in line.legal_moves if truth(line.play(move)).result == truth(line).result}
        assert set(findings.analysis(line).best_moves) <= keeping
        for move in line.legal_moves:
            judged = findings.judge(line.play(move))
            named = re.search(r"([^.]*) (was a proven win|won\.|was quicker)", judged.text)
            advice = [*map(line.rules.cell, re.findall(r"[a-e]\d", named[1] if named else "")), *judged.better[:1]]
            assert set(advice) <= keeping, judged.text
            recommended += len(advice)
    assert recommended > 100


def test_the_perfect_player_finishes_a_won_game_and_stops_an_open_three(solver):
    rng, line = random.Random(1), stored("gomoku-double-three").line(DOUBLE_THREE)
    while not line.result:
        line = line.play(solver.choose(line, rng, 2))
    assert (line.result, line.ply <= 15) == ("x", True)
    line = Line.start("gomoku").extend("h8 a1 i8 a15 j8")
    assert line.play(solver.choose(line, rng, 1)).name in ("g8", "k8", "f8", "l8")


def test_a_win_that_follows_from_an_earlier_proof_is_searched_for_its_move():
    solver, lost = Solver(32), Line.start("gomoku").extend(DOUBLE_THREE)
    solver.survey([lost], 5)
    won = lost.play("j9")
    assert (solver.findings.verdict(won).result, solver.findings.analysis(won).best_moves) == ("x", [])
    assert won.play(solver.choose(won, random.Random(1), 2)).name in ("g8", "k8")


def test_words_respect_renju():
    line = Line.start("renju").extend("f8 a1 g8 a3 h6 a5 h7 a15")
    assert "Forbidden for X: h8." in situation(line)
    assert judge(line.play("h8")).text == "h8 is a forbidden double-three, and loses."


def test_a_graph_shows_what_is_proven(cli):
    cli("export", "gomoku-double-three", "--time", 2, "-o", "g.dot")
    assert "X wins in 2" in Path("g.dot").read_text()


def test_a_reviewed_game_still_folds_in_its_graph(cli):
    cli("new", "g.sgf", "--rules", "gomoku", "--moves", "h8 a1 i8 a15 j8 o1 k8 l8 g8")
    cli("review", "g.sgf", "--time", 1, "-o", "g.sgf")
    cli("export", "g.sgf", "-o", "g.dot")
    drawn = Path("g.dot").read_text()
    assert "l8 cannot" in stored("g.sgf")["h8 a1 i8 a15 j8 o1 k8 l8"].comments[0].text
    assert ("Turning point" in drawn, "8.l8" in drawn, "l8 cannot" in drawn) == (True, True, False)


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

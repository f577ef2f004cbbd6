"""What is learned stays, is shared, and flows to the positions that lead there."""

import random
import sqlite3
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from tests.brute import Brute, word
from tests.search.positions import random_line, set_up
from tests.support import saved
from ttt_studio import Line, Rules, Solver, Study, limits
from ttt_studio.analysis import Estimate, Findings, Verdict, store_file
from ttt_studio.analysis.estimates import Variation
from ttt_studio.storage.knowledge import shared_findings

GOMOKU = Line.start("gomoku")
LOST = GOMOKU.extend("h8 h9 i8 f6 j7 i11 j6 f10 j8")
PATH = Path("known.sqlite")


def remember(line, verdict):
    findings = Findings(PATH)
    findings.knowledge.prove(line, verdict)
    findings.knowledge.store.save()


def test_a_later_command_knows_what_a_review_proved(cli):
    ask = ("analyse", "--rules", "gomoku", "--moves", str(LOST), "--time", 0, "--json")
    assert cli(*ask).json["value"] == "unknown"
    cli("review", "gomoku-double-three", "--time", 0.5)
    assert (cli(*ask).json["value"], shared_findings().verdict(LOST.parent).result) == ("loss", "x")


def test_a_game_file_cannot_plant_a_proof(cli):
    study = Study.of(GOMOKU.extend("h8 h9")).comment("h8 h9", "X wins in 3.").set_glyph("h8 h9", "??")
    assert cli("analyse", saved("g.sgf", study), "--time", 0, "--json").json["value"] == "unknown"


def test_a_proof_flows_back_by_every_order_and_to_mirror_images():
    solver = Solver(16)
    solver.prove(LOST, 0.2)
    for moves, winning in [
        ("h8 h9 i8 f6 j7 i11 j6 f10", "j8"),
        ("j8 f10 i8 f6 j7 i11 j6 h9", "h8"),
        ("f8 j10 g8 j6 f7 g11 f6 h9", "h8"),
    ]:
        line = GOMOKU.extend(moves)
        assert str(solver.findings.verdict(line)) == "X wins in at most 5"
        assert solver.findings.analysis(line).best_move == line.rules.cell(winning)


def test_a_proof_flows_back_through_a_four_and_its_block():
    findings, start = Findings(), set_up("gomoku", "c3 d3 e3 h8 i8 j7 j6", "b3 a15 c15 o15 o1 o3 m13")
    findings.knowledge.prove(start.extend("f3 g3 j8"), Verdict("x", 4))
    assert str(findings.verdict(start.extend("f3"))) == "X wins in at most 6"
    assert str(findings.verdict(start)) == "X wins in at most 7"


def test_nothing_flows_back_through_a_foul():
    findings, lost = Findings(), set_up("renju", "f8 g8 h6 h7 h8", "a1 a3 a5 a15", "o")
    findings.knowledge.prove(lost, Verdict("x", 4))
    assert findings.verdict(set_up("renju", "g8 h6 h7 h8", "a1 a3 a5 a15")).result == "x"
    assert findings.verdict(set_up("renju", "f8 g8 h6 h7", "a1 a3 a5 a15")).result is None


@pytest.mark.parametrize("spelling", ["5x4k4", "6x3k3,exact", "6x3k3,caro", "6x3k3,misere"])
def test_all_that_flows_is_true(spelling):
    rng, rules, brute, flowed = random.Random(spelling), Rules.parse(spelling), Brute(spelling), 0
    for _ in range(12):
        solver, line = Solver(16), random_line(rng, rules, rules.size - 6)
        solver.prove(line, 1)
        stones = [move for move in line.moves if line.position.at(move) == line.mover]
        for stone in stones:
            x, o = line.x & ~(1 << stone), line.o & ~(1 << stone)
            before = Line.start(rules, line.position._replace(x=x, o=o, to_move=line.mover))
            verdict = solver.findings.verdict(before)
            if verdict.result:
                result, plies = brute.solve(word(before), before.to_move)
                assert (verdict.result, (verdict.plies or 0) >= (plies or 0)) == (result, True)
                flowed += 1
    assert flowed


def test_distances_fall_along_a_proof_and_a_tighter_one_flows_back():
    solver = Solver(16)
    won = LOST.parent
    solver.findings.knowledge.prove(won, Verdict("x", 21), (LOST.move,))
    assert solver.findings.verdict(LOST.play("a1")).plies == 19
    solver.prove(LOST, 0.2)
    lines = list(solver.findings.analysis(won).best_line.ancestry())[: -won.ply]
    distances = [solver.findings.verdict(line).plies for line in lines]
    assert distances[-1] == 5
    assert all(later < earlier for later, earlier in pairwise(distances))


def test_an_estimate_flows_back_unless_it_is_much_shallower():
    findings, line = Findings(), GOMOKU.extend("h8 h9 j10 g6")
    first, second = line.rules.cell("i8"), line.rules.cell("i9")
    variations = (Variation((first,), 0.7), Variation((second,), 0.6))
    findings.knowledge.estimate(line, Estimate("test", "x", 0.7, variations, effort=100))
    by_another_order = GOMOKU.extend("i8 h9 j10 g6 h8")
    findings.knowledge.estimate(by_another_order, Estimate("test", "o", 0.9, (), effort=1))
    assert findings.score(line).of("x") == 0.7
    findings.knowledge.estimate(by_another_order, Estimate("test", "o", 0.8, (), effort=100))
    assert (findings.score(line).of("x"), findings.analysis(line).suggestion) == (0.6, second)


def test_two_windows_learn_from_each_other_and_neither_undoes_a_proof():
    first, second = Findings(PATH), Findings(PATH)
    assert second.verdict(LOST).result is None
    second.knowledge.store.refresh()
    second.knowledge.estimate(LOST, Estimate("test", "o", 0.2, ()))
    first.knowledge.prove(LOST, Verdict("x", 4))
    for findings in (first, second):
        findings.knowledge.store.save()
    assert second.verdict(LOST).result == Findings(PATH).verdict(LOST).result == "x"


@pytest.mark.parametrize("harm", ["junk", "truncated", "altered", "outdated"])
def test_a_damaged_or_outdated_store_is_not_believed_and_is_rebuilt(harm, monkeypatch):
    remember(LOST, Verdict("x", 4))
    with closing(sqlite3.connect(PATH)) as connection, connection:
        if harm == "altered":
            connection.execute("UPDATE entries SET entry = CAST(replace(entry, 'x', 'o') AS BLOB)")
    whole = Path("whole.sqlite")
    with closing(sqlite3.connect(PATH)) as connection:
        connection.execute("VACUUM INTO ?", [str(whole)])
    content = {"junk": b"junk" * 999, "truncated": whole.read_bytes()[:5000]}.get(harm, whole.read_bytes())
    whole.write_bytes(content)
    if harm == "outdated":
        monkeypatch.setattr(store_file, "evaluation_version", lambda: "another")

    findings = Findings(whole)
    assert findings.verdict(LOST).result is None
    findings.knowledge.prove(LOST, Verdict("x", 4))
    findings.knowledge.store.save()
    assert Findings(whole).verdict(LOST).result == "x"


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (b"CREATE TABLE entries", b"CREATE T\xffBLE entries"),
        (b"format 3\0\x10\0\2", b"format 3\0\x10\0\7"),
        (b"PRIMARY KEY AUTOINCREMENT", b"NOT NULL                 "),
    ],
    ids=["no text", "read-only format", "another table"],
)
def test_a_store_whose_layout_is_damaged_is_begun_again(sound, damaged):
    with closing(store_file.StoreFile(PATH)) as file:
        file.news()
    assert sound in PATH.read_bytes()
    PATH.write_bytes(PATH.read_bytes().replace(sound, damaged))
    for _ in range(2):
        remember(LOST, Verdict("x", 4))
    assert Findings(PATH).verdict(LOST).result == "x"


def test_a_store_that_cannot_be_written_is_done_without():
    Path("file").touch()
    assert Solver(16, findings=Findings(Path("file/known.sqlite"))).prove(LOST, 0.2).value == "loss"


def test_the_store_is_bounded_and_drops_the_oldest(monkeypatch):
    monkeypatch.setattr(limits, "KNOWN_POSITIONS", 20)
    lines = [GOMOKU.extend(["a1", "b1", move]) for move in range(30)]
    for line in lines:
        remember(line, Verdict("o", 9))
    results = [Findings(PATH).verdict(line).result for line in lines]
    assert (results[:10], results[-8:]) == ([None] * 10, ["o"] * 8)


def test_a_what_if_that_ends_within_two_plies_needs_no_search():
    findings = Findings()
    findings.knowledge.prove(LOST, Verdict("x", 4))
    four = GOMOKU.extend("h8 a1 i8 a3 j8 a5 k8")
    assert [str(findings.verdict(line)) for line in (four, four.play("o1"))] == ["X wins in 2", "X wins in 1"]

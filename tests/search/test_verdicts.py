"""No wrong verdict: the search against the exact tables, brute force and published values."""

from random import Random

import pytest

from tests.brute import Brute, word
from tests.search.checker import check_line
from tests.search.positions import random_line
from ttt_studio.analysis.exact import verdict
from ttt_studio.game import Line

AMPLE = 60
"""Seconds. Each of these searches ends with a proof long before."""


def check_against(prover, line, solve):
    proof = prover.prove(line, AMPLE)
    result, plies = solve(line)
    assert proof.result == result, (line.position, proof)
    check_line(line, proof)
    assert result == "draw" or proof.plies >= plies, (line.position, proof)
    assert solve(line.play(proof.moves[0]))[0] == result, (line.position, proof)


def from_table(line):
    exact = verdict(line)
    return exact.result, exact.plies


@pytest.mark.parametrize(
    "rules",
    [
        "4x4k3",
        "4x4k4",
        "4x4k3,misere",
        "4x4k3,exact",
        "4x4k3,caro",
        "4x4k3,no-diagonals",
        "4x4k4,corners,squares",
        "5x3k3,caro",
        "5x3k2,exact,caro,misere",
    ],
)
def test_agrees_with_the_tables(prover, rules):
    rng = Random(rules)
    for _ in range(200):
        check_against(prover, random_line(rng, rules, rng.randrange(6 if "misere" in rules else 0, 15)), from_table)


@pytest.mark.parametrize(
    "options", ["", "misere", "exact", "caro", "exact,caro", "corners", "squares,no-diagonals", "squares,exact"]
)
@pytest.mark.parametrize("size", ["3x3k1", "4x3k2", "3x3k3", "4x3k3", "9x1k3"])
def test_agrees_with_the_tables_after_passes(prover, size, options):
    rng, rules = Random(size + options), f"{size},{options}"
    for _ in range(40):
        check_against(prover, random_line(rng, rules, rng.randrange(9), passes=0.15), from_table)


@pytest.mark.parametrize("rules", ["5x5k4", "6x5k4", "6x5k5", "6x5k4,exact", "6x5k4,caro", "5x5k4,misere"])
def test_agrees_with_brute_force_late_in_the_game(prover, rules):
    rng, brute = Random(rules), Brute(rules)
    for _ in range(4):
        line = random_line(rng, rules, Line.start(rules).rules.size - 7)
        check_against(prover, line, lambda each: brute.solve(word(each), each.to_move))


@pytest.mark.parametrize(
    ("rules", "result"),
    [
        ("3x3k3", "draw"),
        ("4x4k3", "x"),
        ("4x4k4", "draw"),
        ("5x5k4", "draw"),
        ("6x4k4", "draw"),
        ("6x5k4", "x"),
        ("6x6k5", "draw"),
        ("7x6k5", "draw"),
    ],
)
def test_published_values(prover, rules, result):
    proof = prover.prove(Line.start(rules), AMPLE)
    assert proof.result == result
    check_line(Line.start(rules), proof)

"""Budgets, memory, and what one call leaves for the next."""

import subprocess
import sys
from itertools import count

import pytest

from tests.search.checker import check_line
from tests.search.positions import set_up
from tests.support import PROJECT
from ttt_studio.analysis.search import Proof, Prover
from ttt_studio.analysis.search.state import new_search
from ttt_studio.game import Line

AMPLE = 60


def after_turns(turns):
    polls = count()
    return lambda: next(polls) >= turns


def test_finished_games(prover):
    assert prover.prove(Line.start().extend("a1 b1 a2 b2 a3"), 0) == Proof("x", 0, ())
    assert prover.prove(Line.start().extend("b2 a1 a2 c2 b1 b3 c1 a3 c3"), 0) == Proof("draw", None, ())


def test_no_time_gives_unknown(prover):
    assert prover.prove(Line.start("9x4k4"), 0) == Proof(None, None, ())


def test_stop_ends_a_search_that_has_no_end(prover):
    assert prover.prove(Line.start("15x15k5,misere"), 10**6, after_turns(20)).result is None


def test_short_calls_add_up(prover):
    line = Line.start("5x5k4")
    calls = next(n for n in range(100_000) if prover.prove(line, AMPLE, after_turns(2)).result == "draw")
    assert calls > 1


def test_a_proven_move_settles_its_parent(prover):
    start = Line.start("6x5k4")
    child = start.play("c3")
    assert Prover(8).prove(start, AMPLE, after_turns(1)).result is None
    assert prover.prove(child, AMPLE).result == "x"
    proof = prover.prove(start, AMPLE, after_turns(2))
    assert (proof.result, proof.moves[0]) == ("x", child.move)


def test_nothing_is_carried_over_to_other_rules(prover):
    results = [prover.prove(Line.start(rules), AMPLE).result for rules in ("3x3k3", "3x3k3,corners", "3x3k3")]
    assert results == ["draw", "x", "draw"]


def test_the_side_to_move_is_part_of_a_position(prover):
    assert [prover.prove(set_up("gomoku", "g8 h8 i8", "g3 h3 i3", side), AMPLE).result for side in "xo"] == ["x", "o"]


@pytest.mark.parametrize("megabytes", [8, 256])
def test_memory_stays_within_its_size(megabytes):
    assert 0.99e6 * megabytes < sum(part.nbytes for part in new_search(megabytes)) <= 1e6 * megabytes


def test_too_little_memory_is_refused():
    with pytest.raises(ValueError, match="at least 8 MB"):
        Prover(7)


def test_a_search_that_outgrows_its_memory_is_still_right():
    prover, line = Prover(8), Line.start("7x4k4")
    proof = prover.prove(line, AMPLE)
    assert prover._search.usage.era > 0
    assert proof.result == "draw"
    check_line(line, proof)


@pytest.mark.usefixtures("prover")
def test_a_second_process_runs_from_the_cache():
    script = (
        "from ttt_studio.analysis.search import Prover; import ttt_studio.analysis.search.entry as entry;"
        "from ttt_studio.game import Line;"
        "print(Prover().prove(Line.start('4x4k3'), 600).result, len(entry.advance.stats.cache_hits))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=PROJECT, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["x", "1"]

"""The map's layout, and walking it."""

import random
from itertools import combinations, pairwise

import pytest

from tests.support import random_edit, random_line, random_study
from ttt_studio import Note, Study
from ttt_studio.study.cursor import Cursor
from ttt_studio.study.graph import PositionGraph
from ttt_studio.study.map import StudyMap
from ttt_studio.study.map_columns import slots_to_fill

JOINED = Study.new(moves="b2 a3 c1 a1 a2").fork("c1 a3 b2").fork("c1 a3 c3 c2")


def plan_of(study, at="", merge="transpositions", **options):
    return StudyMap(PositionGraph(study, merge)).plan(Cursor.at(study, study.line(at)), **options)


def lanes(layout):
    found = [[] for _ in range(layout.lanes)]
    for column in layout.columns:
        for stop in column.stops:
            found[stop.lane].append(stop.label)
    return [" ".join(lane) for lane in found]


def test_lines_part_and_meet():
    layout = plan_of(JOINED.set_glyph("c1 a3", "??").comment("b2", "Centre")).layout
    assert lanes(layout) == ["start b2• a3 c1 a1 a2", "c1 a3?? b2", "c3 c2"]
    join = layout.junction_after(layout.stop_of(JOINED.line("c1 a3 b2")))
    assert [[stop.label for stop in stops] for stops in (join.ways_in, join.ways_on)] == [["c1", "b2"], ["a1"]]


def test_a_move_that_was_taken_back_says_so():
    study = JOINED.annotate("c1 a3 c3", [Note("withdrawn")])
    assert plan_of(study).layout.stop_of(study.line("c1 a3 c3")).name == "withdrawn"


def test_symmetry_joins_mirror_images():
    study = Study.new(moves="b2 a3").fork("b2 c3 a1")
    assert lanes(plan_of(study).layout) == ["start b2 a3", "c3 a1"]
    assert lanes(plan_of(study, merge="symmetry").layout) == ["start b2 a3↻ a1↻"]


@pytest.mark.parametrize("merge", ["transpositions", "symmetry"])
@pytest.mark.parametrize("seed", range(8))
def test_every_move_has_a_stop_and_nothing_overlaps(seed, merge):
    study = random_study(random.Random(seed), 120)
    layout = plan_of(study, merge=merge).layout
    assert all(layout.stop_of(node.line).ply == node.line.ply for node in study)
    assert {layout.stop_of(line).lane - layout.start.lane for line in study.played.ancestry()} == {0}
    for column in layout.columns:
        assert len({stop.lane for stop in column.stops}) == len(column.stops)
        for one, other in combinations(column.junctions, 2):
            if one.track == other.track and len(one.lanes) > 1 and len(other.lanes) > 1:
                assert set(one.lanes).isdisjoint(other.lanes)
        for junction in column.junctions:
            arriving = {stop.lane for each in column.junctions if each is not junction for stop in each.ways_in[1:]}
            assert arriving.isdisjoint(stop.lane for stop in junction.ways_on)


def test_up_and_down_go_to_what_is_drawn_there():
    assert str(plan_of(JOINED, "b2 a3 c1").step(3, down=True)) == "c1 a3 b2"
    assert str(plan_of(JOINED, "c1 a3 c3 c2").step(4, down=False)) == "b2 a3 c1 a1"
    assert str(plan_of(JOINED).step(0, down=True)) == "c1"
    assert plan_of(JOINED, "b2").step(1, down=False) is None


def test_a_folded_line_is_drawn_only_while_the_cursor_follows_it():
    folds = {JOINED.line("c1")}
    assert lanes(plan_of(JOINED, folds=folds).layout)[1:] == ["c1"]
    assert len(lanes(plan_of(JOINED, "c1 a3", folds=folds).layout)) == 3


def test_a_huge_study_is_drawn_around_the_route():
    chance, study = random.Random(1), Study.new("7x7k5", "d4 d5 c4 c5").fork("c4 d5 d4")
    for _ in range(200):
        study = study.fork(random_line(chance, study.start, 5))
    plan = plan_of(study, "d4")
    assert not plan.is_whole
    assert sum(len(column.stops) for column in plan.layout.columns) < 80
    assert all(plan.layout.stop_of(child.line) for child in study["d4"].children)
    assert len(plan.layout.junction_after(plan.stop_at(3)).ways_in) == 2
    assert plan.layout.columns[1].stops[-1].hidden
    last = study.root.children[-1].line
    assert plan_of(study, str(last)).stop_at(1).line == last


def test_quiet_runs_fold_away_from_the_cursor_until_they_fit():
    study = Study.of(random_line(random.Random(1), Study.new("gomoku").start, 60))
    layout = plan_of(study.comment(study.played.back_to(50), "Here")).layout
    found = list(dict.fromkeys(slots_to_fill(layout, lambda column: 6, 6, 20, 120)))
    shown = [slot.plies[0] for slot in found if not slot.is_fold]
    assert {0, 18, 19, 20, 21, 22, 50, 60} <= set(shown)
    assert 100 < found[-1].left + found[-1].width <= 120
    assert all(one.plies.stop == other.plies.start for one, other in pairwise(found))
    assert not any(slot.is_fold for slot in slots_to_fill(layout, lambda column: 6, 6, 20, 400))


def test_overlapping_what_ifs_reuse_lanes():
    chance = random.Random(1)
    study = Study.of(random_line(chance, Study.new("gomoku").start, 60))
    for ply in range(1, 60, 3):
        study = study.fork(random_line(chance, study.played.back_to(ply), 7))
    assert plan_of(study).layout.lanes <= 5


@pytest.mark.parametrize("nodes", [0, 1_000])
@pytest.mark.parametrize("seed", range(3))
def test_the_cursor_is_on_the_map_however_it_is_walked_and_edited(seed, nodes, monkeypatch):
    monkeypatch.setattr("ttt_studio.study.map.fits_whole", lambda study: len(list(study)) < nodes)
    chance = random.Random(seed)
    study = random_study(chance, 150, Study.new("3x2k3"))
    graph, cursor, folds = PositionGraph(study), Cursor.at(study, study.start), set()
    study_map, crossings = StudyMap(graph), 0
    for _ in range(600):
        plan = study_map.plan(cursor, folds)
        assert study.find(cursor.line)
        assert plan.route[plan.stop_at(cursor.line.ply)] == cursor.line
        crossings += bool(cursor.crossings)
        choice = chance.random()
        if choice < 0.05:
            graph.merge = chance.choice(["symmetry", "transpositions"])
            folds = {chance.choice(list(study)).line}
        elif choice < 0.15:
            graph.follow(study := random_edit(chance, study))
            cursor = cursor.refreshed(study)
        elif choice < 0.3:
            cursor = Cursor.at(study, plan.step(cursor.line.ply, chance.random() < 0.6) or study.start)
        else:
            back, followed = cursor.to_ply(cursor.line.ply - 1), cursor.follow_move(graph, chance.randrange(6))
            moves = [cursor.onward(graph), cursor.other_way(graph), cursor.to_end(graph), followed or back, back]
            cursor = chance.choice([*moves, cursor.to_sibling(study, 1), cursor.to_fork(study, -1)])
    assert crossings > 5

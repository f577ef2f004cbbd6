"""The position graph, and the cursor that walks it."""

import random

import pytest

from tests.support import random_edit, random_study
from ttt_studio import NotationError, Study
from ttt_studio.game.identity import common_form, position_key
from ttt_studio.study import position_index
from ttt_studio.study.cursor import Cursor
from ttt_studio.study.graph import PositionGraph

MERGES = ("none", "transpositions", "symmetry")
JOINED = Study.new(moves="b2 a3 c1 a1 a2").fork("c1 a3 b2").fork("c1 a3 c3")


def described(graph):
    return [
        (str(edge.source.line), list(edge.target.nodes), edge.move, edge.all_nodes, edge.played, edge.turned)
        for edge in graph.walk()
    ]


@pytest.mark.parametrize("merge", MERGES)
def test_vertices_are_the_nodes_grouped_by_position(merge):
    study = random_study(random.Random(3), 150, Study.new())
    groups = {}
    for node in study:
        line = node.line
        keys = {
            "none": node,
            "transpositions": (line.ply, line.position),
            "symmetry": (line.ply, common_form(line.rules, line.position).position),
        }
        groups.setdefault(keys[merge], []).append(node)
    graph = PositionGraph(study, merge)
    vertices = {graph.top, *(edge.target for edge in graph.walk())}
    assert {vertex.nodes[0]: set(vertex.nodes) for vertex in vertices} == {
        nodes[0]: set(nodes) for nodes in groups.values()
    }
    for vertex in vertices:
        for node in vertex.nodes:
            assert node.line.position == vertex.symmetry(node).position(vertex.line.position)


@pytest.mark.parametrize("merge", MERGES)
@pytest.mark.parametrize(("seed", "rules"), [(0, "3x3k3"), (1, "3x2k3"), (2, "2x2k2")])
def test_following_edits_gives_the_graph_that_a_fresh_start_does(merge, seed, rules):
    chance, versions = random.Random(seed), [Study.new(rules)]
    graph = PositionGraph(versions[0], merge)
    for _ in range(150):
        study = chance.choice(versions) if chance.random() < 0.05 else random_edit(chance, graph.study)
        versions.append(study)
        graph.follow(study)
        list(graph.walk(depth=chance.randrange(4)))
        if len(versions) > 60 and chance.random() < 0.3:
            assert described(graph) == described(PositionGraph(study, merge))


def test_following_an_edit_looks_at_no_other_line(monkeypatch):
    study = random_study(random.Random(1), 200, Study.new("7x7k5"))
    graph = PositionGraph(study)
    list(graph.walk())
    looked_at = []
    monkeypatch.setattr(position_index, "position_key", lambda line: looked_at.append(line) or position_key(line))
    line = next(node.line for node in study if node.line.ply == 3)
    graph.follow(study.comment(line, "Here"))
    assert looked_at == [*line.ancestry()][::-1]
    assert graph.vertex(line).nodes[0].comments[-1].text == "Here"


def test_a_mistyped_merge_is_refused():
    with pytest.raises(NotationError, match="symmetric"):
        PositionGraph(JOINED, "symmetric")


def test_the_cursor_goes_on_into_a_twin_and_back_the_way_it_came():
    graph = PositionGraph(JOINED)
    cursor = Cursor.at(JOINED, JOINED.line("c1 a3 b2")).onward(graph)
    assert str(cursor.line) == "b2 a3 c1 a1"
    assert [line.name for line in cursor.route] == ["start", "c1", "a3", "b2", "a1", "a2"]
    assert str(cursor.to_ply(2).line) == "c1 a3"
    assert str(cursor.refreshed(JOINED.comment("b2", "Hm")).to_ply(1).line) == "c1"
    assert cursor.refreshed(JOINED.delete("c1")) == Cursor.at(JOINED, cursor.line)
    assert cursor.to_ply(1).to_end(graph).line == JOINED.played
    assert cursor.forks(JOINED) == [1, 3]


def test_the_other_way_into_a_join_goes_round():
    graph = PositionGraph(JOINED)
    on_game = Cursor.at(JOINED, JOINED.line("b2 a3 c1 a1"))
    other = on_game.other_way(graph)
    assert (other.line, str(other.to_ply(3).line)) == (on_game.line, "c1 a3 b2")
    assert other.other_way(graph) == on_game
    assert on_game.to_ply(2).other_way(graph) == on_game.to_ply(2)


def test_a_move_that_a_twin_has_is_followed_and_not_built_again():
    graph, cell = PositionGraph(JOINED), JOINED.rules.cell
    cursor = Cursor.at(JOINED, JOINED.line("c1 a3 b2"))
    assert str(cursor.follow_move(graph, cell("a1")).line) == "b2 a3 c1 a1"
    assert cursor.follow_move(graph, cell("b1")) is None

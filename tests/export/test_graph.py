import random
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pygraphviz
import pytest

from tests.support import AWKWARD, G, comments, random_study
from ttt_studio import Selection, Study, export_studies, study_graph


def svg_texts(path):
    return [each.text or "" for each in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def dot_graph(path):
    return pygraphviz.AGraph(string=Path(path).read_text())


@pytest.mark.parametrize(("merge", "nodes"), [("transpositions", 5_478), ("symmetry", 765)])
def test_the_expanded_game_has_the_published_counts(cli, merge, nodes):
    cli("export", "--expand", "--merge", merge, "-o", "all.dot")
    assert dot_graph("all.dot").number_of_nodes() == nodes


def test_expanding_from_a_line_to_a_depth(cli):
    cli("export", "--expand", "--at", "b2", "--depth", 2, "--merge", "none", "-o", "part.graphml")
    assert len(networkx.read_graphml("part.graphml")) == 1 + 8 + 8 * 7
    cli("export", "--expand", "--at", "b2", "--depth", 2, "-o", "part.sgf")
    assert cli("show", "part.sgf", "--json").json["nodes"] == 2 + 8 + 8 * 7


@pytest.mark.parametrize("seed", range(15))
def test_the_graph_is_acyclic_and_keeps_every_comment(seed):
    study = random_study(random.Random(seed), 150, Study.new())
    tree = study_graph(study, "none")
    assert networkx.is_arborescence(tree)
    assert len(tree) == sum(1 for _ in study)
    for merge in ("transpositions", "symmetry"):
        graph = study_graph(study, merge)
        assert networkx.is_directed_acyclic_graph(graph)
        kept = "".join(text for _, text in graph.nodes(data="comments", default=""))
        assert all(f"{author}: {text}" in kept for _, author, text in comments(study))
        assert sum(played for *_, played in graph.edges(data="played")) == study.played.ply


def test_passes_make_no_cycle():
    study = Study.new(moves="pass pass pass a1").fork("a1 pass pass").fork("pass pass a1 pass")
    assert networkx.is_directed_acyclic_graph(study_graph(study))


def test_a_mirrored_twin_continues_in_the_orientation_shown():
    graph = study_graph(Study.new(moves="a1").fork("c1 c2").set_glyph("c1 c2", "?"), "symmetry")
    assert [(edge["move"], edge["glyph"]) for *_, edge in graph.edges(data=True)] == [("a1 c1", ""), ("a2", "?")]


def test_text_stays_text_in_every_export():
    study = Study.new(moves=G).set_details(title="<b>&\\G", x="\x1b[2J")
    for text in AWKWARD:
        study = study.comment("a1", text, author=text[:8])
    for ending in ("svg", "graphml", "dot"):
        export_studies(study, f"g.{ending}")
        assert b"\x1b" not in Path(f"g.{ending}").read_bytes()
    drawn = " ".join(svg_texts("g.svg"))
    assert all(" ".join(text.split()) in " ".join(drawn.split()) for text in [*AWKWARD, "<b>&\\G"])
    assert all(text in networkx.read_graphml("g.graphml").nodes["n1"]["comments"] for text in AWKWARD)
    assert dot_graph("g.dot").number_of_nodes() == 8


def test_the_played_line_is_bold_and_values_are_written_out():
    export_studies(Study.new(moves=G).fork("a1 b2 c3 b1").set_glyph("a1 b2 c3 a3", "??"), "g.dot")
    graph = dot_graph("g.dot")
    assert sorted(bool(edge.attr["penwidth"]) for edge in graph.edges()) == [False] + [True] * 7
    assert "a3??" in graph.get_edge("n3", "n4").attr["label"]
    assert "X wins in 3" in graph.get_node("n4").attr["label"]


def test_long_runs_fold_on_large_boards_but_not_over_a_note():
    moves = "h8 h9 i8 i9 j8 j9 a1 a2 b1 b2"
    export_studies(Study.new("gomoku", moves).comment("h8 h9 i8", "here"), "g.svg")
    export_studies(Study.new("gomoku", moves), "g.dot", Selection(merge="none"))
    assert dot_graph("g.dot").number_of_nodes() == 2
    assert "here" in svg_texts("g.svg")


@pytest.mark.parametrize(("ending", "magic"), [("png", b"\x89PNG"), ("PDF", b"%PDF")])
def test_pictures_need_no_system_graphviz(cli, monkeypatch, ending, magic):
    monkeypatch.setenv("PATH", "")
    assert cli("export", "corner-trap", "-o", f"g.{ending}").err == ""
    assert Path(f"g.{ending}").read_bytes().startswith(magic)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "old.svg"], "1,000 boards"),
        (["--rules", "gomoku", "-o", "old.svg"], "--depth"),
        (["--rules", "gomoku", "-o", "all.sgf"], "--depth"),
    ],
)
def test_too_much_is_refused_and_the_old_export_stays(cli, arguments, cause):
    Path("old.svg").write_text("<svg/>")
    assert cause in cli("export", "--expand", *arguments, status=1).err
    assert Path("old.svg").read_text() == "<svg/>"

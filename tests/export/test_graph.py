import random
import re
import sys
from collections import Counter
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pygraphviz
import pytest
from PIL import Image
from pypdf import PdfReader

from tests.support import AWKWARD, G, comments, random_line, random_study
from ttt_studio import NotationError, SaveError, Selection, Study, export_studies, study_graph
from ttt_studio.analysis import Findings, Score
from ttt_studio.export.cards import Labels
from ttt_studio.export.graph_drawing import Drawing
from ttt_studio.export.graph_files import GraphOptions, draw_graph, graph_files
from ttt_studio.export.graph_parts import Cutter, Size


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


def drawn(svg, kind="node"):
    return [each for each in ElementTree.fromstring(svg).iter() if each.get("class", "").startswith(f"{kind} ")]


def svg_size(svg):
    return [float(side) for side in ElementTree.fromstring(svg).get("viewBox").split()[2:]]


def long_game():
    chance = random.Random(2)
    study = Study.of(random_line(chance, Study.new("11x11k6").start, 40))
    for ply in range(3, 39, 3):
        study = study.fork(random_line(chance, study.played.back_to(ply), 4))
    return study


@pytest.mark.parametrize(
    "call",
    [
        lambda: study_graph(Study.new(), "symmetric"),
        lambda: study_graph(Study.new(), depth=-1),
        lambda: GraphOptions(merge="symmetric"),
        lambda: GraphOptions(page="A3"),
        lambda: GraphOptions(direction="left"),
        lambda: draw_graph(study_graph(Study.new()), "g.html"),
        lambda: draw_graph(networkx.path_graph(3, networkx.DiGraph), "g.svg"),
    ],
)
def test_a_mistyped_argument_is_refused(call):
    with pytest.raises(NotationError):
        call()


def test_lines_and_positions_are_spelled_as_they_would_be_one_by_one():
    study = random_study(random.Random(4), 80, Study.new("4x3k3"))
    for _, data in study_graph(study, "symmetry").nodes(data=True):
        position = study[data["line"]].line.position
        assert data["position"] == "".join(position.at(cell) or "_" for cell in range(12))


def test_a_bushy_graph_is_cut_into_parts_of_a_readable_shape_that_hold_every_position():
    study = Study.new(moves="a1")
    (svg,) = graph_files(study, "svg", at=study.played, depth=3, expand=True)
    width, height = svg_size(svg)
    assert width < 3_500
    assert 0.5 < width / height < 2
    ids = {node[0].text.partition(".")[0] for node in drawn(svg) if "position" in node.get("class")}
    assert ids == set(study_graph(study, at="a1", depth=3, expand=True))
    assert re.findall(rb"Part (\d)", svg) == [b"%d" % number for number in range(1, 10)]


@pytest.mark.parametrize(("page", "size"), [("a4", (595, 842)), ("letter", (612, 792)), ("slide", (960, 540))])
def test_a_long_game_takes_several_pages_of_the_size_asked_for(page, size):
    (pdf,) = graph_files(long_game(), "pdf", GraphOptions(page=page, title="Round 3"))
    pages = PdfReader(BytesIO(pdf)).pages
    assert len(pages) > 1
    assert {(round(each.mediabox.width), round(each.mediabox.height)) for each in pages} == {size}
    assert all("Round 3" in each.extract_text() for each in pages)


@pytest.mark.parametrize("moves", ["a1", G])
def test_a_small_graph_stands_in_the_middle_of_a_slide_and_fills_it(moves):
    (png,) = graph_files(Study.new(moves=moves).fork("b2"), "png", GraphOptions(page="slide", title="Mine"))
    picture = Image.open(BytesIO(png)).convert("L")
    under_heading = picture.crop((0, picture.height // 5, picture.width, picture.height))
    left, top, right, bottom = under_heading.point(lambda grey: grey < 200).getbbox()
    assert max((right - left) / under_heading.width, (bottom - top) / under_heading.height) > 0.8
    assert abs(top + bottom - under_heading.height) < picture.height / 6
    assert abs(left + right - picture.width) < picture.width / 20


def test_a_large_board_is_drawn_for_the_width_of_a_page():
    (svg,) = graph_files(long_game(), "svg")
    assert svg_size(svg)[0] < 1_100


def test_direction_values_and_legend():
    study = Study.new(moves="a1 a2 b2").fork("a1 b2")
    (down,) = graph_files(study, "svg", GraphOptions(direction="down"))
    (right,) = graph_files(study, "svg", GraphOptions(direction="right", values=False))
    assert svg_size(down)[1] > svg_size(right)[1]
    assert all(words in down for words in (b">X wins<", b" played<", b"X wins in"))
    assert b"wins" not in right
    for ending in ("dot", "graphml"):
        assert b"loss" in graph_files(study, ending)[0]
        assert b"loss" not in graph_files(study, ending, GraphOptions(values=False))[0]


def test_dot_carries_the_data_as_attributes_and_classes():
    study = Study.new(moves="a1 a2").set_glyph("a1 a2", "??").set_name("a1 a2", 'The "edge" \\').fork("a1 b2")
    graph = pygraphviz.AGraph(string=graph_files(study, "dot")[0].decode())
    node, edge = graph.get_node("n2").attr, graph.get_edge("n1", "n2").attr
    assert [node[name] for name in ("line", "ply", "value", "played")] == ["a1 a2", "2", "win", "true"]
    assert node["line_name"].startswith('The "edge"')
    assert {"position", "played", "x-wins", "noted"} <= set(node["class"].split())
    assert (edge["move"], edge["glyph"], edge["class"]) == ("a2", "??", "move by-o played")
    assert graph.graph_attr["rules"] == "3x3k3"


def test_a_graph_that_a_user_pruned_and_annotated_is_drawn():
    graph = study_graph(Study.new(moves=G).comment("a1", "Old words").comment("a1 b2", "Kept").fork("b2 a1"))
    graph = graph.subgraph(node for node, played in graph.nodes(data="played") if played).copy()
    graph.nodes["n1"].update(comments="New words", fillcolor="#abcdef")
    graph.edges["n0", "n1"]["label"] = "<corner>"
    graph.add_edge("n7", "the end")
    draw_graph(graph, "mine.svg", GraphOptions(title="Mine"))
    assert {"New words", "Kept", "<corner>", "the end", "Mine"} <= set(svg_texts("mine.svg"))
    assert "Old words" not in svg_texts("mine.svg")
    assert "#abcdef" in Path("mine.svg").read_text()
    assert len(drawn(Path("mine.svg").read_bytes(), "edge")) == 8


def test_without_pygraphviz_dot_is_written_and_a_picture_says_what_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert graph_files(Study.new(moves=G), "dot")[0].startswith(b"digraph")
    with pytest.raises(SaveError, match="pygraphviz"):
        graph_files(Study.new(moves=G), "svg")


@pytest.mark.parametrize("seed", range(6))
def test_parts_hold_each_arrow_once_and_say_where_a_line_goes_on(seed):
    drawing = Drawing(study_graph(random_study(random.Random(seed), 150), "symmetry"))
    parts = Cutter(Labels(drawing)).cut(Size(600, 500), ("down", "right")[seed % 2])
    arrows = [arrow for part in parts for bundle in part.bundles for arrow in bundle]
    assert Counter(arrows) == Counter(drawing.arrows)
    assert len(parts) > 3
    for part in parts:
        sources = {bundle[0].source for bundle in part.bundles}
        for card in (arrow.target for bundle in part.bundles for arrow in bundle):
            if card.arrows and card not in sources:
                assert card in {bundle[0].source for bundle in part.continued[card].bundles}


def test_a_proof_names_its_gathered_replies_on_their_arrows():
    study = Study.new("7x7k4", "d4 a1 d3 a7").fork("d4 a1 d3 a7 d5 g1 d2").set_name("d4 a1 d3 a7 d5 g1", "any move")
    (dot,) = graph_files(study, "dot", at=study.played, strategy="x")
    graph = pygraphviz.AGraph(string=dot.decode())
    assert [edge.attr["class"] for edge in graph.edges()] == ["move by-x strategy"]
    assert "6.any move (g1)" in graph.edges()[0].attr["label"].replace("<br/>", " ")
    assert "after d4 a1 d3 a7" in graph.graph_attr["label"]


def test_what_is_known_of_a_large_board_is_drawn_and_an_estimate_is_shown_as_one():
    study = Study.new("7x7k5", "d4 a1").comment("d4", "Centre")

    class Known(Findings):
        def score(self, line):
            return Score("o", 0.3) if line.ply == 1 else super().score(line)

    graph = study_graph(study, findings=Known())
    assert [(data["value"], data.get("score")) for data in graph.nodes.values()][:2] == [
        ("unknown", None),
        ("unknown", 0.3),
    ]
    assert "X ≈ 70%" in graph_files(study, "dot", findings=Known())[0].decode()

"""A study as a `networkx.DiGraph`, whose attributes are plain values that GraphML can hold."""

from io import BytesIO
from typing import TYPE_CHECKING

from ttt_studio.analysis import Findings, Verdict
from ttt_studio.export.branches import Branches, Merge, Place, Step
from ttt_studio.game.notation import position_word
from ttt_studio.study import Study
from ttt_studio.study.captions import mark_caption
from ttt_studio.study.study import At
from ttt_studio.text import printable

if TYPE_CHECKING:
    from networkx import DiGraph


def study_graph(
    study: Study, merge: Merge = "transpositions", at: At = "", depth: int | None = None, expand: bool = False
) -> "DiGraph[str]":
    """The lines from `at`, up to `depth` moves on: a tree, or a DAG with twins joined and all their notes kept.

    `expand` adds every legal continuation. The first node, `n0`, is `at`.
    """
    return graph_of(Branches(study, merge, study.line(at), depth, expand), Findings())


def graph_of(branches: Branches, findings: Findings) -> "DiGraph[str]":
    from networkx import DiGraph

    study = branches.study
    graph: DiGraph[str] = DiGraph()
    graph.graph.update(study.details, rules=str(study.rules), rules_assumed=study.assumed)
    graph.add_nodes_from((place.id, _node(study, place, findings.verdict(place.line))) for place in branches.places)
    graph.add_edges_from(
        (place.id, step.target.id, _edge(study, step)) for place in branches.places for step in place.steps.values()
    )
    return graph


def graphml(branches: Branches, findings: Findings) -> bytes:
    from networkx import write_graphml_xml

    graph = graph_of(branches, findings)
    for attributes in (graph.graph, *graph.nodes.values()):
        attributes.update({name: printable(value) for name, value in attributes.items() if isinstance(value, str)})
    write_graphml_xml(graph, buffer := BytesIO(), named_key_ids=False)
    return buffer.getvalue()


def _node(study: Study, place: Place, proven: Verdict) -> dict[str, object]:
    line = place.line
    notes = [note for node, _ in place.nodes for note in node.notes]
    marks = [
        mark._replace(cells=tuple(map(symmetry.cell, mark.cells)))
        for node, symmetry in place.nodes
        for mark in node.marks
    ]
    optional = {
        "plies": proven.plies,
        "plies_is_bound": proven.is_bound or None,
        "result": line.result,
        "name": "\n".join(dict.fromkeys(note.text for note in notes if note.kind == "name")),
        "comments": "\n\n".join(f"{note.author}: {note.text}" for note in notes if note.kind == "comment"),
        "marks": ", ".join(mark_caption(study, mark) for mark in marks),
        "twins": ", ".join(str(node.line) for node, _ in place.nodes[1:]),
    }
    return {
        "line": str(line),
        "ply": line.ply,
        "position": position_word(line.position, line.rules),
        "to_move": line.to_move,
        "value": proven.value(line.to_move),
        "played": place.played,
    } | {name: value for name, value in optional.items() if value not in (None, "")}


def _edge(study: Study, step: Step) -> dict[str, object]:
    return {
        "move": " ".join(study.rules.names[move] for move in step.moves),
        "glyph": " ".join(glyph for glyphs in step.moves.values() for glyph in glyphs),
        "played": step.played,
        "turned": step.turned,
    } | ({"games": step.games, "weight": step.games} if step.games else {})

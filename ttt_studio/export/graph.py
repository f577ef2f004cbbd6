"""A study as a `networkx.DiGraph`, whose attributes are plain values that GraphML can hold.

Every drawing is made from such a graph, so it holds all that a drawing shows.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from typing import TYPE_CHECKING, Any

from ttt_studio.analysis import Findings, exact
from ttt_studio.analysis.verdicts import UNKNOWN
from ttt_studio.errors import NotationError
from ttt_studio.formats.reading import collector_paused
from ttt_studio.game import PASS, Line
from ttt_studio.game.identity import Merge
from ttt_studio.game.notation import position_word
from ttt_studio.study import Study
from ttt_studio.study.graph import Edge, PositionGraph, Vertex
from ttt_studio.study.notes import CELL_MARKS, LINKS
from ttt_studio.study.position_index import PositionIndex
from ttt_studio.study.study import At
from ttt_studio.text import printable

if TYPE_CHECKING:
    from networkx import DiGraph

Attributes = dict[str, Any]
_DRAWN_NOTES = ("name", "comment", *CELL_MARKS, *LINKS)


def study_graph(
    study: Study,
    merge: Merge = "transpositions",
    at: At = "",
    depth: int | None = None,
    expand: bool = False,
    *,
    findings: Findings | None = None,
    games: Mapping[Line, int] | None = None,
) -> "DiGraph[str]":
    """Returns the lines from `at`, up to `depth` moves on: a tree, or a DAG with twins joined and all notes kept.

    The first node, `n0`, is `at`. `expand` adds every legal continuation, `findings` gives large boards their values,
    and `games` weights each move by how often it was played. Raises `NotationError` for a bad `merge` or `depth`.
    """
    from networkx import DiGraph

    if depth is not None and depth < 0:
        raise NotationError(f"a depth is 0 or more, not {depth}")
    graph: DiGraph[str] = DiGraph()
    graph.graph.update(study.details, rules=str(study.rules), rules_assumed=study.assumed)
    with collector_paused():
        _fill(graph, PositionGraph(study, merge, PositionIndex(study[at])), depth, expand, findings, games)
    return graph


def _fill(
    graph: "DiGraph[str]",
    positions: PositionGraph,
    depth: int | None,
    expand: bool,
    findings: Findings | None,
    games: Mapping[Line, int] | None,
) -> None:
    rules = positions.study.rules
    ids = {positions.top: "n0"}

    def edges() -> Iterator[tuple[str, str, Attributes]]:
        for edge in positions.walk(depth, expand):
            target = ids.setdefault(edge.target, f"n{len(ids)}")
            yield ids[edge.source], target, _edge_attributes(edge, rules.names, games)

    graph.add_node("n0")
    graph.add_edges_from(edges())
    has_values = findings is not None or exact.has_table(rules)
    nodes = [attributes for _, attributes in graph.nodes(data=True)]
    for vertex, node, (moves, cells) in zip(ids, nodes, _spellings(ids), strict=True):
        line = vertex.line
        node["line"] = moves
        node["ply"] = line.ply
        node["position"] = cells
        node["to_move"] = line.to_move
        node["value"] = "unknown"
        node["played"] = vertex.played
        if has_values or line.result:
            _add_value(node, line, findings)
        if len(vertex.nodes) > 1 or (vertex.nodes and vertex.nodes[0].notes):
            _add_notes(node, vertex)


def graphml(graph: "DiGraph[str]", title: str | None = None, without: Iterable[str] = ()) -> bytes:
    """Returns GraphML, `without` these attributes, and with stand-ins for the characters that XML refuses."""
    from networkx import write_graphml_xml

    graph = graph.copy()
    if title is not None:
        graph.graph["title"] = title
    for attributes in (graph.graph, *graph.nodes.values()):
        for name in without:
            attributes.pop(name, None)
        attributes.update({name: printable(value) for name, value in attributes.items() if isinstance(value, str)})
    buffer = BytesIO()
    write_graphml_xml(graph, buffer, named_key_ids=False)
    return buffer.getvalue()


def note_summaries(notes: Iterable[Attributes]) -> dict[str, str]:
    """Returns those of the `name`, `comments` and `marks` attributes that a node's `notes` give words to."""
    names, comments, marks = [], [], []
    for note in notes:
        if note["kind"] == "name":
            names.append(note["text"])
        elif note["kind"] == "comment":
            comments.append(f"{note['author']}: {note['text']}")
        else:
            marks.append(f"{'–'.join(note['cells'])} {note['text'] or note['kind']}")
    summaries = {}
    if names:
        summaries["name"] = "\n".join(dict.fromkeys(names))
    if comments:
        summaries["comments"] = "\n\n".join(comments)
    if marks:
        summaries["marks"] = ", ".join(marks)
    return summaries


def _spellings(vertices: Iterable[Vertex]) -> Iterator[tuple[str, str]]:
    """Each one's moves and position as text. They are made from its parent's, so that depth costs next to nothing."""
    latest: dict[int, tuple[Line, str, str]] = {}
    for vertex in vertices:
        line = vertex.line
        move, ply = line.move, line.ply
        parent, moves, cells = latest.get(ply - 1, (line, "", ""))
        if parent is line.parent and moves and move != PASS:
            stone = "o" if line.to_move == "x" else "x"
            moves, cells = f"{moves} {line.rules.names[move]}", f"{cells[:move]}{stone}{cells[move + 1 :]}"
        else:
            moves, cells = str(line), position_word(line.position, line.rules)
        latest[ply] = line, moves, cells
        yield moves, cells


def _add_value(node: Attributes, line: Line, findings: Findings | None) -> None:
    if findings is None:
        score, verdict = None, exact.verdict(line)
    else:
        score = findings.score(line)
        verdict = findings.verdict(line) if score and score.is_proven else UNKNOWN
    node["value"] = verdict.value(line.to_move)
    if verdict.plies is not None:
        node["plies"] = verdict.plies
    if verdict.is_bound:
        node["plies_is_bound"] = True
    if score and not score.is_proven:
        node["score"] = round(score.of(line.to_move), 3)
    if line.result:
        node["result"] = line.result


def _add_notes(node: Attributes, vertex: Vertex) -> None:
    if len(vertex.nodes) > 1:
        node["twins"] = ", ".join(str(twin.line) for twin in vertex.nodes[1:])
    notes = _notes(vertex)
    if notes:
        node.update(note_summaries(notes))
        node["notes"] = json.dumps(notes)


def _notes(vertex: Vertex) -> list[Attributes]:
    """With their cells as the vertex shows them. A twin's notes say which line they were made on."""
    names = vertex.line.rules.names
    notes: list[Attributes] = []
    for node in vertex.nodes:
        symmetry = vertex.symmetry(node)
        for note in node.notes:
            if note.kind in _DRAWN_NOTES:
                cells = [names[symmetry.source(cell)] for cell in note.cells]
                notes.append({"kind": note.kind, "text": note.text, "author": note.author, "cells": cells})
                if node.line is not vertex.line:
                    notes[-1].update(twin=symmetry.name, line=str(node.line))
    return notes


def _edge_attributes(edge: Edge, names: Mapping[int, str], games: Mapping[Line, int] | None) -> Attributes:
    attributes: Attributes = {"move": names[edge.move], "glyph": "", "played": edge.played, "turned": edge.turned}
    for node in edge.nodes:
        if node.notes:
            attributes["glyph"] = " ".join(_glyphs(edge))
            break
    for alike in edge.alike:
        attributes["move"] += f" {names[alike.move]}"
        attributes["glyph"] = " ".join([*attributes["glyph"].split(), *_glyphs(alike)])
    if games:
        count = sum(games.get(node.line, 0) for node in edge.all_nodes)
        if count:
            attributes["games"] = attributes["weight"] = count
    return attributes


def _glyphs(edge: Edge) -> Iterable[str]:
    return {note.text: None for node in edge.nodes for note in node.notes if note.kind == "glyph"}

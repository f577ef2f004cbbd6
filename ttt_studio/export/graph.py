"""A study as a `networkx.DiGraph`, whose attributes are plain values that GraphML can hold.

Every drawing is made from such a graph, so it holds all that a drawing shows.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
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
        _fill(graph, PositionGraph(study, merge, PositionIndex(study[at])).walk(depth, expand), findings, games)
    return graph


def _fill(
    graph: "DiGraph[str]",
    positions: Mapping[Vertex, Sequence[Edge]],
    findings: Findings | None,
    games: Mapping[Line, int] | None,
) -> None:
    ids = {vertex: f"n{number}" for number, vertex in enumerate(positions)}
    spellings = _Spellings()
    graph.add_nodes_from(ids.values())
    for vertex, node_id in ids.items():
        _describe(graph.nodes[node_id], vertex, spellings, findings)
    graph.add_edges_from(
        (ids[vertex], ids[edge.target], _edge(edge, games)) for vertex, edges in positions.items() for edge in edges
    )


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
    """Returns the `name`, `comments` and `marks` attributes, which put a node's `notes` into words."""
    names, comments, marks = [], [], []
    for note in notes:
        if note["kind"] == "name":
            names.append(note["text"])
        elif note["kind"] == "comment":
            comments.append(f"{note['author']}: {note['text']}")
        else:
            marks.append(f"{'–'.join(note['cells'])} {note['text'] or note['kind']}")
    return {"name": "\n".join(dict.fromkeys(names)), "comments": "\n\n".join(comments), "marks": ", ".join(marks)}


class _Spellings:
    """Each line's moves and position as text, made from its parent's, so that depth costs next to nothing."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[str, str]] = {}

    def of(self, line: Line) -> tuple[str, str]:
        before = self._known.get(id(line.parent))
        if before is None or line.move == PASS or line.ply == 1:
            spelled = str(line), position_word(line.position, line.rules)
        else:
            moves, cells = before
            stone = "o" if line.to_move == "x" else "x"
            spelled = f"{moves} {line.rules.names[line.move]}", f"{cells[: line.move]}{stone}{cells[line.move + 1 :]}"
        self._known[id(line)] = spelled
        return spelled


def _describe(node: Attributes, vertex: Vertex, spellings: _Spellings, findings: Findings | None) -> None:
    line = vertex.line
    if findings is None:
        score, verdict = None, exact.verdict(line)
    else:
        score = findings.score(line)
        verdict = findings.verdict(line) if score and score.is_proven else UNKNOWN
    moves, cells = spellings.of(line)
    value = verdict.value(line.to_move) if verdict.result else "unknown"
    node.update(line=moves, ply=line.ply, position=cells, to_move=line.to_move, value=value, played=vertex.played)
    if verdict.plies is not None:
        node["plies"] = verdict.plies
    if verdict.is_bound:
        node["plies_is_bound"] = True
    if score and not score.is_proven:
        node["score"] = round(score.of(line.to_move), 3)
    if line.result:
        node["result"] = line.result
    nodes = vertex.nodes
    if len(nodes) > 1:
        node["twins"] = ", ".join(str(twin.line) for twin in nodes[1:])
    if len(nodes) > 1 or (nodes and nodes[0].notes):
        notes = _notes(vertex)
        if notes:
            node.update({name: words for name, words in note_summaries(notes).items() if words})
            node["notes"] = json.dumps(notes)


def _notes(vertex: Vertex) -> list[Attributes]:
    """With their cells as the vertex shows them. A twin's notes say which line they were made on."""
    names, notes = vertex.line.rules.names, []
    for node in vertex.nodes:
        if not node.notes:
            continue
        symmetry = vertex.symmetry(node)
        twin = {} if node.line is vertex.line else {"twin": symmetry.name, "line": str(node.line)}
        for note in node.notes:
            if note.kind in _DRAWN_NOTES:
                cells = [names[symmetry.source(cell)] for cell in note.cells]
                notes.append({"kind": note.kind, "text": note.text, "author": note.author, "cells": cells} | twin)
    return notes


def _edge(edge: Edge, games: Mapping[Line, int] | None) -> Attributes:
    names = edge.source.line.rules.names
    moves = glyphs = ""
    for move, nodes in edge.moves.items():
        moves = f"{moves} {names[move]}" if moves else names[move]
        if len(nodes) > 1 or (nodes and nodes[0].notes):
            glyphs = " ".join([*glyphs.split(), *edge.glyphs(move)])
    attributes = {"move": moves, "glyph": glyphs, "played": edge.played, "turned": edge.turned}
    if games:
        count = sum(games.get(node.line, 0) for node in edge.nodes)
        if count:
            attributes["games"] = attributes["weight"] = count
    return attributes

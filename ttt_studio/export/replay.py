"""The replay page: one HTML file with board, timeline, lines, notes and values."""

from ttt_studio import limits
from ttt_studio.analysis import Findings, Verdict, is_solved
from ttt_studio.errors import Remedy
from ttt_studio.export import diagram
from ttt_studio.export.diagram import Part
from ttt_studio.export.html import WEB, render_page
from ttt_studio.game import PASS
from ttt_studio.game.line import result_words
from ttt_studio.study import Node, Note, Study
from ttt_studio.study.captions import facts, title
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.study.outline import Outline

_MOVES_A_ROW = 12


def replay_page(study: Study, findings: Findings, explain: bool) -> str:
    """`explain` adds the analysis's sentence to moves: without a table, only to played and annotated ones."""
    nodes = list(study)
    limits.check(len(nodes), limits.PAGE_NODES, "nodes in one page", remedy=Remedy("part"))
    parts: dict[Part, int] = {}
    played = set(study.path(study.played))
    data = _tree(study, nodes, played, findings, parts)
    notes = [
        _notes(node, findings, explain and (is_solved(study.rules) or bool(node.notes) or node in played))
        for node in nodes
    ]
    return render_page(
        WEB / "replay.html",
        [WEB / "replay.js"],
        title=title(study) or "A game",
        facts=facts(study),
        board=diagram.board_svg(study.rules, parts, hidden=True),
        rows=Outline(study, _MOVES_A_ROW * 100, lambda _: 99),
        ids={node: entry["id"] for node, entry in zip(nodes, data, strict=True)},
        notes=notes,
        authors=sorted({note.author for each in notes for note in each}),
        data=data,
    )


def _tree(
    study: Study, nodes: list[Node], played: set[Node], findings: Findings, parts: dict[Part, int]
) -> list[dict[str, object]]:
    """What the script needs of each node. Parts are numbered as they are met."""
    parents = {child: index for index, node in enumerate(nodes) for child in node.children}
    entries: list[dict[str, object]] = []
    for node in nodes:
        line = node.line
        new_stones = [Part(line.mover, (line.move,))] * (line.move != PASS) if line.ply else diagram.stones(line)
        shown = [*diagram.highlights(node), *(diagram.values(findings.analysis(line)) if is_solved(line.rules) else ())]
        entries.append(
            {
                "id": line.hash,
                "parent": parents.get(node),
                "move": line.name,
                "label": node.label,
                "played": node in played,
                "turn": result_words(line.result) if line.result else f"{line.to_move.upper()} to move",
                "verdict": _verdict(study, node, findings.verdict(line)),
                "leader": findings.verdict(line).result,
                "stones": [parts.setdefault(part, len(parts)) for part in new_stones],
                "parts": [parts.setdefault(part, len(parts)) for part in shown],
            }
        )
    return entries


def _verdict(study: Study, node: Node, proven: Verdict) -> str:
    words = str(proven) if proven.result and not node.line.result else ""
    return f"{words} (assuming {study.rules})".strip() if study.assumed and proven.result else words


def _notes(node: Node, findings: Findings, explain: bool) -> list[Note]:
    notes = [note for note in node.notes if note.kind == "name"] + node.comments
    if explain and all(note.author != ANALYSIS for note in notes) and (text := findings.judge(node.line).text):
        notes.append(Note("comment", text, ANALYSIS))
    return notes

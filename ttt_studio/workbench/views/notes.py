"""What the notes pane says: the verdict, what was said about this move, and what was said about its twins."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from ttt_studio.analysis import Analysis
from ttt_studio.analysis.sentences import situation, survivors
from ttt_studio.game import Line
from ttt_studio.game.results import result_words
from ttt_studio.study import Node, Twin
from ttt_studio.study.captions import mark_caption, opening_facts, players
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.workbench.actions.registry import run
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.spans import SIDE_TONES, Do, Paragraph, Span, TextView, prose

_TWINS_SHOWN = 8
_ROUTE_MOVES = 9
_PROOF_MOVES = 7
_WHILE_UNKNOWN = {
    "": "unknown",
    "searching": "unknown, searching…",
    "loading": "starting the search…",
}
_situation = lru_cache(maxsize=512)(situation)


def notes_view(bench: Workbench) -> TextView:
    place = bench.place
    node = bench.as_shown(place.node)
    paragraphs = list(_standing(bench))
    for mode in bench.modes:
        paragraphs += mode.notes()
    if not node.line.ply:
        paragraphs += _about_game(bench)
    paragraphs += _said(node)
    if bench.shows_values and node.line.ply and not node.is_reviewed:
        judgement = bench.analyst.judgement(node.line)
        if judgement is not None and judgement.text:
            paragraphs.append(prose(Span(f"{ANALYSIS}  ", "faint"), Span(judgement.text)))
    if node.marks:
        marks = ", ".join(mark_caption(place.study, mark) for mark in node.marks)
        paragraphs.append(prose(Span("marks ", "faint"), Span(marks, "mark")))
    twins = list(islice(place.graph.twins(node.line), _TWINS_SHOWN + 1))
    for twin in twins[:_TWINS_SHOWN]:
        paragraphs += _twin(bench, twin)
    if len(twins) > _TWINS_SHOWN:
        paragraphs.append(prose(Span("≡ and more twins", "faint")))
    return TextView(f"Notes on {node.label}" if node.line.ply else "Notes on the start", paragraphs, node.line)


def _standing(bench: Workbench) -> Iterator[Paragraph]:
    study, line, analysis = bench.place.study, bench.place.line, bench.analysis
    assumed = Span(f" (assuming {line.rules})" if study.assumed else "", "faint")
    if line.result:
        yield prose(Span(result_words(line.result), SIDE_TONES[line.result]), assumed)
        return
    turn = Span(f"{line.to_move.upper()} to move", line.to_move)
    if analysis is None:
        yield prose(turn)
    else:
        yield prose(turn, Span(" · "), _value(bench, analysis), assumed if analysis.verdict.result else Span(""))
        yield from _reasons(bench, analysis)
    if line == study.played and study.result:
        yield prose(Span("The record ends here: ", "faint"), Span(result_words(study.result), SIDE_TONES[study.result]))


def _value(bench: Workbench, analysis: Analysis) -> Span:
    verdict, activity = analysis.verdict, bench.analyst.activity
    if verdict.result:
        return Span(str(verdict) if analysis.is_exact else f"proven: {verdict}", SIDE_TONES[verdict.result])
    if analysis.score is not None:
        return Span(f"{analysis.score}{'…' if activity else ''}", "estimate")
    if bench.analyst.compiled is not None:
        return Span(f"compiling the search, once after installing: {bench.analyst.compiled:.0%}", "faint")
    return Span(_WHILE_UNKNOWN[activity], "faint")


def _reasons(bench: Workbench, analysis: Analysis) -> Iterator[Paragraph]:
    line = analysis.line
    if analysis.verdict.result and not analysis.is_exact and bench.place is bench.session.place:
        names = analysis.best_line.names[line.ply :]
        moves = " ".join(names[:_PROOF_MOVES]) + (" …" if len(names) > _PROOF_MOVES else "")
        why = Do(run, bench, "why")
        by = Span(f"by {moves} · " if moves else "", "faint", why)
        yield prose(by, Span(bench.keymap.shown("why"), "bold", why), Span(" shows why", "faint", why))
    if _situation(line):
        yield prose(Span(_situation(line), "faint"))
    if analysis.survivors and not analysis.is_exact:
        yield prose(Span(survivors(analysis), "good"))


def _about_game(bench: Workbench) -> Iterator[Paragraph]:
    """The players, the event, swaps and offered moves, and whatever was odd in the record."""
    study, file = bench.place.study, bench.session.file
    if bench.place is not bench.session.place:
        return
    about = [players(study), study.details.get("event"), study.details.get("date"), *opening_facts(study)]
    if any(about):
        yield prose(Span(" · ".join(filter(None, about)), "faint"))
    if file.remarks:
        number = next((number for number, each in file.numbered.items() if each.key == study.key), 0)
        if number in file.remarks:
            yield prose(Span(file.remarks[number], "mark"))


def _said(node: Node) -> Iterator[Paragraph]:
    for note in node.notes:
        if note.kind == "name":
            yield prose(Span(f"“{note.text}”", "bold"))
    for note in node.comments:
        yield prose(Span(f"{note.author}  ", "faint" if note.author == ANALYSIS else "what-if"), Span(note.text))


def _twin(bench: Workbench, twin: Twin) -> Iterator[Paragraph]:
    node, symmetry = bench.as_shown(twin.node), twin.symmetry
    words = _route(node.line) + node.glyph
    if node.children:
        # Its continuations are named as they would be played on the board in view.
        names = node.line.rules.names
        children = map(bench.as_shown, node.children)
        onward = [names[symmetry.source(child.line.move)] + child.glyph for child in children]
        words += f"; from here it tries {', '.join(onward)}"
    go = Do(bench.place.go, node.line)
    yield prose(Span(f"≡ {symmetry.name} ", "mark", go), Span(words, "faint", go))
    yield from _said(node)


def _route(line: Line) -> str:
    moves = " ".join(line.names[-_ROUTE_MOVES:]) or "start"
    return f"… {moves}" if line.ply > _ROUTE_MOVES else moves

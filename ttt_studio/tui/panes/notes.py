"""The notes pane: the verdict, what was said about this move, and what was said about its twins."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from ttt_studio.analysis import is_solved
from ttt_studio.analysis.sentences import situation
from ttt_studio.game.line import result_words
from ttt_studio.study import Node, Twin, twins
from ttt_studio.study.captions import mark_caption, players
from ttt_studio.study.notes import ANALYSIS
from ttt_studio.tui.actions import moves
from ttt_studio.tui.panes.pane import Span, Spans
from ttt_studio.tui.panes.prose import Prose, paragraph

_TWINS_SHOWN = 8
_ROUTE_MOVES = 9
_PROOF_MOVES = 7


class Notes(Prose):
    def rows(self, width: int) -> Iterator[Spans]:
        session, look = self.bench.session, self.look
        study, node = session.shown, session.node
        self.set_title(f"Notes on {node.label}" if node.line.ply else "Notes on the start")
        yield from self._standing(width)
        if not node.line.ply:
            facts = [players(study), study.details.get("event"), study.details.get("date")]
            if any(facts):
                yield from paragraph(width, Span(""), Span(" · ".join(filter(None, facts)), look.faint))
        yield []
        if session.quiz:
            yield from paragraph(width, Span(""), Span(session.quiz.feedback))
        yield from self._said(node, width)
        if self.bench.shows_values and not node.is_reviewed and (sentence := self.bench.analyst.sentence(node.line)):
            yield from paragraph(width, Span(f"{ANALYSIS}  ", look.faint), Span(sentence))
        if node.marks:
            marks = ", ".join(mark_caption(study, mark) for mark in node.marks)
            yield from paragraph(width, Span("marks ", look.faint), Span(marks, look.mark))
        found = list(islice(twins(study, node.line), _TWINS_SHOWN + 1))
        for twin in found[:_TWINS_SHOWN]:
            yield from self._twin(twin, width)
        if len(found) > _TWINS_SHOWN:
            yield [Span("≡ and more twins", look.faint)]

    def _standing(self, width: int) -> list[Spans]:
        session, look = self.bench.session, self.look
        line = session.line
        assumed = f" (assuming {line.rules})" * session.study.assumed
        if line.result:
            return paragraph(width, Span(result_words(line.result), look.sides[line.result]), Span(assumed, look.faint))
        turn = Span(f"{line.to_move.upper()} to move", look.sides[line.to_move])
        if not (self.bench.shows_values and (analysis := self.bench.analyst.analysis(line))):
            return [[turn]]
        verdict, activity = analysis.verdict, self.bench.analyst.activity
        if not verdict.result:
            words = f"unknown, {activity}…" if activity else "unknown"
        else:
            words = str(verdict) if is_solved(line.rules) else f"proven: {verdict}"
        rows = paragraph(width, turn, Span(f" · {words}{assumed}", look.sides[verdict.result]))
        proof = " ".join(line.rules.names[move] for move in analysis.proof[:_PROOF_MOVES])
        proof += " …" * (len(analysis.proof) > _PROOF_MOVES)
        for lead, body in (
            ("by ", Span(proof, look.faint, partial(moves.play, self.bench, analysis.best_line) if proof else None)),
            ("", Span(situation(line), look.faint)),
            ("≈ ", Span(analysis.estimate.described(line.rules) if analysis.estimate else "", look.estimate)),
        ):
            rows += paragraph(width, Span(lead, body.style), body, body.click) if body.text else []
        return rows

    def _said(self, node: Node, width: int) -> Iterator[Spans]:
        for note in node.notes:
            if note.kind == "name":
                yield from paragraph(width, Span(""), Span(f"“{note.text}”", self.look.bold))
        for note in node.comments:
            if note.author != ANALYSIS:
                yield from paragraph(width, Span(f"{note.author}  ", self.look.what_if), Span(note.text))
            elif self.bench.shows_values:
                yield from paragraph(width, Span(f"{ANALYSIS}  ", self.look.faint), Span(note.text))

    def _twin(self, twin: Twin, width: int) -> Iterator[Spans]:
        line, symmetry = twin.node.line, twin.symmetry
        route = "… " * (line.ply > _ROUTE_MOVES) + (" ".join(line.names[-_ROUTE_MOVES:]) or "start")
        # Its continuations are named as they would be played on the board in view.
        onward = ", ".join(line.rules.names[symmetry.source(c.line.move)] + c.glyph for c in twin.node.children)
        lead = Span(f"≡ {symmetry.name} ", self.look.mark)
        body = Span(route + twin.node.glyph + (f"; from here it tries {onward}" if onward else ""), self.look.faint)
        yield from paragraph(width, lead, body, partial(self.bench.session.go, line))
        yield from self._said(twin.node, width)

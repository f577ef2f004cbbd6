"""The moves pane: every move here, ranked, with the traps that tell equal ones apart."""

from collections.abc import Iterator
from functools import partial

from ttt_studio.analysis.candidates import Candidate, ranked
from ttt_studio.tui.actions import moves
from ttt_studio.tui.panes.pane import Span, Spans, fitted
from ttt_studio.tui.panes.prose import Prose

_WIDTHS = (5, 9, 7, 8, 0)


class Candidates(Prose):
    def rows(self, width: int) -> Iterator[Spans]:
        bench, look = self.bench, self.look
        line = bench.session.line
        self.set_title(f"Moves for {line.to_move.upper()}")
        if not bench.shows_values:
            yield [Span("Values are hidden.", look.faint)]
        elif not (analysis := bench.analyst.analysis(line, with_chances=True)):
            yield [Span("Working…", look.faint)]
        else:
            yield [Span(_aligned(Candidate.HEADINGS), look.faint)]
            for each in ranked(analysis):
                style = look.values[each.verdict.value(line.to_move)]
                yield [
                    Span(
                        fitted(_aligned(each.columns).rstrip(), width),
                        style,
                        partial(moves.play_cell, bench, each.line.move),
                    )
                ]


def _aligned(columns: tuple[str, ...]) -> str:
    return "".join(f"{column} ".ljust(width) for column, width in zip(columns, _WIDTHS, strict=True))

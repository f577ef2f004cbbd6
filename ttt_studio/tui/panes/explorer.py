"""The explorer pane: what the archive's games played from here, beside the true value."""

from collections.abc import Iterator
from functools import partial

from ttt_studio.text import counted
from ttt_studio.tui.actions import moves
from ttt_studio.tui.panes.pane import Span, Spans, width_of
from ttt_studio.tui.panes.prose import Prose, paragraph


class ExplorerPane(Prose):
    def rows(self, width: int) -> Iterator[Spans]:
        bench, look = self.bench, self.look
        session, library = bench.session, bench.library
        line = session.line
        self.set_title(" · ".join(["Explorer", *filter(None, library.filters.values())]))
        if session.quiz:
            yield [Span("Hidden while you guess.", look.faint)]
            return
        library.follow(
            line, session.cursor.end, int(session.is_archived and session.study.is_played(session.cursor.end))
        )
        if not (page := library.page) or page.line != line:
            return
        if not page.explored:
            yield from paragraph(width, Span(""), Span(page.problem, look.faint))
            return
        heading = [Span(counted(page.explored.games, "game"), look.bold)]
        if page.novelty:
            heading.append(Span(f" · new from {page.novelty.label}", look.mark, partial(session.go, page.novelty)))
        yield heading
        analysis = bench.analyst.analysis(line) if bench.shows_values else None
        verdicts = {move: each for move, each in analysis.moves.items() if each.result} if analysis else {}
        digits = max(len("Games"), len(str(page.explored.games)))
        if page.explored.moves:
            value = " Value" * any(each.move in verdicts for each in page.explored.moves)
            yield [Span(f"Move {'Games':>{digits}}    X    =    O{value}", look.faint)]
        for each in page.explored.moves:
            play = partial(moves.play_cell, bench, each.move)
            name = line.rules.names[each.move] + "≡" * bool(each.same)
            row = [Span(f"{name:<5}{each.games:>{digits}}", look.plain, play)]
            for games, style in (
                (each.x_wins, look.sides["x"]),
                (each.draws, look.plain),
                (each.o_wins, look.sides["o"]),
            ):
                row.append(Span(f"{games / each.games:>5.0%}", style, play))
            if verdict := verdicts.get(each.move):
                words = f" {verdict.as_move_by(line.to_move)}"
                words = words if width_of(row) + len(words) <= width else f" {words.split()[0]}"
                row.append(Span(words, look.values[verdict.value(line.to_move)], play))
            yield row

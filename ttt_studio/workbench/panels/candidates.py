"""The candidates panel: the moves here, best first, each with its value and what tells it from its equals."""

from ttt_studio.analysis import GRADE_WORDS, Analysis, Candidate
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.panels.registry import panel
from ttt_studio.workbench.playing import play_cell
from ttt_studio.workbench.pointing import LETTERS, leading_candidates, point_at, pointed_candidate
from ttt_studio.workbench.preferences import is_large
from ttt_studio.workbench.spans import VALUE_TONES, Do, Paragraph, Span, Spans, TextView, row

_TABLE_WIDTHS = (5, 9, 7, 8, 0)
_VALUE_WIDTH = 10


@panel("Candidates: the best moves, with their lines or traps", "w")
def candidates(bench: Workbench) -> TextView:
    line = bench.place.line
    analysis = bench.analysis
    if analysis is not None and analysis.is_exact:
        analysis = bench.analyst.analysis(line, with_chances=True)
    if not bench.shows_values:
        rows = [row(Span("Values are hidden.", "faint"))]
    elif line.result:
        rows = [row(Span("The game is over.", "faint"))]
    elif analysis is None or not analysis.candidates:
        is_working = analysis is None or bench.analyst.activity
        rows = [row(Span("Working…" if is_working else "Nothing is known of these moves.", "faint"))]
    elif analysis.is_exact:
        rows = _table(bench, analysis)
    else:
        rows = _lines(bench, analysis)
    return TextView(
        f"Candidates for {line.to_move.upper()}", rows, line, Do(point_at, bench, None), is_large(line.rules)
    )


def _table(bench: Workbench, analysis: Analysis) -> list[Paragraph]:
    """Where every move has an exact value, traps and chances tell the equal ones apart."""
    rows = [row(Span(_aligned(Candidate.HEADINGS), "faint"))]
    for each in analysis.candidates:
        rows.append(_live_row(bench, each.move, [Span(_aligned(each.columns), _tone(each))]))
    return rows


def _aligned(columns: tuple[str, ...]) -> str:
    return "".join(f"{column} ".ljust(width) for column, width in zip(columns, _TABLE_WIDTHS, strict=True)).rstrip()


def _lines(bench: Workbench, analysis: Analysis) -> list[Paragraph]:
    """The lettered moves, and the one that was played next if it is none of them."""
    place, names = bench.place, analysis.line.rules.names
    following = place.cursor.to_ply(place.line.ply + 1).line
    played = following if following.parent == place.line and place.study.is_played(following) else None
    leading = leading_candidates(bench)
    rows = []
    for letter, each in zip(LETTERS, leading, strict=False):
        spans = [Span(f"{letter} ", "candidate"), Span(f"{each.line.name:<4}", "bold")]
        spans.append(Span(each.value_text.ljust(_VALUE_WIDTH), _tone(each)))
        if each.line == played:
            spans.append(Span("played ", "bold"))
        if each.shape:
            spans.append(Span(f"{each.shape}  ", "mark"))
        spans.append(Span(" ".join(names[move] for move in each.moves[1:]), "faint"))
        rows.append(_live_row(bench, each.move, spans))
    if played is not None and all(each.line != played for each in leading):
        _, score, error = bench.curve[played.ply]
        value = score.text(played.mover) if score else ""
        spans = [Span(f"  {played.name:<4}", "bold"), Span(value.ljust(_VALUE_WIDTH), "faint"), Span("played", "bold")]
        if error is not None:
            spans.append(Span(f", {GRADE_WORDS[error]}", "bad"))
        rows.insert(min(len(rows), 2), _live_row(bench, played.move, spans))
    return rows


def _tone(candidate: Candidate) -> str:
    return VALUE_TONES[candidate.verdict.value(candidate.line.mover)]


def _live_row(bench: Workbench, move: int, spans: Spans) -> Paragraph:
    """A row that plays the move when clicked, and shows its line when pointed at."""
    pointed = pointed_candidate(bench)
    ground = " lit" if pointed is not None and pointed.move == move else ""
    click, hover = Do(play_cell, bench, move), Do(point_at, bench, move)
    return row(*(Span(span.text, span.tone + ground, click, hover) for span in spans))

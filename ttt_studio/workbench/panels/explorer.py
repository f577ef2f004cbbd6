"""The explorer panel: what the archive's games played from here, beside the true value."""

from typing import TYPE_CHECKING

from ttt_studio.game.openings import opening_of
from ttt_studio.text import counted
from ttt_studio.workbench.advice import advised
from ttt_studio.workbench.archive_client import ExplorerQuestion
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.panels.registry import panel
from ttt_studio.workbench.playing import play_cell
from ttt_studio.workbench.spans import VALUE_TONES, Do, Paragraph, Span, TextView, prose, row

if TYPE_CHECKING:
    from ttt_studio.archive import Explored

_BEFORE_OPENING = 2
"""The third move names a renju opening."""


@panel("Explorer: what was played from here", "e")
def explorer(bench: Workbench) -> TextView:
    place, archive = bench.place, bench.archive
    title = " · ".join(["Explorer", *filter(None, archive.filters.values())])
    is_own_game = bench.session.is_archived and place.study.is_played(place.end)
    archive.explore(ExplorerQuestion(place.line, place.end, own_games=1 if is_own_game else 0))
    answer = archive.answer
    if answer is not None and answer.problem is not None:
        return TextView(title, [prose(Span(advised(answer.problem), "faint"))])
    if answer is None or answer.explored is None or answer.line != place.line:
        return TextView(title, [row()])
    heading = [Span(counted(answer.explored.games, "game"), "bold")]
    opening = opening_of(place.line)
    if opening is not None:
        heading.append(Span(f" · {opening}"))
    if answer.novelty is not None:
        heading.append(Span(f" · new from {answer.novelty.label}", "mark", Do(place.go, answer.novelty)))
    return TextView(title, [row(*heading), *_moves(bench, answer.explored)], place.line)


def _moves(bench: Workbench, explored: "Explored") -> list[Paragraph]:
    if not explored.moves:
        return []
    line, analysis = bench.place.line, bench.analysis
    proven = {move: verdict for move, verdict in analysis.moves.items() if verdict.result} if analysis else {}
    digits = max(len("Games"), len(str(explored.games)))
    heading = f"Move {'Games':>{digits}}    X    =    O"
    if any(each.move in proven for each in explored.moves):
        heading += " Value"
    rows = [row(Span(heading, "faint"))]
    for each in explored.moves:
        play = Do(play_cell, bench, each.move)
        name = line.rules.names[each.move] + ("≡" if each.same else "")
        spans = [Span(f"{name:<5}{each.games:>{digits}}", "", play)]
        for games, tone in ((each.x_wins, "x"), (each.draws, ""), (each.o_wins, "o")):
            spans.append(Span(f"{games / each.games:>5.0%}", tone, play))
        verdict = proven.get(each.move)
        if verdict is not None:
            spans.append(Span(f" {verdict.as_move_by(line.to_move)}", VALUE_TONES[verdict.value(line.to_move)], play))
        opening = opening_of(line.play(each.move)) if line.ply == _BEFORE_OPENING else None
        if opening is not None:
            spans.append(Span(f" {opening}", "faint", play))
        rows.append(row(*spans))
    return rows

"""What a comparison shows: two boards at one move number, and how the two lines stand to each other."""

from typing import NamedTuple

from ttt_studio.game import Line, cells_of
from ttt_studio.study.comparison import Comparison, Pair
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.modes.comparing import Comparing
from ttt_studio.workbench.spans import Do, Span, Spans
from ttt_studio.workbench.views.scene import Scene


class Half(NamedTuple):
    heading: Spans
    scene: Scene
    difference: Spans


class ComparisonView(NamedTuple):
    halves: tuple[Half, Half]
    summary: Spans


def comparison_view(bench: Workbench) -> ComparisonView | None:
    comparing = bench.mode(Comparing)
    if comparing is None:
        return None
    comparison = Comparison(bench.place.end, comparing.other, bench.place.graph.merge)
    pair = comparison.at(comparing.ply)
    halves = (
        _half(bench, comparison, comparison.first, pair.first, pair.only_first),
        _half(bench, comparison, comparison.second, pair.second, pair.only_second),
    )
    return ComparisonView(halves, _summary(comparing, comparison, pair))


def _half(bench: Workbench, comparison: Comparison, end: Line, line: Line, only_here: int) -> Half:
    scene = Scene.of(line, bench.place.grid, bench.settings.marks)
    scene.lit = only_here
    scene.set_what_ifs(line, bench.session.study.played)
    if bench.view.numbers:
        scene.number_moves(line)
    heading = [Span(_name(bench, end, comparison.parted), "bold"), Span(f" · {line.label}")]
    if bench.shows_values:
        verdict, score = bench.analyst.verdict(line), bench.analyst.score(line)
        if verdict.result:
            heading.append(Span(f" · {verdict}", "" if verdict.result == "draw" else verdict.result))
        elif score is not None:
            heading.append(Span(f" · {score}", "estimate"))
    difference: Spans = []
    for side, stones in (("x", line.x & only_here), ("o", line.o & only_here)):
        if stones:
            names = " ".join(line.rules.names[cell] for cell in cells_of(stones))
            difference += [Span(f" {side.upper()} ", side), Span(names)]
    return Half(heading, scene, [Span("Only here:", "faint"), *difference] if difference else [])


def _name(bench: Workbench, end: Line, parted: Line) -> str:
    study = bench.place.study
    if end == study.played:
        return "The game"
    own = study.path(end)[parted.ply + 1 :]
    name = next((node.name for node in own if node.name), "")
    return name or (f"With {own[0].label}" if own else "The shorter line")


def _summary(comparing: Comparing, comparison: Comparison, pair: Pair) -> Spans:
    parting, meeting = comparison.parted.ply + 1, comparison.meeting
    spans = [Span("They part at "), Span(f"move {parting}", "mark", Do(comparing.go_to_ply, parting))]
    if meeting is None:
        spans.append(Span(", and never meet again."))
    else:
        spans += [Span(", and meet again at "), Span(f"move {meeting}", "mark", Do(comparing.go_to_ply, meeting))]
        spans.append(Span("."))
    if pair.is_same:
        spans.append(Span(" ≡ This is one position.", "good"))
    return spans

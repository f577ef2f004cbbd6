"""What the timeline shows: the line being followed, and who was better at each of its moves."""

from typing import NamedTuple

from ttt_studio.analysis import Moment
from ttt_studio.game import Result
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Scrubber
from ttt_studio.workbench.preferences import is_large
from ttt_studio.workbench.spans import Do


class TimelineStop(NamedTuple):
    name: str
    is_what_if: bool
    share: float | None = None
    """X's expected score, if anything is known."""
    winner: Result | None = None
    """Who is proven to win, or that it is a draw."""
    glyph: str = ""
    """Marks a mistake."""


class TimelineView(NamedTuple):
    stops: list[TimelineStop]
    ply: int
    standing: str
    """The score at the cursor."""
    has_graph: bool
    board_rows: int
    """The graph takes only the rows that the board can spare."""
    go_to_ply: Do
    step: Do
    """Is given a number of moves, which is negative to go back."""


def timeline_view(bench: Workbench) -> TimelineView:
    place, scrubber = bench.place, bench.scrubber
    route, ply, curve = scrubber.route, scrubber.ply, bench.curve
    if curve and len(route) > len(curve):
        curve = curve + bench.analyst.curve(route[-1])[len(curve) :]
    played = list(bench.session.study.played.ancestry())[::-1]
    stops = []
    for line in route:
        is_played = line.ply < len(played) and played[line.ply].position == line.position
        stop = TimelineStop(line.name, not is_played)
        stops.append(_valued(stop, curve[line.ply]) if line.ply < len(curve) else stop)
    score = curve[ply].score if ply < len(curve) else None
    standing = str(score) if score is not None else ""
    has_graph = is_large(place.study.rules)
    return TimelineView(stops, ply, standing, has_graph, len(place.grid), Do(scrubber.go_to_ply), Do(_step, scrubber))


def _step(scrubber: Scrubber, moves: int) -> None:
    scrubber.go_to_ply(scrubber.ply + moves)


def _valued(stop: TimelineStop, moment: Moment) -> TimelineStop:
    if moment.score is None:
        return stop
    share = moment.score.of("x")
    proven: dict[float, Result] = {1.0: "x", 0.5: "draw", 0.0: "o"}
    winner = proven.get(share) if moment.score.is_proven else None
    return stop._replace(share=share, winner=winner, glyph=moment.glyph)

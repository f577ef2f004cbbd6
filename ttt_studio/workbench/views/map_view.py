"""What the map is told, and where ↑ and ↓ lead on it."""

from typing import NamedTuple

from ttt_studio.analysis import Analyst
from ttt_studio.game import Line
from ttt_studio.study.map import Plan
from ttt_studio.study.map_layout import MapStyle
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.place import Grid, Place
from ttt_studio.workbench.spans import Do


class MapView(NamedTuple):
    plan: Plan
    ply: int
    """The cursor is at this move of the plan's route."""
    has_boards: bool
    grid: Grid
    analyst: Analyst | None
    """Is asked for the values of the moves in view. None while values are hidden."""
    knowledge: int
    """Changes when the analyst's answers may have."""
    title: str
    hint: str
    go: Do
    """Is given a line."""


def map_view(bench: Workbench) -> MapView | None:
    if bench.view.outline == "lines":
        return None
    place, plan = bench.place, _plan(bench)
    analyst = bench.analyst if bench.shows_values else None
    ways_in = len(place.graph.ways_in(plan.stop_at(place.line.ply).vertex))
    return MapView(
        plan,
        place.line.ply,
        bench.view.outline == "whole map",
        place.grid,
        analyst,
        analyst.version if analyst else 0,
        "Map · turns and flips joined" if place.graph.merge == "symmetry" else "Map",
        f"{ways_in} ways in · {bench.keymap.shown('other_way')} switches" if ways_in > 1 else "",
        Do(_go, place),
    )


def map_step(bench: Workbench, step: int) -> Line | None:
    """Returns the line drawn below (+1) or above (-1) the cursor, if there is one near."""
    return _plan(bench).step(bench.place.line.ply, down=step > 0)


def _plan(bench: Workbench) -> Plan:
    place = bench.place
    # A study that a mode shows, such as a proof, holds only what that mode means to be seen.
    shows_review = bench.shows_values or place is not bench.session.place
    style = MapStyle(names_take_lanes=bench.view.outline != "whole map", shows_review=shows_review)
    return place.map.plan(place.cursor, place.folds, style)


def _go(place: Place, line: Line) -> None:
    """A move of the route keeps the route, even where that runs along the game."""
    if place.cursor.to_ply(line.ply).line == line and place.cursor.crossings:
        place.go_to_ply(line.ply)
    else:
        place.go(line)

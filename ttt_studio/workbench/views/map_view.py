"""What the map is told."""

from typing import NamedTuple

from ttt_studio.analysis import Analyst
from ttt_studio.game import Line
from ttt_studio.study.map import Plan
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
    place, plan = bench.place, bench.map_plan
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


def _go(place: Place, line: Line) -> None:
    """A move of the route keeps the route, even where that runs along the game."""
    if place.cursor.to_ply(line.ply).line == line and place.cursor.crossings:
        place.go_to_ply(line.ply)
    else:
        place.go(line)

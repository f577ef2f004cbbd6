"""What the workbench has on air, and how each part of the overlay shows it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ttt_studio.analysis import Findings, Moment
from ttt_studio.export.diagram import Rows, board_svg, has_stones
from ttt_studio.export.evaluation_graph import GraphPoint, evaluation_bar, evaluation_graph, points_of
from ttt_studio.export.map_svg import map_svg
from ttt_studio.game import Line
from ttt_studio.game.results import result_words
from ttt_studio.study import Note, Study
from ttt_studio.study.captions import shown_marks
from ttt_studio.study.graph import PositionGraph
from ttt_studio.study.notes import ANALYSIS, ANONYMOUS, DEFAULT_AUTHOR
from ttt_studio.text import one_line, printable

_MAP_REACH = 3


class Broadcast(NamedTuple):
    study: Study
    line: Line
    """The cursor's position."""
    end: Line
    """The end of the line that the cursor follows."""
    rows: Rows | None = None
    """The cells as they lie on the workbench's screen."""
    shows_numbers: bool = True
    shows_values: bool = True
    hides_future: bool = False
    """While guessing or sparring, nothing may give later moves away."""
    verdict: str = ""
    """The proven verdict in words."""
    curve: Sequence[Moment] = ()
    """The scores from the start to `end`."""
    findings: Findings | None = None
    """For the values on the map."""


State = dict[str, object]
"""What the overlay's script is sent."""


def _players(on_air: Broadcast) -> State:
    study, line = on_air.study, on_air.line
    details = study.details
    has_ended = study.result is not None and line == study.played
    about = [details[kind] for kind in ("title", "event", "date") if kind in details]
    return {
        "x": one_line(details.get("x", "")),
        "o": one_line(details.get("o", "")),
        "event": one_line(" · ".join(about)),
        "result": result_words(study.result) if study.result and has_ended else "",
        "to_move": None if has_ended or line.result else line.to_move,
        "has_stones": has_stones(study.rules),
    }


def _board(on_air: Broadcast) -> State:
    study, line = on_air.study, on_air.line
    marks = _shown(on_air, shown_marks(study[line]))
    first_number = 1 if on_air.shows_numbers else None
    left_at = study.played.shared_with(line).ply
    return {
        "board": board_svg(line, marks, played=study.played, numbers_from=first_number, rows=on_air.rows),
        "banner": f"WHAT-IF from move {left_at + 1}" if left_at < line.ply else "",
    }


def _bar(on_air: Broadcast) -> State:
    points = _points(on_air)
    if on_air.line.ply >= len(points):
        return {"bar": ""}
    point = points[on_air.line.ply]
    return {"bar": evaluation_bar(point.score, point.is_proven, on_air.study.rules)}


def _graph(on_air: Broadcast) -> State:
    points = _points(on_air)
    return {"graph": evaluation_graph(points, on_air.line.ply, on_air.study.rules) if len(points) > 1 else ""}


def _comment(on_air: Broadcast) -> State:
    comments = []
    for note in _shown(on_air, on_air.study[on_air.line].comments):
        author = "" if note.author in (ANONYMOUS, DEFAULT_AUTHOR) else note.author
        comments.append({"author": one_line(author), "text": printable(note.text)})
    return {
        "move": on_air.line.label,
        "verdict": on_air.verdict if _shows_values(on_air) else "",
        "comments": comments,
    }


class _MapPart:
    """It keeps the study's graph from one position to the next, which a large study would be slow to build."""

    def __init__(self) -> None:
        self._graph: PositionGraph | None = None

    def draw(self, on_air: Broadcast) -> State:
        study = on_air.study
        if on_air.hides_future:
            return {"map": ""}
        if self._graph is None or self._graph.study.start != study.start:
            self._graph = PositionGraph(study)
        self._graph.follow(study)
        verdict = on_air.findings.verdict if on_air.findings and on_air.shows_values else None
        return {"map": map_svg(study, verdict=verdict, current=on_air.line, reach=_MAP_REACH, graph=self._graph)}


def _shows_values(on_air: Broadcast) -> bool:
    return on_air.shows_values and not on_air.hides_future


def _points(on_air: Broadcast) -> list[GraphPoint]:
    return points_of(on_air.curve) if _shows_values(on_air) else []


def _shown(on_air: Broadcast, notes: list[Note]) -> list[Note]:
    """A review's notes give values away."""
    if on_air.hides_future:
        return []
    return [note for note in notes if on_air.shows_values or note.author != ANALYSIS]


class OverlayPart(NamedTuple):
    draw: Callable[[Broadcast], State]
    shows: str
    size: str
    """A size in pixels that suits it."""


def overlay_parts() -> dict[str, OverlayPart]:
    """Returns the parts by name, for one overlay."""
    return {
        "players": OverlayPart(_players, "the players and the event", "900 × 110"),
        "board": OverlayPart(_board, "the board and its WHAT-IF banner", "1000 × 1080"),
        "bar": OverlayPart(_bar, "the evaluation bar", "800 × 50"),
        "graph": OverlayPart(_graph, "who was better, move by move", "800 × 230"),
        "map": OverlayPart(_MapPart().draw, "the map around the cursor", "900 × 280"),
        "comment": OverlayPart(_comment, "the comments on this move", "900 × 300"),
    }

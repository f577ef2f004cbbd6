"""What the workbench has on air, and how each part of the overlay shows it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ttt_studio.analysis import Analysis, Findings, Moment
from ttt_studio.analysis.verdicts import UNKNOWN
from ttt_studio.export.diagram import Part, Rows, board_svg, has_stones
from ttt_studio.export.evaluation_graph import evaluation_bar, evaluation_graph
from ttt_studio.export.map_svg import map_svg
from ttt_studio.game import PASS, Line, other
from ttt_studio.game.results import result_words
from ttt_studio.study import Note, Study
from ttt_studio.study.captions import shown_marks
from ttt_studio.study.graph import PositionGraph
from ttt_studio.study.notes import ANALYSIS, ANONYMOUS, DEFAULT_AUTHOR
from ttt_studio.text import one_line, printable

_MAP_REACH = 5
"""Moves to either side of the cursor. A page shows as many of them as it has room for."""


class Broadcast(NamedTuple):
    study: Study
    """What the cursor is in: the game, or a proof."""
    line: Line
    """The cursor's position."""
    rows: Rows | None = None
    """The cells as they lie on the workbench's screen."""
    shows_numbers: bool = True
    shows_values: bool = True
    hides_future: bool = False
    """While guessing or sparring, nothing may give later moves away."""
    analysis: Analysis | None = None
    """Of the cursor's position."""
    curve: Sequence[Moment] = ()
    """The scores along the line that the cursor follows."""
    findings: Findings | None = None
    """For the values on the map."""
    ghosts: Sequence[int] = ()
    """The moves of the candidate's line that is being pointed at."""
    proof_of: Study | None = None
    """The game, if `study` is a proof of one of its positions."""

    @property
    def game(self) -> Study:
        return self.study if self.proof_of is None else self.proof_of


State = dict[str, object]
"""What the overlay's script is sent."""


def _players(on_air: Broadcast) -> State:
    game, line = on_air.game, on_air.line
    details = game.details
    result = game.result if line == game.played else None
    about = [details[kind] for kind in ("title", "event", "date") if kind in details]
    return {
        "x": one_line(details.get("x", "")),
        "o": one_line(details.get("o", "")),
        "event": one_line(" · ".join(about)),
        "result": result_words(result) if result else "",
        "to_move": None if result or line.result else line.to_move,
        "has_stones": has_stones(game.rules),
    }


def _board(on_air: Broadcast) -> State:
    line = on_air.line
    ghosts = _ghosts(on_air)
    if on_air.proof_of is not None:
        numbers_from = on_air.study.played.ply + 1
    elif on_air.shows_numbers and not ghosts:  # Two runs of numbers would be taken for one.
        numbers_from = 1
    else:
        numbers_from = None
    board = board_svg(
        line,
        _shown(on_air, shown_marks(on_air.study[line])),
        played=on_air.game.played,
        numbers_from=numbers_from,
        counts_from_one=True,
        extras=ghosts,
        rows=on_air.rows,
    )
    return {"board": board, "banner": _banner(on_air)}


def _ghosts(on_air: Broadcast) -> list[Part]:
    ghosts, side = [], on_air.line.to_move
    for number, move in enumerate(on_air.ghosts if _shows_values(on_air) else (), 1):
        if move != PASS:
            ghosts.append(Part("ghost", (move,), str(number), side))
        side = other(side)
    return ghosts


def _banner(on_air: Broadcast) -> str:
    if on_air.proof_of is not None:
        return f"PROOF from move {on_air.study.played.ply + 1}"
    left_at = on_air.game.played.shared_with(on_air.line).ply
    return f"WHAT-IF from move {left_at + 1}" if left_at < on_air.line.ply else ""


def _bar(on_air: Broadcast) -> State:
    if not _shows_values(on_air):
        return {"bar": ""}
    return {"bar": evaluation_bar(on_air.analysis.score if on_air.analysis else None, on_air.line.rules)}


def _graph(on_air: Broadcast) -> State:
    if not _shows_values(on_air) or len(on_air.curve) < 2:
        return {"graph": ""}
    return {"graph": evaluation_graph(on_air.curve, on_air.line.ply, on_air.game.played)}


def _comment(on_air: Broadcast) -> State:
    comments = []
    for note in _shown(on_air, on_air.study[on_air.line].comments):
        author = "" if note.author in (ANONYMOUS, DEFAULT_AUTHOR) else note.author
        comments.append({"author": one_line(author), "text": printable(note.text)})
    verdict = on_air.analysis.verdict if on_air.analysis and _shows_values(on_air) else UNKNOWN
    return {
        "move": on_air.line.label,
        "verdict": str(verdict) if verdict.result else "",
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
        if on_air.proof_of is not None:  # A proof takes the way to its start for the game, even in a what-if.
            study = study.set_played(study.played.shared_with(on_air.proof_of.played))
        if self._graph is None or self._graph.study.start != study.start:
            self._graph = PositionGraph(study)
        self._graph.follow(study)
        verdict = on_air.findings.verdict if on_air.findings and on_air.shows_values else None
        return {"map": map_svg(study, verdict=verdict, current=on_air.line, reach=_MAP_REACH, graph=self._graph)}


def _shows_values(on_air: Broadcast) -> bool:
    return on_air.shows_values and not on_air.hides_future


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

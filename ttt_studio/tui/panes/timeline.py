"""The scrubber: the moves by name while they fit, or else a track under a graph of who was better."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate

from textual import events
from textual.geometry import Size

from ttt_studio.game import Result
from ttt_studio.tui.panes.pane import Pane
from ttt_studio.tui.text import width_of
from ttt_studio.workbench.spans import SIDE_TONES, Span, Spans
from ttt_studio.workbench.views.timeline import TimelineStop, TimelineView, timeline_view

_LEANS: dict[Result | None, str] = {"x": "▲", "o": "▼"}
_NARROW_GLYPHS = {"??": "⁇", "?!": "⁈"}
"""Or the mistakes of neighbouring moves would run together."""
_BLOCKS = " ▁▂▃▄▅▆▇█"
_LONGEST_LINK = 4
_WIDEST_MOVE = 6
_LEFT, _RIGHT = 3, 11
"""The columns beside the graph, for its legend and for the score."""
_AROUND_BOARD = 5
"""Two bars, the board's border and its row of letters."""
_GRAPH_ROWS = 3


def timeline_height(has_graph: bool, board_rows: int, terminal: Size) -> int:
    """Returns the rows that the timeline takes. It gives them up to let a whole board show."""
    if not has_graph:
        return 1
    return max(1, min(terminal.height - board_rows - _AROUND_BOARD, _GRAPH_ROWS))


class Timeline(Pane[TimelineView], can_focus=False):
    VIEW = timeline_view
    STAGES = ("board", "map", "comparison")
    DEFAULT_CLASSES = ""

    _plies: tuple[int, ...] = (0,)
    _edges: tuple[int, ...] = ()
    """The column at which each of `_plies` gives way to the next."""

    def fit(self, view: TimelineView, terminal: Size) -> None:
        self.styles.height = timeline_height(view.has_graph, view.board_rows, terminal)

    def paint(self, view: TimelineView, width: int, height: int) -> list[Spans]:
        names = sum(len(stop.name) + len("[▲]") for stop in view.stops)
        link = min((width - names) // len(view.stops), _LONGEST_LINK)
        if link > 0 and not view.has_graph:
            stops = [_named(view, ply, link) for ply in range(len(view.stops))]
            self._plies, self._edges = tuple(range(len(stops))), tuple(accumulate(map(width_of, stops)))
            return [[span for spans in stops for span in spans]]
        self._plies = plies = _columns(view, max(width - _LEFT - _RIGHT, 2))
        self._edges = tuple(range(_LEFT + 1, _LEFT + len(plies) + 1))
        return _graph(view, plies, height)

    def _scrub_to(self, event: events.MouseEvent) -> None:
        if self.view is not None:
            index = min(bisect_right(self._edges, event.x), len(self._plies) - 1)
            self.request(partial(self.view.go_to_ply, self._plies[index]))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self._scrub_to(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._scrub_to(event)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def scroll_by(self, rows: int) -> None:
        if self.view is not None:
            self.request(partial(self.view.step, 1 if rows > 0 else -1))


def _named(view: TimelineView, ply: int, link: int) -> Spans:
    stop = view.stops[ply]
    name, tone = stop.name + _LEANS.get(stop.winner, ""), SIDE_TONES[stop.winner]
    label = Span(f"[{name}]", f"{tone} cursor") if ply == view.ply else Span(f" {name} ", tone)
    if not ply:
        return [label]
    return [Span(("╌" if stop.is_what_if else "━") * link, tone if stop.winner in _LEANS else "faint"), label]


def _columns(view: TimelineView, width: int) -> tuple[int, ...]:
    """The ply that each column shows. Where moves must share a column, it shows the cursor or a mistake."""
    count = len(view.stops)
    if count <= width:
        columns = min(width, count * _WIDEST_MOVE)
        return tuple(column * count // columns for column in range(columns))
    groups = (range(column * count // width, (column + 1) * count // width) for column in range(width))
    return tuple(max(group, key=partial(_prominence, view)) for group in groups)


def _prominence(view: TimelineView, ply: int) -> int:
    if ply == view.ply:
        return 2
    return 1 if view.stops[ply].glyph else 0


def _graph(view: TimelineView, plies: tuple[int, ...], height: int) -> list[Spans]:
    stops = [view.stops[ply] for ply in plies]
    count = Span(f" {view.ply}/{len(view.stops) - 1}", "faint")
    standing = Span(f" {view.standing}", "estimate" if view.stops[view.ply].winner is None else "bold")
    track = _track(view, plies)
    if not any(stop.share is not None for stop in view.stops):
        return [*[[]] * (height - 1), [Span("   "), *track, count]]
    if height == 1:  # The graph and the track share the row, and the track's marks come first.
        marked = [mark if mark.text not in "━╌" else _level(stop) for mark, stop in zip(track, stops, strict=True)]
        return [[Span(" X ", "x"), *marked, count]]
    if height == 2:
        return [[Span(" X ", "x"), *map(_level, stops), standing], [Span("   "), *track, count]]
    return [
        [Span(" X ", "x"), *map(_above, stops), standing],
        [Span(" O ", "o"), *map(_below, stops)],
        [Span("   "), *track, count],
    ]


def _track(view: TimelineView, plies: tuple[int, ...]) -> Spans:
    """A mistake's glyph starts in its move's first column, and the cursor is in its last."""
    track = [Span("╌", "what-if") if view.stops[ply].is_what_if else Span("━", "grid") for ply in plies]
    for column, ply in enumerate(plies):
        glyph = view.stops[ply].glyph
        if glyph and plies.index(ply) == column:
            tone = "mark" if glyph == "?!" else "bad bold"
            if plies.count(ply) <= len(glyph):
                glyph = _NARROW_GLYPHS.get(glyph, glyph)
            for offset, character in enumerate(glyph[: len(plies) - column]):
                track[column + offset] = Span(character, tone)
    knob = len(plies) - 1 - plies[::-1].index(view.ply)
    track[knob] = Span("█", "bold")
    return track


def _block(fraction: float) -> str:
    return _BLOCKS[round(max(0, min(fraction, 1)) * (len(_BLOCKS) - 1))]


def _level(stop: TimelineStop) -> Span:
    """X's share of one row."""
    if stop.share is None:
        return Span("·", "grid")
    return Span(_block(max(stop.share, 0.1)), "x" if stop.share >= 0.5 else "o")


def _above(stop: TimelineStop) -> Span:
    """X's lead, rising from the middle. A level game keeps a thin line."""
    if stop.share is None:
        return Span(".", "grid")
    block = _block(2 * stop.share - 1)
    return Span("_", "grid") if block == " " else Span(block, "x")


def _below(stop: TimelineStop) -> Span:
    """O's lead, hanging from the middle. No block hangs from a cell's top, so one that stands is reversed."""
    if stop.share is None or _block(2 * stop.share) == "█":
        return Span(" ")
    block = _block(2 * stop.share)
    return Span("█", "o") if block == " " else Span(block, "o cursor")

"""The map of a study as SVG. On a page, `web/map.js` makes its moves clickable and `web/map.css` gives it a theme."""

from collections.abc import Callable, Iterator
from html import escape

from ttt_studio.analysis import Verdict
from ttt_studio.export import palette
from ttt_studio.export.svg import centred_text, element, picture, text_width
from ttt_studio.game import Line, Result
from ttt_studio.game.identity import Merge
from ttt_studio.game.results import result_words
from ttt_studio.study import Study
from ttt_studio.study.cursor import Cursor
from ttt_studio.study.graph import PositionGraph
from ttt_studio.study.map_columns import Slot, slots
from ttt_studio.study.map_layout import LONGEST_NAME, VALUE_SIGNS, Column, Junction, MapLayout, MapStop, MapStyle
from ttt_studio.study.map_selection import around, everything, fits_whole
from ttt_studio.text import one_line, shortened

_LETTER, _PADDING, _PILL = 7, 12, 20
_GAP, _TRACK, _BEND, _FOLD = 20, 8, 8, 40
_LANE, _TOP, _MARGIN = 36, 44, 10
_TITLE = "The map of the game's lines"
_MOST_NODES = 3000
_LANES_IN_REACH = 3


def map_svg(
    study: Study,
    *,
    verdict: Callable[[Line], Verdict] | None = None,
    current: Line | None = None,
    reach: int | None = None,
    fold: bool = False,
    wrap: int | None = None,
    merge: Merge = "transpositions",
    address: Callable[[Line], str] = str,
    graph: PositionGraph | None = None,
) -> str:
    """Returns the map, with values if given `verdict`, and with the move `current` marked.

    `reach` crops it to so many moves either side of `current`, and `fold` folds long quiet runs. `wrap` is for paper:
    the map goes on in rows of at most so many pixels, on a white ground. Each move carries the `address` of every line
    that makes it. A `graph` that follows the study spares a huge one being indexed again.
    """
    graph = graph or PositionGraph(study, merge)
    cursor = Cursor.at(study, current or study.played)
    is_whole = fits_whole(study) if reach is not None else fits_whole(study, _MOST_NODES)
    style = MapStyle(names_take_lanes=False, shows_review=verdict is not None)
    layout = MapLayout(graph, everything(graph) if is_whole else around(graph, cursor.route), style)
    marked = layout.stop_of(cursor.line) if current else None
    centre = marked or layout.start
    kept = range(centre.ply, centre.ply + 1) if fold else range(len(layout.columns))
    drawing = _MapDrawing(layout, slots(layout, _slot_width, _FOLD, kept), verdict, address, marked)
    if wrap is not None:
        return drawing.wrapped(wrap)
    if reach is None:
        return drawing.window(range(len(layout.columns)), range(layout.lanes))
    plies = _around(centre.ply, reach, len(layout.columns))
    lanes = 1 + max(layout.columns[ply].stops[-1].lane for ply in plies)
    return drawing.window(plies, _around(centre.lane, _LANES_IN_REACH, lanes))


def _around(centre: int, reach: int, count: int) -> range:
    first = max(min(centre - reach, count - 2 * reach - 1), 0)
    return range(count)[first : first + 2 * reach + 1]


def _pill_width(column: Column) -> int:
    return column.width * _LETTER + _PADDING


def _slot_width(column: Column) -> int:
    return _pill_width(column) + _GAP + _TRACK * (column.tracks - 1)


def _y(lane: int) -> int:
    return _TOP + lane * _LANE


class _MapDrawing:
    def __init__(
        self,
        layout: MapLayout,
        slots: list[Slot],
        verdict: Callable[[Line], Verdict] | None,
        address: Callable[[Line], str],
        current: MapStop | None,
    ) -> None:
        self._layout, self._slots = layout, slots
        self._verdict, self._address, self._current = verdict, address, current
        self._right = 0.0
        """How far what was last drawn reaches."""

    def window(self, plies: range, lanes: range) -> str:
        """Returns a picture of these columns and lanes."""
        content = self._content(plies, lanes)
        left, top = self._slots[plies[0]].left - _MARGIN, _y(lanes[0]) - _TOP
        box = left, top, round(self._right) + _MARGIN - left, _y(lanes[-1]) + _PILL - top
        return picture("map", _TITLE, content, box, 1, font_size=12)

    def wrapped(self, most_width: int) -> str:
        """Returns a picture of all the columns, in rows like the staves of music."""
        rows, top, widest = [], 0, 0
        for plies in self._rows(most_width - _GAP - _MARGIN):
            columns = self._layout.columns[max(plies.start - 1, 0) : plies.stop]
            junctions = (junction for column in columns for junction in column.junctions)
            lanes = range(1 + max(junction.lanes[-1] for junction in junctions))
            content = self._content(plies, lanes)
            left = self._slots[plies[0]].left - _GAP
            width, height = min(round(self._right) + _MARGIN - left, most_width), _y(lanes[-1]) + _PILL
            box = f"{left} 0 {width} {height}"
            rows.append(element("svg", "", content, y=top, width=width, height=height, viewBox=box))
            top, widest = top + height + _MARGIN, max(widest, width)
        ground = element("rect", width=widest, height=top, fill=palette.PAPER)
        return picture("map", _TITLE, ground + "".join(rows), (0, 0, widest, top), 1, font_size=12)

    def _rows(self, room: int) -> Iterator[range]:
        first = 0
        for slot in dict.fromkeys(self._slots):
            self._content(slot.plies, range(self._layout.lanes))  # To learn how far its names and captions reach.
            if self._right - self._slots[first].left > room and slot.plies.start > first:
                yield range(first, slot.plies.start)
                first = slot.plies.start
        yield range(first, len(self._slots))

    def _content(self, plies: range, lanes: range) -> str:
        self._right = 0
        rails: dict[bool, list[str]] = {False: [], True: []}
        for column in self._layout.columns[max(plies.start - 1, 0) : plies.stop]:
            for junction in column.junctions:
                for is_played, path in self._rails(column, junction):
                    rails[is_played].append(path)
        parts = [
            element("path", "map-rail", d="".join(rails[False]), fill="none", stroke=palette.FAINT, stroke_width=1.5),
            element("path", "map-rail played", d="".join(rails[True]), fill="none", stroke=palette.INK, stroke_width=4),
        ]
        for slot in dict.fromkeys(self._slots[ply] for ply in plies):
            parts += self._column(slot, lanes)
        return "".join(parts)

    def _middle(self, ply: int) -> float:
        slot = self._slots[ply]
        return slot.left + (_FOLD - _GAP if slot.is_fold else _pill_width(self._layout.columns[ply])) / 2

    def _rails(self, column: Column, junction: Junction) -> Iterator[tuple[bool, str]]:
        """Each line into and out of a position as a path, with whether it was played."""
        first = junction.ways_in[0]
        slot = self._slots[first.ply]
        here, level = self._middle(first.ply), _y(first.lane)
        track = slot.left + _pill_width(column) + _GAP // 2 + _TRACK * junction.track
        for stop in junction.ways_in[1:]:
            y = _y(stop.lane)
            bend = _BEND if y > level else -_BEND
            path = f"M{here:g} {y}H{track - _BEND}q{_BEND} 0 {_BEND} {-bend}V{level + bend}"
            # Into a last move it runs back to that move, and otherwise on with the line.
            onward = _BEND if junction.ways_on else -_BEND
            yield False, path + f"q0 {-bend} {onward} {-bend}" + ("" if junction.ways_on else f"H{here:g}")
        for stop in junction.ways_on:
            there, y = self._middle(stop.ply), _y(stop.lane)
            if y == level:
                yield stop.played, f"M{here:g} {y}H{there:g}"
            else:
                down = f"H{track - _BEND}q{_BEND} 0 {_BEND} {_BEND}V{y - _BEND}q0 {_BEND} {_BEND} {_BEND}"
                yield False, f"M{here:g} {level}{down}H{there:g}"

    def _column(self, slot: Slot, lanes: range) -> Iterator[str]:
        ply = slot.plies[0]
        column, middle = self._layout.columns[ply], self._middle(ply)
        self._right = max(self._right, slot.left + slot.width - _GAP // 2)
        if ply:
            number = f"{ply}–{slot.plies[-1]}" if slot.is_fold else str(ply)
            yield centred_text(number, "map-number", middle, _y(lanes[0]) - _TOP + 10, 9, palette.FAINT)
        for stop in column.stops:
            if stop.lane not in lanes:
                continue
            if slot.is_fold:
                yield self._pill("⋯", "map-fold", middle, stop, _FOLD - _GAP, None)
            else:
                yield from self._stop(stop, slot, _pill_width(column))

    def _stop(self, stop: MapStop, slot: Slot, width: int) -> Iterator[str]:
        result = self._result(stop.line)
        lines = [node.line for node in stop.edge.all_nodes] if stop.edge else [stop.line]
        addresses = "|".join(map(self._address, lines))
        middle, y = self._middle(stop.ply), _y(stop.lane)
        yield self._pill(stop.label, "map-move", middle, stop, width, result, data_at=addresses)
        right = slot.left + width
        if result and stop.edge and result != self._result(stop.edge.source.line) and not stop.is_last:
            yield centred_text(VALUE_SIGNS[result], f"map-value {result}", right + 2, y - 12, 9, _colour(result))
        if stop.name:
            name = shortened(one_line(stop.name), self._letters_for_name(stop))
            yield self._words(name, "map-name", slot.left + 2, y - 17, palette.WHAT_IF, font_style="italic")
        result = result or stop.line.result
        if stop.joins_afar:
            yield self._words("≡", "map-number", right + 4, y, palette.FAINT)
        elif stop.is_last and stop.hidden:
            yield self._words("⋯", "map-number", right + 2, y, palette.FAINT)
        elif stop.is_last and result:
            words = result_words(result) if self._layout.has_room_after(stop) else VALUE_SIGNS[result]
            yield self._words(words, f"map-value {result}", right + 3, y, _colour(result))

    def _letters_for_name(self, stop: MapStop) -> int:
        """As many as fit before the next name along the lane."""
        neighbour = self._layout.next_named(stop)
        if neighbour is None:
            return LONGEST_NAME
        room = self._slots[neighbour.ply].left - self._slots[stop.ply].left
        return min(int(room * len(stop.name) / text_width(stop.name) / 10), LONGEST_NAME)

    def _result(self, line: Line) -> Result | None:
        return self._verdict(line).result if self._verdict else None

    def _pill(
        self, label: str, kind: str, middle: float, stop: MapStop, width: int, result: Result | None, **more: str
    ) -> str:
        classes = [kind, result or ""]
        outline: dict[str, object] = {"stroke": palette.FAINT}
        weight = {}
        if stop.played:
            classes.append("played")
            outline, weight = {"stroke": palette.INK, "stroke_width": 2}, {"font_weight": "bold"}
        if stop is self._current:
            classes.append("current")
            outline = {"stroke": palette.WHAT_IF, "stroke_width": 4}
        y, fill = _y(stop.lane), palette.TINTS[result] if result else palette.PAPER
        box = {"x": middle - width / 2, "y": y - _PILL // 2, "width": width, "height": _PILL}
        shape = element("rect", **box, rx=_PILL // 2, fill=fill, **outline)
        words = element("text", "", escape(label), x=middle, y=y + 4, fill=palette.INK, **weight)
        return element("g", " ".join(filter(None, classes)), shape + words, **more)

    def _words(self, words: str, classes: str, left: float, y: float, colour: str, **more: str) -> str:
        self._right = max(self._right, left + 10 * text_width(words))
        return centred_text(words, classes, left, y, 10, colour, text_anchor="start", **more)


def _colour(result: Result | None) -> str:
    return palette.SIDES[result] if result in ("x", "o") else palette.FAINT

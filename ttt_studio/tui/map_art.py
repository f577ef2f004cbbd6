"""Drawing the part of the map that is in view."""

from typing import NamedTuple

from ttt_studio.game import Line, Result
from ttt_studio.game.results import result_words
from ttt_studio.study.map_columns import Slot
from ttt_studio.study.map_layout import LONGEST_NAME, VALUE_SIGNS, Column, Junction, MapStop
from ttt_studio.tui.map_boards import map_board
from ttt_studio.tui.map_canvas import DOWN, LEFT, RIGHT, UP, Canvas, rail_letter
from ttt_studio.tui.text import fitted
from ttt_studio.workbench.place import Grid
from ttt_studio.workbench.spans import SIDE_TONES, Do, Span, Spans
from ttt_studio.workbench.views.map_view import MapView

FOLD_WIDTH = 6
_REACH_OF_WORDS = LONGEST_NAME
"""A name or a caption can reach into view from a move this far to the left of it."""


class Spacing(NamedTuple):
    """How much room a move takes. With boards, a lane has a row for names, one for its line, and then the board."""

    board_rows: int = 0
    board_columns: int = 0
    rail: int = 1
    """The cells of rail either side of where lines part and meet. A narrow pane does without."""

    @staticmethod
    def with_boards(grid: Grid, height: int) -> "Spacing":
        """Boards as large as leaves room for three lanes or so."""
        rows = min(max(height // 3 - 2, 5), 9)
        return Spacing(min(rows, len(grid)), min(rows + 2, len(grid[0])))

    @property
    def lane_height(self) -> int:
        return self.board_rows + 2 if self.board_rows else 1

    def row_of(self, lane: int) -> int:
        return lane * self.lane_height + (1 if self.board_rows else 0)

    def first_track(self, column: Column) -> int:
        """How far into the column its lines part and meet: past the moves, their brackets, and a sign for a value."""
        moves = max(column.width + 2, 2 * self.board_columns + 1)
        return moves + self.rail + 1 if column.parts_or_meets else moves + self.rail

    def width_of(self, column: Column) -> int:
        return self.first_track(column) + (column.tracks + self.rail if column.parts_or_meets else 1)


class MapPainter:
    def __init__(self, view: MapView, slots: list[Slot], spacing: Spacing, columns: range, rows: range) -> None:
        self._view, self._slots, self._spacing = view, slots, spacing
        self._layout, self._route = view.plan.layout, view.plan.route
        self._canvas = Canvas(columns, rows)
        self._numbers = Canvas(columns, range(1))
        self._lanes = range(rows.start // spacing.lane_height, rows.stop // spacing.lane_height + 1)

    def rows(self) -> list[Spans]:
        """Returns a row of move numbers, and under it the window on the map."""
        window = self._canvas.columns
        in_view = [
            slot
            for slot in dict.fromkeys(self._slots)
            if slot.left + slot.width + _REACH_OF_WORDS > window.start and slot.left < window.stop
        ]
        for slot in in_view:
            self._column(slot)
        for slot in in_view:
            for stop in self._stops(slot):
                if stop.name:
                    y = self._spacing.row_of(stop.lane) - 1
                    name = fitted(stop.name, self._room_for_name(stop))
                    self._words(slot.left, y, Span(f" {name}", "what-if"), stop)
        return self._numbers.spans() + self._canvas.spans()

    def _room_for_name(self, stop: MapStop) -> int:
        neighbour = self._layout.next_named(stop)
        if neighbour is None:
            return LONGEST_NAME
        return min(self._slots[neighbour.ply].left - self._slots[stop.ply].left - 1, LONGEST_NAME)

    def _stops(self, slot: Slot) -> list[MapStop]:
        return [stop for stop in self._layout.columns[slot.plies[0]].stops if stop.lane in self._lanes]

    def _column(self, slot: Slot) -> None:
        ply = slot.plies[0]
        column = self._layout.columns[ply]
        if slot.is_fold:
            for stop in self._stops(slot):
                middle = self._stop_ahead(stop, len(slot.plies) // 2)
                y = self._spacing.row_of(stop.lane)
                right = self._canvas.write(slot.left, y, " ⋯ ", "faint", self._go(middle))
                self._rail(right, slot.left + slot.width, stop)
            return
        if ply:
            self._numbers.write(slot.left + 1, 0, str(ply), "bold" if ply == self._view.ply else "faint")
            self._numbers.mark_cuts(range(slot.left + 1, slot.left + 1 + len(str(ply))), 0)
        first_track = slot.left + self._spacing.first_track(column)
        for junction in column.junctions:
            self._horizontals(junction, slot, first_track + junction.track)
        for junction in column.junctions:
            if len(junction.lanes) > 1:
                self._vertical(junction, first_track + junction.track)
        for stop in self._stops(slot):
            self._move(stop, slot.left)

    def _stop_ahead(self, stop: MapStop, moves: int) -> MapStop:
        for _ in range(moves):
            stop = self._layout.junction_after(stop).ways_on[0]
        return stop

    def _go(self, stop: MapStop) -> Do:
        return Do(self._view.go, self._route.get(stop, stop.line))

    def _result(self, line: Line) -> Result | None:
        return self._view.analyst.verdict(line).result if self._view.analyst else None

    # Moves

    def _move(self, stop: MapStop, x: int) -> None:
        line, y = self._route.get(stop, stop.line), self._spacing.row_of(stop.lane)
        if self._spacing.board_rows:
            board = map_board(line, self._view.grid, self._spacing.board_rows, self._spacing.board_columns)
            for below, spans in enumerate(board, y + 1):
                self._canvas.write_spans(x, below, spans, self._go(stop))
        tone = self._move_tone(stop)
        label = [Span(line.name + stop.signs, tone), self._sign(stop)]
        if stop in self._route and stop.ply == self._view.ply:
            label = [Span(f"[{''.join(span.text for span in label)}]", f"{tone} cursor")]
        else:
            label = [Span(" "), *label, Span(" ")]
        right = self._canvas.write_spans(x, y, label, self._go(stop))
        self._canvas.mark_cuts(range(x + 1, right - 1), y)
        caption = self._caption(stop) if self._has_caption(stop) else None
        if caption:
            self._words(right, y, caption, stop)

    def _move_tone(self, stop: MapStop) -> str:
        result = self._result(stop.line)
        if result in ("x", "o"):
            return SIDE_TONES[result] if stop.played else f"{SIDE_TONES[result]} light"
        if stop.played:
            return "bold"
        return "what-if" if stop in self._route else ""

    def _sign(self, stop: MapStop) -> Span:
        """The one letter that ends a move's label: that its line goes on unseen, or who wins if that is news."""
        if stop.joins_afar:
            return Span("≡", "faint")
        if stop.hidden and stop.is_last:
            return Span("⋯", "faint")
        result = self._result(stop.line)
        if stop.is_last:
            is_news = not self._has_caption(stop)
        else:
            is_news = stop.edge is not None and result != self._result(stop.edge.source.line)
        if result and is_news:
            return Span(VALUE_SIGNS[result], SIDE_TONES[result])
        return Span("+" if stop.hidden else "", "faint")

    def _has_caption(self, stop: MapStop) -> bool:
        is_the_end = stop.is_last and not stop.hidden and not stop.joins_afar
        return is_the_end and self._layout.has_room_after(stop)

    def _caption(self, stop: MapStop) -> Span | None:
        """How a line ends."""
        result = self._result(stop.line) or stop.line.result
        if result:
            return Span(f" {result_words(result)}", _caption_tone(result))
        score = self._view.analyst.score(stop.line) if self._view.analyst else None
        return Span(f" {score}".replace("≈ ", "≈"), "estimate") if score else None

    def _words(self, x: int, y: int, words: Span, stop: MapStop) -> None:
        right = self._canvas.write(x, y, words.text, words.tone, self._go(stop))
        self._canvas.mark_cuts(range(x + 1, right), y)

    # Rails

    def _tone(self, stop: MapStop) -> str:
        if stop.played:
            return "" if stop in self._route else "faint"
        return "what-if" if stop in self._route else "faint"

    def _rail(self, left: int, right: int, stop: MapStop) -> None:
        """A stretch of the line that leads to or from this stop."""
        letter = rail_letter(LEFT | RIGHT, stop.played)
        self._canvas.write(left, self._spacing.row_of(stop.lane), letter * (right - left), self._tone(stop))

    def _horizontals(self, junction: Junction, slot: Slot, track: int) -> None:
        for stop in junction.ways_in:
            if stop.lane in self._lanes and not stop.is_last:
                self._rail(slot.left, track, stop)
        for stop in junction.ways_on:
            if stop.lane in self._lanes:
                self._rail(track, slot.left + slot.width, stop)

    def _vertical(self, junction: Junction, x: int) -> None:
        """It passes in front of the lines that it crosses, so that it never seems to end at one."""
        row_of = self._spacing.row_of
        ways_in = {row_of(stop.lane): stop for stop in junction.ways_in}
        ways_on = {row_of(stop.lane): stop for stop in junction.ways_on}
        top, bottom = row_of(junction.lanes[0]), row_of(junction.lanes[-1])
        taken = [row for ways in (ways_in, ways_on) for row, stop in ways.items() if stop in self._route]
        on_route = range(min(taken), max(taken) + 1) if len(set(taken)) > 1 else range(0)
        window = self._canvas.rows
        for y in range(max(top, window.start), min(bottom + 1, window.stop)):
            arms = 0
            for arm, is_there in ((UP, y > top), (DOWN, y < bottom), (LEFT, y in ways_in), (RIGHT, y in ways_on)):
                if is_there:
                    arms |= arm
            stop = ways_on.get(y) or ways_in.get(y)
            if y in on_route:
                tone = "what-if"
            else:
                tone = self._tone(stop) if stop and stop.played else "faint"
            self._canvas.write(x, y, rail_letter(arms, is_heavy=bool(stop and stop.played)), tone)


def _caption_tone(result: Result) -> str:
    return "faint" if result == "draw" else f"{SIDE_TONES[result]} light"

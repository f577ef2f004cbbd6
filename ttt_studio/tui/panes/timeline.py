"""The scrubber: the line being followed, coloured by who is winning at each move."""

from bisect import bisect_right
from itertools import accumulate

from textual import events

from ttt_studio.game import Line, Result
from ttt_studio.tui.look import LEANS
from ttt_studio.tui.panes.pane import Pane, Span, Spans, width_of

_LONGEST_LINK = 4


class Timeline(Pane):
    _plies: list[int]
    _edges: list[int]
    """The column at which each of `_plies` gives way to the next."""

    def paint(self, width: int, height: int) -> list[Spans]:
        session = self.bench.session
        lines = list((session.line if session.quiz else session.cursor.end).ancestry())[::-1]
        left_at = session.study.played.shared_with(session.cursor.end).ply
        names = sum(len(line.name) + len("[▲]") for line in lines)
        link = min((width - names) // len(lines), _LONGEST_LINK)
        stops = self._named(lines, left_at, link) if link > 0 else self._bar(lines, left_at, width)
        self._plies = [ply for ply, _ in stops]
        self._edges = list(accumulate(width_of(spans) for _, spans in stops))
        return [[span for _, spans in stops for span in spans]]

    def _named(self, lines: list[Line], left_at: int, link: int) -> list[tuple[int, Spans]]:
        stops = []
        for line in lines:
            leader = self._leader(line)
            name, style = line.name + LEANS.get(leader, ""), self.look.sides[leader]
            is_here = line.ply == self.bench.session.line.ply
            stop = Span(f"[{name}]", style + self.look.cursor) if is_here else Span(f" {name} ", style)
            track = ("━" if line.ply <= left_at else "╌") * link if line.ply else ""
            stops.append((line.ply, [Span(track, style if leader in LEANS else self.look.faint), stop]))
        return stops

    def _bar(self, lines: list[Line], left_at: int, width: int) -> list[tuple[int, Spans]]:
        """For a line too long to name its moves: one column for each part of it."""
        here, last = self.bench.session.line.ply, len(lines) - 1
        count = f" {here:>{len(str(last))}}/{last} "
        columns = max(width - len(count) - 1, 2)
        knob = round(here * (columns - 1) / max(last, 1))
        stops = [(0, [Span(" ")])]
        for column in range(columns):
            ply = here if column == knob else round(column * last / (columns - 1))
            leader = self._leader(lines[ply])
            track = {"x": "▀", "o": "▄"}.get(leader or "", "━" if ply <= left_at else "╌")
            stops.append((ply, [Span("█", self.look.bold) if column == knob else Span(track, self.look.sides[leader])]))
        return [*stops, (last, [Span(count, self.look.faint)])]

    def _leader(self, line: Line) -> Result | None:
        return self.bench.analyst.verdict(line).result if self.bench.shows_values else None

    async def _scrub(self, ply: int) -> None:
        def move() -> None:
            session = self.bench.session
            session.cursor = session.cursor.to_ply(max(ply, 0))

        await self.bench.interrupt(move)

    async def _scrub_to(self, event: events.MouseEvent) -> None:
        await self._scrub(self._plies[min(bisect_right(self._edges, event.x), len(self._plies) - 1)])

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        await self._scrub_to(event)

    async def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            await self._scrub_to(event)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    async def on_mouse_scroll_down(self) -> None:
        await self._scrub(self.bench.session.line.ply + 1)

    async def on_mouse_scroll_up(self) -> None:
        await self._scrub(self.bench.session.line.ply - 1)

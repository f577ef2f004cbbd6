"""The screen that is always there: it lays the panes out, and tells each what it shows."""

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from ttt_studio.tui.panes.bars import KeyBar, StatusBar
from ttt_studio.tui.panes.board import BoardPane
from ttt_studio.tui.panes.comparison import ComparisonPane
from ttt_studio.tui.panes.lines import LinesPane
from ttt_studio.tui.panes.live import LiveBoard, Wall
from ttt_studio.tui.panes.map import MapPane
from ttt_studio.tui.panes.pane import FaultGuard, Pane
from ttt_studio.tui.panes.texts import NotesPane, PanelPane
from ttt_studio.tui.panes.timeline import Timeline
from ttt_studio.workbench.bench import Workbench

SIDE_PANES: tuple[type[Pane[Any]], ...] = (LiveBoard, MapPane, LinesPane, PanelPane, NotesPane, Wall, ComparisonPane)
"""From the top down. They have the whole width on a stage that lacks the board."""


class BoardScreen(Screen[None], inherit_bindings=False):
    def __init__(self, guard: FaultGuard) -> None:
        super().__init__()
        self._guard = guard
        kinds: list[type[Pane[Any]]] = [StatusBar, BoardPane, *SIDE_PANES, Timeline, KeyBar]
        self._panes = {kind: kind(guard) for kind in kinds}
        for pane in self._panes.values():
            pane.display = False

    def compose(self) -> ComposeResult:
        yield self._panes[StatusBar]
        side = Vertical(*(self._panes[kind] for kind in SIDE_PANES), id="side")
        yield Horizontal(self._panes[BoardPane], side, id="middle")
        yield self._panes[Timeline]
        yield self._panes[KeyBar]

    def show(self, bench: Workbench) -> None:
        stage = bench.stage
        for kind, pane in self._panes.items():
            with self._guard():
                pane.show(kind.VIEW(bench) if stage in kind.STAGES else None)

    def scroll_pane(self, pages: int) -> None:
        """The chosen pane, or else the notes, or whatever has the stage."""
        shown = [pane for kind, pane in self._panes.items() if kind in SIDE_PANES and pane.display]
        pane = self.focused if isinstance(self.focused, Pane) and self.focused.display else shown[-1]
        pane.scroll_by(pages * max(pane.size.height - 1, 1))

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self.app.size:
            # Textual answers each resize with another, so two different ones in the queue would alternate for ever.
            event.prevent_default().stop()
            return
        for pane in self._panes.values():
            pane.repaint()

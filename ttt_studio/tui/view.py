"""How the user chose to see things. It outlasts a change of game or file."""

from dataclasses import dataclass

from textual.timer import Timer

from ttt_studio.export import Merge
from ttt_studio.tui.panes.pane import Pane


@dataclass
class View:
    values: bool = True
    merge: Merge = "transpositions"
    """Which twins an exported graph joins."""
    authors: list[str] | None = None
    """Whose notes are exported; by default everyone's."""
    panel: type[Pane] | None = None
    """The pane that is open beside the lines."""
    autoplay: Timer | None = None

    def toggle(self, panel: type[Pane]) -> None:
        self.panel = None if self.panel is panel else panel

    def stop_autoplay(self) -> None:
        if self.autoplay:
            self.autoplay.stop()
        self.autoplay = None

"""How the user chose to see things. It outlasts a change of game or file."""

from dataclasses import dataclass

from textual.timer import Timer

from ttt_studio.export import Merge


@dataclass
class View:
    values: bool = True
    merge: Merge = "transpositions"
    """Which twins an exported graph joins."""
    autoplay: Timer | None = None

    def stop_autoplay(self) -> None:
        if self.autoplay:
            self.autoplay.stop()
        self.autoplay = None

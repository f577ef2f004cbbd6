"""The wall of live games."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from ttt_studio.tui.entries.entry import Entry
from ttt_studio.tui.panes.live import Boards

if TYPE_CHECKING:
    from ttt_studio.tui.watching import Watch
    from ttt_studio.tui.workbench import Workbench


class Wall(Entry):
    DEFAULT_CSS = """
    Wall { layer: above; height: 1fr; margin: 1 0; padding-top: 1; background: $background; }
    Wall Boards { height: 1fr; }
    """
    HOLDS_CURSOR = False
    hint = "Sharpest first (▮) · arrows choose · Enter opens · Esc closes · q quits"

    def __init__(self, bench: "Workbench", watch: "Watch") -> None:
        super().__init__(bench)
        self._watch = watch
        self._boards = Boards(bench, watch)

    def compose(self) -> ComposeResult:
        yield self._boards

    def keys(self) -> dict[str, Callable[[], object]]:
        steps = {"left": -1, "right": 1, "up": -self._boards.columns, "down": self._boards.columns}
        keys = super().keys() if self._watch.tables else dict.fromkeys(("enter", "escape"), lambda: None)
        return keys | {key: partial(self._step, step) for key, step in steps.items()} | {"q": self.app.exit}

    def accept(self) -> None:
        self._watch.show(self._boards.chosen or self._watch.ranked()[0].key)

    def _step(self, step: int) -> None:
        keys = [study.key for study in self._watch.ranked()]
        if self._boards.chosen in keys:
            self._boards.chosen = keys[max(0, min(keys.index(self._boards.chosen) + step, len(keys) - 1))]

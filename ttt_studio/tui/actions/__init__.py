"""Everything the workbench can do. One registry stands behind the keys, the help and the palette."""

# isort: off
# The help and the palette list actions in the order that these modules register them.
from ttt_studio.tui.actions import navigation, moves, notes, coaching, archive, live, display, publishing, files

# isort: on
from ttt_studio.tui.actions.keymap import Keymap
from ttt_studio.tui.actions.registry import ACTIONS

__all__ = [
    "ACTIONS",
    "Keymap",
    "archive",
    "coaching",
    "display",
    "files",
    "live",
    "moves",
    "navigation",
    "notes",
    "publishing",
]

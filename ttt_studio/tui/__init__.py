"""The workbench's widgets, in Textual. What they show and do is decided in `ttt_studio.workbench`."""

from ttt_studio.tui.app import Studio
from ttt_studio.workbench.controls import Launch

__all__ = ["Launch", "Studio"]

"""The Textual workbench."""

from ttt_studio.tui.app import Studio
from ttt_studio.tui.launch import Launch

__all__ = ["Launch", "Studio"]

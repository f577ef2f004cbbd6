"""The Textual workbench."""

from ttt_studio.tui.app import Studio

__all__ = ["Studio"]

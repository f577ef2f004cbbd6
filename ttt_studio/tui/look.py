"""Themes, and the styles that panes paint with."""

from functools import cache

from rich.style import Style
from textual.theme import Theme

from ttt_studio.analysis.verdicts import Value
from ttt_studio.game import Result

THEMES = (
    Theme(
        "dark",
        "#7aa2f7",
        accent="#c099ff",
        error="#f7768e",
        success="#8bd49c",
        foreground="#d8dee9",
        background="#161922",
        surface="#1f2430",
        panel="#2a3040",
    ),
    Theme(
        "light",
        "#1d4ed8",
        accent="#7e22ce",
        error="#be123c",
        success="#15753b",
        foreground="#1f2933",
        background="#fbfaf7",
        surface="#f0eee8",
        panel="#e2dfd6",
        dark=False,
    ),
)
LEANS: dict[Result | None, str] = {"x": "▲", "o": "▼"}
"""Who is winning, for those who cannot tell by the colour."""


class Look:
    def __init__(self, dark: bool) -> None:
        def colour(on_dark: str, on_light: str) -> str:
            return on_dark if dark else on_light

        self.plain = Style()
        self.bold = Style(bold=True)
        self.faint = Style(color=colour("#8089a0", "#69707d"))
        self.grid = Style(color=colour("#454d63", "#b4b2aa"))
        self.what_if = Style(color=colour("#c099ff", "#7e22ce"))
        self.mark = Style(color=colour("#ffe066", "#8a6100"), bold=True)
        self.good = Style(color=colour("#8bd49c", "#15753b"))
        self.bad = Style(color=colour("#f7768e", "#be123c"))
        self.estimate = Style(color=colour("#73daca", "#0f766e"), italic=True)
        self.lit = Style(bgcolor=colour("#2f3750", "#f3e9c2"))
        self.cursor = Style(reverse=True, bold=True)
        self.sides: dict[Result | None, Style] = {
            "x": Style(color=colour("#ff9e64", "#c2410c"), bold=True),
            "o": Style(color=colour("#7dcfff", "#1d4ed8"), bold=True),
            "draw": self.plain,
            None: self.faint,
        }
        self.values: dict[Value, Style] = {
            "win": self.good + self.bold,
            "draw": self.plain,
            "loss": self.bad,
            "unknown": self.faint,
        }


look_for = cache(Look)

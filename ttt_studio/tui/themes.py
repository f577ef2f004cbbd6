"""The two themes of our own, and how any Textual theme's variables colour the tones that spans are given."""

from collections.abc import Mapping

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

THEMES = (
    Theme(
        "dark",
        primary="#7dcfff",
        secondary="#ff9e64",
        accent="#c099ff",
        warning="#ffe066",
        error="#f7768e",
        success="#8bd49c",
        foreground="#d8dee9",
        background="#161922",
        surface="#1f2430",
        panel="#2a3040",
        variables={"estimate": "#73daca", "wood": "#bd9455"},
    ),
    Theme(
        "light",
        primary="#1d4ed8",
        secondary="#c2410c",
        accent="#7e22ce",
        warning="#8a6100",
        error="#be123c",
        success="#15753b",
        foreground="#1f2933",
        background="#fbfaf7",
        surface="#f0eee8",
        panel="#e2dfd6",
        dark=False,
        variables={"estimate": "#0f766e", "wood": "#c49b5e"},
    ),
)
VARIABLE_DEFAULTS = {"estimate": "#2aa198", "wood": "#bd9455"}
"""For Textual's own themes, which lack these."""

_BLACK, _WHITE = "#0b0b0d", "#ffffff"
_INKS_ON_WOOD = {
    "faint": "#5a4220",
    "grid": "#7a5c2c",
    "line": "#8f6c38",
    "what-if": "#56129a",
    "mark": "#10239e",
    "good": "#06451f",
    "bad": "#9a0a20",
    "estimate": "#064a45",
    "x": _BLACK,
    "o": _WHITE,
}
"""A large board is wood in every theme, so what is written on it does not follow the theme."""


class Tones(dict[str, Style]):
    """The style of any tone, such as `bold what-if`, worked out when first asked for."""

    def __init__(self, variables: Mapping[str, str], plain: Style) -> None:
        self._plain = plain
        colours = {name: Color.parse(variables[name]) for name in ("foreground", "background", "primary", "wood")}

        def ink(name: str, bold: bool | None = None) -> Style:
            return Style(color=Color.parse(variables[name]).rich_color, bold=bold)

        def between(first: str, second: str, share: float) -> Color:
            return colours[first].blend(colours[second], share)

        self._words = {
            "bold": Style(bold=True),
            "reversed": Style(reverse=True),
            "underlined": Style(underline=True),
            "light": Style(bold=False),
            "cursor": Style(reverse=True, bold=True),
            "faint": Style(color=between("background", "foreground", 0.6).rich_color),
            "grid": Style(color=between("background", "foreground", 0.27).rich_color),
            "lit": Style(bgcolor=between("background", "primary", 0.16).rich_color),
            "x": ink("secondary", bold=True),
            "o": ink("primary", bold=True),
            "what-if": ink("accent"),
            "mark": ink("warning", bold=True),
            "good": ink("success"),
            "bad": ink("error"),
            "estimate": ink("estimate"),
            "candidate": ink("estimate", bold=True),
        }
        self._words_on_wood = self._words | {word: Style(color=colour) for word, colour in _INKS_ON_WOOD.items()}
        self._words_on_wood |= {
            "wood": Style(color=_BLACK, bgcolor=colours["wood"].rich_color),
            "lit": Style(bgcolor="#e4572e"),
            "mark": Style(color=_INKS_ON_WOOD["mark"], bold=True),
            "candidate": Style(color=_WHITE, bgcolor="#0d7a6f", bold=True),
            "on-x": Style(color=_WHITE, bgcolor=_BLACK),
            "on-o": Style(color=_BLACK, bgcolor=_WHITE),
            "on-what-if-x": Style(color="#e3ccff", bgcolor="#2d0f52", italic=True),
            "on-what-if-o": Style(color="#4a1080", bgcolor="#efe2ff", italic=True),
            "on-ghost-x": Style(color=_WHITE, bgcolor="#65502f", italic=True),
            "on-ghost-o": Style(color=_BLACK, bgcolor="#e6d3b3", italic=True),
            "last": Style(color="#ff4d2e", bold=True),
        }

    def __missing__(self, tone: str) -> Style:
        """`rim` turns the ground that the words before it gave into ink on wood, for the round edge of a stone."""
        words = tone.split()
        styles = self._words_on_wood if "wood" in words else self._words
        style = self._plain
        for word in words:
            if word == "rim":
                style = styles["wood"] + Style(color=style.bgcolor)
            else:
                style += styles[word]
        self[tone] = style
        return style

"""Help, made from the key map that is in force."""

from itertools import groupby

from rich.text import Text

from ttt_studio.tui.actions import ACTIONS, Keymap

_BEYOND_KEYS = {
    "1-9": "Play that cell of a 3×3 board, in reading order",
    "Click": "Play a cell, or jump to a move",
    "Right click": "Mark a cell",
    "Drag, wheel": "Scrub on the timeline",
}
_SIGNS = {
    "● ◆": "The played line, and a what-if",
    "▲ ▼": "X is winning, and O is",
    "wins 3, W3": "This move wins in 3 moves, counting both sides'",
    "W - = ≈": "On large boards: proven to win, lose, draw; an engine's choice",
    "★ ! ⊘": "Wins now, must be blocked, forbidden or poisoned",
    "F f": "A fork for the side to move, and for the other",
    "* ≡ ⊞": "A comment, a twin, a fold",
}


def help_text(keymap: Keymap) -> Text:
    sections = {
        group: {", ".join(keys): action.title for action in actions if (keys := keymap.all_shown(action.name))}
        for group, actions in groupby(ACTIONS.values(), key=lambda action: action.group)
    }
    text = Text()
    for heading, rows in (sections | {"Digits and mouse": _BEYOND_KEYS, "Signs": _SIGNS}).items():
        text.append(f"{heading}\n", "bold underline")
        for shown, title in rows.items():
            text.append(f"{shown:<16} ", "bold").append(f"{title}\n")
        text.append("\n")
    text.append(f"{keymap.shown('palette')} lists every action, those without a key too.")
    return text

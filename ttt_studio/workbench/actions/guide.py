"""The palette and the help, both made from the registry and the key map that is in force."""

from functools import partial

from ttt_studio.workbench.actions.registry import ACTIONS, Group, run
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Article, Choice, Picker
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.spans import Paragraph, Span, prose, row

action = Group("Help", Effect.HARMLESS)
_KEY_WIDTH = 14
_BEYOND_KEYS = {
    "1-9": "Play that cell of a 3×3 board, in reading order",
    "Click": "Play a cell, or jump to a move",
    "Point": "See a candidate's line as ghost stones",
    "Right click": "Mark a cell; drag to another for an arrow",
    "Drag, wheel": "Scrub on the timeline, or move the map",
}
_SIGNS = {
    "● ○": "Black (X) and white (O) stones that were played",
    "◆ ◇": "The stones of a what-if",
    "▲ ▼": "X is winning, and O is",
    "wins 3, W3": "This move wins in 3 moves, counting both sides'",
    "A B C, ≈": "The best candidates, and an estimate that is not proven",
    "+ - = ✓": "Proven to win, lose or draw; one of few that do not lose",
    "★ ! ⊘": "Wins now, must be blocked, forbidden or poisoned",
    "F f": "A fork for the side to move, and for the other",
    "• ▫": "On the board: the game goes on here, and a what-if does",
    "• ⋯, * ⊞": "A note and a fold: on the map, and in the list of lines",
    "≡": "A twin: another line that reaches this position",
}


@action("Every action", "ctrl+p")
def palette(bench: Workbench) -> None:
    names = [name for name in ACTIONS if name != "palette"]
    choices = [Choice(ACTIONS[name].title, bench.keymap.shown(name), partial(run, bench, name)) for name in names]
    bench.dialog = Picker("Actions", choices)


@action("Help", "?", "f1")
def help(bench: Workbench) -> None:
    sections: dict[str, dict[str, str]] = {}
    for each in ACTIONS.values():
        keys = bench.keymap.all_shown(each.name)
        if keys:
            sections.setdefault(each.heading, {})[", ".join(keys)] = each.title
    paragraphs: list[Paragraph] = []
    for heading, rows in (sections | {"Digits and mouse": _BEYOND_KEYS, "Signs": _SIGNS}).items():
        paragraphs.append(row(Span(heading, "what-if bold")))
        paragraphs += [row(Span(f"{keys} ".ljust(_KEY_WIDTH), "bold"), Span(title)) for keys, title in rows.items()]
        paragraphs.append(row())
    paragraphs.append(prose(Span(f"{bench.keymap.shown('palette')} lists every action, those without a key too.")))
    bench.dialog = Article("Help", paragraphs)

"""Choosing the rules of a new game."""

from collections.abc import Callable
from functools import partial

from ttt_studio.game import Line, Rules
from ttt_studio.game.rules import OPTIONS
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Choice, Picker, Prompt

RULES_ADVICE = f"Such as 5x4k4; after commas: {' '.join(OPTIONS)}"
_PRESETS = {
    "Tic-tac-toe": "3x3k3",
    "Misère tic-tac-toe: three in a row loses": "3x3k3,misere",
    "4×4, three in a row": "4x4k3",
    "4×4, four in a row": "4x4k4",
    "5×5, four in a row": "5x5k4",
    "Gomoku": "15x15k5",
    "Gomoku on 20×20": "20x20k5",
    "Standard gomoku: exactly five": "15x15k5,exact",
    "Renju": "15x15k5,renju",
    "Caro": "15x15k5,caro",
}


def rules_picker(bench: Workbench, title: str, then: Callable[[Line], object], usual: Rules | None = None) -> Picker:
    """Returns a list of rules, `usual` first. `then` is given the empty board."""

    def begin(spelling: str) -> None:
        then(Line.start(spelling))

    def ask() -> None:
        bench.dialog = Prompt("Rules", begin, advice=RULES_ADVICE)

    offered = {"The same rules": str(usual)} | _PRESETS if usual else _PRESETS
    choices = [Choice(name, spelling, partial(begin, spelling)) for name, spelling in offered.items()]
    return Picker(title, [*choices, Choice("Another size or rules…", "", ask)])

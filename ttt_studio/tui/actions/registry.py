"""Declaring actions, and asking the user for what they need."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

Run = Callable[["Workbench"], None]


class Action(NamedTuple):
    name: str
    """What the settings file calls it."""
    title: str
    keys: tuple[str, ...]
    group: str
    run: Run
    in_quiz: bool
    """It gives nothing away."""

    def start(self, bench: "Workbench") -> None:
        if bench.session.quiz and not self.in_quiz:
            bench.say(f"Not while guessing. {bench.keymap.shown('back_to_game')} ends the quiz.")
        else:
            self.run(bench)


class Choice(NamedTuple):
    label: str
    detail: str
    choose: Callable[[], object]


Search = Callable[[str], Iterable[Choice]]
ACTIONS: dict[str, Action] = {}


class Group(NamedTuple):
    """A decorator that makes a function an action under this heading."""

    heading: str

    def __call__(self, title: str, *keys: str, in_quiz: bool = False) -> Callable[[Run], Run]:
        def register(run: Run) -> Run:
            ACTIONS[run.__name__] = Action(run.__name__, title, keys, self.heading, run, in_quiz)
            return run

        return register


def ask(bench: "Workbench", label: str, then: Callable[[str], object], value: str = "", hint: str = "") -> None:
    from ttt_studio.tui.entries.prompt import Prompt

    bench.open_entry(Prompt(bench, label, then, value, hint))


def pick(bench: "Workbench", title: str, choices: list[Choice] | Search) -> None:
    from ttt_studio.tui.entries.picker import Picker

    bench.open_entry(Picker(bench, title, partial(matching, choices) if isinstance(choices, list) else choices))


def matching(choices: list[Choice], query: str) -> list[Choice]:
    """Those that hold every word typed; first the ones that begin with them."""
    query = query.casefold().strip()
    found = [each for each in choices if all(w in f"{each.label} {each.detail}".casefold() for w in query.split())]
    return sorted(found, key=lambda each: not each.label.casefold().startswith(query))

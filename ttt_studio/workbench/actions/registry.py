"""The one registry behind the keys, the help, the palette and the manual's key table."""

from collections.abc import Callable
from typing import NamedTuple

from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Effect

Run = Callable[[Workbench], None]


class Action(NamedTuple):
    name: str
    """What the settings file calls it."""
    title: str
    keys: tuple[str, ...]
    heading: str
    effect: Effect
    run: Run


ACTIONS: dict[str, Action] = {}


class Group(NamedTuple):
    """A decorator that makes a function an action, under this heading and by default with this effect."""

    heading: str
    effect: Effect

    def __call__(self, title: str, *keys: str, effect: Effect | None = None) -> Callable[[Run], Run]:
        def register(function: Run) -> Run:
            its_effect = self.effect if effect is None else effect
            ACTIONS[function.__name__] = Action(function.__name__, title, keys, self.heading, its_effect, function)
            return function

        return register


def run(bench: Workbench, name: str) -> None:
    """Runs an action, unless a mode takes it over or does not allow it."""
    action = ACTIONS[name]
    if any(mode.take_action(name) for mode in list(bench.modes)):
        return
    if bench.allows(action.effect):
        action.run(bench)

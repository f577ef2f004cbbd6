"""Declaring a panel, which also declares the action that opens and closes it."""

from collections.abc import Callable

from ttt_studio.workbench.actions.registry import ACTIONS, Action
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.spans import TextView

Write = Callable[[Workbench], TextView]
_PANELS: dict[str, tuple[Write, Effect]] = {}


def panel(title: str, *keys: str, effect: Effect = Effect.REVEALS) -> Callable[[Write], Write]:
    """Returns a decorator for the function that writes the panel's text."""

    def register(write: Write) -> Write:
        name = write.__name__

        def toggle(bench: Workbench) -> None:
            is_open = bench.view.panel_for(bench.place.study.rules) == name
            bench.view.panel = "" if is_open else name
            bench.archive.forget()

        _PANELS[name] = write, effect
        ACTIONS[name] = Action(name, title, keys, "Panels", effect, toggle)
        return write

    return register


def panel_view(bench: Workbench) -> TextView | None:
    """Returns the open panel's text, or None if none is open or it would give something away."""
    name = bench.view.panel_for(bench.place.study.rules)
    is_unasked = bench.view.panel is None
    if not name or (is_unasked and bench.place is not bench.session.place):
        return None  # A proof needs the room for its map.
    write, effect = _PANELS[name]
    if bench.hides_future and effect > Effect.HARMLESS:
        return None
    return write(bench)

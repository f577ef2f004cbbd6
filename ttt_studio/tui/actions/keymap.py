"""Which key runs which action."""

from collections.abc import Mapping

from textual import events

from ttt_studio.errors import ReadError
from ttt_studio.settings import settings_path
from ttt_studio.text import quoted
from ttt_studio.tui.actions.registry import ACTIONS

_SHOWN = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


class Keymap:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        """A key that the user chose is taken away from whatever had it."""
        if unknown := next((name for name in chosen if name not in ACTIONS), None):
            raise ReadError(f"{settings_path()}: {quoted(unknown)} is no action; choose from {', '.join(ACTIONS)}")
        self._actions = {key: name for name, action in ACTIONS.items() if name not in chosen for key in action.keys}
        for name, keys in chosen.items():
            for key in filter(None, map(str.strip, keys.split(","))):
                self._actions[key if len(key) == 1 else key.lower()] = name

    def action_for(self, event: events.Key) -> str | None:
        return self._actions.get(event.key) or self._actions.get(event.character or "")

    def all_shown(self, name: str) -> list[str]:
        return [_shown(key) for key, action in self._actions.items() if action == name]

    def shown(self, name: str) -> str:
        return next(iter(self.all_shown(name)), "")


def _shown(key: str) -> str:
    return key if len(key) == 1 else "+".join(_SHOWN.get(part, part.capitalize()) for part in key.split("+"))

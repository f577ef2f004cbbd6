"""Which key runs which action."""

from collections.abc import Mapping, Sequence

from ttt_studio.errors import ReadError
from ttt_studio.settings import settings_path
from ttt_studio.text import quoted

_SHOWN = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


class Keymap:
    def __init__(self, defaults: Mapping[str, Sequence[str]], chosen: Mapping[str, str]) -> None:
        """A key that the user chose is taken from whatever had it. Raises `ReadError` for an unknown action."""
        self._actions = {key: name for name, keys in defaults.items() if name not in chosen for key in keys}
        for name, keys in chosen.items():
            if name not in defaults:
                raise ReadError(f"{settings_path()}: {quoted(name)} is no action; choose from {', '.join(defaults)}")
            for key in _listed(keys):
                self._actions[key] = name

    @property
    def keys(self) -> list[str]:
        return list(self._actions)

    def action_for(self, key: str, character: str | None = None) -> str | None:
        return self._actions.get(key) or self._actions.get(character or "")

    def all_shown(self, name: str) -> list[str]:
        """Returns the action's keys as people write them."""
        return [_shown(key) for key, action in self._actions.items() if action == name]

    def shown(self, name: str) -> str:
        """Returns the action's first key, or nothing if it has none."""
        return next(iter(self.all_shown(name)), "")


def _listed(keys: str) -> list[str]:
    if keys.strip() == ",":
        return [","]
    names = [key.strip() for key in keys.split(",") if key.strip()]
    return [name if len(name) == 1 else name.lower() for name in names]


def _shown(key: str) -> str:
    if len(key) == 1:
        return key
    return "+".join(_SHOWN.get(part, part.capitalize()) for part in key.split("+"))

"""Which names stand for a key."""

from collections.abc import Iterable

from textual.keys import Keys, key_to_character

from ttt_studio.errors import ReadError
from ttt_studio.settings import settings_path
from ttt_studio.text import quoted

_MODIFIERS = {"ctrl", "shift", "alt", "meta", "super", "hyper"}


def check_keys(names: Iterable[str]) -> None:
    """Raises `ReadError` for a name that no key would ever send."""
    known = {key.value for key in Keys}
    for name in names:
        if len(name) == 1 or name in known:
            continue
        *modifiers, key = name.split("+")
        if not (_MODIFIERS.issuperset(modifiers) and (key in known or key_to_character(key))):
            raise ReadError(
                f"{settings_path()}: {quoted(name)} is no key; write one character, or a name such as "
                "enter, escape, pageup, f2, comma or ctrl+k"
            )

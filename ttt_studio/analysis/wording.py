"""Lists of cells, as a sentence names them."""

from collections.abc import Iterable

from ttt_studio.game import Rules

_MOST_NAMED = 4


def listed(rules: Rules, cells: Iterable[int], joiner: str = "and", most: int = _MOST_NAMED) -> str:
    """Such as `a1, b2 and c3`, or `a1, b2, c3 or 2 more`."""
    names = sorted(rules.names[cell] for cell in cells)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return joined(names, joiner)


def joined(phrases: list[str], joiner: str = "and") -> str:
    if len(phrases) < 2:
        return "".join(phrases)
    return f"{', '.join(phrases[:-1])} {joiner} {phrases[-1]}"

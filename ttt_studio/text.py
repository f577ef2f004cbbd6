"""Making users' text safe to show, and small helpers for wording."""

from unicodedata import normalize

_CONTROL_PICTURES = {code: 0x2400 + code for code in range(0x20) if code != ord("\n")}
_UNPRINTABLE = [*range(0x7F, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF]
_STAND_INS = _CONTROL_PICTURES | dict.fromkeys(_UNPRINTABLE, 0xFFFD) | {ord("\t"): ord(" ")}


def printable(text: str) -> str:
    """Swap whatever a terminal would obey, or XML would refuse, for a visible stand-in."""
    return text.translate(_STAND_INS)


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def folded(text: str) -> str:
    """As a search compares it: alike in any case, and however its accents were composed."""
    return normalize("NFKC", text).casefold()


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(text: str) -> str:
    """Input as an error message cites it."""
    return f"'{one_line(shortened(text))}'"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"

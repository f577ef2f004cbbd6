"""Making users' text safe to show, and small helpers for wording."""

from unicodedata import normalize

_CONTROL_PICTURES = {code: 0x2400 + code for code in range(0x20) if code != ord("\n")}
_UNPRINTABLE = [*range(0x7F, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF]
# These would reverse whatever follows them on a line. Right-to-left scripts show properly without them.
_DIRECTION_OVERRIDES = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_STAND_INS: dict[int, int | None] = {
    **_CONTROL_PICTURES,
    **dict.fromkeys(_UNPRINTABLE, 0xFFFD),
    **dict.fromkeys(_DIRECTION_OVERRIDES, None),
    ord("\t"): ord(" "),
}


def printable(text: str) -> str:
    """Returns the text without whatever a terminal would obey or XML would refuse."""
    if text.replace("\n", "").isprintable():  # Nearly all text is, and asking is many times quicker than translating.
        return text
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

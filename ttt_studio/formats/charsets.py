"""Which encoding a file's text is in."""

import codecs
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ttt_studio.errors import ReadError, Remedy

_OTHER_NAMES = {"windows-31j": "cp932", "gb_2312-80": "gb2312"}
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
}
"""Programs declare the standard, and write the larger set that their system has."""
_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_SYNTAX = "(;\\]"


class Encoding(NamedTuple):
    name: str
    is_guessed: bool = False


def encoding_of(data: bytes, declared: str | None = None) -> Encoding:
    """Returns UTF-8 if `data` is that, else the declared encoding if it fits, else a guess."""
    from bs4.dammit import UnicodeDammit

    # The library strips a byte-order mark before it tries what is known, and UTF-16 would then pass for UTF-8.
    known = () if data.startswith(_MARKS) else _known(declared)
    dammit = UnicodeDammit(data, known_definite_encodings=known, user_encodings=_guess(data))
    found = codec_name(dammit.original_encoding or "") or "utf-8"
    is_certain = found in known or found.startswith("utf-")
    return Encoding(found, is_guessed=not is_certain or dammit.contains_replacement_characters)


@lru_cache(maxsize=64)
def codec_name(name: str) -> str | None:
    """Returns Python's name for an encoding of text, or None if there is no such encoding."""
    name = _OTHER_NAMES.get(name.lower(), name.lower().removeprefix("x-"))
    name = re.sub(r"^win(?:dows)?-?(?=\d)", "cp", name)
    try:
        " ".encode(name)  # Some codecs, such as hex, are not for text.
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        return None


@lru_cache(maxsize=64)
def _known(declared: str | None) -> tuple[str, ...]:
    """The encodings that are believed if they fit, in order."""
    import logging

    logging.getLogger("bs4.dammit").disabled = True  # It would print its own warning about a binary file.
    name = codec_name(declared or "")
    # The declaration was itself read as ASCII, so an encoding that differs from that is not the file's.
    if name is None or _SYNTAX.encode(name) != _SYNTAX.encode():
        return ("utf-8",)
    return "utf-8", _SUPERSETS.get(name, name), name


def _guess(data: bytes) -> Iterator[str]:
    """Yields Firefox's guess, which is made for a few words among much ASCII. It is asked only if need be."""
    try:
        from chardetng_py import detect  # type: ignore[import-untyped]
    except ModuleNotFoundError:  # Windows on ARM has no build of it.
        raise ReadError("the text is not UTF-8, and nothing says what it is", Remedy("encoding")) from None
    name = codec_name(detect(data)) or "cp1252"
    yield _SUPERSETS.get(name, name)

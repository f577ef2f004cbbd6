"""The rules that a file names, or that are assumed where it names none."""

import re

from ttt_studio.errors import ReadError, Remedy
from ttt_studio.game import Rules
from ttt_studio.game.vocabulary import simplified

_RENJU_WORDS = (
    r"ren[jz]u|rendz?[jsz]?[iy]?u|\brif\b|soos[oy]?rv|taraguchi|yamaguchi|tarann?ikov|sakata|jonsson"
    r"|р[эе]ндзю|с[оы]+с[ыо]рв|тарагу[чт]и|ямагу[чт]и|таранников|саката|[连連]珠|山口|索索夫|塔拉|有禁|五手[两二n]打|題数指定|렌주"  # noqa: RUF001
)
_RULE_WORDS = {
    r"0|gomoku|free[- ]?style(?: gomoku)?|无禁手?": "",
    r"1|standard(?: gomoku)?": "exact",
    rf"4|.*(?:{_RENJU_WORDS}).*": "renju",
    r"8|caro": "caro",
    r"9": "exact,caro",
}


def named_rules(name: str, width: int = 15, height: int = 15) -> Rules | None:
    """Returns the rules that other programs' word or number means, such as a renju opening rule's name."""
    plain = simplified(name[:200])
    if re.match(r"\d+ ?[x×]", plain):  # Our own spelling, which has its board.
        return None
    for words, options in _RULE_WORDS.items():
        if re.fullmatch(words, plain):
            return assumed_rules(width, height, None, options)
    return None


def assumed_rules(width: int, height: int, given: Rules | None, options: str = "") -> Rules:
    """Returns the rules for a record that states only its board. Raises `ReadError` if `given` is for another."""
    if given is None:
        return Rules.parse(f"{width}x{height}k{min(width, height, 5)},{options}")
    if (given.width, given.height) != (width, height):
        raise ReadError(f"the board is {width}×{height}, which the rules {given} do not fit", Remedy("rules"))
    return given

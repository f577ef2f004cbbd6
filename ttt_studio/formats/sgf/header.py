"""The root properties that say which game this is: board, rules and set-up."""

import re
from typing import NamedTuple

from ttt_studio.errors import NotationError, ReadError, StudioError
from ttt_studio.formats.record import assumed_rules
from ttt_studio.formats.sgf.points import points_for
from ttt_studio.formats.sgf.syntax import Property, escape, unescape
from ttt_studio.game import Line, Position, Rules, Side, bits_of, cells_of
from ttt_studio.game.notation import side_by_count
from ttt_studio.study import Study
from ttt_studio.text import quoted

FORMAT_VERSION = 1
SETUP = frozenset({"AB", "AW", "AE"})
STRUCTURE = frozenset({"FF", "GM", "CA", "SZ", "TTV", "TTI", "TTA"})
SIDES: dict[str, Side] = {"B": "x", "W": "o", "1": "x", "2": "o"}

_GOMOKU = "4"
_GAME_TYPES = (_GOMOKU, "1", "5")  # Gomoku programs also write Go's number, and 5.
_RENJU_OPENINGS = r"rif|soosyrv|taraguchi|yamaguchi|tarannikov|sakata|jonsson"
_RULE_WORDS = {
    r"0|gomoku|free-?style": "",
    r"1|standard": "exact",
    rf"4|renju|(?:{_RENJU_OPENINGS}).*": "renju",
    r"8|caro": "caro",
    r"9": "exact,caro",
}


class Header(NamedTuple):
    start: Line
    assumed: bool
    key: str
    is_gomoku: bool
    is_newer: bool
    rest: list[Property]


def read_header(properties: list[Property], given: Rules | None, first_mover: Side | None) -> Header:
    first = {name: unescape(value).strip() for name, value in reversed(properties)}
    if first.get("GM", "1") not in _GAME_TYPES:
        raise ReadError(f"GM is {quoted(first['GM'])}, which is another game")
    if given is None and "TTA" in first:
        given = Rules.parse(first["TTA"])
    size = _size(first["SZ"]) if "SZ" in first else None
    stated = _stated_rules(first.get("RU", ""), size)
    rules = stated or assumed_rules(*(size or ((given.width, given.height) if given else (15, 15))), given)

    x, o = _stones(properties, rules)
    to_move = SIDES.get(first.get("PL", "").upper()) or first_mover or side_by_count(x, o) or "x"
    rest = [
        (name, value)
        for name, value in properties
        if name not in STRUCTURE and name not in SETUP and name != "PL" and (name, value) != ("RU", rules.spelling)
    ]
    is_newer = first.get("TTV", "1") != str(FORMAT_VERSION)
    start = Line.start(rules, Position(x, o, to_move))
    return Header(start, stated is None, first.get("TTI", ""), first.get("GM") == _GOMOKU, is_newer, rest)


def write_header(study: Study) -> list[Property]:
    rules, start = study.rules, study.start
    size = str(rules.width) if rules.width == rules.height else f"{rules.width}:{rules.height}"
    header = [("FF", "4"), ("GM", _GOMOKU), ("CA", "UTF-8"), ("SZ", size)]
    if study.assumed:
        header.append(("TTA", rules.spelling))
    elif not _names_its_rules(study):
        header.append(("RU", rules.spelling))
    header.append(("TTV", str(FORMAT_VERSION)))
    if study.key:
        header.append(("TTI", escape(study.key)))
    spelling = points_for(rules).spelling
    header += [(name, spelling[cell]) for name, bits in (("AB", start.x), ("AW", start.o)) for cell in cells_of(bits)]
    if start.position != Position():
        header.append(("PL", "B" if start.to_move == "x" else "W"))
    return header


def _names_its_rules(study: Study) -> bool:
    """Whether the study keeps another program's `RU` that means its rules, such as a renju opening's name."""
    try:
        return _stated_rules(unescape(study.root.text("RU")), (study.rules.width, study.rules.height)) == study.rules
    except StudioError:
        return False


def _stated_rules(value: str, size: tuple[int, int] | None) -> Rules | None:
    """What `RU` means on this board, or None if it is no rule that we know."""
    value = value.strip().lower()
    for words, options in _RULE_WORDS.items():
        if re.fullmatch(words, value):
            return Rules.parse(f"{assumed_rules(*(size or (15, 15)), None)},{options}")
    try:
        rules = Rules.parse(value)
    except NotationError:
        if re.match(r"\d+x\d+k", value):
            raise
        return None
    return assumed_rules(*size, rules) if size else rules


def _size(value: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,4})(?:\s*[:x]\s*([0-9]{1,4}))?", value)):
        raise ReadError(f"SZ is {quoted(value)}, which is no board size")
    return int(match[1]), int(match[2] or match[1])


def _stones(properties: list[Property], rules: Rules) -> tuple[int, int]:
    x = o = 0
    for name, value in properties:
        if name in SETUP and value:
            area = bits_of(points_for(rules).area(value))
            x = x | area if name == "AB" else x & ~area
            o = o | area if name == "AW" else o & ~area
    return x, o

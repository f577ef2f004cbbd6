"""The root properties that say which game this is: board, rules and set-up."""

import re
from operator import attrgetter
from typing import NamedTuple

from ttt_studio.errors import NotationError, ReadError, StudioError
from ttt_studio.formats.format import NoGamesError
from ttt_studio.formats.rule_names import assumed_rules, named_rules
from ttt_studio.formats.sgf.go import refuse_go_header
from ttt_studio.formats.sgf.points import points_for
from ttt_studio.formats.sgf.syntax import Property, escape, unescape
from ttt_studio.game import Line, Position, Rules, Side, bits_of, cells_of
from ttt_studio.game.notation import side_by_count
from ttt_studio.study import Note, Study
from ttt_studio.study.notes import Notes
from ttt_studio.text import quoted

FORMAT_VERSION = 1
SETUP = frozenset({"AB", "AW", "AE"})
STRUCTURE = frozenset({"FF", "GM", "CA", "SZ", "TTV", "TTI", "TTA", "TTO"})
SIDES: dict[str, Side] = {"B": "x", "W": "o", "1": "x", "2": "o"}
RENJU_SIGNS = frozenset({"5A", "SW"})
"""The other fifth moves offered, and whether the players swapped: only renju's opening rules have them."""

_NO_NOTES = STRUCTURE | SETUP | {"PL"}
_GOMOKU = "4"
_GO = "1"
_GAME_TYPES = (_GOMOKU, _GO, "5")  # Gomoku programs also write Go's number, and 5.


class Header(NamedTuple):
    start: Line
    assumed: bool
    key: str
    is_gomoku: bool
    """`GM` says so."""
    may_be_go: bool
    is_ours: bool
    is_newer: bool
    rest: list[Property]
    """The properties that are notes."""


def read_header(properties: list[Property], given: Rules | None, first_mover: Side | None) -> Header:
    """Returns what the root's properties say. Raises `StudioError` for another game, or a board that cannot be."""
    root = {name: unescape(value).strip() for name, value in reversed(properties)}
    game_type = root.get("GM") or _GO
    if game_type not in _GAME_TYPES:
        raise NoGamesError(f"GM is {quoted(game_type)}, which is another game")
    size = _size(root["SZ"]) if "SZ" in root else None
    if "TTA" in root:
        # The study's lines were checked under these rules, whatever its other properties may now be read to mean.
        stated, given = None, given or Rules.parse(root["TTA"])
    else:
        stated = _stated_rules(root.get("RU", ""), size) or _implied_rules(root, size)
    may_be_go = game_type == _GO and stated is None
    if may_be_go:
        refuse_go_header(root)
    if size is None:
        size = (given.width, given.height) if given else (15, 15)
    rules = stated or assumed_rules(*size, given)

    x, o = _stones(properties, rules)
    to_move = SIDES.get(root.get("PL", "").upper()) or first_mover or side_by_count(x, o) or "x"
    return Header(
        start=Line.start(rules, Position(x, o, to_move)),
        assumed=stated is None,
        key=root.get("TTI", ""),
        is_gomoku=game_type == _GOMOKU,
        may_be_go=may_be_go,
        is_ours="TTV" in root,
        is_newer=root.get("TTV", "1") != str(FORMAT_VERSION),
        rest=[each for each in properties if each[0] not in _NO_NOTES and each != ("RU", rules.spelling)],
    )


def with_event(notes: Notes) -> Notes:
    """Returns the root's notes with `CP` as the event, if they are from the one large site that writes it there."""
    texts = {note.kind: note.text for note in notes}
    is_from_site = texts.keys() >= RENJU_SIGNS or "iwzq" in texts.get("US", "")
    if not is_from_site or "event" in texts or not texts.get("CP", "").strip():
        return notes
    others = [note for note in notes if note.kind != "CP"]
    return tuple(sorted([*others, Note("event", unescape(texts["CP"]))], key=attrgetter("kind")))


def write_header(study: Study) -> list[Property]:
    """Returns the root properties that `read_header` turns back into this study's start."""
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
    if named := named_rules(value, *(size or ())):
        return named
    try:
        rules = Rules.parse(value)
    except NotationError:
        if re.match(r"\d+x\d+k", value.lower()):
            raise
        return None
    return assumed_rules(*size, rules) if size else rules


def _implied_rules(root: dict[str, str], size: tuple[int, int] | None) -> Rules | None:
    """Renju, if the game has the signs of its opening rules. Gomoku's swap and swap2 are named in `RU`."""
    if RENJU_SIGNS.isdisjoint(root) or size not in (None, (15, 15)) or re.search("(?i)swap|gomoku", root.get("RU", "")):
        return None
    return Rules.parse("renju")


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

"""Telling Go from gomoku, since programs write `GM[1]`, or no game at all, for both."""

import re
from collections.abc import Iterable, Mapping

from ttt_studio.formats.format import NoGamesError
from ttt_studio.game import PASS, Line

_RULE_NAMES = re.compile(
    r"\b(?:japanese|chinese|korean|aga|goe|ing|nz|new zealand|tromp|jp|cn)\b|[围圍]棋|囲碁|바둑|[中韩]国|日本",
    re.IGNORECASE,
)
POINTS_RESULT = re.compile(r"[BW]\s*\+\s*(?!1\s*$)\d[\d.,]*\s*$|.{1,3}\d[\d./又]*[目子]", re.IGNORECASE)
"""Gomoku's referees write `B+1` for a plain win."""
_GOMOKU_SIZES = ("15", "20", "15:15", "20:20")
_LEAST_GO_SIDE = 7


def refuse_go_header(root: Mapping[str, str]) -> None:
    """Raises `NoGamesError` if these root properties are those of a game of Go."""
    if _number(root.get("HA", "")) >= 2:
        raise _go("a handicap")
    if POINTS_RESULT.match(root.get("RE", "")):
        raise _go("a result in points")
    # A Go editor writes its default komi and rules into gomoku too.
    size = root.get("SZ", "19")
    if size in _GOMOKU_SIZES or _number(size) < _LEAST_GO_SIDE:
        return
    if _number(root.get("KM", "")):
        raise _go("komi")
    if _RULE_NAMES.search(root.get("RU", "")):
        raise _go("Go's rules")


def refuse_go_moves(line: Line, later: Iterable[int]) -> None:
    """Raises `NoGamesError` if, of the moves after `line`, the first on a taken cell is on a captured stone."""
    rules = line.rules
    if min(rules.width, rules.height) < _LEAST_GO_SIDE or str(rules.width) in _GOMOKU_SIZES:
        return
    mover, waiter = line.position.stones(line.to_move), line.position.stones(line.mover)
    for cell in later:
        if cell != PASS:
            stone = 1 << cell
            if stone & (mover | waiter):
                if _is_surrounded(stone, mover if stone & mover else waiter, mover | waiter, line):
                    raise _go("a move on the cell of a captured stone")
                return
            mover |= stone
        mover, waiter = waiter, mover


def _is_surrounded(group: int, own: int, taken: int, line: Line) -> bool:
    rules = line.rules
    left_edge = sum(1 << row[0] for row in rules.rows)
    while True:
        sideways = (group << 1 & ~left_edge) | (group & ~left_edge) >> 1
        around = (group | sideways | group << rules.width | group >> rules.width) & rules.full
        if around & own == group:
            return not around & ~taken
        group = around & own


def _number(text: str) -> float:
    found = re.match(r"-?(\d{1,9}(?:[.,]\d{1,9})?)", text)
    return float(found[1].replace(",", ".")) if found else 0


def _go(sign: str) -> NoGamesError:
    return NoGamesError(f"this is a game of Go, not of gomoku: it has {sign}")

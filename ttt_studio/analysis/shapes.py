"""The shapes of five in a row, by the names that its players use."""

from functools import lru_cache
from typing import Literal

from ttt_studio.analysis import tactics
from ttt_studio.game import PASS, Line, Rules, Side, cells_of, other
from ttt_studio.game.rules import WinningSet

Shape = Literal["", "five", "open four", "double-four", "four-three", "four", "double-three", "open three", "overline"]
Attack = Literal["", "VCF", "VCT"]

FORKS: tuple[Shape, ...] = ("open four", "double-four", "four-three", "double-three")
"""The shapes that make two threats at once, the most pressing first."""
_SHORTEST_ATTACK = 5
"""Plies. Anything shorter is one shape, and is called by its name."""


def has_shapes(rules: Rules) -> bool:
    """Whether the game is one of five in a row."""
    return rules.k == 5 and rules.options <= {"exact", "renju", "caro", "no-diagonals"}


def shape(line: Line, move: int, side: Side) -> Shape:
    """What a stone of this side would make on an empty cell. Where renju forbids it, that is the foul."""
    rules = line.rules
    if move == PASS or not has_shapes(rules):
        return ""
    own, theirs = line.position.stones(side) | 1 << move, line.position.stones(other(side))
    if rules.completes(own, theirs, move, side):
        return "five"
    foul = rules.foul(own, theirs, move) if side == "x" else None
    if foul:
        return foul

    fours = threes = 0
    for sets in _open_rows(rules, move, own, theirs, side):
        fives = {each.cells & ~own for each in sets if (each.cells & ~own).bit_count() == 1}
        if _is_open_four(rules, sets, own, theirs, side):
            return "open four"
        fours += len(fives)
        if not fives and _is_open_three(rules, sets, own, theirs, side):
            threes += 1
    if fours > 1:
        return "double-four"
    if fours:
        return "four-three" if threes else "four"
    if threes:
        return "double-three" if threes > 1 else "open three"
    return ""


@lru_cache(maxsize=1 << 12)
def threat(line: Line, side: Side) -> tuple[Shape, tuple[int, ...]]:
    """The strongest shape short of five that `side` could make with one stone, and where. Fouls do not count."""
    if line.result or not has_shapes(line.rules):
        return "", ()
    own = line.position.stones(side)
    cells = tactics.forcing_cells(line, side) | tactics.gaps(line.rules, own, line.empty, missing=3)
    made = {cell: shape(line, cell, side) for cell in cells_of(cells & ~tactics.losing_cells(line, side))}
    for wanted in FORKS:
        places = tuple(cell for cell in made if made[cell] == wanted)
        if places:
            return wanted, places
    return "", ()


@lru_cache(maxsize=1 << 10)
def attack(line: Line, moves: tuple[int, ...]) -> Attack:
    """How the side to move wins along these moves: by fours alone (VCF), by fours and threes (VCT), or neither."""
    side = line.to_move
    if len(moves) < _SHORTEST_ATTACK or not has_shapes(line.rules):
        return ""
    kind: Attack = "VCF"
    for move in moves:
        after = line.play(move)
        if line.to_move == side and not after.result and not tactics.winning_cells(after, side):
            if threat(after, side)[0] in ("", "double-three"):
                return ""
            kind = "VCT"
        line = after
    return kind if line.result == side else ""


def with_article(name: str) -> str:
    return f"an {name}" if name.startswith("o") else f"a {name}"


def _open_rows(rules: Rules, move: int, own: int, theirs: int, side: Side) -> list[list[WinningSet]]:
    """For each direction, the sets through the move that have three stones or more and can still be completed."""
    rows: dict[int, list[WinningSet]] = {}
    for winning in rules.sets_through[move]:
        cells = winning.cells
        if (cells & own).bit_count() < 3 or cells & theirs:
            continue
        if rules.holds(winning, own | cells, theirs, side):
            rows.setdefault(cells // (cells & -cells), []).append(winning)
    return list(rows.values())


def _is_open_four(rules: Rules, sets: list[WinningSet], own: int, theirs: int, side: Side) -> bool:
    """The same four stones make five at either end."""
    completable = (each for each in sets if rules.holds(each, own | each.cells, theirs, side))
    fours = [each.cells & own for each in completable if (each.cells & own).bit_count() == 4]
    return len(set(fours)) < len(fours)


def _is_open_three(rules: Rules, sets: list[WinningSet], own: int, theirs: int, side: Side) -> bool:
    """One more stone, which is no foul, makes an open four."""
    for cell in {cell for each in sets for cell in cells_of(each.cells & ~own)}:
        makes_open_four = _is_open_four(rules, sets, own | 1 << cell, theirs, side)
        if makes_open_four and (side == "o" or not rules.foul(own, theirs, cell)):
            return True
    return False

"""Tactics, derived from the winning sets so that they hold on every board and under every rule option.

Sets of cells are bitboards. In misère nobody wants to complete a set, so there are no wins, blocks,
threats or forks there, only poisoned cells.
"""

from functools import lru_cache, reduce
from operator import or_
from typing import Literal

from ttt_studio.game import PASS, Line, Rules, Side, bits_of, cells_of, other

Tag = Literal["win", "block", "threat", "fork"]
Motif = Literal["backfires", "sets-up-fork", "poisoned", "squeeze", "forbidden"]


def winning_cells(line: Line, side: Side) -> int:
    """Where `side` would win at once, were it to move."""
    return 0 if line.result or line.rules.misere else _completing(line.rules, line.x, line.o, side)


def losing_cells(line: Line, side: Side) -> int:
    """Where `side` would lose at once: the poisoned cells of misère, and renju's forbidden ones."""
    rules = line.rules
    if line.result:
        return 0
    if rules.misere:
        return _completing(rules, line.x, line.o, side)
    return _forbidden(rules, line.x, line.o) if side == "x" and "renju" in rules.options else 0


def forcing_cells(line: Line, side: Side) -> int:
    """Where one stone would leave `side` one short of a set."""
    return 0 if line.result or line.rules.misere else reduce(or_, _gaps(line.rules, line.x, line.o, side)[2], 0)


def fork_cells(line: Line, side: Side) -> int:
    """Where one stone would give `side` two different winning cells."""
    if line.result or line.rules.misere:
        return 0
    rules, own, theirs = line.rules, line.position.stones(side), line.position.stones(other(side))
    gaps = _gaps(rules, line.x, line.o, side)
    singles = reduce(or_, gaps[1], 0)
    follow_ups = dict.fromkeys(cells_of(line.empty), singles) if singles else {}
    for pair in gaps[2]:
        for cell in cells_of(pair):
            follow_ups[cell] = follow_ups.get(cell, 0) | pair

    def forks(cell: int, wins: int) -> bool:
        stones = own | 1 << cell
        completing = (rules.completes(stones | 1 << win, theirs, win, side) for win in cells_of(wins & ~stones))
        return (wins & ~stones).bit_count() > 1 and sum(completing) > 1 and not rules.judge(stones, theirs, cell, side)

    return bits_of(cell for cell, wins in follow_ups.items() if forks(cell, wins))


def blocks(line: Line, move: int) -> bool:
    """Whether the move takes a winning cell away from the opponent. In caro, closing a row's end can."""
    if move == PASS or not (threats := winning_cells(line, line.mover)):
        return False
    own, theirs = line.position.stones(line.to_move) | 1 << move, line.position.stones(line.mover)
    return any(
        cell == move or not line.rules.completes(theirs | 1 << cell, own, cell, line.mover)
        for cell in cells_of(threats)
    )


def tags(line: Line, move: int) -> list[Tag]:
    after = line.play(move)
    threats = winning_cells(after, line.to_move).bit_count()
    found: dict[Tag, bool] = {
        "win": after.result == line.to_move,
        "block": blocks(line, move),
        "threat": threats == 1,
        "fork": threats > 1,
    }
    return [tag for tag, holds in found.items() if holds]


def motifs(line: Line, move: int) -> list[Motif]:
    side, after = line.to_move, line.play(move)
    if after.result == other(side):
        return ["poisoned" if line.rules.misere else "forbidden"]
    if line.rules.misere:
        return ["squeeze"] if not after.result and losing_cells(after, after.to_move) == after.empty else []
    if (reply := forced_reply(after)) is None:
        return []
    blocked = after.play(reply)
    if winning_cells(blocked, blocked.mover).bit_count() > 1:
        return ["backfires"]
    return ["sets-up-fork"] if safe_forks(blocked) else []


def forced_reply(line: Line) -> int | None:
    """The one move that does not lose at once, when the side to move faces a single threat and cannot win first."""
    threats = winning_cells(line, line.mover)
    if threats.bit_count() != 1 or winning_cells(line, line.to_move) or threats & losing_cells(line, line.to_move):
        return None
    if "caro" in line.rules.options and sum(blocks(line, move) for move in line.legal_moves) > 1:
        return None
    return threats.bit_length() - 1


def safe_forks(line: Line) -> list[int]:
    """The forks for the side to move that leave the opponent no win of its own."""
    forks = cells_of(fork_cells(line, line.to_move))
    return [move for move in forks if not winning_cells(line.play(move), line.mover)]


def is_dead_draw(line: Line) -> bool:
    """Whether no way of playing on gives anyone a win, counting the moves each side has left.

    Under caro and renju it can overlook a dead draw, but never claims a false one.
    """
    if line.result:
        return line.result == "draw"
    rules, empty = line.rules, line.empty.bit_count()
    for side, moves_left in ((line.to_move, (empty + 1) // 2), (line.mover, empty // 2)):
        own, theirs = line.position.stones(side), line.position.stones(other(side))
        may_foul = side == "x" and "renju" in rules.options and moves_left > 0
        for winning in rules.winning_sets:
            if not winning.cells & theirs:
                in_time = (winning.cells & ~own).bit_count() <= moves_left
                if may_foul or (in_time and rules.holds(winning, own | winning.cells, theirs, side)):
                    return False
    return True


@lru_cache(maxsize=1 << 15)
def _completing(rules: Rules, x: int, o: int, side: Side) -> int:
    own, theirs = (x, o) if side == "x" else (o, x)
    candidates = (gap.bit_length() - 1 for gap in _gaps(rules, x, o, side)[1])
    return bits_of(cell for cell in candidates if rules.completes(own | 1 << cell, theirs, cell, side))


@lru_cache(maxsize=1 << 10)
def _gaps(rules: Rules, x: int, o: int, side: Side) -> dict[int, list[int]]:
    """The empty cells of each set that `side` could complete with one stone, and with two."""
    free, theirs = (~x, o) if side == "x" else (~o, x)
    gaps: dict[int, list[int]] = {1: [], 2: []}
    for cells, _ in rules.winning_sets:
        if (count := (cells & free).bit_count()) in gaps and not cells & theirs:
            gaps[count].append(cells & free)
    return gaps


@lru_cache(maxsize=256)
def _forbidden(rules: Rules, x: int, o: int) -> int:
    return bits_of(cell for cell in cells_of(rules.full & ~(x | o)) if rules.foul(x, o, cell))

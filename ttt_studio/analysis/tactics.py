"""Tactics, derived from the winning sets so that they hold on every board and under every rule option.

Sets of cells are bitboards. In misère nobody wants to complete a set, so there are no wins, blocks,
threats or forks there, only poisoned cells.
"""

from functools import lru_cache
from typing import Literal

from ttt_studio.game import PASS, Line, Rules, Side, bits_of, cells_of, other

Tag = Literal["win", "block", "threat", "fork"]
Motif = Literal["backfires", "sets-up-fork", "poisoned", "squeeze", "forbidden"]


def winning_cells(line: Line, side: Side) -> int:
    """Where `side` would win at once, were it to move."""
    if line.result or line.rules.misere:
        return 0
    if side == "x":
        return _completing(line.rules, line.x, line.o, side)
    return _completing(line.rules, line.o, line.x, side)


def losing_cells(line: Line, side: Side) -> int:
    """Where `side` would lose at once: the poisoned cells of misère, and renju's forbidden ones."""
    rules = line.rules
    if line.result:
        return 0
    if rules.misere:
        return _completing(rules, line.position.stones(side), line.position.stones(other(side)), side)
    if side == "x" and "renju" in rules.options:
        return _forbidden(rules, line.x, line.o)
    return 0


def forcing_cells(line: Line, side: Side) -> int:
    """Where one stone would leave `side` one short of a set."""
    if line.result or line.rules.misere:
        return 0
    return gaps(line.rules, line.position.stones(side), line.empty, missing=2)


def fork_cells(line: Line, side: Side) -> int:
    """Where one stone would give `side` two different winning cells."""
    if line.result or line.rules.misere:
        return 0
    return _forking(line.rules, line.position.stones(side), line.position.stones(other(side)), side)


def blocks(line: Line, move: int) -> bool:
    """Whether the move takes a winning cell away from the opponent."""
    return move != PASS and bool(blocking_cells(line) >> move & 1)


def blocking_cells(line: Line) -> int:
    """Where the side to move takes a winning cell away from the opponent. In caro, closing a row's end can."""
    rules, threats = line.rules, winning_cells(line, line.mover)
    if not threats or "caro" not in rules.options:
        return threats
    own, theirs = line.position.stones(line.to_move), line.position.stones(line.mover)
    ends = 0
    for threat in cells_of(threats):
        for winning in rules.sets_through[threat]:
            ends |= winning.ends & line.empty
    closing = (end for end in cells_of(ends) if _completing(rules, theirs, own | 1 << end, line.mover) != threats)
    return threats | bits_of(closing)


def parrying_cells(line: Line) -> int:
    """The moves after which the opponent has no winning cell. That is every move, if it has none now."""
    if not winning_cells(line, line.mover):
        return line.empty
    own, theirs = line.position.stones(line.to_move), line.position.stones(line.mover)
    blocking = cells_of(blocking_cells(line))
    return bits_of(cell for cell in blocking if not _completing(line.rules, theirs, own | 1 << cell, line.mover))


def tags(line: Line, move: int) -> list[Tag]:
    """What the move does at once."""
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
    """What follows from the move by force."""
    side, after = line.to_move, line.play(move)
    if after.result == other(side):
        return ["poisoned" if line.rules.misere else "forbidden"]
    if line.rules.misere:
        leaves_only_poison = not after.result and losing_cells(after, after.to_move) == after.empty
        return ["squeeze"] if leaves_only_poison else []
    reply = forced_reply(after)
    if reply is None:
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
    if blocking_cells(line) != threats:
        return None
    return threats.bit_length() - 1


def ending_in_a_block(line: Line, moves: tuple[int, ...]) -> tuple[int, ...]:
    """The same winning line, but where the loser's last move is no block, it is one. A search picks any cell."""
    if len(moves) < 2:
        return moves
    before = line.extend(moves[:-2])
    if blocks(before, moves[-2]) or before.extend(moves[-2:]).result != before.mover:
        return moves
    for block in cells_of(blocking_cells(before)):
        wins = winning_cells(before.play(block), before.mover)
        if wins:
            return *moves[:-2], block, next(cells_of(wins))
    return moves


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


def fills_a_set(rules: Rules, stones: int) -> bool:
    """Whether the stones cover all cells of some set, whether or not the rules let it count."""
    for offsets, filled in _shapes(rules.spelling):
        for offset in offsets:
            filled &= stones >> offset
        if filled:
            return True
    return False


def gaps(rules: Rules, own: int, free: int, missing: int) -> int:
    """The `free` cells of each set that has this many of them, and `own` stones on all its other cells.

    All sets of one shape are counted at once, each in the bit of its first cell.
    """
    cells = 0
    for offsets, firsts in _shapes(rules.spelling):
        lacking = [firsts] + [0] * missing  # At index n, the sets that lack n stones so far.
        for offset in offsets:
            held, empty = own >> offset, free >> offset
            for count in range(missing, 0, -1):
                lacking[count] = lacking[count] & held | lacking[count - 1] & empty
            lacking[0] &= held
        if lacking[missing]:
            for offset in offsets:
                cells |= lacking[missing] << offset
    return cells & free


@lru_cache(maxsize=64)
def _shapes(spelling: str) -> list[tuple[tuple[int, ...], int]]:
    """Each shape of set as offsets from its first cell, with the bitboard of the cells where one begins."""
    firsts: dict[tuple[int, ...], int] = {}
    for winning in Rules.parse(spelling).winning_sets:
        first = winning.cells & -winning.cells
        offsets = tuple(cells_of(winning.cells // first))
        firsts[offsets] = firsts.get(offsets, 0) | first
    return list(firsts.items())


@lru_cache(maxsize=1 << 15)
def _completing(rules: Rules, own: int, theirs: int, side: Side) -> int:
    cells = cells_of(gaps(rules, own, rules.full & ~(own | theirs), missing=1))
    return bits_of(cell for cell in cells if rules.completes(own | 1 << cell, theirs, cell, side))


@lru_cache(maxsize=1 << 14)
def _forking(rules: Rules, own: int, theirs: int, side: Side) -> int:
    def forks(cell: int) -> bool:
        stones = own | 1 << cell
        return _completing(rules, stones, theirs, side).bit_count() > 1 and not rules.judge(stones, theirs, cell, side)

    empty = rules.full & ~(own | theirs)
    has_fork_already = _completing(rules, own, theirs, side).bit_count() > 1
    return bits_of(filter(forks, cells_of(empty if has_fork_already else gaps(rules, own, empty, missing=2))))


@lru_cache(maxsize=256)
def _forbidden(rules: Rules, x: int, o: int) -> int:
    """A foul makes a three or more, so it lies in a set that has two of X's stones already."""
    empty = rules.full & ~(x | o)
    suspects = gaps(rules, x, empty, 1) | gaps(rules, x, empty, 2) | gaps(rules, x, empty, 3)
    return bits_of(cell for cell in cells_of(suspects) if rules.foul(x, o, cell))

"""When two lines are at one position, for the study's graph, the archive and the store of proofs alike.

Positions are the same if their stones and side to move are. Up to symmetry they are the same if they have one
common form: the turn or flip with the lowest hash. Archives store these hashes, so they must never change.
"""

import struct
from collections.abc import Callable
from functools import lru_cache
from hashlib import shake_128
from operator import attrgetter
from typing import Literal, NamedTuple, get_args

from ttt_studio.errors import NotationError
from ttt_studio.game.board import PASS, Position, Result, Side, cells_of, other
from ttt_studio.game.line import Line
from ttt_studio.game.rules import Rules
from ttt_studio.game.symmetry import Symmetry
from ttt_studio.text import quoted

Merge = Literal["none", "transpositions", "symmetry"]
"""Which lines count as one: no two, those that reach the same position, or also its turns and flips."""

PositionKey = tuple[int, int, Side, Result | None]
"""X's stones, O's stones, the side to move and the result, which in renju can depend on the order of the moves."""

position_key: Callable[[Line], PositionKey] = attrgetter("x", "o", "to_move", "result")

MOVE_BITS, SYMMETRY_BITS = 10, 3
"""From its low bits up, an id has room for a move, the number of a symmetry, and 50 bits of hash."""
_HASH_MASK = (1 << 63) - (1 << MOVE_BITS + SYMMETRY_BITS)


class CommonForm(NamedTuple):
    """The one position that stands for all the turns and flips of another."""

    position: Position
    symmetry: Symmetry
    """Its `cell` carries a cell of the original to the common form, and its `source` carries one back."""


class ZobristKeys(NamedTuple):
    """Random numbers that make up ids by exclusive or. The innermost tuples have one for each symmetry."""

    empty: tuple[int, ...]
    o_to_move: int
    x_stones: tuple[tuple[int, ...], ...]
    o_stones: tuple[tuple[int, ...], ...]


def checked_merge(merge: str) -> Merge:
    """Returns `merge`. Raises `NotationError` if it is not one of the three."""
    choices: tuple[Merge, ...] = get_args(Merge)
    for choice in choices:
        if merge == choice:
            return choice
    raise NotationError(f"{quoted(str(merge))} is no way to merge lines; choose from {', '.join(choices)}")


def image_keys(line: Line) -> list[PositionKey]:
    """Returns the key of this position under each of the rules' symmetries, its own first."""
    return [(each.bits(line.x), each.bits(line.o), line.to_move, line.result) for each in line.rules.symmetries]


def image_keys_after(images: list[PositionKey], rules: Rules, move: int, result: Result | None) -> list[PositionKey]:
    """Returns the `image_keys` one move on, in a tenth of the time that they take from nothing."""
    mover = images[0][2]
    if move == PASS:
        return [(x, o, other(mover), result) for x, o, _, _ in images]
    pairs = zip(images, _stone_images(rules.spelling)[move], strict=False)
    if mover == "x":
        return [(x | stone, o, "o", result) for (x, o, _, _), stone in pairs]
    return [(x, o | stone, "x", result) for (x, o, _, _), stone in pairs]


def common_form(rules: Rules, position: Position) -> CommonForm:
    """Returns the exact position that an id is the hash of. Use it as a key where a collision would matter."""
    symmetry = symmetry_of(rules, min(symmetry_ids(rules, position)))
    return CommonForm(symmetry.position(position), symmetry)


def position_id(line: Line) -> int:
    """Returns the hash of the common form, with the symmetry that leads there, and zero for the move."""
    return min(symmetry_ids(line.rules, line.position))


def symmetry_of(rules: Rules, position_id: int) -> Symmetry:
    """Returns the symmetry that carries the position with this id to its common form."""
    return rules.symmetries[(position_id >> MOVE_BITS) % (1 << SYMMETRY_BITS)]


def symmetry_ids(rules: Rules, position: Position) -> tuple[int, ...]:
    """Returns, for each symmetry, the hash of the position's image with that symmetry's number below it."""
    layout, ids, o_to_move, x_stones, o_stones = _packed_keys(rules.spelling)
    if position.to_move == "o":
        ids ^= o_to_move
    for cell in cells_of(position.x):
        ids ^= x_stones[cell]
    for cell in cells_of(position.o):
        ids ^= o_stones[cell]
    return layout.unpack(ids.to_bytes(layout.size, "little"))


@lru_cache(maxsize=64)
def zobrist_keys(rules: Rules) -> ZobristKeys:
    """Returns the numbers behind `symmetry_ids`, for code that hashes many games at once."""
    noise = shake_128(rules.spelling.encode()).digest(16 * (rules.size + 1))
    empty, o_to_move, *stones = (number & _HASH_MASK for (number,) in struct.iter_unpack("<Q", noise))

    def by_cell(numbers: list[int]) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(numbers[each.cell(cell)] for each in rules.symmetries) for cell in range(rules.size))

    numbered = tuple(empty + (number << MOVE_BITS) for number in range(len(rules.symmetries)))
    return ZobristKeys(numbered, o_to_move, by_cell(stones[: rules.size]), by_cell(stones[rules.size :]))


@lru_cache(maxsize=64)
def _packed_keys(spelling: str) -> tuple[struct.Struct, int, int, list[int], list[int]]:
    """The keys of all symmetries side by side in one integer, so that a stone takes one exclusive or."""
    keys = zobrist_keys(Rules.parse(spelling))
    layout = struct.Struct(f"<{len(keys.empty)}Q")

    def packed(numbers: tuple[int, ...]) -> int:
        return int.from_bytes(layout.pack(*numbers), "little")

    o_to_move = packed((keys.o_to_move,) * len(keys.empty))
    return layout, packed(keys.empty), o_to_move, list(map(packed, keys.x_stones)), list(map(packed, keys.o_stones))


@lru_cache(maxsize=64)
def _stone_images(spelling: str) -> list[list[int]]:
    """For each cell, the bitboard of one stone there under each symmetry."""
    rules = Rules.parse(spelling)
    return [[1 << each.cell(cell) for each in rules.symmetries] for cell in range(rules.size)]

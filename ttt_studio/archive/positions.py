"""Numbers for positions, worked out for many games at once.

A tally's id holds, from its high bits: 50 bits of a hash that is the same for a position and all its turns and
flips; 3 bits for the symmetry that takes this one to their common form; and 10 bits for the move. So one range of
ids is one position by any move order, and a range eight times as wide adds its mirror images. These numbers are
stored: changing them changes the schema.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import shake_128
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ttt_studio.archive.rows import Played, start_of
from ttt_studio.game import PASS, Line, Rules, cells_of

Ids = NDArray[np.int64]
MOVE_BITS, SYMMETRY_BITS = 10, 3
ENDED = 1022
"""Stands for the move, where the record stops."""
PASSED = PASS % (1 << MOVE_BITS)
_HASH = np.uint64((1 << 63) - (1 << MOVE_BITS + SYMMETRY_BITS))
_CELLS_AT_ONCE = 1 << 17


class Tallies(NamedTuple):
    ids: Ids
    """Sorted."""
    counts: Ids
    """For each id: games, wins for X, wins for O and draws."""


class _Keys(NamedTuple):
    """Random numbers that are combined by exclusive or, with a last axis for the symmetries."""

    empty: NDArray[np.uint64]
    turn: NDArray[np.uint64]
    stones: NDArray[np.uint64]
    """By side and cell. The last cell is zero, for a pass."""


@lru_cache(maxsize=64)
def _keys(rules: Rules) -> _Keys:
    noise = np.frombuffer(shake_128(rules.spelling.encode()).digest(16 * (rules.size + 1)), "<u8") & _HASH
    images = np.array([symmetry.images for symmetry in rules.symmetries]).T
    stones = np.zeros((2, rules.size + 1, len(rules.symmetries)), np.uint64)
    stones[:, :-1] = noise[2:].reshape(2, -1)[:, images]
    return _Keys(
        noise[0] + np.arange(len(rules.symmetries), dtype=np.uint64) * np.uint64(1 << MOVE_BITS), noise[1], stones
    )


def _hashes(line: Line) -> NDArray[np.uint64]:
    """One for each symmetry, whose number is in the bits below the hash."""
    keys = _keys(line.rules)
    stones = np.concatenate([keys.stones[0, list(cells_of(line.x))], keys.stones[1, list(cells_of(line.o))]])
    hashes: NDArray[np.uint64] = np.bitwise_xor.reduce(stones) ^ keys.empty
    return hashes ^ keys.turn if line.to_move == "o" else hashes


def position_id(line: Line) -> int:
    """The lowest id of this position, in this orientation."""
    return int(_hashes(line).min())


def id_range(line: Line, symmetric: bool) -> range:
    width = 1 << MOVE_BITS + SYMMETRY_BITS * symmetric
    return range(first := position_id(line) // width * width, first + width)


def walk(start: Line, games: Sequence[bytes]) -> Iterator[tuple[NDArray[np.intp], Ids]]:
    """Groups of games: their indexes, and for each a row with the id of every position and move.

    A position that two passes come back to has the id -1, since the game has been counted there.
    """
    keys, origin = _keys(start.rules), _hashes(start)
    by_length = sorted(range(len(games)), key=lambda index: len(games[index]))
    for length, group in groupby(by_length, key=lambda index: len(games[index]) // 2):
        indexes, step = list(group), _CELLS_AT_ONCE // (length + 1) + 1
        sides = (np.arange(length) + (start.to_move == "o")) % 2
        for some in (indexes[first : first + step] for first in range(0, len(indexes), step)):
            moves = np.frombuffer(b"".join([games[index] for index in some]), "<i2").reshape(len(some), length)
            hashes = np.empty((length + 1, len(origin), len(some)), np.uint64)
            hashes[0] = origin[:, None]
            for ply in range(length):
                hashes[ply + 1] = hashes[ply] ^ (keys.stones[sides[ply], moves[:, ply]] ^ keys.turn).T
            ids = hashes.min(axis=1).T.astype(np.int64)
            ids[:, :-1] |= moves % (1 << MOVE_BITS)
            ids[:, -1] |= ENDED
            ids[:, 2:][(moves[:, 1:] == PASS) & (moves[:, :-1] == PASS)] = -1
            yield np.array(some), ids


def tally(games: Mapping[Played, int]) -> Tallies:
    """From how many times each game was played. A negative number takes games away."""
    by_start: dict[tuple[str, str], list[Played]] = {}
    for played in games:
        by_start.setdefault(played[:2], []).append(played)
    columns = {"": 0, "x": 1, "o": 2, "draw": 3}
    parts = [np.empty((3, 0), np.int64)]
    for (rules, setup), group in by_start.items():
        outcomes = np.array([columns[played[3]] for played in group])
        times = np.array([games[played] for played in group])
        for indexes, ids in walk(start_of(rules, setup), [played[2] for played in group]):
            parts.append(np.stack(np.broadcast_arrays(ids, outcomes[indexes, None], times[indexes, None]))[:, ids >= 0])
    every_id, outcome, weight = np.concatenate(parts, axis=1)
    ids, rows = np.unique(every_id, return_inverse=True)
    counts = np.bincount(rows * 4 + outcome, weight, len(ids) * 4).astype(np.int64).reshape(-1, 4)
    counts[:, 0] = counts.sum(axis=1)
    return Tallies(ids, counts)

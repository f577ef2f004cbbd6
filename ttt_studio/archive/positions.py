"""The positions and moves of many games as numbers, worked out for all of them at once.

A step is a position's id, as `game.identity` gives it, with the move that was played there in its low bits. So one
range of steps is one position by any move order, and a range eight times as wide adds its turns and flips.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ttt_studio.archive.connection import Row
from ttt_studio.archive.rows import MOVES, RESULT, RULES, SETUP, start_of
from ttt_studio.game import PASS, Line, Rules
from ttt_studio.game.identity import MOVE_BITS, SYMMETRY_BITS, position_id, symmetry_ids, zobrist_keys

Keys = NDArray[np.uint64]
Counts = NDArray[np.int64]

MOVE_CODES = 1 << MOVE_BITS
PASSED = PASS % MOVE_CODES
ENDED = PASSED - 1
"""Stands for the move, where the record stops."""
RESULT_CODES = ("", "x", "o", "draw")
_RESULT_BITS = 2
_GAMES_AT_ONCE = 4_000
"""Their arrays then stay in the processor's cache."""


class Tallies(NamedTuple):
    """How many games took each step and had each result."""

    keys: Keys
    """A step followed by the code of a result, less the step's top bit, for which there is no room."""
    counts: Counts

    def merged(self) -> "Tallies":
        """Returns these in order, with equal keys added up and those that come to nothing left out."""
        if not len(self.keys):
            return self
        order = np.argsort(self.keys)
        keys = self.keys[order]
        firsts = starts_of_runs(keys)
        counts = np.add.reduceat(self.counts[order], firsts)
        return Tallies(keys[firsts][counts != 0], counts[counts != 0])

    def within(self, steps: range) -> dict[int, list[int]]:
        """Returns each step of this range that was taken, with its games by `RESULT_CODES`."""
        lowest, highest = key_of(steps[0]), key_of(steps[-1]) + len(RESULT_CODES) - 1
        part = slice(self.keys.searchsorted(np.uint64(lowest)), self.keys.searchsorted(np.uint64(highest), "right"))
        found: dict[int, list[int]] = {}
        for key, games in zip(self.keys[part].tolist(), self.counts[part].tolist(), strict=True):
            offset, result = divmod(key - lowest, len(RESULT_CODES))
            found.setdefault(steps[offset], [0, 0, 0, 0])[result] += games
        return found


def joined(parts: Sequence[Tallies]) -> Tallies:
    """Returns the sum of these tallies."""
    keys = np.concatenate([np.empty(0, np.uint64), *(part.keys for part in parts)])
    counts = np.concatenate([np.empty(0, np.int64), *(part.counts for part in parts)])
    return Tallies(keys, counts).merged()


def key_of(step: int) -> int:
    """Returns the lowest key of this step."""
    return (step << _RESULT_BITS) % (1 << 64)


def starts_of_runs(values: Keys) -> NDArray[np.intp]:
    """Returns the index at which each run of equal values begins. There must be at least one value."""
    return np.flatnonzero(np.concatenate([[True], values[1:] != values[:-1]]))


def steps_from(line: Line, symmetric: bool) -> range:
    """Returns the steps that leave this position, and if `symmetric` its turns and flips."""
    width = MOVE_CODES << SYMMETRY_BITS if symmetric else MOVE_CODES
    first = position_id(line) // width * width
    return range(first, first + width)


def walk(start: Line, games: Sequence[bytes]) -> tuple[NDArray[np.intp], Keys]:
    """Returns every step of these games, with the index of the game that took it.

    The games are laid end to end. A running exclusive or of their stones then gives every position's hash,
    once what had gathered before each game began is taken off again.
    """
    end = ENDED.to_bytes(2, "little")
    moves = np.frombuffer(end.join([*games, b""]), "<u2") % MOVE_CODES
    lengths = np.array([len(game) // 2 + 1 for game in games])
    firsts = np.cumsum(lengths) - lengths
    owners = np.repeat(np.arange(len(games)), lengths)
    plies = np.arange(len(moves)) - firsts[owners]
    sides = plies % 2 if start.to_move == "x" else 1 - plies % 2
    stones = sides * MOVE_CODES + moves

    steps = np.full(len(moves), np.iinfo(np.uint64).max, np.uint64)
    for changes, origin in zip(_changes(start.rules), symmetry_ids(start.rules, start.position), strict=True):
        change = changes[stones]
        hashes = np.bitwise_xor.accumulate(change) ^ change
        hashes ^= np.repeat(hashes[firsts] ^ np.uint64(origin), lengths)
        np.minimum(steps, hashes, out=steps)
    steps |= moves

    # Two passes come back to a position where the game has been counted.
    is_new = np.ones(len(moves), bool)
    is_new[2:] = (moves[:-2] != PASSED) | (moves[1:-1] != PASSED)
    return owners[is_new], steps[is_new]


def count_moves(games: Mapping[Row, int]) -> Tallies:
    """Returns the tallies of games given by their `PLAY_COLUMNS`. A negative number takes games away."""
    by_start: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for game in games:
        by_start[game[RULES], game[SETUP]].append(game)
    parts = []
    for (rules, setup), group in by_start.items():
        for first in range(0, len(group), _GAMES_AT_ONCE):
            some = group[first : first + _GAMES_AT_ONCE]
            results = np.array([RESULT_CODES.index(game[RESULT]) for game in some], np.uint64)
            times = np.array([games[game] for game in some], np.int64)
            owners, steps = walk(start_of(rules, setup), [game[MOVES] for game in some])
            parts.append(Tallies(steps << np.uint64(_RESULT_BITS) | results[owners], times[owners]).merged())
    return joined(parts)


@lru_cache(maxsize=64)
def _changes(rules: Rules) -> Keys:
    """For each symmetry, what each move of X and then each of O does to the hash."""
    keys = zobrist_keys(rules)
    stones = np.zeros((len(rules.symmetries), 2, MOVE_CODES), np.uint64)
    stones[:, 0, : rules.size] = np.array(keys.x_stones, np.uint64).T
    stones[:, 1, : rules.size] = np.array(keys.o_stones, np.uint64).T
    return stones.reshape(len(rules.symmetries), -1) ^ np.uint64(keys.o_to_move)

"""Positions to learn from, each with the score and the moves that the network should give."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np

from ttt_studio.analysis.search.geometry import stones_of
from ttt_studio.analysis.search.native import Array, Float32, Int16, dtype_of
from ttt_studio.game import Line, Rules

SHARE_OF_GAMES = {
    "15x15k5,renju": 0.48,
    "15x15k5": 0.34,
    "20x20k5": 0.06,
    "15x15k5,exact": 0.06,
    "15x15k5,caro": 0.03,
    "15x15k5,exact,caro": 0.03,
}
"""The rules of self-play."""
RULES = [Rules.parse(spelling) for spelling in SHARE_OF_GAMES]
GOOD_MOVES = 12
_BITBOARD_BYTES = max(rules.size for rules in RULES) // 8 + 1


class Sample:
    score: Float32
    """For the side to move."""
    score_weight: Float32
    shares: Annotated[Array, np.float32, GOOD_MOVES]
    cells: Annotated[Array, np.int16, GOOD_MOVES]
    rules: Int16
    mover: Int16
    x: Annotated[Array, np.uint8, _BITBOARD_BYTES]
    o: Annotated[Array, np.uint8, _BITBOARD_BYTES]


SAMPLE = dtype_of(Sample)


def sample_of(line: Line, score: float, score_weight: float, cells: Sequence[int], shares: Sequence[float]) -> Array:
    sample = np.zeros(1, SAMPLE)
    x, o, mover = stones_of(line)
    sample["x"][0, : len(x)] = np.frombuffer(x, np.uint8)
    sample["o"][0, : len(o)] = np.frombuffer(o, np.uint8)
    sample["rules"], sample["mover"] = RULES.index(line.rules), mover
    sample["score"], sample["score_weight"] = score, score_weight
    sample["cells"][0, : len(cells)] = cells
    sample["shares"][0, : len(shares)] = shares
    return sample


def joined(samples: Iterable[Array]) -> Array:
    return np.frombuffer(bytearray().join(each.tobytes() for each in samples), SAMPLE)

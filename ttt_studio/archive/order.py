"""What the order of two lists of games says about whether one repeats the other."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import log2

_CERTAINTY_BITS = 20
"""Two unrelated lists share a run about once in a million times."""
_LONGEST_SAMPLE = 64


def shared_runs(old: Sequence[Hashable], new: Sequence[Hashable]) -> dict[int, int]:
    """Returns, by index in `new`, the index in `old` of each item in a run that is too long to be shared by chance.

    The rarer its items, the shorter a run need be. One item repeated over and over never makes one.
    """
    if not old or not new:
        return {}
    counts = Counter([*old, *new])
    surprise = {item: log2((len(old) + len(new)) / times) for item, times in counts.items()}
    needed = log2(len(old) * len(new)) + _CERTAINTY_BITS
    starts: dict[int, int] = {}
    for index, sample in _samples(old, surprise, needed):
        starts.setdefault(hash(sample), index)

    pairs: dict[int, int] = {}
    taken: set[int] = set()

    def extend(at_new: int, at_old: int, step: int) -> None:
        while 0 <= at_new < len(new) and 0 <= at_old < len(old):
            if at_new in pairs or at_old in taken or new[at_new] != old[at_old]:
                return
            pairs[at_new] = at_old
            taken.add(at_old)
            at_new, at_old = at_new + step, at_old + step

    for index, sample in _samples(new, surprise, needed):
        start = None if index in pairs else starts.get(hash(sample))
        if start is not None and start not in taken:
            extend(index, start, 1)
            extend(index - 1, start - 1, -1)
    return pairs


def is_mostly_in_order(old: Sequence[Hashable], new: Sequence[Hashable]) -> bool:
    """Returns whether most of the shorter list has the same neighbours in the longer."""
    half = min(len(old), len(new)) / 2
    if len(_neighbours(old) & _neighbours(new)) > half:
        return True
    # Repeats are numbered from the top, so a list that has lost its top is compared from the bottom.
    return len(_neighbours(old[::-1]) & _neighbours(new[::-1])) > half


def _samples(
    items: Sequence[Hashable], surprise: dict[Hashable, float], needed: float
) -> Iterator[tuple[int, tuple[Hashable, ...]]]:
    """From each index, the shortest run that is surprising enough."""
    so_far = [0.0, *accumulate(surprise[item] for item in items)]
    for first in range(len(items)):
        limit = min(first + _LONGEST_SAMPLE, len(so_far))
        end = bisect_left(so_far, so_far[first] + needed, first, limit)
        if end < limit:
            yield first, tuple(items[first:end])


def _neighbours(items: Sequence[Hashable]) -> set[int]:
    """Hashes of each two in a row, the ends included. Repeats are numbered, or a few games would make every pair."""
    met: Counter[Hashable] = Counter()
    numbered: list[Hashable] = []
    for item in items:
        met[item] += 1
        numbered.append(hash((item, met[item])))
    return set(map(hash, pairwise(["top", *numbered, "bottom"])))

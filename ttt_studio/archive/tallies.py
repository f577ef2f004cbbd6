"""The `tallies` table: how often each move was played from each position, in eight bytes an entry.

A row of its own for each would take more than twice the room, and most of an archive is these. So the top bits of a
key choose a row, its bucket, and the rest is packed there in order with the count below it. All the steps from one
position share a bucket. A count that does not fit is spread over several entries.
"""

from itertools import pairwise

import numpy as np

from ttt_studio.archive.connection import Connection
from ttt_studio.archive.positions import Tallies, joined, key_of, starts_of_runs

_BUCKET_BITS = _COUNT_BITS = np.uint64(16)
_BUCKET_SHIFT = np.uint64(64) - _BUCKET_BITS
_LARGEST_COUNT = (1 << int(_COUNT_BITS)) - 1
_ENTRY = np.dtype("<u8")
_BUCKETS_AT_ONCE = 2_000


def tallies_within(connection: Connection, steps: range) -> list[tuple[int, str, int]]:
    """Returns each of these steps from one position that was taken, with a result and a number of games."""
    bucket = key_of(steps[0]) >> int(_BUCKET_SHIFT)
    return _unpacked(connection.run("SELECT bucket, entries FROM tallies WHERE bucket = ?", [bucket])).within(steps)


def add_tallies(connection: Connection, change: Tallies) -> None:
    """Adds merged tallies to the table, a part at a time so that it is never all in memory."""
    if not len(change.keys):
        return
    buckets = change.keys >> _BUCKET_SHIFT
    cuts = [*starts_of_runs(buckets)[::_BUCKETS_AT_ONCE].tolist(), len(buckets)]
    for first, last in pairwise(cuts):
        touched = np.unique(buckets[first:last]).tolist()
        # Rows that are taken out and put back in order fill their pages; rows that grow in place split them.
        old = connection.run_for("DELETE FROM tallies WHERE bucket IN (…) RETURNING bucket, entries", touched)
        part = Tallies(change.keys[first:last], change.counts[first:last])
        connection.insert("tallies", _packed(joined([_unpacked(old), part])))


def _unpacked(rows: list[tuple[int, bytes]]) -> Tallies:
    entries = np.frombuffer(b"".join([packed for _, packed in rows]), _ENTRY)
    buckets = np.array([bucket for bucket, _ in rows], np.uint64)
    lengths = np.array([len(packed) // _ENTRY.itemsize for _, packed in rows], np.intp)
    keys = np.repeat(buckets << _BUCKET_SHIFT, lengths) | entries >> _COUNT_BITS
    return Tallies(keys, (entries & np.uint64(_LARGEST_COUNT)).astype(np.int64))


def _packed(tallies: Tallies) -> list[tuple[int, bytes]]:
    if not len(tallies.keys):
        return []
    full_entries, rest = np.divmod(tallies.counts, _LARGEST_COUNT)
    keys = np.repeat(tallies.keys, full_entries + 1)
    counts = np.full(len(keys), _LARGEST_COUNT, np.uint64)
    counts[np.cumsum(full_entries + 1) - 1] = rest
    packed = (keys << _COUNT_BITS | counts).astype(_ENTRY).tobytes()

    buckets = keys >> _BUCKET_SHIFT
    firsts = starts_of_runs(buckets)
    offsets = [*(firsts * _ENTRY.itemsize).tolist(), len(packed)]
    pieces = [packed[begin:end] for begin, end in pairwise(offsets)]
    return list(zip(buckets[firsts].tolist(), pieces, strict=True))

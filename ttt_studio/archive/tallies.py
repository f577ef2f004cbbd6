"""The `tallies` table: how often each move was played from each position, in seven bytes an entry.

A row of its own for each would take nearly three times the room, and most of an archive is these. So the top 16 bits of
a key choose a row, its bucket, and all the steps from one position share one. Its entries lie there in order, each a
byte of count and the key's other six bytes. The byte holds one digit of the count in base 32, and the digit's place.
Nearly every count in a large archive is 1; a greater one takes an entry for each digit that is not zero.
"""

from itertools import pairwise

import numpy as np

from ttt_studio.archive.connection import Connection
from ttt_studio.archive.positions import Tallies, joined, key_of, starts_of_runs

_BUCKET_SHIFT = 48
_BELOW_BUCKET = np.uint64((1 << _BUCKET_SHIFT) - 1)
_ENTRY_BYTES = 7
_DIGIT_BITS = 5
_COUNTS = np.array([digit << place * _DIGIT_BITS for place in range(8) for digit in range(1 << _DIGIT_BITS)], np.int64)
"""What each first byte of an entry stands for."""
_BUCKETS_AT_ONCE = 2_000


def tallies_within(connection: Connection, steps: range) -> dict[int, list[int]]:
    """Returns each of these steps from one position that was taken, with its games by `RESULT_CODES`."""
    bucket = key_of(steps[0]) >> _BUCKET_SHIFT
    return _unpacked(connection.run("SELECT bucket, entries FROM tallies WHERE bucket = ?", [bucket])).within(steps)


def add_tallies(connection: Connection, change: Tallies) -> None:
    """Adds merged tallies to the table, a part at a time so that it is never all in memory."""
    if not len(change.keys):
        return
    buckets = change.keys >> np.uint64(_BUCKET_SHIFT)
    cuts = [*starts_of_runs(buckets)[::_BUCKETS_AT_ONCE].tolist(), len(buckets)]
    for first, last in pairwise(cuts):
        touched = buckets[first:last][starts_of_runs(buckets[first:last])].tolist()
        # Rows that are taken out and put back in order fill their pages; rows that grow in place split them.
        old = connection.run_for("DELETE FROM tallies WHERE bucket IN (…) RETURNING bucket, entries", touched)
        part = Tallies(change.keys[first:last], change.counts[first:last])
        connection.insert("tallies", _packed(joined([_unpacked(old), part])))


def _unpacked(rows: list[tuple[int, bytes]]) -> Tallies:
    packed = np.frombuffer(b"".join([entries for _, entries in rows]), np.uint8).reshape(-1, _ENTRY_BYTES)
    whole = np.empty((len(packed), 8), np.uint8)
    whole[:, :_ENTRY_BYTES] = packed
    entries = whole.view("<u8").ravel()
    tops = np.array([bucket << _BUCKET_SHIFT for bucket, _ in rows], np.uint64)
    lengths = [len(entries) // _ENTRY_BYTES for _, entries in rows]
    keys = entries >> np.uint64(8) & _BELOW_BUCKET | tops.repeat(lengths)
    return Tallies(keys, _COUNTS[packed[:, 0]])


def _packed(tallies: Tallies) -> list[tuple[int, bytes]]:
    if not len(tallies.keys):
        return []
    places = np.arange(int(tallies.counts.max()).bit_length() // _DIGIT_BITS + 1)
    digits = (tallies.counts[:, None] >> places * _DIGIT_BITS) % (1 << _DIGIT_BITS)
    owners, place = np.nonzero(digits)
    keys = tallies.keys[owners]
    count_bytes = place << _DIGIT_BITS | digits[owners, place]
    entries = (keys << np.uint64(8) | count_bytes.astype(np.uint64)).astype("<u8")
    packed = entries.view(np.uint8).reshape(-1, 8)[:, :_ENTRY_BYTES].tobytes()

    buckets = keys >> np.uint64(_BUCKET_SHIFT)
    firsts = starts_of_runs(buckets)
    offsets = [*(firsts * _ENTRY_BYTES).tolist(), len(packed)]
    pieces = [packed[begin:end] for begin, end in pairwise(offsets)]
    return list(zip(buckets[firsts].tolist(), pieces, strict=True))

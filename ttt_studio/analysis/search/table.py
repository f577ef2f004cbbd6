"""The transposition table, and the pool that holds the edges of its unsettled nodes.

The table grows a bucket at a time (linear hashing), so a short search touches little memory and a long one
never stops to rehash. Once it is full, the node that cost least makes room.
"""

from ttt_studio.analysis.search.board import CELLS
from ttt_studio.analysis.search.native import compiled
from ttt_studio.analysis.search.state import ProofNode, Search, Usage

BUCKET = 4
MISSING = -1
_FIRST_BUCKETS = 256
_ERAS = 2**15


def forget_all(search: Search) -> None:
    """Buckets beyond the first few are written afresh as the table grows again."""
    search.table[: BUCKET * _FIRST_BUCKETS] = 0
    search.usage.buckets = search.usage.round = _FIRST_BUCKETS
    search.usage.edges = 0


@compiled
def key_of(search: Search, mover: int) -> int:
    return int(search.tactics.board.key ^ search.question.keys[mover])


@compiled
def find(search: Search, key: int) -> int:
    """The slot of a node, or `MISSING`."""
    start = _bucket_start(search.usage, key)
    for slot in range(start, start + BUCKET):
        if search.table[slot].key == key:
            return slot
    return MISSING


@compiled
def store(search: Search, node: ProofNode) -> None:
    table = search.table
    cheapest = start = _bucket_start(search.usage, node.key)
    for slot in range(start, start + BUCKET):
        if table[slot].key == node.key:
            table[slot] = node
            return
        if table[slot].effort < table[cheapest].effort:
            cheapest = slot
    table[cheapest] = node
    # Two new buckets for each new node keep overflows rare until memory runs out.
    for _ in range(min(2, len(table) // BUCKET - search.usage.buckets)):
        _split_bucket(search)


@compiled
def _bucket_start(usage: Usage, key: int) -> int:
    bucket = key & (2 * usage.round - 1)
    return BUCKET * (bucket if bucket < usage.buckets else bucket - usage.round)


@compiled
def _split_bucket(search: Search) -> None:
    table, usage = search.table, search.usage
    for place in range(BUCKET):
        old, new = BUCKET * (usage.buckets - usage.round) + place, BUCKET * usage.buckets + place
        table[new] = table[old]
        vacated = table[old if table[old].key & usage.round else new]
        vacated.key = vacated.effort = 0
    usage.buckets += 1
    if usage.buckets == 2 * usage.round:
        usage.round *= 2


@compiled
def edges_run_short(search: Search) -> bool:
    return search.usage.edges + 3 * CELLS > len(search.edges)


@compiled
def recycle_edges(search: Search) -> None:
    """Drop all edges. Nodes keep their costs, from which their parents' edges are made again when needed."""
    usage = search.usage
    usage.edges = 0
    usage.era = (usage.era + 1) % _ERAS
    if usage.era == 0:
        for slot in range(BUCKET * usage.buckets):
            search.table[slot].era = -1

"""Everything a search works on, in memory that is set aside once."""

from typing import Annotated, NamedTuple

import numpy as np

from ttt_studio.analysis.search.board import CELLS
from ttt_studio.analysis.search.native import Array, Int16, Int32, compiled, dtype_of, zeroed
from ttt_studio.analysis.search.tactics import Tactics

THREATS, EVERY_MOVE, FOURS = range(3)
"""The methods. `EVERY_MOVE` is exact. The others are *selective*: they try only the attacker's promising moves, or
only its fours, so only their wins count."""

LEAST_MEGABYTES = 8
NEVER = 2**31 - 1
"""The cost of proving what has been disproved."""
DEPTH = 2 * CELLS + 2
"""A pass can follow each move."""


class ProofNode:
    """A position. Its mover *succeeds* by winning if it is the attacker, and by not losing if it is the defender."""

    key: int
    succeed: Int32
    """The estimated cost of proving that the mover succeeds, and 0 once that is proven."""
    fail: Int32
    effort: Int32
    first: Int32
    """Its edges lie together from this one on."""
    count: Int16
    era: Int16
    """Edges from an earlier era have been written over."""
    move: Int16
    plies: Int16
    """A bound on the length of the attacker's win. Until that is proven it covers the moves with no edge."""


class ProofEdge:
    """A move, with the costs last seen behind it, from the side of the player who makes it."""

    succeed: Int32
    fail: Int32
    cell: Int16
    plies: Int16


class ProofFrame:
    """The search stays below a node until one of its costs reaches its limit."""

    succeed_limit: int
    fail_limit: int
    edge: int
    work_before: int
    depth: int
    last_attack: int
    plainer: int
    """What to change in the key for the same line without an idle move by the defender, or 0."""
    sibling: int
    """What to change in the key for the same line after another defence, one already beaten, or 0."""


class ProofGoal:
    """Can this attacker force a win?"""

    attacker: int
    method: int
    keys: Annotated[Array, np.int64, 2]
    """By side to move. They keep the nodes of different questions apart."""


class Usage:
    buckets: int
    round: int
    """The greatest power of two within `buckets`."""
    edges: int
    era: int


class Search(NamedTuple):
    tactics: Tactics
    question: ProofGoal
    usage: Usage
    table: Array
    edges: Array
    path: Array
    """The nodes from the root to the present position."""
    frames: Array


def new_search(megabytes: int) -> Search:
    """The table and the edges share what the rest leaves. No page takes up memory until it is written."""
    if megabytes < LEAST_MEGABYTES:
        raise ValueError(f"the search needs at least {LEAST_MEGABYTES} MB")
    node, edge, frame = dtype_of(ProofNode), dtype_of(ProofEdge), dtype_of(ProofFrame)
    structs = sum(dtype_of(each).itemsize for each in (Tactics, ProofGoal, Usage))
    half = (megabytes * 10**6 - structs - DEPTH * (node.itemsize + frame.itemsize)) // 2
    return Search(
        zeroed(Tactics),
        zeroed(ProofGoal),
        zeroed(Usage),
        table=np.zeros(half // node.itemsize, node),
        edges=np.zeros(min(half // edge.itemsize, np.iinfo(np.int32).max), edge),
        path=np.zeros(DEPTH, node),
        frames=np.zeros(DEPTH, frame),
    )


@compiled
def settle(node: ProofNode, succeeds: bool, move: int, plies: int) -> None:
    node.succeed, node.fail = (0, NEVER) if succeeds else (NEVER, 0)
    node.move, node.plies, node.count = move, plies, 0

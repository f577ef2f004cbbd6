"""The positions that the evaluation has explored, in memory that is set aside once.

A move leads to its position by key and not by pointer. So lines that transpose share what is known, a later
question finds the work of an earlier one, and any position can be dropped to make room.
"""

from typing import Annotated, NamedTuple

import numpy as np

from ttt_studio.analysis.search.board import CELLS
from ttt_studio.analysis.search.features import Features
from ttt_studio.analysis.search.native import Array, Float32, Int16, Int32, compiled, dtype_of, zeroed
from ttt_studio.analysis.search.network import Activations, Weights
from ttt_studio.analysis.search.tactics import Tactics

UNSEEN = 0
"""The place of a position that is not in the tree."""
_BRANCHES_A_POSITION = 16
_SIDE_KEY = 0x2545F4914F6CDD1D


class TreePosition:
    """A position and the moves from it. Scores and plies are for the side to move."""

    key: int
    first: Int32
    """Its branches lie together from this one on."""
    visits: Int32
    guess: Float32
    """The score before any search."""
    score: Float32
    open_prior: Float32
    """The sum of the priors of the moves that are not seen to lose."""
    count: Int16
    tried: Int16
    """The branches that have been visited come first, and then the likeliest of the others."""
    plies: Int16
    """To a forced win if positive, to a forced loss if negative, and 0 while neither is seen."""


class TreeBranch:
    """A move, with what was last seen behind it, for the side that makes it."""

    prior: Float32
    score: Float32
    visits: Int32
    cell: Int16
    plies: Int16


class Walk:
    """How much of the tree is in use, the way from the root to the present position, and the style of the search."""

    positions: int
    branches: int
    places: Annotated[Array, np.int32, CELLS + 1]
    taken: Annotated[Array, np.int32, CELLS + 1]
    own_ratings: Annotated[Array, np.float32, CELLS]
    span: float
    """This and those that follow are the `Style`."""
    root_temperature: float
    temperature: float
    curiosity: float
    curiosity_growth: float
    habit: float
    convention: float


class Tree(NamedTuple):
    tactics: Tactics
    weights: Weights
    habits: Weights
    """A second network, which has learnt what people play."""
    features: Features
    layers: Activations
    walk: Walk
    positions: Array
    branches: Array
    directory: Array
    """A hash table of places in `positions`, never more than half full."""


def new_tree(weights: Weights, habits: Weights, megabytes: int) -> Tree:
    if megabytes < 1:
        raise ValueError("the evaluation needs at least 1 MB")
    position, branch = dtype_of(TreePosition), dtype_of(TreeBranch)
    room = megabytes * 10**6 // (position.itemsize + _BRANCHES_A_POSITION * branch.itemsize + 16)
    return Tree(
        zeroed(Tactics),
        weights,
        habits,
        zeroed(Features),
        zeroed(Activations),
        zeroed(Walk),
        positions=np.zeros(room, position),
        branches=np.zeros(room * _BRANCHES_A_POSITION, branch),
        directory=np.zeros(2 << room.bit_length(), np.int32),
    )


def clear_tree(tree: Tree) -> None:
    tree.walk.positions, tree.walk.branches = UNSEEN + 1, 0
    tree.directory[:] = UNSEEN


@compiled
def tree_key(tree: Tree, mover: int) -> int:
    return tree.tactics.board.key ^ mover * _SIDE_KEY


@compiled
def entry_of(positions: Array, directory: Array, key: int) -> int:
    """Where in the directory a position is, or belongs."""
    mask = len(directory) - 1
    entry = key & mask
    while directory[entry] != UNSEEN and positions[directory[entry]].key != key:
        entry = (entry + 1) & mask
    return entry


@compiled
def has_room(walk: Walk, positions: Array, branches: Array, playouts: int) -> bool:
    """Each playout may go through a run of forced moves as long as the game."""
    return walk.positions + playouts * CELLS < len(positions) and walk.branches + playouts * 3 * CELLS < len(branches)


@compiled
def prune(walk: Walk, positions: Array, branches: Array, directory: Array) -> None:
    """Drop the least visited positions, until half the room is free. Their parents keep their scores."""
    least_visits = 2
    while walk.positions > len(positions) // 2 or walk.branches > len(branches) // 2:
        for entry in range(len(directory)):
            directory[entry] = UNSEEN
        count, walk.positions, walk.branches = walk.positions, UNSEEN + 1, 0
        for place in range(UNSEEN + 1, count):
            position = positions[place]
            if position.visits >= least_visits:
                for index in range(position.count):
                    branches[walk.branches + index] = branches[position.first + index]
                position.first = walk.branches
                walk.branches += position.count
                directory[entry_of(positions, directory, position.key)] = walk.positions
                positions[walk.positions] = position
                walk.positions += 1
        least_visits *= 2

"""The learned evaluation: a small graph network in which cells hear of each other through the sets that they share.

A cell starts as the sum of its traits' vectors. In each block it gets a message from every set that it lies in,
which tells of that set's other cells, and one from the whole board. Two heads then give the score and rate the moves.
"""

from typing import Annotated

import numpy as np

from ttt_studio.analysis.search.board import CELLS
from ttt_studio.analysis.search.features import (
    CONTEXTS,
    SET_KINDS,
    SLOTS,
    SPARE_SLOTS,
    TRAITS,
    TRAITS_OF_CELL,
    Features,
)
from ttt_studio.analysis.search.native import Array, compiled
from ttt_studio.analysis.search.tactics import Moves
from ttt_studio.analysis.search.vectors import WIDTH, Vector, add_to, larger, load, save, spread, total

BLOCKS = 5
MIX, BROADCAST = 0, BLOCKS
"""In `matrices`, the first of each kind that every block has."""
FROM_PEAK, FROM_SUM, DEEPEN, TO_TASTE, MATRICES = range(2 * BLOCKS, 2 * BLOCKS + 5)
SUM, SUMMARY, JUDGEMENT, TASTE, PEAK = range(5)
"""The rows of `whole`. Each layer has a peak, from `PEAK` on."""
SUM_SCALE = 1 / 32


class Weights:
    traits: Annotated[Array, np.float32, TRAITS, WIDTH]
    matrices: Annotated[Array, np.float32, MATRICES, WIDTH, WIDTH]
    set_gains: Annotated[Array, np.float32, BLOCKS, SET_KINDS, WIDTH]
    set_biases: Annotated[Array, np.float32, BLOCKS, SET_KINDS, WIDTH]
    block_biases: Annotated[Array, np.float32, CONTEXTS, BLOCKS, WIDTH]
    head_biases: Annotated[Array, np.float32, CONTEXTS, PEAK, WIDTH]
    score: Annotated[Array, np.float32, 1, WIDTH]


class Activations:
    """Every layer is kept, since training reads them."""

    state: Annotated[Array, np.float32, SLOTS, WIDTH]
    active: Annotated[Array, np.float32, BLOCKS + 1, SLOTS, WIDTH]
    """The positive part of the state, before each block and after the last."""
    heard: Annotated[Array, np.float32, BLOCKS, SLOTS, WIDTH]
    """That, with the messages added."""
    whole: Annotated[Array, np.float32, PEAK + BLOCKS + 1, WIDTH]
    """What is known of the whole board."""
    ratings: Annotated[Array, np.float32, CELLS]
    """For each of the listed moves, the logarithm of its odds of being best."""


@compiled
def run_network(weights: Weights, features: Features, moves: Moves, layers: Activations) -> float:
    """Rates the moves, and returns the mover's expected score as log-odds."""
    state, whole, zero = layers.state, layers.whole, spread(0)
    for slot in range(SPARE_SLOTS, features.end):
        cell = zero
        for trait in range(TRAITS_OF_CELL):
            cell += load(weights.traits, features.traits[slot, trait])
        save(state, slot, cell)

    for block in range(BLOCKS + 1):
        active, peak = layers.active[block], zero
        for slot in range(SPARE_SLOTS, features.end):
            cell = larger(load(state, slot), zero)
            save(active, slot, cell)
            peak = larger(peak, cell)
        save(whole, PEAK + block, peak)
        if block < BLOCKS:
            _run_block(weights, features, layers, block)

    last, cells = layers.active[BLOCKS], zero
    for slot in range(SPARE_SLOTS, features.end):
        cells += load(last, slot)
    save(whole, SUM, cells * spread(SUM_SCALE))
    matrices, biases = weights.matrices, weights.head_biases[features.context]
    summary = times(whole[PEAK + BLOCKS], matrices[FROM_PEAK]) + times(whole[SUM], matrices[FROM_SUM])
    save(whole, SUMMARY, larger(summary + load(biases, SUMMARY), zero))
    judgement = larger(times(whole[SUMMARY], matrices[DEEPEN]) + load(biases, JUDGEMENT), zero)
    save(whole, JUDGEMENT, judgement)
    taste = times(whole[SUMMARY], matrices[TO_TASTE]) + load(biases, TASTE)
    save(whole, TASTE, taste)

    for index in range(moves.count):
        layers.ratings[index] = total(load(last, features.slots[moves.cells[index]]) * taste)
    return total(judgement * load(weights.score, 0))


@compiled
def _run_block(weights: Weights, features: Features, layers: Activations, block: int) -> None:
    active, heard, zero = layers.active[block], layers.heard[block], spread(0)
    news = times(layers.whole[PEAK + block], weights.matrices[BROADCAST + block])
    news += load(weights.block_biases[features.context], block)
    for slot in range(SPARE_SLOTS):
        save(heard, slot, zero)
    for slot in range(SPARE_SLOTS, features.end):
        save(heard, slot, load(active, slot))
        add_to(layers.state, slot, news)

    gains, biases = weights.set_gains[block], weights.set_biases[block]
    for index in range(features.set_count):
        kind, slots = features.set_kinds[index], features.set_slots[index]
        gain, members = load(gains, kind), zero
        for place in range(4):
            members += load(active, slots[place])
        message = gain * members + load(biases, kind)
        for place in range(4):
            add_to(heard, slots[place], larger(message - gain * load(active, slots[place]), zero))
    add_product(layers.state, heard, weights.matrices[MIX + block], SPARE_SLOTS, features.end)


@compiled
def times(row: Array, matrix: Array) -> Vector:
    product = spread(0)
    for lane in range(WIDTH):
        product += spread(row[lane]) * load(matrix, lane)
    return product


@compiled
def add_product(sums: Array, rows: Array, matrix: Array, start: int, end: int) -> None:
    """Four rows at a time, so that each weight is fetched once for all. Up to three rows past `end` are spoilt."""
    for slot in range(start, end, 4):
        first, second = load(sums, slot), load(sums, slot + 1)
        third, fourth = load(sums, slot + 2), load(sums, slot + 3)
        group = rows[slot:]
        for lane in range(WIDTH):
            weights = load(matrix, lane)
            first += spread(group[0, lane]) * weights
            second += spread(group[1, lane]) * weights
            third += spread(group[2, lane]) * weights
            fourth += spread(group[3, lane]) * weights
        save(sums, slot, first)
        save(sums, slot + 1, second)
        save(sums, slot + 2, third)
        save(sums, slot + 3, fourth)

"""The network's errors on samples, and their gradient: `run_network`, backwards.

It is written out because each position is a small graph of its own shape, which compiled loops go through several
times as fast as batched tensors do. The forward pass is the one that plays.
"""

from math import exp, log
from typing import Annotated

import numpy as np

from ttt_studio.analysis.search.board import NO_CELL, finishing_cells, set_up
from ttt_studio.analysis.search.features import SLOTS, SPARE_SLOTS, TRAITS_OF_CELL, Features, describe
from ttt_studio.analysis.search.fours import GLANCE, list_answers, win_by_fours
from ttt_studio.analysis.search.native import Array, compiled, entry_point
from ttt_studio.analysis.search.network import (
    BLOCKS,
    BROADCAST,
    DEEPEN,
    FROM_PEAK,
    FROM_SUM,
    JUDGEMENT,
    MATRICES,
    MIX,
    PEAK,
    SUM,
    SUM_SCALE,
    SUMMARY,
    TASTE,
    TO_TASTE,
    Activations,
    Weights,
    add_product,
    run_network,
    times,
)
from ttt_studio.analysis.search.tactics import Moves
from ttt_studio.analysis.search.vectors import WIDTH, Vector, add_to, load, save, spread, where_above
from ttt_studio.analysis.training.samples import GOOD_MOVES, Sample

SCORE_EMPHASIS = 2.0
"""How much the error in the score counts beside that in the moves."""


class Slopes:
    """How the error changes with each weight, summed over a batch, and with each activation of one sample."""

    weights: Weights
    transposed: Annotated[Array, np.float32, MATRICES, WIDTH, WIDTH]
    """The network's matrices, which the caller keeps up to date."""
    state: Annotated[Array, np.float32, SLOTS, WIDTH]
    active: Annotated[Array, np.float32, SLOTS, WIDTH]
    heard: Annotated[Array, np.float32, SLOTS, WIDTH]
    row: Annotated[Array, np.float32, 1, WIDTH]
    samples: float
    score_error: float
    """Cross-entropies, weighted as in the gradient."""
    move_error: float
    squared_error: float
    hits: float


@entry_point
def add_gradients(
    boards: Array, weights: Weights, features: Features, layers: Activations, slopes: Slopes, samples: Array
) -> None:
    for index in range(len(samples)):
        sample = samples[index]
        tactics, mover = boards[sample.rules], sample.mover
        set_up(tactics.board, sample.x, sample.o)
        # The search never asks the network about a plain win or a forced move.
        if finishing_cells(tactics.board, mover)[0] != NO_CELL or win_by_fours(tactics, mover, GLANCE):
            continue
        threatened = list_answers(tactics, mover) > 0
        if threatened and tactics.moves.count <= 1:
            continue
        describe(tactics, features, mover, threatened)
        odds = run_network(weights, features, tactics.moves, layers)
        taste = _compare_moves(sample, features, tactics.moves, layers, slopes)
        peak = _back_through_heads(weights, features, layers, slopes, _compare_score(sample, odds, slopes), taste)
        _back_through_cells(weights, features, layers, slopes, peak)


@compiled
def _compare_score(sample: Sample, odds: float, slopes: Slopes) -> float:
    score, weight = 1 / (1 + exp(-odds)), SCORE_EMPHASIS * sample.score_weight
    slopes.samples += 1
    slopes.squared_error += (score - sample.score) ** 2
    slopes.score_error += weight * (log(1 + exp(odds)) - sample.score * odds)
    return weight * (score - sample.score)


@compiled
def _compare_moves(sample: Sample, features: Features, moves: Moves, layers: Activations, slopes: Slopes) -> Vector:
    """Starts the slopes of the last layer, and returns that of the taste."""
    ratings, best = layers.ratings, 0
    for index in range(moves.count):
        if ratings[index] > ratings[best]:
            best = index
    slopes.hits += moves.cells[best] == sample.cells[0]
    top, odds = ratings[best], 0.0
    for index in range(moves.count):
        ratings[index] = exp(max(ratings[index] - top, np.float32(-30)))
        odds += ratings[index]
    listed_share = 0.0
    for good in range(GOOD_MOVES):
        if moves.listed[sample.cells[good]] == moves.visit:
            listed_share += sample.shares[good]

    for slot in range(features.end):
        save(slopes.active, slot, spread(0))
    taste = spread(0)
    for index in range(moves.count):
        cell, prior = moves.cells[index], ratings[index] / odds
        share = np.float32(0)
        for good in range(GOOD_MOVES):
            share += sample.shares[good] if sample.cells[good] == cell else np.float32(0)
        if share:
            slopes.move_error -= float(share) * log(prior)
        slope = spread(listed_share * prior - share)
        save(slopes.active, features.slots[cell], slope * load(layers.whole, TASTE))
        taste += slope * load(layers.active[BLOCKS], features.slots[cell])
    return taste


@compiled
def _back_through_heads(
    weights: Weights, features: Features, layers: Activations, slopes: Slopes, score: float, taste: Vector
) -> Vector:
    """Returns the slope of the last peak."""
    whole, biases, zero = layers.whole, slopes.weights.head_biases[features.context], spread(0)
    add_to(slopes.weights.score, 0, spread(score) * load(whole, JUDGEMENT))
    judgement = where_above(load(whole, JUDGEMENT), zero, spread(score) * load(weights.score, 0))
    summary = _back_through(slopes, DEEPEN, whole[SUMMARY], judgement)
    summary += _back_through(slopes, TO_TASTE, whole[SUMMARY], taste)
    summary = where_above(load(whole, SUMMARY), zero, summary)
    add_to(biases, JUDGEMENT, judgement)
    add_to(biases, TASTE, taste)
    add_to(biases, SUMMARY, summary)
    each_cell = _back_through(slopes, FROM_SUM, whole[SUM], summary) * spread(SUM_SCALE)
    for slot in range(SPARE_SLOTS, features.end):
        add_to(slopes.active, slot, each_cell)
        save(slopes.state, slot, zero)
    return _back_through(slopes, FROM_PEAK, whole[PEAK + BLOCKS], summary)


@compiled
def _back_through_cells(
    weights: Weights, features: Features, layers: Activations, slopes: Slopes, peak: Vector
) -> None:
    zero = spread(0)
    for layer in range(BLOCKS, -1, -1):
        active, news = layers.active[layer], zero
        nearly_peak = load(layers.whole, PEAK + layer) * spread(1 - 1e-6)
        ties = spread(1e-6)
        for slot in range(SPARE_SLOTS, features.end):
            ties += where_above(load(active, slot), nearly_peak, spread(1))
        peak = peak / ties
        for slot in range(SPARE_SLOTS, features.end):
            cell = load(active, slot)
            slope = load(slopes.active, slot) + where_above(cell, nearly_peak, peak)
            add_to(slopes.state, slot, where_above(cell, zero, slope))
            news += load(slopes.state, slot)
        if layer:
            block = layer - 1
            add_to(slopes.weights.block_biases[features.context], block, news)
            peak = _back_through(slopes, BROADCAST + block, layers.whole[PEAK + block], news)
            _back_through_mix(features, layers, slopes, block)
            _back_through_sets(weights, features, layers, slopes, block)
    for slot in range(SPARE_SLOTS, features.end):
        for trait in range(TRAITS_OF_CELL):
            add_to(slopes.weights.traits, features.traits[slot, trait], load(slopes.state, slot))


@compiled
def _back_through_mix(features: Features, layers: Activations, slopes: Slopes, block: int) -> None:
    heard, matrix = layers.heard[block], slopes.weights.matrices[MIX + block]
    for lane in range(0, WIDTH, 4):
        first = second = third = fourth = spread(0)
        for slot in range(SPARE_SLOTS, features.end):
            slope = load(slopes.state, slot)
            first += spread(heard[slot, lane]) * slope
            second += spread(heard[slot, lane + 1]) * slope
            third += spread(heard[slot, lane + 2]) * slope
            fourth += spread(heard[slot, lane + 3]) * slope
        add_to(matrix, lane, first)
        add_to(matrix, lane + 1, second)
        add_to(matrix, lane + 2, third)
        add_to(matrix, lane + 3, fourth)
    for slot in range(features.end):
        save(slopes.heard, slot, spread(0))
    add_product(slopes.heard, slopes.state, slopes.transposed[MIX + block], SPARE_SLOTS, features.end)


@compiled
def _back_through_sets(weights: Weights, features: Features, layers: Activations, slopes: Slopes, block: int) -> None:
    active, zero = layers.active[block], spread(0)
    for slot in range(features.end):
        save(slopes.active, slot, load(slopes.heard, slot))
    for index in range(features.set_count):
        kind, slots = features.set_kinds[index], features.set_slots[index]
        gain, bias = load(weights.set_gains[block], kind), load(weights.set_biases[block], kind)
        members = messages = gain_slope = zero
        for place in range(4):
            members += load(active, slots[place])
        for place in range(4):
            others = members - load(active, slots[place])
            message = where_above(gain * others + bias, zero, load(slopes.heard, slots[place]))
            messages += message
            gain_slope += message * others
            add_to(slopes.active, slots[place], zero - gain * message)
        for place in range(4):
            add_to(slopes.active, slots[place], gain * messages)
        add_to(slopes.weights.set_gains[block], kind, gain_slope)
        add_to(slopes.weights.set_biases[block], kind, messages)


@compiled
def _back_through(slopes: Slopes, matrix: int, row: Array, slope: Vector) -> Vector:
    """From the slope of `times(row, matrix)`, adds to the matrix's and returns the row's."""
    for lane in range(WIDTH):
        add_to(slopes.weights.matrices[matrix], lane, spread(row[lane]) * slope)
    save(slopes.row, 0, slope)
    return times(slopes.row[0], slopes.transposed[matrix])

"""What the network sees of a position: the winning sets that one side has begun, and the empty cells in them.

The sets come from the board, so they already follow the rules: under `exact` a five that would be an overline is
none. Nothing here changes when the board is turned, flipped or made larger.
"""

from typing import Annotated

import numpy as np

from ttt_studio.analysis.search.board import CELLS, EMPTY, MARGIN, SETS, SetBoard, X, find_sets
from ttt_studio.analysis.search.fouls import is_foul
from ttt_studio.analysis.search.moves import add
from ttt_studio.analysis.search.native import Array, compiled
from ttt_studio.analysis.search.tactics import Tactics

FREESTYLE, EXACT, CARO, RENJU_X, RENJU_O = range(5)
CONTEXTS = 10
"""Each of those rules, with the mover threatened or not."""
SET_KINDS = 6
"""The mover's or the other side's, with one, two or three stones."""
SPARE_SLOTS = 4
"""Each set has four places for cells. Those it does not fill point to the first slots, which hold no cell."""
SLOTS = SPARE_SLOTS + CELLS + 4

_PATTERNS = 4**5
"""A *pattern* is the count of stones in each of the five sets that run through a cell along one line."""
MARGIN_TRAITS = 2 * _PATTERNS
_STATUS_TRAITS = MARGIN_TRAITS + MARGIN**2
TRAITS = _STATUS_TRAITS + 4 * CONTEXTS
TRAITS_OF_CELL = 10
"""Each side's pattern on four lines, the distance to the edges, and whether the cell is a foul or an answer."""

_WARM = 3
"""A cell is looked at if it lies in three sets with one stone, or in one with more."""
_FOUL_RISK = 256
"""In a cell's heat, multiples of this count X's sets of two stones once and of three twice. A foul takes four."""
_OPENING_STONES = 4


def _reversed(pattern: int) -> int:
    return sum((pattern >> 2 * place & 3) << 2 * (4 - place) for place in range(5))


_EITHER_WAY = np.array([min(pattern, _reversed(pattern)) for pattern in range(_PATTERNS)], np.uint16)


class Features:
    context: int
    end: int
    """The cells that are looked at fill the slots from `SPARE_SLOTS` up to here."""
    traits: Annotated[Array, np.uint16, SLOTS, TRAITS_OF_CELL]
    slots: Annotated[Array, np.uint16, CELLS]
    """The slot of each cell, or 0."""
    set_count: int
    sets: Annotated[Array, np.uint16, SETS]
    set_kinds: Annotated[Array, np.uint8, SETS]
    set_slots: Annotated[Array, np.uint16, SETS, 5]
    patterns: Annotated[Array, np.uint16, CELLS, 8]
    heat: Annotated[Array, np.uint16, CELLS]


@compiled
def describe(tactics: Tactics, features: Features, mover: int, threatened: bool) -> None:
    """If the mover is threatened, `moves` holds its answers. If not, the cells that are looked at are put there."""
    board, moves = tactics.board, tactics.moves
    features.context = 2 * _rule_of(board, mover) + threatened
    _read_sets(board, features, mover)
    for index in range(moves.count):
        features.heat[moves.cells[index]] += _WARM

    least_heat = _WARM if board.size - board.empties > _OPENING_STONES else 0
    _choose_cells(tactics, features, least_heat, threatened)
    if features.end == SPARE_SLOTS:
        _choose_cells(tactics, features, 0, threatened)
    _link_sets(board, features)


@compiled
def _rule_of(board: SetBoard, mover: int) -> int:
    if board.renju:
        return RENJU_X + mover
    if board.caro:
        return CARO
    return EXACT if board.exact[X] else FREESTYLE


@compiled
def _read_sets(board: SetBoard, features: Features, mover: int) -> None:
    for cell in range(board.size):
        features.heat[cell] = 0
        for line in range(8):
            features.patterns[cell, line] = 0
    count = 0
    for side in range(2):
        whose = side ^ mover
        for need in range(1, 5):
            stones = min(5 - need, 3)  # A four is mostly answered without asking the network.
            heat = 1 if stones == 1 else _WARM
            if board.renju and side == X:
                heat += _FOUL_RISK * (stones - 1)
            for found in range(find_sets(board, side, need)):
                index = board.found[found]
                column = np.uint64(4 * whose + board.headings[index])
                for place in range(5):
                    member = board.members[index, place]
                    features.patterns[member, column] += stones << 2 * place
                    features.heat[member] += heat
                features.sets[np.uint64(count)] = index
                features.set_kinds[np.uint64(count)] = 3 * whose + stones - 1
                count += 1
    features.set_count = count


@compiled
def _choose_cells(tactics: Tactics, features: Features, least_heat: int, threatened: bool) -> None:
    board, moves = tactics.board, tactics.moves
    count = 0
    for cell in range(board.size):  # Each is written, and kept by moving on: a jump here could not be predicted.
        features.slots[cell] = 0
        board.found[np.uint64(count)] = cell
        count += (board.stones[cell] == EMPTY) & (features.heat[cell] % _FOUL_RISK >= least_heat)

    for index in range(count):
        cell, slot = board.found[index], SPARE_SLOTS + index
        features.slots[cell] = slot
        for line in range(8):
            features.traits[slot, line] = _EITHER_WAY[features.patterns[cell, line]] + line // 4 * _PATTERNS
        features.traits[slot, 8] = MARGIN_TRAITS + board.margins[cell]
        is_forbidden = features.heat[cell] >= 4 * _FOUL_RISK and is_foul(board, tactics.referee, X, cell)
        is_answer = moves.listed[cell] == moves.visit
        features.traits[slot, 9] = _STATUS_TRAITS + 4 * features.context + 2 * is_forbidden + is_answer
        if not threatened:
            add(moves, cell)
    features.end = SPARE_SLOTS + count


@compiled
def _link_sets(board: SetBoard, features: Features) -> None:
    """Find the slots of each set's cells, and keep the sets that join two or more."""
    kept = np.uint64(0)
    for index in range(features.set_count):
        filled = 0
        for place in range(5):
            slot = features.slots[board.members[features.sets[index], place]]
            features.set_slots[kept, np.uint64(filled)] = slot
            filled += slot != 0
        for place in range(4):
            features.set_slots[kept, place] = features.set_slots[kept, place] if place < filled else place
        features.set_kinds[kept] = features.set_kinds[index]
        kept += np.uint64(filled > 1)
    features.set_count = int(kept)

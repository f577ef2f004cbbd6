"""Two proofs that the attacker, to move on a small board, cannot complete a set against a defender who only blocks."""

from ttt_studio.analysis.search.board import EMPTY, SETS, SMALL_BOARD, O, SetBoard, find_sets, row_of, sets_through
from ttt_studio.analysis.search.native import compiled, count_bits, lowest_bit
from ttt_studio.analysis.search.tactics import Moves

_PAIRABLE = 2.0
"""Above this potential a pairing is too rare to look for."""


@compiled
def is_held(board: SetBoard, moves: Moves, attacker: int) -> bool:
    # In misère completing a set is not the aim, and in renju X may be forbidden the block.
    if board.size > SMALL_BOARD or board.misere or (board.renju and attacker == O):
        return False
    danger = potential(board, attacker)
    return danger < 0.5 or (danger < _PAIRABLE and _has_pairing(board, moves, attacker))


@compiled
def potential(board: SetBoard, side: int) -> float:
    """The Erdős–Selfridge sum: the sets that `side` would expect to complete if coins decided the empty cells."""
    total = 0.0
    for need in range(board.longest, 0, -1):
        for word in range(board.words):
            total += count_bits(board.rows[row_of(board, side, need) + word])
        total /= 2
    return total


@compiled
def potential_through(board: SetBoard, side: int, cell: int) -> float:
    """The part of the potential of `side` that runs through a cell."""
    total = 0.0
    for need in range(board.longest, 0, -1):
        total = (total + sets_through(board, side, need, cell)) / 2
    return total


@compiled
def _has_pairing(board: SetBoard, moves: Moves, attacker: int) -> bool:
    """Look greedily for separate pairs of empty cells, one within each open set: each answers its partner."""
    free = count = 0
    for cell in range(board.size):
        free |= int(board.stones[cell] == EMPTY) << cell
    for word in range(board.words):
        moves.live[word] = 0
    for need in range(1, board.longest + 1):
        for word in range(board.words):
            moves.live[word] |= board.rows[row_of(board, attacker, need) + word]
        for index in range(find_sets(board, attacker, need)):
            moves.unpaired[count] = board.masks[board.found[index]]
            count += 1

    pair = 0
    while True:
        board.work += 1
        kept, tightest, fewest = 0, 0, SMALL_BOARD
        for index in range(count):
            cells = moves.unpaired[index]
            if not pair or cells & pair != pair:
                moves.unpaired[kept] = cells
                kept += 1
                if count_bits(cells & free) < fewest:
                    tightest, fewest = cells & free, count_bits(cells & free)
        count = kept
        if not count or fewest < 2:
            return not count
        pair = _take_pair(board, moves, tightest)
        free &= ~pair


@compiled
def _take_pair(board: SetBoard, moves: Moves, cells: int) -> int:
    """The two of these cells that settle the most sets and take cells from the fewest others."""
    best, first, second = -SETS, 0, 0
    while cells:
        one = lowest_bit(cells)
        cells &= cells - 1
        others = cells
        while others:
            another = lowest_bit(others)
            others &= others - 1
            merit = 0
            for word in range(board.words):
                here = board.through[one, word] & moves.live[word]
                there = board.through[another, word] & moves.live[word]
                merit += 3 * count_bits(here & there) - count_bits(here ^ there)
            if merit > best:
                best, first, second = merit, one, another
    for word in range(board.words):
        moves.live[word] &= ~(board.through[first, word] & board.through[second, word])
    return 1 << first | 1 << second

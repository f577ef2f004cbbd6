"""The list of moves for a node, and the moves that can be left off it."""

from ttt_studio.analysis.search.board import EMPTY, SetBoard, completes, row_of
from ttt_studio.analysis.search.fouls import FoulReferee, is_foul
from ttt_studio.analysis.search.native import compiled
from ttt_studio.analysis.search.tactics import Moves


@compiled
def clear(moves: Moves) -> None:
    moves.count = 0
    moves.visit += 1


@compiled
def add(moves: Moves, cell: int) -> None:
    if moves.listed[cell] != moves.visit:
        moves.listed[cell] = moves.visit
        moves.cells[moves.count] = cell
        moves.count += 1


@compiled
def add_every_cell(board: SetBoard, moves: Moves) -> None:
    for cell in range(board.size):
        if board.stones[cell] == EMPTY:
            add(moves, cell)


@compiled
def loses_at_once(board: SetBoard, referee: FoulReferee, side: int, cell: int) -> bool:
    return completes(board, side, cell) if board.misere else is_foul(board, referee, side, cell)


@compiled
def drop_suicides(board: SetBoard, referee: FoulReferee, moves: Moves, side: int) -> None:
    for index in range(moves.count - 1, -1, -1):
        if loses_at_once(board, referee, side, moves.cells[index]):
            _drop(moves, index)


@compiled
def drop_mirror_images(board: SetBoard, moves: Moves) -> None:
    """Where the position is symmetric, keep only the first cell of those that are alike."""
    for symmetry in range(board.symmetries):
        cell = 0
        while cell < board.size and board.stones[cell] == board.stones[board.images[symmetry, cell]]:
            cell += 1
        if cell == board.size:
            for index in range(moves.count - 1, -1, -1):
                if board.images[symmetry, moves.cells[index]] < moves.cells[index]:
                    _drop(moves, index)


@compiled
def drop_dominated(board: SetBoard, moves: Moves) -> None:
    """Drop each cell whose open sets, for both sides, all run through another. Sound under monotone rules."""
    for word in range(board.words):
        moves.live[word] = 0
        for row in range(2 * board.longest):
            moves.live[word] |= board.rows[row_of(board, 0, 1) + row * board.words + word]
    board.work += moves.count * moves.count // 32
    for index in range(moves.count - 1, -1, -1):
        cell = moves.cells[index]
        for rival in range(moves.count):
            missed = word = 0
            while word < board.words and not missed:
                missed = moves.live[word] & board.through[cell, word] & ~board.through[moves.cells[rival], word]
                word += 1
            if not missed and rival != index:
                _drop(moves, index)
                break


@compiled
def _drop(moves: Moves, index: int) -> None:
    moves.count -= 1
    moves.cells[index] = moves.cells[moves.count]

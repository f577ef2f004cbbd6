"""Reads the line of a proof back out of the table."""

from ttt_studio.analysis.search.board import EMPTY, NO_CELL, completes, finishing_cells, play
from ttt_studio.analysis.search.fours import LONG_LOOK, win_by_fours
from ttt_studio.analysis.search.moves import loses_at_once
from ttt_studio.analysis.search.native import Array, compiled
from ttt_studio.analysis.search.state import Search
from ttt_studio.analysis.search.table import MISSING, find, key_of


@compiled
def trace_win(search: Search, mover: int, line: Array) -> tuple[int, bool]:
    """Play out the attacker's proven win into `line`, as far as the table still holds it.

    Returns the length, and whether the game ends there.
    """
    board, fours = search.tactics.board, search.tactics.fours
    length, plies = 0, int(search.path[0].plies)
    while length < plies and board.empties:
        slot = find(search, key_of(search, mover))
        cell, known_plies = NO_CELL, plies
        if slot != MISSING and not search.table[slot].count:
            cell, known_plies = search.table[slot].move, search.table[slot].plies
        if mover != search.question.attacker:
            if cell == NO_CELL:
                cell = _last_stand(search, mover)
        elif not board.misere and finishing_cells(board, mover)[0] != NO_CELL:
            cell = finishing_cells(board, mover)[0]
        elif 0 < win_by_fours(search.tactics, mover, LONG_LOOK) <= min(known_plies, plies - length):
            # The table holds only the first move of a win by fours.
            for ply in range(fours.length - 1):
                line[length] = fours.line[ply]
                play(board, mover, fours.line[ply])
                length, mover = length + 1, 1 - mover
            cell = fours.line[fours.length - 1]
        if cell == NO_CELL:
            break
        line[length] = cell
        length += 1
        if completes(board, mover, cell) or loses_at_once(board, search.tactics.referee, mover, cell):
            return length, True
        play(board, mover, cell)
        mover = 1 - mover
    return length, False


@compiled
def _last_stand(search: Search, side: int) -> int:
    """A move in a lost position: a block if there is one, and one that loses at once only if all do."""
    board, referee = search.tactics.board, search.tactics.referee
    choice, best = NO_CELL, -1
    for cell in range(board.size):
        if board.stones[cell] == EMPTY:
            merit = 0 if loses_at_once(board, referee, side, cell) else 1 + completes(board, 1 - side, cell)
            if merit > best:
                choice, best = cell, merit
    return choice

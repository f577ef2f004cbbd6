"""A quick search for a win by fours, and the cells where such a win could be prevented.

Whatever the length of the sets, a *four* is a move that leaves one of them a stone short. The search may miss
a win, which the main search then finds move by move. Under caro it follows only the fours that have one block, and
under misère, where a four forces nothing, it finds none.
"""

from ttt_studio.analysis.search.board import (
    CELLS,
    EMPTY,
    NO_CELL,
    O,
    SetBoard,
    blocks,
    find_sets,
    finishing_cells,
    gaps,
    play,
    row_of,
    take_back,
)
from ttt_studio.analysis.search.fouls import is_foul
from ttt_studio.analysis.search.moves import add, clear
from ttt_studio.analysis.search.native import compiled
from ttt_studio.analysis.search.tactics import PENDING_FOURS, Fours, Moves, Tactics

GLANCE, LONG_LOOK = 14, 200
"""How many fours to try: at each node, and at the root."""
_SEVERAL = CELLS
"""In place of the one reply to a four, when the move makes two."""


@compiled
def win_by_fours(tactics: Tactics, side: int, tries: int) -> int:
    """The plies to a win for `side`, which moves now and has no set a stone short; 0 if none is found.

    A win leaves its line in `fours`, whose `length` reaches to the four that cannot be met. It leaves in `moves`
    every cell where one more stone of the other side might have spoilt it.
    """
    board, fours, referee = tactics.board, tactics.fours, tactics.referee
    if board.misere:
        return 0
    fours.pending = fours.length = 0
    _push_fours(board, fours, side)
    while fours.pending and tries:
        tries -= 1
        fours.pending -= 1
        _go_back(board, fours, fours.depths[fours.pending])
        cell = fours.cells[fours.pending]
        if is_foul(board, referee, side, cell):
            continue
        _go_on(board, fours, side, cell)
        block, second = blocks(board, side)
        if block == NO_CELL or is_foul(board, referee, 1 - side, block):
            _list_defences(tactics, side, block)
            return fours.length + 2
        if second == NO_CELL:
            _go_on(board, fours, 1 - side, block)
            _push_fours(board, fours, side)
    _go_back(board, fours, 0)
    return 0


@compiled
def _go_on(board: SetBoard, fours: Fours, side: int, cell: int) -> None:
    play(board, side, cell)
    fours.line[fours.length] = cell
    fours.length += 1


@compiled
def _go_back(board: SetBoard, fours: Fours, length: int) -> None:
    while fours.length > length:
        fours.length -= 1
        take_back(board, fours.line[fours.length])


@compiled
def _push_fours(board: SetBoard, fours: Fours, side: int) -> None:
    """Stack up the fours worth trying here, with any double four on top."""
    first = last = fours.pending
    count = find_sets(board, side, 2)
    if not count or first + CELLS > PENDING_FOURS:
        return
    fours.visit += 1
    for index in range(count):
        cell, reply = gaps(board, board.found[index])
        for _ in range(2):
            if fours.seen[cell] != fours.visit:
                fours.seen[cell], fours.replies[cell] = fours.visit, reply
                fours.cells[last] = cell
                last += 1
            elif fours.replies[cell] != reply:
                fours.replies[cell] = _SEVERAL
            cell, reply = reply, cell

    forced, second = finishing_cells(board, 1 - side)
    if second != NO_CELL:
        return
    double = NO_CELL
    for index in range(first, last):
        cell = fours.cells[index]
        if forced != NO_CELL and cell != forced:
            continue
        if fours.replies[cell] == _SEVERAL:
            double = fours.pending
        elif forced == NO_CELL and not _leads_on(board, fours, side, cell):
            continue
        fours.cells[fours.pending], fours.depths[fours.pending] = cell, fours.length
        fours.pending += 1
    if double != NO_CELL:
        top = fours.pending - 1
        fours.cells[double], fours.cells[top] = fours.cells[top], fours.cells[double]


@compiled
def _leads_on(board: SetBoard, fours: Fours, side: int, cell: int) -> bool:
    """Whether this four builds on the last and prepares another. Unrelated fours would be tried in every order."""
    twos, threes = row_of(board, side, 2), row_of(board, side, 3)
    reply, previous = fours.replies[cell], fours.line[fours.length - 2] if fours.length else cell
    prepared = shared = 0
    for word in range(board.words):
        through = board.through[cell, word]
        prepared |= through & board.rows[threes + word] & ~board.through[reply, word]
        shared |= through & (board.rows[twos + word] | board.rows[threes + word]) & board.through[previous, word]
    may_trap = board.renju and side == O
    return shared != 0 and (prepared != 0 or may_trap)


@compiled
def _list_defences(tactics: Tactics, side: int, block: int) -> None:
    """Take the line back, listing its cells and those where the other side could gain a four on the way.

    Under renju a stone can also lift the foul that traps X, or make a foul of a move of X's that only looks like two
    threes. So those moves are judged again, and each cell that the referee looks at is listed too.
    """
    board, fours, moves, referee = tactics.board, tactics.fours, tactics.moves, tactics.referee
    clear(moves)
    _end_the_line(tactics, side)
    referee.mark += 1
    rests_on_referee = block != NO_CELL and is_foul(board, referee, 1 - side, block)
    for ply in range(fours.length - 1, -1, -1):
        cell = fours.line[ply]
        if ply % 2 == 0:
            if board.caro:
                _list_closers(board, moves, side)
            for index in range(find_sets(board, 1 - side, 2)):
                for gap in gaps(board, board.found[index]):
                    add(moves, gap)
        add(moves, cell)
        take_back(board, cell)
        if ply % 2 == 0:
            referee.looked_ahead = False
            is_foul(board, referee, side, cell)
            rests_on_referee |= referee.looked_ahead
    if rests_on_referee:
        for cell in range(board.size):
            if referee.read[cell] == referee.mark and board.stones[cell] == EMPTY:
                add(moves, cell)


@compiled
def _end_the_line(tactics: Tactics, side: int) -> None:
    """Add a vain block and the five, or the block alone if it is a foul. Both cells are listed."""
    board, line, length = tactics.board, tactics.fours.line, tactics.fours.length
    block = finishing_cells(board, side)[0]
    play(board, 1 - side, block)
    five = finishing_cells(board, side)[0]
    take_back(board, block)
    add(tactics.moves, block)
    if five != NO_CELL:
        add(tactics.moves, five)
    if is_foul(board, tactics.referee, 1 - side, block):
        five = NO_CELL
    line[length], line[length + 1], line[length + 2] = block, five, NO_CELL


@compiled
def _list_closers(board: SetBoard, moves: Moves, side: int) -> None:
    """Under caro a stone at either end of a four could close it, or give it a second block."""
    for index in range(find_sets(board, side, 1)):
        add(moves, gaps(board, board.found[index])[0])
        for end in range(2):
            if board.stones[board.ends[board.found[index], end]] == EMPTY:
                add(moves, board.ends[board.found[index], end])


@compiled
def list_answers(tactics: Tactics, mover: int) -> int:
    """If the other side threatens to win, list in `moves` the only moves that might stop it.

    Returns how many plies the mover can last with a move that is left off the list, or 0 if there is no threat.
    """
    board, moves = tactics.board, tactics.moves
    clear(moves)
    if board.misere:
        return 0
    if not find_sets(board, 1 - mover, 1):
        plies = win_by_fours(tactics, 1 - mover, GLANCE)
        return plies + 1 if plies else 0
    for block in blocks(board, 1 - mover):
        if block != NO_CELL:
            add(moves, block)
    return 2

"""The first look at a position: its tactics, then a guess at its score and a prior for each move worth trying."""

from math import exp, inf, log, pow

from ttt_studio.analysis.search.board import NO_CELL, SetBoard, finishing_cells
from ttt_studio.analysis.search.bounds import potential, potential_through
from ttt_studio.analysis.search.features import describe
from ttt_studio.analysis.search.fours import GLANCE, list_answers, win_by_fours
from ttt_studio.analysis.search.moves import add, add_every_cell
from ttt_studio.analysis.search.native import Array, compiled
from ttt_studio.analysis.search.network import run_network
from ttt_studio.analysis.search.tactics import Moves
from ttt_studio.analysis.search.tree import Tree, TreePosition

_UNLIKELY = 14.0
"""How far below the best the root rates a move that the network was not asked about."""


@compiled
def open_position(tree: Tree, position: TreePosition, mover: int, is_root: bool) -> None:
    """Fill in a new position. The root gets a branch for every empty cell, even if its result is plain."""
    tactics, ratings = tree.tactics, tree.layers.ratings
    board, moves = tactics.board, tactics.moves
    position.first, position.visits = tree.walk.branches, 1
    position.count = position.tried = position.plies = 0
    position.guess = position.score = 0.5
    position.open_prior = 1.0
    if not board.empties:
        return

    # 1. A win on the spot, or by fours.
    winning_move = NO_CELL if board.misere else finishing_cells(board, mover)[0]
    plies = 1
    if winning_move == NO_CELL:
        plies = win_by_fours(tactics, mover, GLANCE)
        winning_move = tactics.fours.line[0] if plies else NO_CELL
    if plies and not is_root:
        position.plies, position.score = plies, 1.0
        return

    # 2. A threat leaves few moves. With none the game is lost, and with one there is nothing to guess.
    plies_left = list_answers(tactics, mover)
    threatened = plies_left > 0
    if threatened and moves.count <= 1 and not is_root:
        if moves.count:
            position.visits, ratings[0] = 0, 0.0
            _add_branches(tree, position, 1.0, 1.0)
        else:
            position.plies, position.score = -plies_left, 0.0
        return

    # 3. The guess.
    if board.learned:
        describe(tactics, tree.features, mover, threatened)
        odds = run_network(tree.weights, tree.features, moves, tree.layers)
        if is_root and tree.walk.habit:
            _blend_in_habits(tree)
    else:
        if not threatened:
            add_every_cell(board, moves)
        odds = _guess_plainly(board, moves, ratings, mover)
    position.guess = position.score = 1 / (1 + exp(-odds))

    if is_root:
        if not plies and not board.misere:
            winning_move = finishing_cells(board, 1 - mover)[0]  # Even a vain block is the move to show.
        _list_the_rest(board, moves, ratings, winning_move)
    span = inf if is_root or threatened else tree.walk.span
    _add_branches(tree, position, span, tree.walk.root_temperature if is_root else tree.walk.temperature)


@compiled
def _blend_in_habits(tree: Tree) -> None:
    """This also rates the moves that do not answer a threat, so that the natural ones are shown beside the answer."""
    board, moves, ratings, walk = tree.tactics.board, tree.tactics.moves, tree.layers.ratings, tree.walk
    answers = moves.count
    for index in range(answers):
        walk.own_ratings[index] = ratings[index]
    for cell in range(board.size):
        if tree.features.slots[cell]:
            add(moves, cell)
    run_network(tree.habits, tree.features, moves, tree.layers)
    for index in range(moves.count):
        if index < answers:
            ratings[index] = walk.habit * ratings[index] + (1 - walk.habit) * walk.own_ratings[index]
        else:
            ratings[index] = ratings[index] / 2 - _UNLIKELY / 2


@compiled
def _guess_plainly(board: SetBoard, moves: Moves, ratings: Array, mover: int) -> float:
    """For rules that the network has not learnt: who has more sets under way. The factors are chosen."""
    sign = -1 if board.misere else 1
    for index in range(moves.count):
        cell = moves.cells[index]
        stake = 1.2 * potential_through(board, mover, cell) + potential_through(board, 1 - mover, cell)
        ratings[index] = sign * 5 * log(stake + 0.01)
    own, theirs = potential(board, mover), potential(board, 1 - mover)
    lead = (1.15 * own - theirs) / pow(own + theirs + 1, 0.75)
    return -lead if board.misere else 4 * lead


@compiled
def _list_the_rest(board: SetBoard, moves: Moves, ratings: Array, first_move: int) -> None:
    rated, best = moves.count, -_UNLIKELY
    for index in range(rated):
        best = max(best, ratings[index])
    add_every_cell(board, moves)
    for index in range(moves.count):
        if moves.cells[index] == first_move:
            ratings[index] = best + 1
        elif index >= rated:
            ratings[index] = best - _UNLIKELY


@compiled
def _add_branches(tree: Tree, position: TreePosition, span: float, temperature: float) -> None:
    """Give a branch to each move that is rated within `span` of the best, which comes first."""
    moves, ratings, branches = tree.tactics.moves, tree.layers.ratings, tree.branches
    best = 0
    for index in range(moves.count):
        if ratings[index] > ratings[best]:
            best = index
    moves.cells[0], moves.cells[best] = moves.cells[best], moves.cells[0]
    ratings[0], ratings[best] = ratings[best], ratings[0]

    end = int(position.first)
    for index in range(moves.count):  # Each is written, and kept by moving on: a jump here could not be predicted.
        branches[end].cell, branches[end].prior = moves.cells[index], ratings[index] - ratings[0]
        end += ratings[0] - ratings[index] < span
    odds = 0.0
    for index in range(position.first, end):
        branch = branches[index]
        branch.prior = exp(max(branch.prior, -2 * _UNLIKELY) / temperature)
        branch.visits = branch.plies = 0
        odds += branch.prior
    for index in range(position.first, end):
        branches[index].prior /= odds
    position.count = end - position.first
    tree.walk.branches = end

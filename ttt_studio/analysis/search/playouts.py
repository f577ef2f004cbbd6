"""Monte Carlo tree search, led by priors (PUCT), which also backs up forced wins and losses."""

from math import log, sqrt

import numpy as np

from ttt_studio.analysis.search.board import completes, play, take_back
from ttt_studio.analysis.search.leaves import open_position
from ttt_studio.analysis.search.moves import loses_at_once
from ttt_studio.analysis.search.native import Array, compiled
from ttt_studio.analysis.search.tree import UNSEEN, Tree, TreePosition, Walk, entry_of, has_room, prune, tree_key

NO_BRANCH = -1
_ROOT_KEY = 0x1B873593CC9E2D51
_PLAYOUTS_A_NODE = 8
"""A playout that ends in a known position costs little, and counts for this much less."""
_MOST_VISITS = 2**30
"""Counts have 32 bits."""

# These were tuned in matches of the search against itself.
_LEAST_DOUBT = 0.25
_UNTRIED_DISCOUNT = 0.04
"""How much worse than its position an untried move is taken to be, once the likelier ones are tried."""
_GUESS_WEIGHT = 1.8
_TRUST = 0.12
"""How much faster than its visits a move's weight in its position's score grows."""


@compiled
def explore(tree: Tree, mover: int, nodes: int, candidates: int) -> int:
    """Add about this many positions to the tree. Returns the number, which is 0 if no more would help."""
    walk = tree.walk
    if not has_room(walk, tree.positions, tree.branches, 2):
        prune(walk, tree.positions, tree.branches, tree.directory)
    walk.places[0] = _reach(tree, mover, True)
    root, spent = tree.positions[walk.places[0]], 0
    while spent < nodes * _PLAYOUTS_A_NODE and has_room(walk, tree.positions, tree.branches, 1):
        if root.plies < 0 or (root.plies > 0 and candidates == 1) or root.visits > _MOST_VISITS:
            break
        before = walk.positions
        if not _play_out(tree, mover, candidates):
            break
        spent += 1 + _PLAYOUTS_A_NODE * (walk.positions - before)
    return -(-spent // _PLAYOUTS_A_NODE)


@compiled
def _reach(tree: Tree, mover: int, is_root: bool) -> int:
    """The place of the present position, which is opened if it is new."""
    key = tree_key(tree, mover)
    if is_root:
        key ^= _ROOT_KEY  # The root has every move, so it is kept apart from its position inside a line.
    entry = entry_of(tree.positions, tree.directory, key)
    if tree.directory[entry] == UNSEEN:
        tree.directory[entry] = tree.walk.positions
        position = tree.positions[tree.walk.positions]
        tree.walk.positions += 1
        position.key = key
        open_position(tree, position, mover, is_root)
    return int(tree.directory[entry])


@compiled
def _play_out(tree: Tree, mover: int, candidates: int) -> bool:
    """Go down to one new guess, and carry it back up. Says whether the root had a move left to look at."""
    walk, positions, branches, board = tree.walk, tree.positions, tree.branches, tree.tactics.board
    depth, descending = 0, True
    while descending or depth:
        position = positions[walk.places[depth]]
        if descending:
            # 1. Choose a move. Whether it ends the game can depend on the order of moves, so its branch holds that.
            taken = _neglected(branches, position, candidates) if depth == 0 else NO_BRANCH
            if taken == NO_BRANCH:
                taken = _most_urgent(branches, position, walk)
            if taken == NO_BRANCH:
                return False
            branch = branches[taken]
            if not branch.visits:
                _mark_tried(branches, position)
                if loses_at_once(board, tree.tactics.referee, mover, branch.cell):
                    branch.plies, branch.score = -1, 0.0
                elif depth == 0 and completes(board, mover, branch.cell):
                    branch.plies, branch.score = 1, 1.0
            if not branch.plies:
                # 2. Play it. If other lines have visited its position more than this one, that is news enough.
                walk.taken[depth] = taken
                play(board, mover, branch.cell)
                depth, mover = depth + 1, 1 - mover
                known = walk.positions
                walk.places[depth] = _reach(tree, mover, False)
                child = positions[walk.places[depth]]
                is_guess = walk.positions > known and child.visits == 1
                descending = child.count > 0 and not child.plies and child.visits <= branch.visits and not is_guess
                continue
        else:
            # 3. Take a move back, and tell its branch what was found.
            depth, mover = depth - 1, 1 - mover
            branch = branches[walk.taken[depth]]
            take_back(board, branch.cell)
            branch.score = 1 - position.score
            branch.plies = -position.plies - np.sign(position.plies)
            position = positions[walk.places[depth]]

        # 4. A move that is refuted tells little of its position, so the next is tried at once.
        branch.visits += 1
        _sum_up(branches, position)
        descending = branch.plies < 0 and not position.plies and has_room(walk, positions, branches, 1)
    return True


@compiled
def _most_urgent(branches: Array, position: TreePosition, walk: Walk) -> int:
    """The undecided move with the best sum of its score and a bonus for being likely and little visited."""
    # Scores lie closer together near 0 and 1, so the bonus shrinks there.
    doubt = _LEAST_DOUBT + (1 - _LEAST_DOUBT) * 2 * sqrt(max(position.score * (1 - position.score), 0))
    curiosity = walk.curiosity
    if position.visits > 32:
        curiosity += walk.curiosity_growth * log(1 + position.visits / 256)
    bonus = curiosity * doubt * sqrt(position.visits + 0.01) / position.open_prior
    choice, best, tried_prior = NO_BRANCH, -1.0, 0.0
    untried = position.first + position.tried
    for index in range(position.first, untried):
        branch = branches[np.uint64(index)]
        if not branch.plies:
            tried_prior += branch.prior
            urgency = branch.score + bonus * branch.prior / (1 + branch.visits)
            if urgency > best:
                choice, best = index, urgency
    if position.tried < position.count:
        expected = position.score - _UNTRIED_DISCOUNT * doubt * sqrt(tried_prior / position.open_prior)
        if choice == NO_BRANCH or expected + bonus * branches[untried].prior > best:
            return untried
    return choice


@compiled
def _neglected(branches: Array, root: TreePosition, candidates: int) -> int:
    """When several candidates are asked for, one that has had too few visits for its score to be shown."""
    if candidates == 1:
        return NO_BRANCH
    if root.tried < min(candidates, root.count):
        return root.first + root.tried
    for index in range(root.first, root.first + min(candidates, root.tried)):
        if not branches[index].plies and branches[index].visits * 8 * candidates < root.visits:
            return index
    return NO_BRANCH


@compiled
def _mark_tried(branches: Array, position: TreePosition) -> None:
    """Count the next move as tried, and bring the likeliest of the rest forward. Most are never sorted."""
    position.tried += 1
    following = likeliest = position.first + position.tried
    for index in range(following + 1, position.first + position.count):
        if branches[index].prior > branches[likeliest].prior:
            likeliest = index
    if likeliest != following:
        one, other = branches[following], branches[likeliest]
        one.cell, other.cell = other.cell, one.cell
        one.prior, other.prior = other.prior, one.prior


@compiled
def _sum_up(branches: Array, position: TreePosition) -> None:
    """A position's score is the mean of its guess and its moves' scores, by visits, without the moves that lose."""
    visits = 1 if position.count > 1 else 0
    weight = visits * _GUESS_WEIGHT
    points, open_prior = weight * position.guess, 0.0
    quickest_win = longest_loss = 0
    is_open = position.tried < position.count
    for index in range(position.first, position.first + position.tried):
        branch = branches[np.uint64(index)]
        if not branch.plies:
            share = branch.visits * (1 + _TRUST * sqrt(branch.visits))
            visits += branch.visits
            weight += share
            points += share * branch.score
            open_prior += branch.prior
            is_open = True
        elif branch.plies < 0:
            longest_loss = min(longest_loss, branch.plies)
        elif not quickest_win or branch.plies < quickest_win:
            quickest_win = branch.plies
    if longest_loss:
        for index in range(position.first + position.tried, position.first + position.count):
            open_prior += branches[np.uint64(index)].prior
        position.open_prior = open_prior
    if quickest_win:
        position.plies, position.score = quickest_win, 1.0
        position.visits = max(position.visits, visits)
    elif not is_open:
        position.plies, position.score = longest_loss, 0.0
    else:
        position.visits, position.score = visits, points / weight

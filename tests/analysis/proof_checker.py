"""Plays a strategy out against the opponent's moves. It trusts the rules of `game`, and nothing of the analysis."""

from ttt_studio.game import PASS


def winning_move(line, near):
    """A move that wins at once. One lies in a set through each stone of the row, so through one of `near`."""
    own = line.position.stones(line.to_move)
    for cell in near:
        for winning in line.rules.sets_through[cell]:
            missing = winning.cells & ~own
            if missing.bit_count() == 1 and missing & line.empty:
                move = missing.bit_length() - 1
                if line.play(move).result == line.to_move:
                    return move
    return None


def check_proof(strategy, pick=list):
    """Fails unless the side wins every game. Returns how many were played.

    A reply that is gathered with another is answered by the very moves drawn for that other, and a reply that is
    not drawn counts with the last branch. `pick` says which of each branch's replies to try; by default, all.
    """
    side, games = strategy.side, 0
    stones = strategy.start.position.stones(side)
    pending = [(strategy.start, strategy.start, [cell for cell in range(stones.bit_length()) if stones >> cell & 1])]
    while pending:
        played, drawn, own_cells = pending.pop()
        if played.result:
            assert played.result == side, played
            games += 1
            continue
        if played.to_move == side and winning_move(played, reversed(own_cells)) is not None:
            games += 1
            continue
        branches = strategy.branches(drawn)
        assert branches, f"{played} has no way on"
        if played.to_move == side:
            (branch,) = branches
            pending.append((played.play(branch.move), drawn.play(branch.move), [*own_cells, branch.move]))
            continue
        listed = [move for branch in branches for move in (branch.move, *branch.others)]
        is_forced = winning_move(drawn.play(PASS), own_cells) is not None
        assert is_forced or sorted(listed) == drawn.legal_moves, drawn
        unlisted = sorted(set(played.legal_moves) - set(listed))
        for branch in branches:
            replies = [move for move in (branch.move, *branch.others) if played.empty >> move & 1]
            if branch is branches[-1]:
                replies += unlisted
            after = drawn.play(branch.move)
            pending += [(played.play(reply), after, own_cells) for reply in pick(replies)]
    return games

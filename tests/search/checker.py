"""Checks a claimed win by playing it out against every defence. It trusts the rules, and nothing of the search."""

from ttt_studio.game import cells_of


def check_line(line, proof):
    """The line of a proof is legal, and a decisive one ends in its result within its bound."""
    end = line.extend(proof.moves)
    if proof.result in ("x", "o"):
        assert end.result == proof.result, (line.position, proof)
        assert len(proof.moves) <= proof.plies <= line.empty.bit_count(), (line.position, proof)
    else:
        assert proof.plies is None
        assert bool(proof.moves) == (proof.result == "draw" and not line.result)


def finishing_move(line, cells):
    return next((cell for cell in cells if line.empty >> cell & 1 and line.play(cell).result == line.to_move), None)


def last_cells(line, side):
    """The cells that alone keep `side` from filling a set."""
    own = line.position.stones(side)
    missing = (each.cells & ~own for each in line.rules.winning_sets)
    return {cell for cells in missing if cells.bit_count() == 1 for cell in cells_of(cells & line.empty)}


def check_win(start, winner, choose):
    """Fails unless `winner`, playing `choose(line)`, beats every reply. Returns how many positions that took."""
    seen, pending = set(), [start]
    while pending:
        line = pending.pop()
        if line.position in seen:
            continue
        seen.add(line.position)
        if line.result:
            assert line.result == winner, (start.position, line)
        elif line.to_move == winner:
            pending.append(line.play(choose(line)))
        else:
            threats = last_cells(line, winner)
            replies = map(line.play, line.legal_moves)
            pending += [reply for reply in replies if reply.result or finishing_move(reply, threats) is None]
    return len(seen)


def moves_of(prover, seconds=30):
    def choose(line):
        proof = prover.prove(line, seconds)
        assert proof.result == line.to_move, (line.position, proof)
        return proof.moves[0]

    return choose

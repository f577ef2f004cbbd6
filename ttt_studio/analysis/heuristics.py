"""The players that use no search."""

from collections.abc import Collection, Iterable, Iterator
from random import Random

from ttt_studio.analysis import tactics
from ttt_studio.game import Line, cells_of


def random(line: Line, rng: Random) -> int:
    return rng.choice(line.legal_moves)


def easy(line: Line, rng: Random) -> int:
    """Wins and blocks."""
    return rng.choice(next(filter(None, [*_urgent(line), _safe(line)])))


def medium(line: Line, rng: Random, shunned: Collection[int] = ()) -> int:
    """Wins, blocks, forks, forces without walking into a fork, and otherwise takes the best free cell."""
    plans = ([move for move in plan if move not in shunned] for plan in _plans(line))
    promises = _promises(line, next(filter(None, plans), line.legal_moves))
    best = max(promises.values())
    return rng.choice([cell for cell, promise in promises.items() if promise == best])


def by_promise(line: Line, moves: Iterable[int]) -> list[int]:
    promises = _promises(line, moves)
    return sorted(promises, key=promises.__getitem__, reverse=True)


def _safe(line: Line) -> list[int]:
    """The moves that do not lose on the spot, if there are any."""
    return list(cells_of(line.empty & ~tactics.losing_cells(line, line.to_move))) or line.legal_moves


def _urgent(line: Line) -> Iterator[list[int]]:
    yield list(cells_of(tactics.winning_cells(line, line.to_move)))
    yield list(cells_of(tactics.winning_cells(line, line.mover) & ~tactics.losing_cells(line, line.to_move)))


def _plans(line: Line) -> Iterator[list[int]]:
    yield from _urgent(line)
    yield list(cells_of(tactics.fork_cells(line, line.to_move)))
    safe = _safe(line)
    forcing = {
        move: tactics.motifs(line, move) for move in cells_of(tactics.forcing_cells(line, line.to_move)) if move in safe
    }
    yield [move for move, motifs in forcing.items() if "sets-up-fork" in motifs]
    if their_forks := tactics.fork_cells(line, line.mover):
        stoppers = [move for move in safe if their_forks >> move & 1 and not tactics.safe_forks(line.play(move))]
        yield [move for move in stoppers if "backfires" not in forcing.get(move, ())]
        yield [move for move, motifs in forcing.items() if "backfires" not in motifs]
    yield safe


def _promises(line: Line, moves: Iterable[int]) -> dict[int, int]:
    """How far along the open sets through each cell are, either side's. In misère, less is better."""
    own, theirs = line.position.stones(line.to_move), line.position.stones(line.mover)

    def promise(cell: int) -> int:
        sets = [each.cells for each in line.rules.sets_through[cell]]
        attack = sum(5 << 3 * (cells & own).bit_count() for cells in sets if not cells & theirs)
        defence = sum(4 << 3 * (cells & theirs).bit_count() for cells in sets if not cells & own)
        return -(attack + defence) if line.rules.misere else attack + defence

    return {cell: promise(cell) for cell in moves}

"""The players that use no search."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random

from ttt_studio.analysis import tactics
from ttt_studio.game import Line, Rules, cells_of


def random(line: Line, rng: Random) -> int:
    return rng.choice(line.legal_moves)


def easy(line: Line, rng: Random) -> int:
    """Wins and blocks."""
    wins, blocks = _urgent(line)
    return rng.choice(wins or blocks or _safe(line))


def medium(line: Line, rng: Random) -> int:
    """Wins, blocks, forks, forces without walking into a fork, and otherwise takes the best free cell."""
    promises = _promises(line, next(plan for plan in _plans(line) if plan))
    best = max(promises.values())
    return rng.choice([cell for cell, promise in promises.items() if promise == best])


def by_promise(line: Line, moves: Iterable[int]) -> list[int]:
    """The moves in the order in which a player with no search would consider them."""
    promises = _promises(line, moves)
    return sorted(promises, key=promises.__getitem__, reverse=True)


def _safe(line: Line) -> list[int]:
    """The moves that do not lose on the spot, if there are any."""
    return list(cells_of(line.empty & ~tactics.losing_cells(line, line.to_move))) or line.legal_moves


def _urgent(line: Line) -> Iterator[list[int]]:
    yield list(cells_of(tactics.winning_cells(line, line.to_move)))
    yield list(cells_of(tactics.winning_cells(line, line.mover) & ~tactics.losing_cells(line, line.to_move)))


def _plans(line: Line) -> Iterator[list[int]]:
    """The moves that serve each aim, the most urgent aim first."""
    yield from _urgent(line)
    yield list(cells_of(tactics.fork_cells(line, line.to_move)))
    safe = _safe(line)
    forcing = {
        move: tactics.motifs(line, move) for move in cells_of(tactics.forcing_cells(line, line.to_move)) if move in safe
    }
    yield [move for move, motifs in forcing.items() if "sets-up-fork" in motifs]
    their_forks = tactics.fork_cells(line, line.mover)
    if their_forks:
        stoppers = [move for move in safe if their_forks >> move & 1 and not tactics.safe_forks(line.play(move))]
        yield [move for move in stoppers if "backfires" not in forcing.get(move, ())]
        yield [move for move, motifs in forcing.items() if "backfires" not in motifs]
    yield safe


def _promises(line: Line, moves: Iterable[int]) -> dict[int, int]:
    """How far along the open sets through each cell are, either side's. In misère, less is better."""
    promises = _all_promises(line.rules, line.position.stones(line.to_move), line.position.stones(line.mover))
    return {cell: promises[cell] for cell in moves}


@lru_cache(maxsize=256)
def _all_promises(rules: Rules, own: int, theirs: int) -> list[int]:
    def worth(cells: int) -> int:
        """A stone makes a set eight times as promising, and one's own sets count a little more."""
        attack = 0 if cells & theirs else 5 * 8 ** (cells & own).bit_count()
        defence = 0 if cells & own else 4 * 8 ** (cells & theirs).bit_count()
        return -(attack + defence) if rules.misere else attack + defence

    worths = {each: worth(each.cells) for each in rules.winning_sets}
    return [sum(map(worths.__getitem__, sets)) for sets in rules.sets_through]

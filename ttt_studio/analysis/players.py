"""Built-in players. A player is a function from a line to its next move."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from ttt_studio.analysis import tactics
from ttt_studio.analysis.values import analyse
from ttt_studio.game import Line, cells_of

Player = Callable[[Line, Random], int]


def random(line: Line, rng: Random) -> int:
    return rng.choice(line.legal_moves)


def easy(line: Line, rng: Random) -> int:
    """Wins and blocks."""
    return rng.choice(next(filter(None, [*_urgent(line), _safe(line)])))


def medium(line: Line, rng: Random) -> int:
    """Wins, blocks, forks, forces without walking into a fork, and otherwise takes the best free cell."""
    return rng.choice(best_cells(line, next(filter(None, _plans(line)))))


def perfect(line: Line, rng: Random) -> int:
    return rng.choice(best) if (best := analyse(line).best_moves) else medium(line, rng)


PLAYERS: dict[str, Player] = {player.__name__: player for player in (random, easy, medium, perfect)}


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


def best_cells(line: Line, moves: Iterable[int]) -> list[int]:
    """Those of the moves that lie on the most promising sets, either side's; in misère, on the least."""
    own, theirs = line.position.stones(line.to_move), line.position.stones(line.mover)

    def promise(cell: int) -> int:
        sets = [each.cells for each in line.rules.sets_through[cell]]
        attack = sum(5 << 3 * (cells & own).bit_count() for cells in sets if not cells & theirs)
        defence = sum(4 << 3 * (cells & theirs).bit_count() for cells in sets if not cells & own)
        return -(attack + defence) if line.rules.misere else attack + defence

    promises = {cell: promise(cell) for cell in moves}
    best = max(promises.values())
    return [cell for cell, value in promises.items() if value == best]

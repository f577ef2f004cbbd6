"""The moves that renju forbids to X: an overline, two fours or two threes at once."""

from collections.abc import Iterator
from typing import Literal

from ttt_studio.game.board import DIRECTIONS

Foul = Literal["overline", "double-four", "double-three"]
Track = tuple[int, ...]
"""The bits of the eleven cells in a row around one cell; 0 stands for a place off the board."""

_CENTRE = 5


class Referee:
    def __init__(self, width: int, height: int) -> None:
        def bit(column: int, row: int) -> int:
            return 1 << (row * width + column) if 0 <= column < width and 0 <= row < height else 0

        steps = range(-_CENTRE, _CENTRE + 1)
        self._tracks = [
            [tuple(bit(column + n * across, row + n * down) for n in steps) for across, down in DIRECTIONS]
            for row in range(height)
            for column in range(width)
        ]

    def foul(self, x: int, o: int, cell: int) -> Foul | None:
        """Why X may not play `cell`. An exact five is always allowed."""
        x |= 1 << cell
        tracks = [track for track in self._tracks[cell] if (x & sum(track)).bit_count() >= 3]
        runs = [len(_run(track, x)) for track in tracks]
        if 5 in runs:
            return None
        if any(run > 5 for run in runs):
            return "overline"
        fours = [_fours(track, x, o) for track in tracks]
        if sum(fours) > 1:
            return "double-four"
        quiet = [track for track, count in zip(tracks, fours, strict=True) if not count]
        if len(quiet) > 1 and sum(self._is_three(track, x, o) for track in quiet) > 1:
            return "double-three"
        return None

    def _is_three(self, track: Track, x: int, o: int) -> bool:
        """A three can become a straight four, by a move that is itself allowed and is no five."""
        for bit in _free_ends(track, x, o):
            cell = bit.bit_length() - 1
            if (
                len(_run(track, x | bit)) == 4
                and len(_five_makers(track, x | bit, o)) == 2
                and all(len(_run(crossing, x | bit)) != 5 for crossing in self._tracks[cell])
                and not self.foul(x, o, cell)
            ):
                return True
        return False


def _run(track: Track, x: int) -> range:
    """The unbroken row of X's stones through the centre."""
    first = last = _CENTRE
    while first > 0 and x & track[first - 1]:
        first -= 1
    while last < len(track) - 1 and x & track[last + 1]:
        last += 1
    return range(first, last + 1)


def _free_ends(track: Track, x: int, o: int) -> Iterator[int]:
    run = _run(track, x)
    for index in (run.start - 1, run.stop):
        if 0 <= index < len(track) and track[index] & ~o:
            yield track[index]


def _five_makers(track: Track, x: int, o: int) -> list[int]:
    return [bit for bit in _free_ends(track, x, o) if len(_run(track, x | bit)) == 5]


def _fours(track: Track, x: int, o: int) -> int:
    """A straight four has two ways to five, and still counts once."""
    ways = len(_five_makers(track, x, o))
    return min(ways, 1) if len(_run(track, x)) == 4 else ways

"""The moves that renju forbids to X: an overline, two fours or two threes at once."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ttt_studio.game.board import DIRECTIONS

Foul = Literal["overline", "double-four", "double-three"]
Track = tuple[int, ...]
"""The bits of the eleven cells in a row around one cell; 0 stands for a place off the board."""

_CENTRE = 5
_NEAR = slice(_CENTRE - 3, _CENTRE + 4)


class _RowShape(NamedTuple):
    """What a stone of X makes along one track."""

    run: int
    fours: int
    straight_fours: tuple[int, ...]
    """If it makes no four, the places on the track where one more stone would make a straight four."""


class _Direction(NamedTuple):
    track: Track
    span: int
    """The track's cells, and above them the same again for O's stones."""
    lowest: int
    shapes: dict[int, _RowShape | None]
    """By the stones on the track. It is shared by all tracks that differ only in where they lie."""


class FoulJudge:
    """Judges X's moves on a board of one size."""

    def __init__(self, width: int, height: int) -> None:
        self._size = width * height
        self._shapes: dict[Track, dict[int, _RowShape | None]] = {}
        self._directions = [
            [self._direction(_track(cell, step, width, height)) for step in DIRECTIONS] for cell in range(self._size)
        ]
        self._rows = [[(sum(each.track[_NEAR]), sum(each.track)) for each in four] for four in self._directions]

    def foul(self, x: int, o: int, cell: int) -> Foul | None:
        """Returns why X may not play `cell`, if it may not. An exact five is always allowed."""
        x |= 1 << cell
        if not self._may_be_foul(x, cell):
            return None
        stones = x | o << self._size
        made = []
        for track, span, lowest, shapes in self._directions[cell]:
            if (x & span).bit_count() >= 3:
                pattern = (stones & span) >> lowest
                try:
                    shape = shapes[pattern]
                except KeyError:
                    shape = shapes[pattern] = _shape(track, x, o)
                if shape:
                    made.append((track, shape))
        if not made or (len(made) == 1 and made[0][1].run < 5 and made[0][1].fours < 2):
            return None
        return self._judged(made, x, o)

    def _may_be_foul(self, x: int, cell: int) -> bool:
        """A three or a four has three stones near the cell. A foul needs that in two rows, or five stones in one."""
        has_a_three = False
        for near, whole in self._rows[cell]:
            if (x & near).bit_count() >= 3:
                if has_a_three or (x & whole).bit_count() >= 5:
                    return True
                has_a_three = True
        return False

    def _judged(self, made: list[tuple[Track, _RowShape]], x: int, o: int) -> Foul | None:
        runs = [shape.run for _, shape in made]
        if 5 in runs:
            return None
        if max(runs) > 5:
            return "overline"
        if sum(shape.fours for _, shape in made) > 1:
            return "double-four"
        threes = [[track[place] for place in shape.straight_fours] for track, shape in made if shape.straight_fours]
        if len(threes) > 1 and sum(any(self._is_open(bit, x, o) for bit in ways) for ways in threes) > 1:
            return "double-three"
        return None

    def _is_open(self, bit: int, x: int, o: int) -> bool:
        """A three counts only if the move that makes its straight four is itself allowed, and is no five."""
        cell = bit.bit_length() - 1
        makes_five = any(len(_run(each.track, x | bit)) == 5 for each in self._directions[cell])
        return not makes_five and not self.foul(x, o, cell)

    def _direction(self, track: Track) -> _Direction:
        cells = sum(track)
        lowest = (cells & -cells).bit_length() - 1
        shapes = self._shapes.setdefault(tuple(bit >> lowest for bit in track), {})
        return _Direction(track, cells | cells << self._size, lowest, shapes)


def _track(cell: int, step: tuple[int, int], width: int, height: int) -> Track:
    row, column = divmod(cell, width)
    places = [(column + n * step[0], row + n * step[1]) for n in range(-_CENTRE, _CENTRE + 1)]
    return tuple([1 << (r * width + c) if 0 <= c < width and 0 <= r < height else 0 for c, r in places])


def _shape(track: Track, x: int, o: int) -> _RowShape | None:
    """None if the stone makes nothing that could be part of a foul."""
    run = len(_run(track, x))
    ways_to_five = _ways_to_five(track, x, o)
    # A straight four has two ways to five, and still counts once.
    fours = min(ways_to_five, 1) if run == 4 else ways_to_five
    if run >= 5 or fours:
        return _RowShape(run, fours, ())
    straight_fours = tuple(place for place in _free_ends(track, x, o) if _is_straight_four(track, x | track[place], o))
    return _RowShape(run, 0, straight_fours) if straight_fours else None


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
    for place in (run.start - 1, run.stop):
        if 0 <= place < len(track) and track[place] & ~o:
            yield place


def _ways_to_five(track: Track, x: int, o: int) -> int:
    return sum(len(_run(track, x | track[place])) == 5 for place in _free_ends(track, x, o))


def _is_straight_four(track: Track, x: int, o: int) -> bool:
    return len(_run(track, x)) == 4 and _ways_to_five(track, x, o) == 2

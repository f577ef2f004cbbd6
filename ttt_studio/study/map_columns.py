"""Where the map's columns stand from left to right, with long quiet runs folded into one."""

from collections.abc import Callable, Container
from itertools import groupby
from typing import NamedTuple

from ttt_studio.study.map_layout import Column, MapLayout

_SHORTEST_FOLD = 3


class Slot(NamedTuple):
    """The room for one column and its junctions, or for a fold of several."""

    plies: range
    left: int
    width: int

    @property
    def is_fold(self) -> bool:
        return len(self.plies) > 1


def slots(layout: MapLayout, width_of: Callable[[Column], int], fold_width: int, kept: Container[int]) -> list[Slot]:
    """Returns the slot of each move number, which is the same one for all of a fold. Those in `kept` do not fold."""
    columns = layout.columns
    found: list[Slot] = []
    left = 0
    for is_folded, group in groupby(range(len(columns)), key=lambda ply: columns[ply].is_quiet and ply not in kept):
        plies = list(group)
        if is_folded and len(plies) >= _SHORTEST_FOLD:
            found += [Slot(range(plies[0], plies[-1] + 1), left, fold_width)] * len(plies)
            left += fold_width
            continue
        for ply in plies:
            found.append(Slot(range(ply, ply + 1), left, width_of(columns[ply])))
            left += found[-1].width
    return found


def slots_to_fill(
    layout: MapLayout, width_of: Callable[[Column], int], fold_width: int, ply: int, room: int
) -> list[Slot]:
    """Returns slots that are unfolded around this move, and as far beyond as it takes to fill `room`."""
    reach = max(2, room // width_of(layout.columns[ply]) // 4)
    found = slots(layout, width_of, fold_width, range(ply - reach, ply + reach + 1))
    while any(slot.is_fold for slot in found):
        reach += 1
        wider = slots(layout, width_of, fold_width, range(ply - reach, ply + reach + 1))
        if wider[-1].left + wider[-1].width > room:
            break
        found = wider
    return found

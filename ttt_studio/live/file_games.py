"""Recognising a game when its file is read again. Files give games no lasting name."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ttt_studio.live.feed import GameUpdate
from ttt_studio.study.notes import DETAILS

_LONGEST_TAKE_BACK = 3


@dataclass(eq=False)
class FileGame:
    """A game as it was read once."""

    update: GameUpdate
    """Its key is empty until the game is recognised."""
    place: tuple[Path, int] | None = None
    """The file and the game's number in it; None for a game of an earlier run."""

    @property
    def key(self) -> str:
        return self.update.key

    @property
    def names(self) -> tuple[str, ...]:
        """The details that stay the same while a game is played."""
        return tuple(self.update.details.get(kind, "") for kind in DETAILS if kind != "result")

    def take_key(self, key: str) -> None:
        self.update = self.update._replace(key=key)


class Likeness(NamedTuple):
    """The evidence that one game is a later state of another, the weightiest first. Greater is more alike."""

    has_same_names: bool
    goes_on: bool
    shared_moves: int
    has_same_place: bool


def recognise(games: list[FileGame], candidates: Iterable[FileGame]) -> None:
    """Gives each game the key of the candidate that it continues, or else a new key."""
    free = {old.key: old for old in candidates}
    _match_unchanged(games, free)
    _match_by_likeness([game for game in games if not game.key], free)
    for game in games:
        if not game.key:
            game.take_key(secrets.token_hex(5))


def _match_unchanged(games: list[FileGame], free: dict[str, FileGame]) -> None:
    """Only in the same place: where several look the same, one may have moved on while another caught up."""
    by_looks: dict[object, list[FileGame]] = {}
    for old in free.values():
        by_looks.setdefault((old.update.line, old.names, old.place), []).append(old)
    for game in games:
        looks = (game.update.line, game.names)
        same = by_looks.get((*looks, game.place)) or by_looks.get((*looks, None))
        if same:
            game.take_key(free.pop(same.pop(0).key).key)


def _match_by_likeness(games: list[FileGame], free: dict[str, FileGame]) -> None:
    pairs = []
    for game in games:
        for old in free.values():
            likeness = _likeness(game, old)
            if likeness is not None:
                pairs.append((likeness, game, old))
    pairs.sort(key=lambda pair: pair[0], reverse=True)
    for _, game, old in pairs:
        if not game.key and old.key in free:
            game.take_key(free.pop(old.key).key)


def _likeness(game: FileGame, old: FileGame) -> Likeness | None:
    """None if `game` cannot be a later state of `old`."""
    line, old_line = game.update.line, old.update.line
    if line.back_to(0) != old_line.back_to(0):
        return None
    shared = line.shared_with(old_line).ply
    likeness = Likeness(game.names == old.names, shared == old_line.ply, shared, game.place == old.place)
    if likeness.goes_on and shared > 0:
        return likeness
    is_corrected = old_line.ply - shared <= _LONGEST_TAKE_BACK and (shared > 0 or old_line.ply == 1)
    is_otherwise_known = likeness.has_same_place or (likeness.has_same_names and any(game.names))
    if (likeness.goes_on or is_corrected) and is_otherwise_known:
        return likeness
    return None

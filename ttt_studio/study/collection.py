"""The games of one file, told apart by key so that notes stay with their game."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product

from ttt_studio.study.merge import contains, is_same, join, merge, merge_items
from ttt_studio.study.notes import DETAILS, digest
from ttt_studio.study.study import Study

Games = dict[str, Study]
"""By key, in the file's order. Never changed once made."""

_MOST_PAIRS_COMPARED = 10_000
_FEWEST_MOVES_OUT_OF_PLACE = 5
"""Fewer moves than this are alike by chance, so they tell a game only in its old place in the file."""


def keyed(studies: Iterable[Study]) -> Games:
    """Returns the studies by key. A game with no key gets one from its record, so that all who open it agree."""
    games: Games = {}
    repeats: Counter[str] = Counter()
    for study in studies:
        key = stem = study.key or key_of_record(study)
        while key in games:
            repeats[stem] += 1
            key = f"{stem}-{repeats[stem] + 1}"
        games[key] = study.with_key(key)
    return games


def key_of_record(study: Study) -> str:
    """Returns a digest of the start, the played moves and the details."""
    details = [(note.kind, note.text) for note in study.root.notes if note.kind in DETAILS]
    return digest(repr((study.start.x, study.start.o, study.played.moves, details)))


def merge_games(base: Games, ours: Games, theirs: Games) -> Games:
    """Returns ours, with their changes. A game that one side edited stays even if the other removed it."""
    if ours is base:
        return theirs
    kept = set(merge_items(list(base), list(ours), list(theirs)))
    for side in (ours, theirs):
        kept.update(key for key in side if key not in kept and not is_same(side[key], base[key]))
    in_order = merge_items([key for key in base if key in ours and key in theirs], list(ours), list(theirs))

    merged: list[Study] = []
    for key in in_order:
        if key in kept:
            merged += _merged_game(base.get(key), ours.get(key), theirs.get(key))
    return keyed(merged)


def _merged_game(base: Study | None, ours: Study | None, theirs: Study | None) -> list[Study]:
    """One game, or both where they can no longer be merged."""
    if ours is None or theirs is None:
        return [study for study in (ours, theirs) if study]
    if base and is_same(base, ours):
        return [theirs]
    if base and is_same(base, theirs):
        return [ours]
    if ours.start != theirs.start:
        return [ours, theirs]
    if base is None or base.start != ours.start:
        return [join(ours, theirs)]
    return [merge(base, ours, theirs)]


def recognised(games: Games, known: Games) -> Games:
    """Returns `games` with known keys given back to those that lost them, as when another program corrects a file.

    A game is known by its players and the moves that it goes on from, or by its moves alone, or by most of its moves.
    """
    lost = {key: study for key, study in known.items() if key not in games}
    strangers = {key: study for key, study in games.items() if key not in known}
    if not lost or not strangers:
        return games
    old_keys: dict[str, str] = {}

    def pair(old_key: str, key: str) -> None:
        old_keys[key] = old_key
        del lost[old_key], strangers[key]

    def pair_by_signs(old_sign: Callable[[Study], Hashable], new_signs: Callable[[Study], Iterable[Hashable]]) -> None:
        waiting: dict[Hashable, deque[str]] = defaultdict(deque)
        for key, study in lost.items():
            waiting[old_sign(study)].append(key)
        for key, study in list(strangers.items()):
            candidates = next(filter(None, map(waiting.get, new_signs(study))), None)
            if candidates:
                pair(candidates.popleft(), key)

    def pair_by_likeness(candidates: Iterable[tuple[str, str]], fewest_moves: int) -> None:
        for old_key, key in candidates:
            if old_key in lost and key in strangers and _is_correction(lost[old_key], strangers[key], fewest_moves):
                pair(old_key, key)

    pair_by_signs(_players_and_moves, lambda study: [_players_and_moves(study)])
    pair_by_signs(_moves, lambda study: [_moves(study)])
    pair_by_signs(_players_and_moves, _players_and_beginnings)
    pair_by_likeness(zip(known, games, strict=False), fewest_moves=0)
    if len(lost) * len(strangers) <= _MOST_PAIRS_COMPARED:
        pair_by_likeness(product(lost, strangers), _FEWEST_MOVES_OUT_OF_PLACE)
    return keyed(study.with_key(old_keys.get(key, key)) for key, study in games.items())


def _moves(study: Study) -> tuple[object, ...]:
    """Moves go by name, since a file that states no board may since have been read on another."""
    return study.start.position, *study.played.names


def _players_and_moves(study: Study) -> tuple[object, ...]:
    return study.root.text("x"), study.root.text("o"), *_moves(study)


def _players_and_beginnings(study: Study) -> Iterator[Hashable]:
    whole = _players_and_moves(study)
    for moves_left_off in range(1, study.played.ply + 1):
        yield whole[:-moves_left_off]


def _is_correction(old: Study, new: Study, fewest_moves: int) -> bool:
    """Whether half of the moves are alike, and at least `fewest_moves`. Between two other players, all must be."""
    if old.start.position != new.start.position:
        return False
    alike = [ours == theirs for ours, theirs in zip(old.played.names, new.played.names, strict=False)]
    names = [(old.root.text(side), new.root.text(side)) for side in ("x", "o")]
    has_other_players = all(was and now and was != now for was, now in names)
    needed = len(alike) if has_other_players else len(alike) / 2
    return sum(alike) >= max(needed, fewest_moves)


def holds_all(whole: Sequence[Study], parts: Iterable[Study]) -> bool:
    """Returns whether each of `parts` is contained in a game of its own in `whole`."""
    unused = dict(enumerate(whole))
    by_key = {study.key: index for index, study in unused.items() if study.key}
    by_record: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, study in unused.items():
        by_record[_players_and_moves(study)].append(index)

    # The likely holder is tried first, so that a long file is not searched once for each of its games.
    unplaced = []
    for part in parts:
        alike = by_record[_players_and_moves(part)]
        likely = by_key.get(part.key)
        if likely is None and alike:
            likely = alike.popleft()
        if likely in unused and contains(unused[likely], part):
            del unused[likely]
        else:
            unplaced.append(part)
    for part in unplaced:
        holder = next((index for index, study in unused.items() if contains(study, part)), None)
        if holder is None:
            return False
        del unused[holder]
    return True

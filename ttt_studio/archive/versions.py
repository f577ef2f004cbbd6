"""Telling which games of one list are games of another. Nothing here touches the database.

Short games coincide by chance, so the moves of a single game prove nothing. The order of a file's games does.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ttt_studio.archive import rows
from ttt_studio.archive.connection import Row

Pairs = dict[int, "Fingerprint"]
"""By the index of a game in the new list, the old game that it is."""

_TIME_OF_DAY = re.compile(r'"date", ?"[^"]*?(\d\d?):(\d\d)(?::(\d\d))?')


class Facts(NamedTuple):
    """What a record says that could tell its game from another with the same moves. Any but the board may be blank."""

    board: str
    rules: str
    players: str
    date: str
    time: str
    event: str
    title: str

    @property
    def are_blank(self) -> bool:
        return not (self.players or self.date or self.event or self.title)

    @property
    def is_named_and_dated(self) -> bool:
        return bool(self.players and self.date)

    def agree_with(self, other: "Facts") -> bool:
        """Returns whether nothing that both state is stated otherwise."""
        return all(ours == theirs for ours, theirs in zip(self, other, strict=True) if ours and theirs)


class Fingerprint(NamedTuple):
    """As much of a row as a comparison needs."""

    game: int
    """Its id, if it is in the archive."""
    number: int
    moves: bytes
    """With the setup before them."""
    is_finished: bool
    is_bare: bool
    """It has no players, date, event, title, comments or other lines."""
    identity: int
    facts: Facts
    content: int
    """A hash of all that the row says."""


def fingerprint(row: Row, game: int = 0) -> Fingerprint:
    row = rows.with_text(row)
    time = _TIME_OF_DAY.search(row[rows.EXTRA])
    facts = _facts(
        row[rows.RULES],
        row[rows.ASSUMED],
        f"{row[rows.FIRST_PLAYER]}\n{row[rows.SECOND_PLAYER]}".rstrip(),
        row[rows.DATE],
        ":".join(part.zfill(2) for part in time.groups("")) if time else "",
        row[rows.EVENT],
        row[rows.TITLE],
    )
    moves = row[rows.SETUP].encode() + b"\n" + row[rows.MOVES]
    content = hash(rows.content_of(row))
    is_bare = facts.are_blank and not row[rows.SGF] and '["comment"' not in row[rows.EXTRA]
    return Fingerprint(
        game, row[rows.NUMBER], moves, bool(row[rows.RESULT]), is_bare, row[rows.IDENTITY], facts, content
    )


def pair_alike(old: Iterable[Fingerprint], new: Sequence[Fingerprint], indexes: Iterable[int]) -> Pairs:
    """Pairs these of the new games with old ones that have the same moves, players and date, and contradict nothing."""
    waiting: defaultdict[int, dict[Facts, deque[Fingerprint]]] = defaultdict(dict)
    for game in old:
        waiting[game.identity].setdefault(game.facts, deque()).append(game)
    pairs = {}
    for index in indexes:
        facts = new[index].facts
        by_facts = waiting.get(new[index].identity, {})
        agreeing = facts if facts in by_facts else next(filter(facts.agree_with, by_facts), None)
        if agreeing is not None:
            pairs[index] = by_facts[agreeing].popleft()
            if not by_facts[agreeing]:
                del by_facts[agreeing]
    return pairs


def pair_edited(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> Pairs | None:
    """Pairs the games of a file with those it had before. Returns None if it holds other games, and is no edit."""
    new = _before_growing(old, new)
    old_moves, new_moves = [game.moves for game in old], [game.moves for game in new]
    if not (is_mostly_in_order(old_moves, new_moves) or one_holds_the_other(old, new)):
        return None
    if len(old) == 1 and len(new) == 1 and _is_another_occasion(old[0].facts, new[0].facts):
        return None
    # A game whose details differ is a correction only where it has kept a neighbour.
    pairing = _Pairing(old, new)
    old_around, new_around = _with_neighbours(old_moves), _with_neighbours(new_moves)
    pairing.by(old_around, new_around)
    pairing.by(lambda index: old[index].content, lambda index: new[index].content)
    pairing.by(lambda index: old_around(index)[:2], lambda index: new_around(index)[:2])
    pairing.by(lambda index: old_around(index)[1:], lambda index: new_around(index)[1:])
    return pairing.pairs | pair_alike(pairing.unpaired_old(), new, pairing.unpaired_new)


def pair_reread(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> Pairs:
    """Pairs two readings of the very same file, in which even the moves may have been read otherwise."""
    pairing = _Pairing(old, new)
    pairing.by(lambda index: (old[index].number, old[index].moves), lambda index: (new[index].number, new[index].moves))
    pairing.by(lambda index: old[index].moves, lambda index: new[index].moves)
    pairing.by(lambda index: old[index].number, lambda index: new[index].number)
    return pairing.pairs


def one_holds_the_other(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> bool:
    """Returns whether every game of the shorter list is in the longer, in any order."""
    return len(pair_alike(old, new, range(len(new)))) == min(len(old), len(new))


def is_mostly_in_order(old: Sequence[Hashable], new: Sequence[Hashable]) -> bool:
    """Returns whether most of the shorter list has the same neighbours in the longer."""
    half = min(len(old), len(new)) / 2
    if len(_neighbours(old) & _neighbours(new)) > half:
        return True
    # Repeats are numbered from the top, so a list that has lost its top is compared from the bottom.
    return len(_neighbours(old[::-1]) & _neighbours(new[::-1])) > half


def _neighbours(items: Sequence[Hashable]) -> set[int]:
    """Hashes of each two in a row, the ends included. Repeats are numbered, or a few games would make every pair."""
    met: Counter[Hashable] = Counter()
    numbered: list[Hashable] = []
    for item in items:
        met[item] += 1
        numbered.append(hash((item, met[item])))
    return set(map(hash, pairwise(["top", *numbered, "bottom"])))


def _with_neighbours(moves: list[bytes]) -> Callable[[int], tuple[bytes, ...]]:
    padded = (b"", *moves, b"")
    return lambda index: padded[index : index + 3]


def _before_growing(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> list[Fingerprint]:
    """The new games, except that one which goes on with the unfinished game in its place is given as that game."""
    unfinished = {game.number: game for game in old if not game.is_finished}
    # One that is still there as it was has merely been moved.
    unchanged = Counter(game.moves for game in new) if unfinished else Counter()
    needed = Counter(game.moves for game in unfinished.values())
    games = []
    for game in new:
        shorter = unfinished.get(game.number)
        if shorter and needed[shorter.moves] > unchanged[shorter.moves] and _goes_on_with(game, shorter):
            games.append(shorter)
        else:
            games.append(game)
    return games


def _goes_on_with(game: Fingerprint, shorter: Fingerprint) -> bool:
    return game.moves.startswith(shorter.moves) and game.facts.agree_with(shorter.facts)


def _is_another_occasion(old: Facts, new: Facts) -> bool:
    """A lone game has no order to go by. One detail that differs is a correction; more are another game."""
    details = zip((old.players, old.date, old.event), (new.players, new.date, new.event), strict=True)
    return sum(1 for before, now in details if before and now and before != now) > 1


class _Pairing:
    """Pairs two lists by one key after another, each taking what the earlier ones left."""

    def __init__(self, old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> None:
        self.pairs: Pairs = {}
        self.unpaired_new = list(range(len(new)))
        self._old = old
        self._unpaired_old = list(range(len(old)))

    def unpaired_old(self) -> list[Fingerprint]:
        return [self._old[index] for index in self._unpaired_old]

    def by(self, old_key: Callable[[int], Hashable], new_key: Callable[[int], Hashable]) -> None:
        waiting: defaultdict[Hashable, list[int]] = defaultdict(list)
        for index in reversed(self._unpaired_old):
            waiting[old_key(index)].append(index)
        for index in self.unpaired_new:
            if alike := waiting.get(new_key(index)):
                self.pairs[index] = self._old[alike.pop()]
        self.unpaired_new = [index for index in self.unpaired_new if index not in self.pairs]
        self._unpaired_old = sorted(index for left in waiting.values() for index in left)


@lru_cache(maxsize=1 << 12)
def _facts(rules: str, assumed: int, players: str, date: str, time: str, event: str, title: str) -> Facts:
    board = rules.partition("k")[0]
    return Facts(board, "" if assumed else rules, players, date, time, event, title)

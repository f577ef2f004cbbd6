"""Telling which games of one list are games of another. Nothing here touches the database.

Short games coincide by chance, so the moves of a single game prove nothing. The order of a file's games does.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from ttt_studio.archive.fingerprints import Facts, Fingerprint
from ttt_studio.archive.order import is_mostly_in_order, shared_runs

Pairs = dict[int, Fingerprint]
"""By the index of a game in the new list, the old game that it is."""

_UNLIKELY = 0.05
_MOST_TRIALS = 10
"""The chance of a repeat is only an estimate, whose error a higher power would blow up."""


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


def pair_runs(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> Pairs:
    """Pairs the games whose moves follow each other in both lists for longer than chance explains."""
    return {index: old[at] for index, at in shared_runs(_moves(old), _moves(new)).items()}


def pair_repeated(old: Sequence[Fingerprint], new: Sequence[Fingerprint], in_any_order: bool = True) -> Pairs:
    """Pairs the games that one list repeats of the other. Their details may differ where their order vouches for them.

    `in_any_order` also takes a list that is wholly in the other, however it is shuffled.
    """
    old_moves, new_moves = _moves(old), _moves(new)
    runs = shared_runs(old_moves, new_moves)
    if not (runs or is_mostly_in_order(old_moves, new_moves)):
        return pair_whole(old, new) if in_any_order else {}
    pairing = _Pairing(old, new, runs)
    # A game whose details differ is a correction only where it has kept a neighbour.
    old_around, new_around = _with_neighbours(old_moves), _with_neighbours(new_moves)
    pairing.in_gaps_by(old_around, new_around)
    pairing.in_gaps_by(lambda index: old[index].content, lambda index: new[index].content)
    pairing.in_gaps_by(lambda index: old_around(index)[:2], lambda index: new_around(index)[:2])
    pairing.in_gaps_by(lambda index: old_around(index)[1:], lambda index: new_around(index)[1:])
    return pairing.pairs | _pair_moved(pairing.unpaired_old(), new, pairing.unpaired_new)


def pair_edited(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> Pairs:
    """Pairs the games of a file with those it had before. Returns no pairs if it holds other games, and is no edit."""
    if len(old) == 1 and len(new) == 1 and _is_another_occasion(old[0].facts, new[0].facts):
        return {}
    return pair_repeated(old, _before_growing(old, new))


def pair_reread(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> Pairs:
    """Pairs two readings of the very same file, in which even the moves may have been read otherwise."""
    pairing = _Pairing(old, new, runs={})
    pairing.by(lambda index: (old[index].number, old[index].moves), lambda index: (new[index].number, new[index].moves))
    pairing.by(lambda index: old[index].moves, lambda index: new[index].moves)
    pairing.by(lambda index: old[index].number, lambda index: new[index].number)
    return pairing.pairs


def pair_whole(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> Pairs:
    """Pairs every game of the shorter list with one of the longer, in any order; or else none.

    It pairs none either if the longer repeats itself so much that any few games would be found in it.
    """
    shorter, longer = sorted([old, new], key=len)
    pairs = pair_alike(old, new, range(len(new)))
    if len(pairs) < len(shorter):
        return {}
    if 2 * len(shorter) >= len(longer):
        return pairs
    counts = Counter(game.identity for game in longer)
    chance_of_a_repeat = sum(times for times in counts.values() if times > 1) / len(longer)
    chance_of_all = chance_of_a_repeat ** min(len(shorter), _MOST_TRIALS)
    return pairs if chance_of_all < _UNLIKELY else {}


def known_by_details(games: Sequence[Fingerprint]) -> set[int]:
    """Returns the indexes of the games that their moves, players and date tell from all others.

    On a small board they do not, once the same players have met more than once that day.
    """
    occasions = [(game.facts.players, game.facts.date, game.facts.time) for game in games]
    meetings = Counter(occasions)
    return {
        index
        for index, game in enumerate(games)
        if game.facts.is_named_and_dated and (meetings[occasions[index]] == 1 or not game.facts.has_small_board)
    }


def _pair_moved(old: list[Fingerprint], new: Sequence[Fingerprint], indexes: list[int]) -> Pairs:
    """Pairs what is left over of two lists. Otherwise a dropped game might be taken for a new one that coincides."""
    if not old or not indexes:
        return {}
    if whole := pair_whole(old, [new[index] for index in indexes]):
        return {indexes[place]: game for place, game in whole.items()}
    certain = known_by_details(new)
    return pair_alike(old, new, [at for at in indexes if at in certain or not new[at].facts.has_small_board])


def _moves(games: Sequence[Fingerprint]) -> list[bytes]:
    return [game.moves for game in games]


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


def _gaps(count: int, paired: Mapping[int, int]) -> list[int]:
    """For each index of a list, what `paired` gives for the last paired one up to there."""
    gaps, last = [], -1
    for index in range(count):
        last = paired.get(index, last)
        gaps.append(last)
    return gaps


class _Pairing:
    """Pairs two lists by one key after another, each taking what the earlier ones left."""

    def __init__(self, old: Sequence[Fingerprint], new: Sequence[Fingerprint], runs: Mapping[int, int]) -> None:
        """`runs` are paired already: by index in `new`, the index in `old`."""
        in_runs = {index: index for index in runs.values()}
        self.pairs: Pairs = {index: old[at] for index, at in runs.items()}
        self.unpaired_new = [index for index in range(len(new)) if index not in runs]
        self._old = old
        self._unpaired_old = [index for index in range(len(old)) if index not in in_runs]
        self._old_gaps, self._new_gaps = _gaps(len(old), in_runs), _gaps(len(new), runs)

    def unpaired_old(self) -> list[Fingerprint]:
        return [self._old[index] for index in self._unpaired_old]

    def in_gaps_by(self, old_key: Callable[[int], Hashable], new_key: Callable[[int], Hashable]) -> None:
        """Pairs only games that follow the same run."""
        self.by(lambda at: (self._old_gaps[at], old_key(at)), lambda at: (self._new_gaps[at], new_key(at)))

    def by(self, old_key: Callable[[int], Hashable], new_key: Callable[[int], Hashable]) -> None:
        waiting: defaultdict[Hashable, list[int]] = defaultdict(list)
        for index in reversed(self._unpaired_old):
            waiting[old_key(index)].append(index)
        for index in self.unpaired_new:
            if alike := waiting.get(new_key(index)):
                self.pairs[index] = self._old[alike.pop()]
        self.unpaired_new = [index for index in self.unpaired_new if index not in self.pairs]
        self._unpaired_old = sorted(index for left in waiting.values() for index in left)

"""A player's card: score, favourite openings, accuracy, and mistakes by kind."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ttt_studio.analysis import Findings
from ttt_studio.analysis.grades import KIND_WORDS, MistakeKind
from ttt_studio.analysis.judgements import Judgement
from ttt_studio.analysis.reviews import Review
from ttt_studio.analysis.standings import outcome_for
from ttt_studio.archive.connection import Connection
from ttt_studio.archive.finding import Filter, count_games, distinct_games
from ttt_studio.archive.reviewing import known_review
from ttt_studio.archive.rows import start_of
from ttt_studio.errors import ArchiveError
from ttt_studio.formats.record import unpack_moves
from ttt_studio.game import SIDES, Line, Position, Rules, Side
from ttt_studio.game.openings import opening_of
from ttt_studio.text import counted, quoted

_OPENING_PLIES: dict[Side, int] = {"x": 3, "o": 2}
_NAMED_OPENING_PLIES = 3
_FAVOURITES, _REPEATS_SHOWN, _SLIPS_SHOWN, _SLIPS_KEPT = 3, 5, 3, 100


class Slip(NamedTuple):
    """Where a mistake was made."""

    game: int
    """Its id in the archive."""
    line: Line
    """Ends with the mistake."""


@dataclass
class Card:
    player: str
    games: int
    score: dict[Side, Counter[str]] = field(default_factory=lambda: {side: Counter() for side in SIDES})
    """Games won, drawn, lost and unfinished."""
    openings: dict[Side, Counter[Line]] = field(default_factory=lambda: {side: Counter() for side in SIDES})
    graded: int = 0
    """The games that the accuracy and the mistakes rest on."""
    is_proven: bool = True
    """No grade is an estimate."""
    tests: int = 0
    """Moves that could have gone wrong."""
    held: float = 0.0
    """The sum of those moves' accuracies."""
    kinds: Counter[MistakeKind] = field(default_factory=Counter)
    slips: defaultdict[MistakeKind, list[Slip]] = field(default_factory=lambda: defaultdict(list))
    """The latest of each kind."""
    mistakes: Counter[Line] = field(default_factory=Counter)
    """One line stands for all that make the same move in the same position, turned or not."""
    _examples: dict[Hashable, Line] = field(default_factory=dict)
    _sentences: dict[Line, str] = field(default_factory=dict)

    @property
    def without_sides(self) -> int:
        """Games whose record names the player, but not the side."""
        return max(self.games - self.scored, 0)

    @property
    def scored(self) -> int:
        return sum(score.total() for score in self.score.values())

    @property
    def accuracy(self) -> float | None:
        return self.held / self.tests if self.tests else None

    def favourites(self, side: Side) -> list[tuple[Line, int]]:
        """Returns the openings most played on this side, and how often."""
        return self.openings[side].most_common(_FAVOURITES)

    @property
    def by_kind(self) -> list[tuple[MistakeKind, int, list[Slip]]]:
        """Each kind of mistake, how often it was made, and where. The commonest comes first."""
        return [(kind, times, self.slips[kind]) for kind, times in self.kinds.most_common()]

    @property
    def repeated_mistakes(self) -> list[tuple[Line, int]]:
        return [(line, times) for line, times in self.mistakes.most_common(_REPEATS_SHOWN) if times > 1]

    def count_review(self, review: Review, side: Side, game_id: int, times: int) -> None:
        """Takes in this side's moves of a game that was played so many times."""
        self.graded += times
        for line, judged in review.moves:
            if line.mover != side or judged.accuracy is None:
                continue
            self.tests += times
            self.held += judged.accuracy * times
            self.is_proven = self.is_proven and judged.proven
            if judged.kind is not None:
                self._count_mistake(Slip(game_id, line), judged.kind, judged, times)

    def described(self) -> Iterator[str]:
        """Yields the card as lines of text."""
        yield f"{self.player} · {counted(self.games, 'game')}"
        if self.without_sides:
            yield f"In {self.without_sides:,} of them the record does not say who had X, so they are not scored"
        if self.accuracy is not None:
            sign = "" if self.is_proven else "≈ "
            yield f"Accuracy {sign}{self.accuracy:.0%}, over {counted(self.tests, 'move')} that could have gone wrong"
        if self.graded < self.scored:
            yield f"{self.graded:,} of {counted(self.scored, 'game')} reviewed so far"
        for side in SIDES:
            yield from self._side_described(side)
        yield from self._mistakes_described()

    def _count_mistake(self, slip: Slip, kind: MistakeKind, judged: Judgement, times: int) -> None:
        self.kinds[kind] += times
        if len(self.slips[kind]) < _SLIPS_KEPT:
            self.slips[kind].append(slip)
        before = judged.analysis.line
        example = self._examples.setdefault(_common_form(before.rules, before.position, slip.line.move), slip.line)
        self._sentences.setdefault(example, judged.text)
        self.mistakes[example] += times

    def _side_described(self, side: Side) -> Iterator[str]:
        score = self.score[side]
        if not score:
            return
        counts = [f"{score[word]:,} {word}" for word in ("won", "drawn", "lost", "unfinished") if score[word]]
        yield f"\nAs {side.upper()}: {', '.join(counts)}"
        for line, times in self.favourites(side):
            opening = opening_of(line)
            moves = f"{line}  {opening}" if opening else str(line)
            yield f"  {times:>6,}×  {moves}  ({line.rules})"

    def _mistakes_described(self) -> Iterator[str]:
        if self.kinds:
            yield "\nMistakes, with the games' ids"
        for kind, times, slips in self.by_kind:
            first_of_each_game = [next(group) for _, group in groupby(slips, key=lambda slip: slip.game)]
            places = ", ".join(f"#{slip.game} at {slip.line.label}" for slip in first_of_each_game[:_SLIPS_SHOWN])
            yield f"  {times:>6,}×  {KIND_WORDS[kind]}: {places}"
        if self.repeated_mistakes:
            yield "\nRepeated mistakes"
        for line, times in self.repeated_mistakes:
            yield f"  {times:>6,}×  {line}  ({line.rules})\n           {self._sentences[line]}"


def player_card(database: Connection, chosen: Filter, findings: Findings | None = None) -> Card:
    """Returns the card of `chosen.player`, over the games that the rest of the filter leaves.

    A game on a large board is graded if `findings` has searched it. Raises `ArchiveError` if there is no game.
    """
    findings = findings or Findings()
    card = Card(chosen.player, count_games(database, chosen))
    if not card.games or not chosen.player:
        raise ArchiveError(f"{database.name} has no such games by {quoted(chosen.player)}")
    for side in SIDES:
        for rules, setup, packed, result, times, game_id in distinct_games(database, chosen, side):
            start, moves = start_of(rules, setup), unpack_moves(packed)
            card.score[side][outcome_for(side, result or None)] += times
            if moves:
                card.openings[side][_opening(start, moves[:_NAMED_OPENING_PLIES], side)] += times
            review = known_review(start, packed, findings)
            if review is not None:
                card.count_review(review, side, game_id, times)
    return card


@lru_cache(maxsize=1 << 14)
def _opening(start: Line, moves: tuple[int, ...], side: Side) -> Line:
    """The one line that stands for all the turns and flips of a game's first moves."""
    named = opening_of(start.extend(moves))
    if named is not None:
        return start.extend(named.moves)
    moves = moves[: _OPENING_PLIES[side]]
    keeping = [each for each in start.rules.symmetries if each.position(start.position) == start.position]
    return start.extend(min([symmetry.cell(move) for move in moves] for symmetry in keeping))


@lru_cache(maxsize=1 << 16)
def _common_form(rules: Rules, before: Position, move: int) -> Hashable:
    return rules, min((symmetry.position(before), symmetry.cell(move)) for symmetry in rules.symmetries)

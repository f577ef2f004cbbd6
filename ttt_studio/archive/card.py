"""A player's card: score, favourite openings, and on solved boards accuracy and repeated mistakes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from ttt_studio.analysis import is_solved, judge
from ttt_studio.analysis.grades import ERRORS
from ttt_studio.analysis.reviews import SIDES
from ttt_studio.archive.database import Database
from ttt_studio.archive.finding import Filter, count_without_sides, distinct_games
from ttt_studio.archive.rows import start_of
from ttt_studio.errors import ArchiveError
from ttt_studio.formats.plays import unpack_moves
from ttt_studio.game import Line, Position, Rules, Side
from ttt_studio.text import counted, quoted

_OPENING_PLIES: dict[Side, int] = {"x": 3, "o": 2}
_SHOWN = 3


@dataclass
class Card:
    player: str
    score: dict[Side, Counter[str]] = field(default_factory=lambda: {side: Counter() for side in SIDES})
    """Games won, drawn, lost and unfinished."""
    openings: dict[Side, Counter[Line]] = field(default_factory=lambda: {side: Counter() for side in SIDES})
    mistakes: Counter[Line] = field(default_factory=Counter)
    """One line stands for all that make the same move in the same position, turned or not."""
    held: int = 0
    tests: int = 0
    without_sides: int = 0
    """Games whose record names the player, but not the side."""

    @property
    def games(self) -> int:
        return sum(score.total() for score in self.score.values()) + self.without_sides

    @property
    def accuracy(self) -> float | None:
        return self.held / self.tests if self.tests else None

    def favourites(self, side: Side) -> list[tuple[Line, int]]:
        return self.openings[side].most_common(_SHOWN)

    @property
    def repeated_mistakes(self) -> list[tuple[Line, int]]:
        return [(line, times) for line, times in self.mistakes.most_common(_SHOWN + 2) if times > 1]

    def described(self) -> Iterator[str]:
        yield f"{self.player} · {counted(self.games, 'game')}"
        if self.without_sides:
            yield f"In {self.without_sides:,} of them the record does not say who had X, so they are not scored"
        if self.accuracy is not None:
            yield f"Accuracy {self.accuracy:.0%}, over {counted(self.tests, 'move')} that could have gone wrong"
        for side in (side for side in SIDES if self.score[side]):
            score = self.score[side]
            words = ", ".join(
                f"{score[word]:,} {word}" for word in ("won", "drawn", "lost", "unfinished") if score[word]
            )
            yield f"\nAs {side.upper()}: {words}"
            yield from (f"  {times:>6,}×  {line}  ({line.rules})" for line, times in self.favourites(side))
        if self.repeated_mistakes:
            yield "\nRepeated mistakes"
        for line, times in self.repeated_mistakes:
            yield f"  {times:>6,}×  {line}  ({line.rules})\n           {judge(line).text}"


def player_card(database: Database, chosen: Filter) -> Card:
    """Of `chosen.player`, over the games that the rest of the filter leaves."""
    card = Card(chosen.player, without_sides=count_without_sides(database, chosen))
    examples: dict[object, Line] = {}
    for side in SIDES:
        on_side = chosen._replace(x=chosen.player) if side == "x" else chosen._replace(o=chosen.player)
        for (rules, setup, packed, result), times in distinct_games(database, on_side).items():
            card.score[side][{side: "won", "draw": "drawn", "": "unfinished"}.get(result, "lost")] += times
            start, moves = start_of(rules, setup), unpack_moves(packed)
            if moves:
                card.openings[side][_upright(start, moves[: _OPENING_PLIES[side]])] += times
            for line in start.extend(moves).ancestry() if is_solved(start.rules) else ():
                if line.parent and line.to_move != side and (judged := judge(line)).is_a_test:
                    card.tests += times
                    if judged.grade in ERRORS:
                        mistake = _mistake(line.rules, line.parent.position, line.move)
                        card.mistakes[examples.setdefault(mistake, line)] += times
                    else:
                        card.held += times
    if not card.games:
        raise ArchiveError(f"{database.name} has no such games by {quoted(chosen.player)}")
    return card


@lru_cache(maxsize=1 << 14)
def _upright(start: Line, moves: tuple[int, ...]) -> Line:
    """The one opening that stands for all its turns and flips."""
    keeping = (each for each in start.rules.symmetries if each.position(start.position) == start.position)
    return start.extend(min([symmetry.cell(move) for move in moves] for symmetry in keeping))


@lru_cache(maxsize=1 << 16)
def _mistake(rules: Rules, before: Position, move: int) -> object:
    return rules, min((symmetry.position(before), symmetry.cell(move)) for symmetry in rules.symmetries)

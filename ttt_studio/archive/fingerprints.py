"""What is compared of two records to tell whether they are of one game."""

import re
from functools import lru_cache
from typing import NamedTuple

from ttt_studio.archive import rows
from ttt_studio.archive.connection import Row
from ttt_studio.game import Rules

_SMALL_BOARD_CELLS = 16
_TIME_OF_DAY = re.compile(r'"date", ?"[^"]*?(\d\d?):(\d\d)(?::(\d\d))?')


class Facts(NamedTuple):
    """What a record says that could tell its game from another with the same moves. Any but the board may be blank."""

    board: tuple[int, int]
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

    @property
    def has_small_board(self) -> bool:
        """On one, two games often have the same moves by chance."""
        width, height = self.board
        return width * height <= _SMALL_BOARD_CELLS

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

    def is_like(self, other: "Fingerprint") -> bool:
        """Returns whether both have the same moves, players and date, and contradict nothing."""
        return self.identity == other.identity and self.facts.agree_with(other.facts)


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


@lru_cache(maxsize=1 << 12)
def _facts(spelling: str, assumed: int, players: str, date: str, time: str, event: str, title: str) -> Facts:
    return Facts(_board(spelling), "" if assumed else spelling, players, date, time, event, title)


@lru_cache(maxsize=1 << 8)
def _board(spelling: str) -> tuple[int, int]:
    rules = Rules.parse(spelling)
    return rules.width, rules.height

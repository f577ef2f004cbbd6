"""Finding the file that a new one was, before it was both renamed and had its players corrected.

Neither its path, its bytes nor its games' identities lead back then. Only the moves do.
"""

from collections import defaultdict
from functools import cached_property
from itertools import islice

from ttt_studio.archive import sources
from ttt_studio.archive.connection import Connection
from ttt_studio.archive.fingerprints import Fingerprint
from ttt_studio.archive.incoming import FileReading
from ttt_studio.archive.recognising import held_games
from ttt_studio.archive.rows import MOVES
from ttt_studio.archive.sources import SourceFile
from ttt_studio.archive.versions import pair_edited, pair_runs

_FIRST_GAMES = 5
_CANDIDATES = 5


class VanishedFiles:
    """The files of earlier imports that are no longer where they were."""

    def __init__(self, connection: Connection, last_source: int) -> None:
        self._connection = connection
        self._last_source = last_source

    def corrected_in(self, reading: FileReading, claimed: set[int]) -> SourceFile | None:
        """Returns the one, outside `claimed`, whose games these are with a player's name changed."""
        first_moves = [row[MOVES] for row in islice(reading.rows(), _FIRST_GAMES)]
        ids = {source for moves in first_moves for source in self._by_first_moves.get(moves, [])[-_CANDIDATES:]}
        if ids <= claimed:
            return None
        games = reading.fingerprints()
        for source in sorted(sources.sources_by_id(self._connection, ids - claimed), reverse=True):
            if _has_players_corrected(held_games(self._connection, source.id), games):
                return source
        return None

    @cached_property
    def _by_first_moves(self) -> dict[bytes, list[int]]:
        earlier = sources.sources_where(self._connection, "is_former = 0 AND id <= ?", [self._last_source])
        gone = sorted(source.id for source in earlier if source.is_gone())
        query = "SELECT moves, source FROM games WHERE number <= ? AND source IN (…) ORDER BY source"
        by_moves = defaultdict(list)
        for moves, source in self._connection.run_for(query, gone, [_FIRST_GAMES]):
            by_moves[moves].append(source)
        return by_moves


def _has_players_corrected(old: list[Fingerprint], new: list[Fingerprint]) -> bool:
    # A few short games may be other players' by chance.
    is_small = any(game.facts.has_small_board for game in old)
    pairs = pair_runs(old, new) if is_small else pair_edited(old, new)
    facts = [(game.facts, new[index].facts) for index, game in pairs.items()]
    if 2 * len(pairs) <= len(old) or any(before.date != now.date for before, now in facts):
        return False
    return any(before.players != now.players for before, now in facts)

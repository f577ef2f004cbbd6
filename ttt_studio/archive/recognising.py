"""Finding the games of an incoming file that the archive has already, and bringing them up to date.

This is the rule that `docs/archive.md` states. A file is first compared with its own earlier self, and what is left
with the games of other files.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ttt_studio.archive import sources
from ttt_studio.archive.combining import combined
from ttt_studio.archive.connection import Connection, Row
from ttt_studio.archive.fingerprints import Fingerprint, fingerprint
from ttt_studio.archive.incoming import IncomingFile
from ttt_studio.archive.rows import COLUMNS, content_of, with_text
from ttt_studio.archive.sources import STANDARD_INPUT, SourceFile
from ttt_studio.archive.storing import GameWriter
from ttt_studio.archive.versions import (
    Pairs,
    known_by_details,
    pair_alike,
    pair_edited,
    pair_repeated,
    pair_reread,
    pair_runs,
    pair_whole,
)

_HOLDERS = (
    "SELECT DISTINCT source FROM games WHERE identity IN (…)",
    "SELECT DISTINCT copies.source FROM games JOIN copies ON game = id WHERE identity IN (…)",
)
_UPDATED_AT_ONCE = 10_000


def held_games(connection: Connection, source_id: int) -> list[Fingerprint]:
    """Returns a source's games in the order of its file."""
    games = [fingerprint(row, row[-1]) for row in sources.held_rows(connection, source_id)]
    return sorted(games, key=lambda game: (game.number, game.game))


def known_identities(connection: Connection, identities: Iterable[int]) -> set[int]:
    """Returns those of these identities that some game in the archive has."""
    query = "SELECT DISTINCT identity FROM games WHERE identity IN (…)"
    return {identity for (identity,) in connection.run_for(query, sorted(set(identities)))}


class Recognition:
    """Of one file. Afterwards its source holds the games in `known`, and the caller adds the others."""

    def __init__(self, writer: GameWriter, file: IncomingFile, source_ids: Iterator[int]) -> None:
        """`source_ids` gives ids that no source has yet."""
        self._writer = writer
        self._connection = writer.connection
        self._file = file
        self._source_ids = source_ids
        self._games = file.reading.fingerprints()
        self._own: Pairs = {}
        self._from_others: Pairs = {}
        self.updated = 0
        """How many of the known games have changed."""

    @property
    def known(self) -> set[int]:
        """The indexes, among the file's games, of those that the archive has."""
        return self._own.keys() | self._from_others.keys()

    def run(self) -> None:
        if self._file.earlier is not None:
            self._compare_with_earlier_self(self._file.earlier)
        self._compare_with_export()
        self._compare_with_others()
        self._update_games()

    def count_ambiguous(self, identities: set[int]) -> int:
        """Returns how many bare games will be added although these identities, of other games, include theirs."""
        of_others = identities - {self._games[index].identity for index in self._own}
        new = (self._games[index] for index in self._unknown())
        return sum(1 for game in new if game.is_bare and game.identity in of_others)

    def _compare_with_earlier_self(self, earlier: SourceFile) -> None:
        old = held_games(self._connection, earlier.id)
        still_in_file: Iterable[Fingerprint]
        if earlier.digest == self._file.source.digest:
            self._own = pair_reread(old, self._games)
            # Unless the count is known to be exact, one that is left over may have been dropped long ago.
            still_in_file = old if earlier.games == len(old) or self._file.reading.problems else self._own.values()
        else:
            as_before = self._file.as_before.fingerprints() if self._file.as_before else self._games
            pairs = pair_edited(old, as_before)
            if not pairs:
                sources.save_sources(self._connection, [earlier._replace(is_former=True)])
                return
            at_number = {as_before[index].number: game for index, game in pairs.items()}
            self._own = {at: at_number[new.number] for at, new in enumerate(self._games) if new.number in at_number}
            still_in_file = pairs.values()

        self._file.source = self._file.source._replace(id=earlier.id)
        self._hold({index: game for index, game in self._own.items() if game.number != self._games[index].number})
        kept = {game.game for game in still_in_file}
        self._keep_as_former(earlier, [game for game in old if game.game not in kept])
        if not self._file.reading.problems:
            # What is in the file, but not in a whole reading of it, was a misreading of other games.
            sources.release(self._writer, earlier.id, kept - self._taken_ids())

    def _keep_as_former(self, earlier: SourceFile, dropped: list[Fingerprint]) -> None:
        if not dropped:
            return
        former = earlier._replace(id=next(self._source_ids), is_former=True)
        numbers = {game.game: game.number for game in dropped}
        sources.save_sources(self._connection, [former])
        sources.hold(self._connection, former.id, numbers)
        sources.release(self._writer, earlier.id, numbers)

    def _compare_with_export(self) -> None:
        ids = self._file.exported
        if len(ids) != len(self._games):
            return
        rows = self._connection.run_for(
            f"SELECT {COLUMNS}, id FROM games WHERE id IN (…)", set(ids) - self._taken_ids()
        )
        stored = {row[-1]: fingerprint(row, row[-1]) for row in rows}
        for index in self._unknown():
            game, new = stored.get(ids[index]), self._games[index]
            # An id may since have gone to another game. The file can say nothing that the archive did not.
            if game is not None and game.moves == new.moves and game.facts.agree_with(new.facts):
                self._from_others[index] = game._replace(content=new.content)
        self._hold(self._from_others)

    def _compare_with_others(self) -> None:
        unknown = self._unknown()
        if not unknown:
            return
        described = [index for index in unknown if not self._games[index].is_bare]
        stored = self._stored_like(described)
        # A file may gather just the games that came from many others.
        whole = pair_whole(stored, self._games) if len(stored) == len(self._games) else {}
        certain = known_by_details(self._games).intersection(described)
        self._from_others |= whole or pair_alike(stored, self._games, sorted(certain))

        others = self._holders(unknown)
        left_behind = {other.id for other in others if self._has_left(other)}
        given_up: dict[int, list[int]] = {}
        for other in others:
            if moved := self._pair_with_file(other, other.id in left_behind):
                given_up[other.id] = moved
        self._hold(self._from_others)
        for other in others:
            if other.id in given_up:
                self._take_from(other, given_up[other.id])

    def _pair_with_file(self, other: SourceFile, has_left: bool) -> list[int]:
        """Pairs what this file repeats of the other. Returns the ids of the games that have moved here from there."""
        if not (self._unknown() or has_left):
            return []
        theirs = held_games(self._connection, other.id)
        unknown, taken = set(self._unknown()), self._taken_ids()
        if unknown:
            for index, game in self._repeated(other, theirs, has_left).items():
                if index in unknown and game.game not in taken and game.is_like(self._games[index]):
                    self._from_others[index] = game
        if not has_left:
            return []
        held = {game.game for game in theirs}
        found = [game for game in self._from_others.values() if game.game in held]
        # A file that was only rewritten may still hold its described games, and will say so when it is read again.
        return [game.game for game in found if game.is_bare or other.is_gone()]

    def _repeated(self, other: SourceFile, theirs: list[Fingerprint], has_left: bool) -> Pairs:
        own = self._file.source
        if other.path == own.path != STANDARD_INPUT:
            return self._taken_back(theirs) or pair_repeated(theirs, self._games)
        are_described = not any(game.is_bare for game in theirs)
        pairs = pair_repeated(theirs, self._games, in_any_order=are_described)
        if has_left or (other.digest == own.digest and Path(other.path).name == Path(own.path).name):
            return pairs
        described = {index: game for index, game in pairs.items() if not self._games[index].is_bare}
        # Bare moves may be a second lot of games, unless this is a copy that has gone on.
        if len(described) < len(pairs) and len(self._games) > len(theirs):
            return pair_runs(theirs, self._games) | described
        return described

    def _taken_back(self, dropped: list[Fingerprint]) -> Pairs:
        """Pairs the games that this file once dropped, if it has them all again."""
        unknown = self._unknown()
        if len(unknown) < len(dropped):
            return {}
        pairs = pair_whole(dropped, [self._games[index] for index in unknown])
        return {unknown[place]: game for place, game in pairs.items()}

    def _has_left(self, other: SourceFile) -> bool:
        """Whether the games may have come here from that file, so that even bare ones are not a second lot."""
        return other.path == self._file.source.path or other.is_gone() or other.is_rewritten()

    def _hold(self, pairs: Pairs) -> None:
        numbers = {game.game: self._games[index].number for index, game in pairs.items()}
        sources.hold(self._connection, self._file.source.id, numbers)

    def _take_from(self, other: SourceFile, games: list[int]) -> None:
        sources.release(self._writer, other.id, games)
        if sources.holds_any(self._connection, other.id):
            sources.save_sources(self._connection, [other._replace(games=None)])
        else:
            self._connection.run("DELETE FROM sources WHERE id = ?", [other.id])

    def _unknown(self) -> list[int]:
        known = self.known
        return [index for index in range(len(self._games)) if index not in known]

    def _taken_ids(self) -> set[int]:
        return {game.game for pairs in (self._own, self._from_others) for game in pairs.values()}

    def _stored_like(self, indexes: list[int]) -> list[Fingerprint]:
        identities = {self._games[index].identity for index in indexes}
        rows = self._connection.run_for(
            f"SELECT {COLUMNS}, id FROM games WHERE identity IN (…) ORDER BY id", identities
        )
        taken = self._taken_ids()
        return [fingerprint(row, row[-1]) for row in rows if row[-1] not in taken]

    def _holders(self, indexes: list[int]) -> list[SourceFile]:
        """The other files that hold games with the identities of these."""
        identities = {self._games[index].identity for index in indexes}
        ids = {source for query in _HOLDERS for (source,) in self._connection.run_for(query, identities)}
        return sorted(sources.sources_by_id(self._connection, ids - {self._file.source.id}))

    def _update_games(self) -> None:
        pairs = self._own | self._from_others
        differing = {index for index, game in pairs.items() if game.content != self._games[index].content}
        if not differing:
            return
        waiting: dict[int, Row] = {}
        for index, row in enumerate(self._file.reading.rows()):
            if index in differing:
                waiting[index] = with_text(row)
            if len(waiting) == _UPDATED_AT_ONCE:
                self._update(pairs, waiting)
                waiting = {}
        self._update(pairs, waiting)

    def _update(self, pairs: Pairs, rows: dict[int, Row]) -> None:
        """A file has the last word on its own games, but takes away nothing that another file may have said."""
        ids = [pairs[index].game for index in rows]
        query = f"SELECT {COLUMNS}, id FROM games WHERE id IN (…)"
        stored = {row[-1]: row[:-1] for row in self._connection.run_for(query, ids)}
        shared = {game for (game,) in self._connection.run_for("SELECT game FROM copies WHERE game IN (…)", ids)}
        changes = {}
        for game, (index, row) in zip(ids, rows.items(), strict=True):
            if index not in self._own:
                row = combined(stored[game], row)
            elif game in shared:
                row = combined(row, stored[game])
            if content_of(row) != content_of(stored[game]):
                changes[game] = row
        self._writer.replace(changes)
        self.updated += len(changes)

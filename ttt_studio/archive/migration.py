"""Bringing an archive of version 1 up to date. Every game keeps its id, and the server's tables are not touched."""

from collections import Counter

from ttt_studio.archive import schema
from ttt_studio.archive.connection import Connection, Row
from ttt_studio.archive.positions import count_moves
from ttt_studio.archive.rows import COLUMNS, DATE, FIRST_PLAYER, MOVES, SECOND_PLAYER, SETUP, identity_of, play_of
from ttt_studio.archive.sources import DIGEST_CHARACTERS, STANDARD_INPUT, SourceFile, save_sources
from ttt_studio.archive.tallies import add_tallies

_PAGE = 25_000
_CLEARING = """
DROP TABLE sources;
DROP TABLE tallies;
DROP INDEX games_by_source;
ALTER TABLE games ADD COLUMN identity BIGINT NOT NULL DEFAULT 0;
"""


def migrate_from_version_1(connection: Connection) -> None:
    """Call this inside a transaction, so that an interrupted migration leaves version 1 as it was."""
    held: dict[int, int] = dict(connection.run("SELECT source, count(*) FROM games GROUP BY source"))
    old_sources = connection.run("SELECT id, path, digest, flags, games FROM sources")
    schema.run_script(connection, _CLEARING + schema.SINCE_VERSION_2)
    save_sources(connection, [_source(row, held.get(row[0], 0)) for row in old_sources])
    last = 0
    query = f"SELECT {COLUMNS}, id FROM games WHERE id > ? ORDER BY id LIMIT ?"
    while rows := connection.run(query, [last, _PAGE]):
        last = rows[-1][-1]
        connection.update("games", ["identity"], [(row[-1], _identity(row)) for row in rows])
        add_tallies(connection, count_moves(Counter(map(play_of, rows))))
    connection.run("UPDATE ttt_schema SET version = ?", [schema.VERSION])


def _identity(row: Row) -> int:
    return identity_of(row[SETUP], row[MOVES], row[FIRST_PLAYER], row[SECOND_PLAYER], row[DATE])


def _source(row: Row, held: int) -> SourceFile:
    source_id, path, digest, flags, games = row
    # Version 1 kept no path for standard input, nor for a file that was overwritten: `forget -` takes both.
    if path.startswith(STANDARD_INPUT):
        path = STANDARD_INPUT
    # It also left a game with its file after the file had dropped it, and then the count says too little.
    if games != held:
        games = None
    return SourceFile(source_id, path, digest[:DIGEST_CHARACTERS], 0, flags, games, readers=1)

"""The tables, written once for SQLite and PostgreSQL."""

from ttt_studio.archive.connection import Connection

VERSION = 2

_COMMON_TYPES = {"text": "TEXT NOT NULL DEFAULT ''"}
_SQLITE_TYPES = {"serial": "INTEGER PRIMARY KEY", "key": "INTEGER PRIMARY KEY", "blob": "BLOB"}
_POSTGRES_TYPES = {"serial": "BIGSERIAL PRIMARY KEY", "key": "BIGINT PRIMARY KEY", "blob": "BYTEA"}

_SINCE_VERSION_1 = """
CREATE TABLE ttt_schema (version INTEGER NOT NULL);

-- Each game once, with one of the sources that hold it and its number there. `rows.py` makes the rest.
-- Moves are cells as little-endian 16-bit numbers, a pass being -1. Setup is empty, or a position word and
-- the side to move. Extra is JSON for notes on the start. Sgf is the whole study, where there is more to it.
-- Then come names, event and title folded for searching, since each database folds case in its own way.
CREATE TABLE games (
    id {serial}, source BIGINT NOT NULL, number BIGINT NOT NULL,
    rules TEXT NOT NULL, setup TEXT NOT NULL, moves {blob} NOT NULL, result TEXT NOT NULL, assumed SMALLINT NOT NULL,
    x {text}, o {text}, event {text}, date {text}, title {text}, extra {text}, sgf {text},
    first_player {text}, second_player {text}, about {text}, identity BIGINT NOT NULL
);
CREATE INDEX games_by_first_player ON games (first_player) WHERE first_player <> '';
CREATE INDEX games_by_second_player ON games (second_player) WHERE second_player <> '';

-- The tournament server's. Tokens are stored as hashes. A finished game is in `games` too, with source 0.
CREATE TABLE live_games (
    id {key}, game_key {text}, rules {text}, moves {blob} NOT NULL, x {text}, o {text}, event {text}, date {text},
    x_token {text}, o_token {text}, revision BIGINT NOT NULL, head {text}, last_request {text},
    result TEXT, reason {text}
);
CREATE TABLE live_events (id {key}, game BIGINT NOT NULL, data {text});
CREATE INDEX live_events_by_game ON live_events (game, id);
CREATE TABLE live_notes (
    game BIGINT NOT NULL, author {text}, line {text}, event BIGINT NOT NULL, PRIMARY KEY (game, author, line)
);
CREATE TABLE live_tokens (role {text}, name {text}, hash {text}, PRIMARY KEY (role, name));
"""

SINCE_VERSION_2 = """
CREATE INDEX games_by_source ON games (source, number);
CREATE INDEX live_games_by_event ON live_games (event, id);

-- The games of a file, now or formerly: see `sources.py`.
CREATE TABLE sources (
    id {key}, path TEXT NOT NULL, digest {text}, size BIGINT NOT NULL, flags {text}, games BIGINT,
    readers SMALLINT NOT NULL, is_former SMALLINT NOT NULL
);
CREATE INDEX sources_by_path ON sources (path);
CREATE INDEX sources_by_digest ON sources (digest);

-- The further sources that hold a game.
CREATE TABLE copies (source BIGINT NOT NULL, number BIGINT NOT NULL, game BIGINT NOT NULL, PRIMARY KEY (source, game));
CREATE INDEX copies_by_game ON copies (game);

-- The files that were written from the archive. Games is JSON for their ids, in order.
CREATE TABLE exports (digest TEXT PRIMARY KEY, games TEXT NOT NULL);

-- How often each move was played from each position: see `tallies.py`.
CREATE TABLE tallies (bucket {key}, entries {blob} NOT NULL);
"""


def create(connection: Connection) -> None:
    """Makes the tables of an empty archive."""
    run_script(connection, _SINCE_VERSION_1 + SINCE_VERSION_2)
    connection.run("INSERT INTO ttt_schema VALUES (?)", [VERSION])


def index_identities(connection: Connection) -> None:
    """Makes the index that only imports use. Made after the first import's games, it takes a quarter of the time."""
    connection.run("CREATE INDEX IF NOT EXISTS games_by_identity ON games (identity)")


def run_script(connection: Connection, script: str) -> None:
    """Runs statements in which the types that differ between the databases stand in braces."""
    types = _POSTGRES_TYPES if connection.is_postgres else _SQLITE_TYPES
    for statement in script.format(**_COMMON_TYPES, **types).split(";\n"):
        if statement.strip():
            connection.run(statement)

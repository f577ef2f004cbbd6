"""The tables, written once for SQLite and PostgreSQL. Only `{serial}`, `{key}` and `{blob}` differ."""

VERSION = 1

TABLES = """
CREATE TABLE ttt_schema (version INTEGER NOT NULL);

-- An imported file, as it was last read. Flags is JSON. Games is set once all of it is in.
CREATE TABLE sources (id {serial}, path TEXT NOT NULL UNIQUE, digest {text}, flags {text}, games BIGINT);
CREATE INDEX sources_by_digest ON sources (digest);

-- Moves are cells as little-endian 16-bit numbers, a pass being -1. Setup is empty, or a position word and
-- the side to move. Extra is JSON for notes on the start. Sgf is the whole study, where there is more to it.
-- The last three are names, event and title folded for searching, since each database folds case in its own way.
CREATE TABLE games (
    id {serial}, source BIGINT NOT NULL, number BIGINT NOT NULL,
    rules TEXT NOT NULL, setup TEXT NOT NULL, moves {blob} NOT NULL, result TEXT NOT NULL, assumed SMALLINT NOT NULL,
    x {text}, o {text}, event {text}, date {text}, title {text}, extra {text}, sgf {text},
    first_player {text}, second_player {text}, about {text}
);
CREATE INDEX games_by_source ON games (source);
CREATE INDEX games_by_first_player ON games (first_player) WHERE first_player <> '';
CREATE INDEX games_by_second_player ON games (second_player) WHERE second_player <> '';

-- How often a move was played from a position. `positions.py` makes the id.
CREATE TABLE tallies (
    id {key}, games INTEGER NOT NULL, x_wins INTEGER NOT NULL, o_wins INTEGER NOT NULL, draws INTEGER NOT NULL
);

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

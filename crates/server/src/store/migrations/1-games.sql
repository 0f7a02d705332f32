CREATE TABLE games (
    id            TEXT PRIMARY KEY,
    created_ms    INTEGER NOT NULL,
    ruleset       TEXT NOT NULL,    -- one TOML inline table
    start_fen     TEXT NOT NULL,
    initial_ms    INTEGER,          -- NULL in an untimed game
    increment_ms  INTEGER,
    -- The rest changes as the game goes on.
    updated_ms    INTEGER NOT NULL,
    revision      INTEGER NOT NULL,
    offer         TEXT,             -- draw, abandon, takeback or rematch
    offer_by      TEXT,             -- white or black
    result        TEXT NOT NULL,
    reason        TEXT,
    final_ms      INTEGER,          -- the mover's time, if the game ended between moves
    rematch       TEXT,
    -- These follow from the moves, and spare a list of games and a restart from replaying them.
    fen           TEXT NOT NULL,
    plies         INTEGER NOT NULL,
    awake         INTEGER NOT NULL  -- a clock is running, or the engine is to move
) STRICT;

CREATE INDEX awake_games ON games (id) WHERE awake;

CREATE TABLE seats (
    game          TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    color         TEXT NOT NULL,    -- white or black
    name          TEXT,
    token_hash    BLOB,             -- SHA-256 of the seat's token,
    invite_hash   BLOB,             -- or of the invitation to an empty seat,
    level         INTEGER,          -- or the engine's level
    PRIMARY KEY (game, color)
) STRICT, WITHOUT ROWID;

CREATE TABLE moves (
    game          TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    ply           INTEGER NOT NULL,
    uci           TEXT NOT NULL,
    clock_ms      INTEGER,          -- the mover's time after the move
    PRIMARY KEY (game, ply)
) STRICT, WITHOUT ROWID;

-- With days for each move, initial_ms is those days and increment_ms is 0.
ALTER TABLE games ADD COLUMN days_per_move INTEGER;
-- Whether it began as an open challenge.
ALTER TABLE games ADD COLUMN listed INTEGER NOT NULL DEFAULT FALSE;
-- The uptime at which a turn of days runs out, or such a challenge lapses.
ALTER TABLE games ADD COLUMN due_ms INTEGER;
-- In an untimed game, the uptime at which the side to move was last there.
ALTER TABLE games ADD COLUMN seen_ms INTEGER NOT NULL DEFAULT 0;

CREATE INDEX unfinished_games ON games (due_ms) WHERE reason IS NULL;
CREATE INDEX listed_games ON games (updated_ms) WHERE listed AND reason IS NULL;

-- A browser's seats, on their way to another device.
CREATE TABLE handovers (
    key_hash      BLOB PRIMARY KEY, -- SHA-256 of the key in the link
    expires_ms    INTEGER NOT NULL,
    seats         TEXT NOT NULL     -- JSON, with each token masked by the key
) STRICT;

CREATE INDEX handovers_by_expiry ON handovers (expires_ms);

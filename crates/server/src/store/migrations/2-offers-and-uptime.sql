-- A game's standing offer, and the one that ended last.
CREATE TABLE offers (
    game          TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    id            INTEGER NOT NULL,
    proposal      TEXT NOT NULL,    -- draw, abandon, takeback or rematch
    made_by       TEXT NOT NULL,    -- white or black
    plies         INTEGER,          -- how many a takeback undoes
    fate          TEXT,             -- NULL while it stands
    ended_by      TEXT,
    PRIMARY KEY (game, id)
) STRICT, WITHOUT ROWID;

INSERT INTO offers (game, id, proposal, made_by, plies)
SELECT id, 1, offer, offer_by, iif(offer = 'takeback', 1 + (instr(fen, ' ' || substr(offer_by, 1, 1) || ' ') > 0), NULL)
FROM games WHERE offer IS NOT NULL;

ALTER TABLE games DROP COLUMN offer;
ALTER TABLE games DROP COLUMN offer_by;

-- One row: for how long servers have run on this database.
CREATE TABLE uptime (ms INTEGER NOT NULL) STRICT;
INSERT INTO uptime VALUES (0);

-- The uptime at which the present turn began.
ALTER TABLE games ADD COLUMN turn_began_ms INTEGER NOT NULL DEFAULT 0;

-- An engine's strength, if it was asked for as an Elo. Its level is then the nearest.
ALTER TABLE seats ADD COLUMN elo INTEGER;

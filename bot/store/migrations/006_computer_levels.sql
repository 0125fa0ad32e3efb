-- A computer player's level. One that has none plays at the basic level.
ALTER TABLE seats ADD COLUMN level TEXT NOT NULL DEFAULT '';

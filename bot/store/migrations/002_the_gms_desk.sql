-- Discord user ids, as a JSON list. In `gm_id` and `seats.user_id`, -1 is nobody.
ALTER TABLE games ADD COLUMN co_gms TEXT NOT NULL DEFAULT '[]';
-- Deadlines that have passed in a row with no sign of anyone.
ALTER TABLE games ADD COLUMN unattended INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_with_co_gms ON games (id) WHERE co_gms != '[]';

ALTER TABLE seats ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN away_until REAL NOT NULL DEFAULT 0;
-- Daily quiet hours: seconds after midnight UTC, and for how many seconds.
ALTER TABLE seats ADD COLUMN quiet_from INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN quiet_for INTEGER NOT NULL DEFAULT 0;

-- Seats that are owed no further reminder, as a JSON list. A reminder that is not pending has been given.
ALTER TABLE deadlines ADD COLUMN reminded TEXT NOT NULL DEFAULT '[]';
UPDATE deadlines SET reminded = (SELECT json_group_array(seat) FROM seats WHERE seats.game = deadlines.game)
WHERE warn_at IS NULL;

-- Copied from the journal, so that the line of play can be followed without reading every move.
ALTER TABLE log ADD COLUMN rewound_to INTEGER;
CREATE INDEX rewinds ON log (game, move) WHERE rewound_to IS NOT NULL;

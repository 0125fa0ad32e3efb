-- The time for a move, if it is not the pace's own, and each player's time bank. Both are seconds, or 0.
ALTER TABLE games ADD COLUMN move_seconds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN bank_seconds INTEGER NOT NULL DEFAULT 0;
-- How many players make a lobby start by itself, and how many it had when its GM was last told to start it.
ALTER TABLE games ADD COLUMN starts_with INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN told_with INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN self_run INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN rematch INTEGER NOT NULL DEFAULT 0;
-- If the bot made a thread for the game, the channel that it is in.
ALTER TABLE games ADD COLUMN parent_id INTEGER NOT NULL DEFAULT 0;
-- When each seat in `waiting` came to be awaited, as a JSON list.
ALTER TABLE games ADD COLUMN waiting_since TEXT NOT NULL DEFAULT '[]';
-- The players' latest vote, as JSON.
ALTER TABLE games ADD COLUMN motion TEXT;
-- The last sign of life, or 0 until that has been worked out; and when the table was nudged since, or 0.
ALTER TABLE games ADD COLUMN active_at REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN nudged_at REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN put_away INTEGER NOT NULL DEFAULT 0;
-- When a nudge, a closing or the end of a vote is next due.
ALTER TABLE games ADD COLUMN upkeep_at REAL;
UPDATE games SET upkeep_at = 0 WHERE status != 'finished';
CREATE INDEX games_by_upkeep ON games (upkeep_at) WHERE upkeep_at IS NOT NULL;

ALTER TABLE seats ADD COLUMN bank_used REAL NOT NULL DEFAULT 0;
-- Whether anyone may take the seat, and the user who has been asked to, or -1.
ALTER TABLE seats ADD COLUMN vacant INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN offered_to INTEGER NOT NULL DEFAULT -1;
CREATE INDEX seats_on_offer ON seats (offered_to) WHERE offered_to != -1;
-- How often the table has waited for its player, and the sum of the logarithms of those waits.
ALTER TABLE seats ADD COLUMN waits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN log_waited REAL NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN answered_at REAL NOT NULL DEFAULT 0;

-- The seconds of a deadline that came from time banks, and whose, as a JSON list of seats.
ALTER TABLE deadlines ADD COLUMN banked REAL NOT NULL DEFAULT 0;
ALTER TABLE deadlines ADD COLUMN borrowers TEXT NOT NULL DEFAULT '[]';

-- Erasing goes by the names of columns: in every table, `game`, `user_id` and `guild_id` mean what they do here.

-- What a server's managers have chosen. `channels` is a JSON list; with none, or with a role of 0, there is no limit.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    creator_role INTEGER NOT NULL,
    channels TEXT NOT NULL,
    threads INTEGER NOT NULL
);

CREATE TABLE bars (guild_id INTEGER NOT NULL, user_id INTEGER NOT NULL, PRIMARY KEY (guild_id, user_id)) WITHOUT ROWID;

-- Those who may not take a seat in an unfinished game, since they were kicked from it or have held another.
CREATE TABLE kicks (
    game INTEGER NOT NULL REFERENCES games,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (game, user_id)
) WITHOUT ROWID;

-- Those who let a server see how promptly they move.
CREATE TABLE shown_speeds (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- The disputes that have not been settled. `move` is the one that raised it.
CREATE TABLE disputes (
    game INTEGER NOT NULL REFERENCES games,
    move INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, move)
) WITHOUT ROWID;

CREATE TABLE side_threads (
    thread_id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    side TEXT NOT NULL,
    UNIQUE (game, side)
);

-- Worked out from a finished game when first wanted. `mark` is why it is not rated, and `places` is JSON, by seat.
CREATE TABLE results (game INTEGER PRIMARY KEY REFERENCES games, at REAL NOT NULL, mark TEXT, places TEXT NOT NULL);

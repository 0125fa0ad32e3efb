-- When a prompt was due before a recent move closed it or extended its clock, so that an undo wins no time.
CREATE TABLE past_deadlines (
    game INTEGER NOT NULL REFERENCES games,
    move INTEGER NOT NULL,
    prompt INTEGER NOT NULL,
    due REAL NOT NULL,
    PRIMARY KEY (game, move, prompt)
) WITHOUT ROWID;
-- Whether late orders have stopped extending it.
ALTER TABLE deadlines ADD COLUMN firm INTEGER NOT NULL DEFAULT 0;

-- Why a game is paused, with the GM's own words. A pause from an earlier release may have no known reason.
ALTER TABLE games ADD COLUMN pause TEXT;
ALTER TABLE games ADD COLUMN pause_note TEXT NOT NULL DEFAULT '';
UPDATE games SET pause = 'deserted' WHERE status = 'paused' AND unattended >= 3;
-- What keeps the bot from posting in the game's channel.
ALTER TABLE games ADD COLUMN obstacle TEXT;
-- When the game was opened in its channel, or moved there.
ALTER TABLE games ADD COLUMN arrived_at REAL NOT NULL DEFAULT 0;

-- The DMs that have been read, so that none is read twice and an edit can be told. `game` is 0 if it was about none.
CREATE TABLE direct_messages (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    digest TEXT NOT NULL,
    game INTEGER NOT NULL,
    moves INTEGER NOT NULL
);
CREATE INDEX direct_messages_by_time ON direct_messages (at);
-- Games whose players may have sent DMs, from that time on, which the bot did not hear.
CREATE TABLE dm_gaps (game INTEGER PRIMARY KEY REFERENCES games, since REAL NOT NULL);
CREATE INDEX dm_gaps_by_time ON dm_gaps (since);

-- What is needed to reopen a game that a GM has ended. `state` is NULL for a lobby, or a game that would not load.
CREATE TABLE endings (
    game INTEGER PRIMARY KEY REFERENCES games,
    at REAL NOT NULL,
    move INTEGER NOT NULL,
    state TEXT,
    deadlines TEXT NOT NULL,
    paused_at REAL,
    pause TEXT,
    pause_note TEXT NOT NULL
);

-- It signs the records that this host exports.
INSERT INTO meta VALUES ('signing_key', randomblob(32));

-- Earlier releases shuffled nothing on import, so a game that was exported in full, or imported, shares its cards.
UPDATE states SET body = json_set(body, '$.chance.shared', json('true'), '$.chance.withheld', json('true'))
WHERE game IN (SELECT id FROM games WHERE status != 'finished') AND json_valid(body) AND EXISTS (
    SELECT 1 FROM log WHERE log.game = states.game AND (move = 0 OR instr(journal, 'exports the full record.'))
);

-- The form that each seat last left half filled, so that its panel can offer to continue it.
CREATE TABLE open_drafts (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    custom_id TEXT NOT NULL,
    move INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;

-- The control that each seat's next typed answer presses, such as Send at a confirmation.
CREATE TABLE open_controls (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    custom_id TEXT NOT NULL,
    move INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;

-- What a player asked in the lobby to play.
ALTER TABLE seats ADD COLUMN role TEXT NOT NULL DEFAULT '';

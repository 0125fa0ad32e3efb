-- Times are seconds since 1970. Only `games` and `seats` hold Discord user ids.

CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE packs (hash TEXT PRIMARY KEY, body TEXT NOT NULL);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    ruleset TEXT NOT NULL,
    pack TEXT NOT NULL REFERENCES packs,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    gm_id INTEGER NOT NULL,
    status TEXT NOT NULL,
    pace TEXT NOT NULL,
    options TEXT NOT NULL,
    moves INTEGER NOT NULL,
    paused_at REAL,
    -- Copied from the state, so that games can be listed without their rules.
    round INTEGER NOT NULL,
    phase TEXT NOT NULL,
    waiting TEXT NOT NULL
);
CREATE INDEX games_by_channel ON games (channel_id, id);
CREATE INDEX games_by_gm ON games (gm_id);
CREATE UNIQUE INDEX one_game_per_channel ON games (channel_id) WHERE status != 'finished';

CREATE TABLE states (game INTEGER PRIMARY KEY REFERENCES games, body TEXT NOT NULL);

CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    dms_closed INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE log (
    game INTEGER NOT NULL REFERENCES games,
    move INTEGER NOT NULL,
    key TEXT,
    at REAL NOT NULL,
    journal TEXT NOT NULL,
    PRIMARY KEY (game, move),
    UNIQUE (game, key)
);

CREATE TABLE snapshots (
    game INTEGER NOT NULL REFERENCES games,
    move INTEGER NOT NULL,
    phase_start INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (game, move)
);

CREATE TABLE deadlines (
    game INTEGER NOT NULL REFERENCES games,
    prompt INTEGER NOT NULL,
    due REAL NOT NULL,
    warn_at REAL,
    -- When the clock must next look at this row; NULL while the game is paused.
    wake REAL,
    PRIMARY KEY (game, prompt)
) WITHOUT ROWID;
CREATE INDEX deadlines_by_wake ON deadlines (wake);

-- AUTOINCREMENT: the receipt for a row that was replaced in flight must not delete its replacement.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games,
    lane TEXT NOT NULL,
    slot TEXT,
    at REAL NOT NULL,
    letter TEXT NOT NULL,
    UNIQUE (game, slot)
);
CREATE INDEX outbox_by_lane ON outbox (lane, id);

-- Delivered messages that a later letter may edit.
CREATE TABLE anchors (
    game INTEGER NOT NULL REFERENCES games,
    slot TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, slot)
);

-- Half-made moves that buttons refer to, so that they outlive a restart.
CREATE TABLE drafts (
    game INTEGER NOT NULL REFERENCES games,
    token TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, token)
);

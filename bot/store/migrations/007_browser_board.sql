-- What lets a browser in. Only a hash of each secret is kept. `user_id` is -1 for the spectators' link.
CREATE TABLE web_keys (
    hash TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games,
    user_id INTEGER NOT NULL,
    expires REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX web_keys_by_holder ON web_keys (game, user_id);
CREATE INDEX web_keys_by_expiry ON web_keys (expires);

-- The state after a move whose snapshot has been dropped, as its difference from the state after the next move.
CREATE TABLE frames (
    game INTEGER NOT NULL REFERENCES games,
    move INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (game, move)
) WITHOUT ROWID;

-- The packs that each server has uploaded. `key` is the name as it is compared; `user_id` is -1 once erased.
CREATE TABLE shelves (
    guild_id INTEGER NOT NULL,
    ruleset TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    pack TEXT NOT NULL REFERENCES packs,
    user_id INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (guild_id, ruleset, key)
) WITHOUT ROWID;
CREATE INDEX shelves_by_pack ON shelves (pack);
CREATE INDEX shelves_by_user ON shelves (user_id);
CREATE INDEX games_by_pack ON games (pack);
CREATE INDEX games_by_guild ON games (guild_id);

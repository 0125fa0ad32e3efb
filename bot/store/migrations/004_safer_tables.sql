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

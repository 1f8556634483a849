-- Who has asked to be called when a channel's next lobby opens.
CREATE TABLE waiting (
    channel INTEGER NOT NULL,
    user INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (channel, user)
) WITHOUT ROWID;

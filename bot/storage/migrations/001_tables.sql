-- AUTOINCREMENT, because old buttons name their table and a number must never come back.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    game TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('lobby', 'playing', 'finished', 'closed', 'corrupt')),
    snapshot TEXT NOT NULL,
    saved_at REAL NOT NULL
);
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel) WHERE status IN ('lobby', 'playing');
CREATE INDEX tables_by_guild ON tables (guild, status, id);
CREATE INDEX closed_tables ON tables (id) WHERE status = 'closed';
CREATE INDEX corrupt_tables ON tables (id) WHERE status = 'corrupt';

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- The messages that show a table. They are kept until its last state has been drawn.
CREATE TABLE messages (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind TEXT NOT NULL,
    user INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    token TEXT,
    token_expires REAL NOT NULL,
    followup INTEGER NOT NULL,
    PRIMARY KEY (table_id, kind, user)
) WITHOUT ROWID;

CREATE TABLE preferences (user INTEGER PRIMARY KEY, preferences TEXT NOT NULL);
CREATE TABLE dm_channels (user INTEGER PRIMARY KEY, channel INTEGER NOT NULL);
CREATE TABLE guilds (id INTEGER PRIMARY KEY, settings TEXT NOT NULL DEFAULT '{}', removed_at REAL);
CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

-- Those whom a finished table names although it gave them no result, so that they can be erased.
CREATE TABLE uncounted (
    user INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    PRIMARY KEY (user, table_id)
) WITHOUT ROWID;
CREATE INDEX uncounted_by_table ON uncounted (table_id);

-- Players who are no longer members of a server, and so are left out of its rankings.
CREATE TABLE departed (
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;

-- The finished tables whose players have been called back, which happens once.
CREATE TABLE rematches (table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE);

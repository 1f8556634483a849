-- A private table takes no channel, and has 0 for one.
DROP INDEX one_table_a_channel;
CREATE UNIQUE INDEX one_table_a_channel ON tables (nullif(channel, 0))
    WHERE status IN ('lobby', 'playing');
CREATE INDEX public_games ON tables (guild, id) WHERE status = 'finished' AND channel != 0;

-- Only the latest deal of each game: a finished table has its own copy of the seed.
CREATE TABLE daily_deals (
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    day INTEGER NOT NULL,
    ends_at REAL NOT NULL,
    seed TEXT NOT NULL,
    PRIMARY KEY (guild, game)
) WITHOUT ROWID;

-- Written with the deal. The score is NULL in play, and 0 for a game that was not played out.
CREATE TABLE daily_attempts (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    day INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    score INTEGER,
    place INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    PRIMARY KEY (user, guild, game, day)
) WITHOUT ROWID;

CREATE INDEX daily_standings ON daily_attempts (guild, game, day, score DESC, table_id);

-- A player's latest attempt at each game in each server, so that no question has to look through all.
CREATE TABLE daily_habits (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    PRIMARY KEY (user, guild, game)
) WITHOUT ROWID;

-- The attempts of those who were forgotten on the day, so that being forgotten earns no other.
-- A mark is 16 bits of a hash: enough to know them again that day, too few to give their id back.
CREATE TABLE daily_marks (
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    day INTEGER NOT NULL,
    mark BLOB NOT NULL,
    ends_at REAL NOT NULL,
    PRIMARY KEY (guild, game, day, mark)
) WITHOUT ROWID;

-- Who has been offered a game's lesson, or has taken it.
CREATE TABLE introductions (
    user INTEGER NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (user, game)
) WITHOUT ROWID;

CREATE TABLE results (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    place INTEGER NOT NULL,
    -- After this game; NULL if it was not rated.
    rating INTEGER,
    PRIMARY KEY (user, guild, game, number)
) WITHOUT ROWID;
CREATE INDEX results_by_table ON results (table_id);
CREATE INDEX rating_courses ON results (user, guild, game, number, rating) WHERE rating IS NOT NULL;

-- Running totals, so that no question has to add up a player's games.
CREATE TABLE records (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    biggest_pot INTEGER NOT NULL,
    feats TEXT NOT NULL,
    mu REAL,
    sigma REAL,
    rating INTEGER,
    PRIMARY KEY (user, guild, game)
) WITHOUT ROWID;
CREATE INDEX rankings ON records (guild, game, rating DESC, user);

-- The nights that are planned or running, and those whose end has not been shown yet.
-- AUTOINCREMENT, because old buttons name their night and a number must never come back.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    snapshot TEXT NOT NULL
);

CREATE TABLE night_messages (
    night INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (night, kind, number)
) WITHOUT ROWID;

CREATE TABLE night_results (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    night INTEGER NOT NULL,
    began_at REAL NOT NULL,
    place INTEGER NOT NULL,
    points INTEGER NOT NULL,
    firsts INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (user, guild, night)
) WITHOUT ROWID;
CREATE INDEX night_standings ON night_results (guild, night, place);
CREATE INDEX champions ON night_results (guild, began_at) WHERE place = 1 AND points > 0;

-- Running totals for each calendar month, so that no question has to add up nights.
CREATE TABLE seasons (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    season TEXT NOT NULL,
    points INTEGER NOT NULL,
    firsts INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (user, guild, season)
) WITHOUT ROWID;
CREATE INDEX season_standings ON seasons (guild, season, points DESC, firsts DESC, games);

CREATE TABLE night_names (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    handle TEXT NOT NULL,
    PRIMARY KEY (user, guild)
) WITHOUT ROWID;

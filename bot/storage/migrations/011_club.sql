-- What a night earned toward its season. The season itself depends on the server's zone, so the
-- bot fills it in at its next start.
ALTER TABLE night_results ADD COLUMN season TEXT;
ALTER TABLE night_results ADD COLUMN earned INTEGER NOT NULL DEFAULT 1;
UPDATE night_results SET earned = 1 + (
    SELECT count(*) FROM night_results AS other
    WHERE other.guild = night_results.guild AND other.night = night_results.night
        AND other.place > night_results.place
);
CREATE INDEX season_nights ON night_results (season, guild);

-- The seasons whose champion has yet to be crowned, each with the channel of its latest night.
CREATE TABLE crownings (
    guild INTEGER NOT NULL,
    season TEXT NOT NULL,
    channel INTEGER NOT NULL,
    PRIMARY KEY (guild, season)
) WITHOUT ROWID;

CREATE TABLE night_bars (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;

-- A streak now runs over all of a server's games.
CREATE INDEX daily_streaks ON daily_attempts (guild, user, day) WHERE score > 0;
CREATE INDEX daily_days ON daily_attempts (guild, day) WHERE score > 0;

-- Times that break no streak: a server's change of zone, or for server 0 the bot's downtime.
CREATE TABLE daily_pauses (
    guild INTEGER NOT NULL,
    since REAL NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (guild, since)
) WITHOUT ROWID;

-- The servers that have a morning post: the day on which they asked, and that of their latest.
CREATE TABLE daily_posts (
    guild INTEGER PRIMARY KEY,
    asked_on INTEGER NOT NULL,
    posted_on INTEGER NOT NULL
);

-- How many of a player's real choices were sound, in each game that they had reviewed.
CREATE TABLE reviews (
    user INTEGER NOT NULL,
    game TEXT NOT NULL,
    guild INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    sound INTEGER NOT NULL,
    choices INTEGER NOT NULL,
    PRIMARY KEY (user, table_id)
) WITHOUT ROWID;
CREATE INDEX reviews_by_guild ON reviews (guild);

-- A deal ranks only the attempts that met the same computers. Whenever a game's computers change,
-- a migration must repeat the two updates, for that game.
ALTER TABLE daily_deals ADD COLUMN ranks INTEGER NOT NULL DEFAULT 1;
ALTER TABLE daily_attempts ADD COLUMN ranked INTEGER NOT NULL DEFAULT 1;

UPDATE daily_deals SET ranks = 0 WHERE EXISTS (
    SELECT 1 FROM daily_attempts AS attempt
    WHERE (attempt.guild, attempt.game, attempt.day) = (daily_deals.guild, daily_deals.game, daily_deals.day)
    AND score > 0
);
UPDATE daily_attempts SET ranked = 0 WHERE score IS NULL;

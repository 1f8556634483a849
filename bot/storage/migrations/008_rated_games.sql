ALTER TABLE records ADD COLUMN rated_games INTEGER NOT NULL DEFAULT 0;
UPDATE records SET rated_games = (
    SELECT count(rating) FROM results
    WHERE (results.user, results.guild, results.game) = (records.user, records.guild, records.game)
);

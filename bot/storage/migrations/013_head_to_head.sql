-- How often one player has finished ahead of another, in games that were rated for both.
CREATE TABLE head_to_head (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    rival INTEGER NOT NULL,
    ahead INTEGER NOT NULL,
    PRIMARY KEY (user, guild, rival)
) WITHOUT ROWID;
CREATE INDEX rivals ON head_to_head (rival);

INSERT INTO head_to_head
SELECT one.user, one.guild, other.user, count(*)
FROM results AS one JOIN results AS other USING (table_id)
WHERE one.place < other.place AND one.rating IS NOT NULL AND other.rating IS NOT NULL
GROUP BY 1, 2, 3;

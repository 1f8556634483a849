-- Run on the bot's connection each time it opens.
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
-- On macOS nothing less reaches the drive. Other systems ignore it.
PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
PRAGMA busy_timeout = 1000;

-- Inserting into this view saves tables with their moves. One statement is a whole transaction
-- in one trip to the connection's thread, and each trip waits for a busy event loop twice.
CREATE TEMP VIEW saves (id, guild, channel, game, status, snapshot, saved_at, moves) AS
    SELECT id, guild, channel, game, status, snapshot, saved_at, NULL FROM tables;

CREATE TEMP TRIGGER save INSTEAD OF INSERT ON saves BEGIN
    INSERT INTO tables (id, guild, channel, game, status, snapshot, saved_at)
    VALUES (new.id, new.guild, new.channel, new.game, new.status, new.snapshot, new.saved_at)
    ON CONFLICT (id) DO UPDATE
    SET status = excluded.status, snapshot = excluded.snapshot, saved_at = excluded.saved_at;

    INSERT INTO moves (table_id, number, seat, move)
    SELECT new.id, json_extract(value, '$[0]'), json_extract(value, '$[1]'),
        json_extract(value, '$[2]')
    FROM json_each(new.moves);
END;

-- A night that was running ends at the next start, with its points standing.
UPDATE nights SET snapshot = json_set(snapshot, '$.phase', 'on', '$.closing', json('true'))
WHERE CASE WHEN json_valid(snapshot) THEN
    json_extract(snapshot, '$.phase') IN ('on', 'last_games')
END;

UPDATE nights SET snapshot = json_set(
    snapshot, '$.games', json_array(json_extract(snapshot, '$.game'))
)
WHERE CASE WHEN json_valid(snapshot) THEN json_extract(snapshot, '$.game') IS NOT NULL END;

ALTER TABLE nights ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;

-- A night now holds its players' panels too.
ALTER TABLE night_messages RENAME COLUMN number TO user;
ALTER TABLE night_messages ADD COLUMN token TEXT;
ALTER TABLE night_messages ADD COLUMN token_expires REAL NOT NULL DEFAULT 0;
ALTER TABLE night_messages ADD COLUMN followup INTEGER NOT NULL DEFAULT 0;

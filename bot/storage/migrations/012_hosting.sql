-- 'kept': the bot was there before it chose its servers. 'told': it has said why it is leaving.
ALTER TABLE guilds ADD COLUMN admission TEXT;

-- What the first start after this upgrade must do. A new database's version is still 0 here.
INSERT INTO facts
SELECT column1, 1 FROM (VALUES ('keep_present_servers'), ('date_old_copies')), pragma_user_version
WHERE user_version > 0;
-- Tells this database's daily copies from any other's, in a folder that they share.
CREATE TABLE identity (number INTEGER NOT NULL);
INSERT INTO identity VALUES (100000 + abs(random() % 900000));

-- A server's accounts always sum to zero: the bank is in debt by every chip in play.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('bank', 'wallet', 'table')),
    -- A user or a table; 0 for the bank; NULL once a wallet's owner has been forgotten.
    owner INTEGER,
    balance INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0 OR kind = 'bank'),
    topped_up_on INTEGER,
    UNIQUE (guild, kind, owner)
);
CREATE INDEX accounts_by_owner ON accounts (kind, owner);

-- Each row is both entries: a debit of the source and a credit of the target.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    reason TEXT NOT NULL,
    source INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    amount INTEGER NOT NULL CHECK (amount > 0)
);
CREATE INDEX ledger_by_source ON ledger (source);
CREATE INDEX ledger_by_target ON ledger (target);

CREATE TRIGGER post_to_balances AFTER INSERT ON ledger BEGIN
    UPDATE accounts SET balance = balance - NEW.amount WHERE id = NEW.source;
    UPDATE accounts SET balance = balance + NEW.amount WHERE id = NEW.target;
END;

-- Whose chips lie on a table that is still open.
CREATE TABLE holds (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    table_id INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (amount >= 0),
    PRIMARY KEY (account, table_id)
) WITHOUT ROWID;
CREATE INDEX holds_by_table ON holds (table_id);

-- What is left of a forgotten player's top-up for the day, so that being forgotten earns no other.
-- A mark is 16 bits of a hash: enough to know them again that day, too few to give their id back.
CREATE TABLE leftovers (
    guild INTEGER NOT NULL,
    day INTEGER NOT NULL,
    mark BLOB NOT NULL,
    chips INTEGER NOT NULL,
    PRIMARY KEY (guild, day, mark)
) WITHOUT ROWID;

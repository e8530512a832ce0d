-- A database of version 4. Never edit it: it stands for those in use.
-- Someone who was since deleted took the first place of a block of two.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE chunks (
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    number INTEGER NOT NULL,
    digest BLOB NOT NULL,
    PRIMARY KEY (participant, number)
) STRICT, WITHOUT ROWID;
CREATE TABLE deleted (
    secret_hash BLOB PRIMARY KEY,
    scrubbed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE TABLE files (
    sha256 TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;
CREATE TABLE logs (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    name TEXT NOT NULL,
    due INTEGER,
    ending TEXT CHECK (ending IN ('played', 'withdrawn', 'interrupted')),
    fault TEXT,
    UNIQUE (participant, name)
) STRICT;
CREATE TABLE participants (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    study TEXT NOT NULL COLLATE NOCASE REFERENCES studies,
    id TEXT NOT NULL COLLATE NOCASE,
    version TEXT NOT NULL REFERENCES versions,
    secret_hash BLOB NOT NULL,
    parameters TEXT NOT NULL,
    slot INTEGER,
    freed INTEGER NOT NULL DEFAULT 0,
    outcome TEXT,
    stage INTEGER,
    chunks INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0,
    enrolled INTEGER NOT NULL,
    seen INTEGER NOT NULL, pilot INTEGER NOT NULL DEFAULT 0, allocation TEXT, late INTEGER NOT NULL DEFAULT 0, release_nonce TEXT, fulfilled INTEGER,
    UNIQUE (study, id)
) STRICT;
CREATE TABLE parts (
    key INTEGER PRIMARY KEY,
    log INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    text TEXT NOT NULL
) STRICT;
CREATE TABLE places (
    key INTEGER PRIMARY KEY,
    study TEXT NOT NULL COLLATE NOCASE REFERENCES studies,
    -- NULL once they are deleted. The place stays used, or its block would not add up.
    participant INTEGER UNIQUE REFERENCES participants ON DELETE SET NULL,
    json TEXT NOT NULL
) STRICT;
INSERT INTO "places" VALUES(1,'s',NULL,'{"slot":1,"stratum":null,"place":1,"block_size":2,"left":[0,1]}');
CREATE TABLE probe (
    key INTEGER PRIMARY KEY,
    filling BLOB NOT NULL
) STRICT;
INSERT INTO "probe" VALUES(1,X'424066CC1867AA63');
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    expires INTEGER NOT NULL,
    json TEXT NOT NULL
) STRICT;
CREATE TABLE started_games (
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    game INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    started TEXT,
    ending TEXT,
    PRIMARY KEY (participant, game, attempt)
) STRICT, WITHOUT ROWID;
CREATE TABLE studies (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    open INTEGER NOT NULL DEFAULT 1
) STRICT;
INSERT INTO "studies" VALUES('s',1);
CREATE TABLE versions (
    hash TEXT PRIMARY KEY,
    study TEXT NOT NULL COLLATE NOCASE REFERENCES studies,
    json TEXT NOT NULL
) STRICT;
CREATE INDEX held_slots ON participants (study, slot) WHERE NOT freed;
CREATE INDEX due_logs ON logs (due) WHERE due IS NOT NULL;
CREATE INDEX parts_of_log ON parts (log);
CREATE INDEX expiring_rooms ON rooms (expires);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('participants',2);
INSERT INTO "sqlite_sequence" VALUES('logs',1);
COMMIT;
PRAGMA user_version = 4;

-- The `visit` records of the session's log, as a JSON array.
ALTER TABLE participants ADD COLUMN visits TEXT NOT NULL DEFAULT '[]';

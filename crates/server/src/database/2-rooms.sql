CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    -- Milliseconds since 1970, in UTC.
    expires INTEGER NOT NULL,
    -- The whole room, with the hashes of its players' secrets.
    json TEXT NOT NULL
) STRICT;
CREATE INDEX expiring_rooms ON rooms (expires);

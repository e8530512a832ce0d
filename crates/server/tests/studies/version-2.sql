-- What a database of version 2 holds beside version-1.sql. Never edit it: it stands for those in use.
-- The room's secrets are sixteen bytes of 1 and of 2, and it expires in the year 3000.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    -- Milliseconds since 1970, in UTC.
    expires INTEGER NOT NULL,
    -- The whole room, with the hashes of its players' secrets.
    json TEXT NOT NULL
) STRICT;
INSERT INTO "rooms" VALUES('6z11akbb8524',32503680000000,'{"code":"6z11akbb8524","setup":{"rule":"freestyle","size":15,"swap2":false,"time":{"main_seconds":300,"increment_seconds":5},"colour":"black"},"maker_key":"4ca49667a715183bc00835522a237c0860c9eaaeef1fedb819a6940f9b9bad2d","guest_key":"8e2b78ed8694c8282de657381ae5a478b0409f1983417a78efbc7046e7ebe3fd","revision":2,"game":1,"began":0,"contest":{"rule":"freestyle","size":15,"swap2":false,"steps":["1 h8 590","2 i9 598"],"spent_ms":1201,"time":{"main_seconds":300,"increment_seconds":5}},"offer":{"by":"first","proposal":"undo"},"earlier":{"won":0,"lost":0,"drawn":0}}');
CREATE INDEX expiring_rooms ON rooms (expires);
PRAGMA user_version = 2;

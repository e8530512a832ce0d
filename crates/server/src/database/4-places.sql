-- From here on a participant who is to get their slot after screening has an allocation and no slot.

-- The places of permuted blocks, in the order in which they were drawn.
CREATE TABLE places (
    key INTEGER PRIMARY KEY,
    study TEXT NOT NULL COLLATE NOCASE REFERENCES studies,
    -- NULL once they are deleted. The place stays used, or its block would not add up.
    participant INTEGER UNIQUE REFERENCES participants ON DELETE SET NULL,
    json TEXT NOT NULL
) STRICT;

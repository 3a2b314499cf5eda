-- Format 1. Users' files have this shape: change it only through an upgrade step in database.py.
-- Times are ISO 8601 with their offset.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
);

CREATE TABLE terms (
    term TEXT PRIMARY KEY,
    stamp TEXT NOT NULL,  -- random, and new whenever one of the term's frames changes
    read_by TEXT NOT NULL,  -- the version of the model that made its labels
    responses INTEGER NOT NULL,
    comments INTEGER NOT NULL,
    imported_at TEXT NOT NULL
);

-- A term is always read whole, and columns load some twenty times as fast as rows.
--   responses, comments   as imported; `batch` is equal for one import, and `id` names a comment for good
--   labels                the model's reading, a row for each comment; can be made again at any time
--   retired               reviewed comments that a later export lacked, in case they come back
-- A column that a later release adds to the first two needs a default in terms.read_imported.
CREATE TABLE frames (
    term TEXT NOT NULL REFERENCES terms ON DELETE CASCADE,
    name TEXT NOT NULL,
    parquet BLOB NOT NULL,
    PRIMARY KEY (term, name)
);

-- One thing that a person did. The edits of those not undone are laid over the labels, in order.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    at TEXT NOT NULL,
    undone_at TEXT
);

CREATE TABLE edits (
    action INTEGER NOT NULL REFERENCES actions,
    term TEXT NOT NULL REFERENCES terms ON DELETE CASCADE,
    field TEXT NOT NULL,
    previous TEXT NOT NULL,  -- JSON
    value TEXT NOT NULL,  -- JSON
    comments TEXT NOT NULL  -- a JSON array of ids
);
CREATE INDEX edits_by_term ON edits (term, action);
CREATE INDEX edits_by_action ON edits (action);

-- Only ever added to, so that one tab cannot overwrite another's note.
CREATE TABLE follow_ups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    term TEXT NOT NULL REFERENCES terms ON DELETE CASCADE,
    teacher_key TEXT NOT NULL,
    status TEXT NOT NULL,
    note TEXT NOT NULL,
    at TEXT NOT NULL
);

-- The comments drawn for the spot check. Their answers are ordinary edits.
CREATE TABLE spot_check (
    position INTEGER PRIMARY KEY,
    term TEXT NOT NULL REFERENCES terms ON DELETE CASCADE,
    comment INTEGER NOT NULL
);

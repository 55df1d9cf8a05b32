-- The kept games, format 2. Times are UTC, in ISO 8601. docs/games.md describes the file.
-- "Packed" is JSON, compressed with zlib, with its sentences as in language/sentences.py.
-- SQLite's quick_check tests each CHECK, so it also finds values that were garbled in place.

CREATE TABLE file (
    name TEXT NOT NULL                  -- random; it tells this file's backups from those of an earlier one
);

CREATE TABLE games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE CHECK (typeof(id) = 'text'),
    game TEXT NOT NULL CHECK (game IN ('schnapsen', 'fipsen')),
    status TEXT NOT NULL CHECK (status IN ('running', 'finished', 'imported')),
    started TEXT NOT NULL CHECK (started IS strftime('%Y-%m-%dT%H:%M:%fZ', started)),
    updated TEXT NOT NULL CHECK (updated IS strftime('%Y-%m-%dT%H:%M:%fZ', updated)),
    name TEXT CHECK (typeof(name) IN ('text', 'null')),
    level TEXT CHECK (typeof(level) IN ('text', 'null')),
    deals INTEGER NOT NULL CHECK (typeof(deals) = 'integer'),                   -- those that are over
    score TEXT NOT NULL CHECK (score GLOB '[[]*]' AND json_valid(score)),       -- the person's first
    result TEXT CHECK (result IN ('won', 'lost')),
    state INTEGER NOT NULL CHECK (typeof(state) = 'integer')                    -- rises with every change
);
CREATE INDEX games_by_time ON games (updated, number);

-- Apart from `games`, so that lists read short rows. An imported game has only a record.
CREATE TABLE contents (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    settings TEXT,                      -- JSON
    seed INTEGER,
    actions TEXT,                       -- JSON: every player's, in order
    record TEXT,                        -- in a running game, as of the last end of a deal
    heading TEXT,                       -- JSON: the names and remarks of the record that a game was resumed from
    checksum TEXT                       -- of the five columns above
);

-- All below this is made from the records, apart from the trainer's progress.

-- For finding the games that an imported record may be the same as; see likeness.py.
CREATE TABLE outlines (
    outline TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (outline, game)
) WITHOUT ROWID;
CREATE INDEX outlines_by_game ON outlines (game);

CREATE TABLE marks (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    tip TEXT NOT NULL,
    facts BLOB NOT NULL CHECK (typeof(facts) = 'blob')
);
CREATE INDEX marks_by_tip ON marks (tip);

-- The deals of imported and finished games, and the finished deals of running ones.
CREATE TABLE deals (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    deal INTEGER NOT NULL CHECK (typeof(deal) = 'integer'),
    of_game TEXT NOT NULL CHECK (of_game IN ('schnapsen', 'fipsen')),
    engine TEXT NOT NULL DEFAULT '',    -- that made its review; empty before the first
    loss REAL CHECK (loss BETWEEN -1e6 AND 1e6),  -- the person's; null if unfinished, or without a choice to judge
    text TEXT NOT NULL,                 -- a digest of all that the record says of it; its review belongs to that
    play TEXT,                          -- a digest of its cards as the person saw them fall; null if unfinished
    repeated INTEGER NOT NULL DEFAULT 0,  -- another game has the same play, and counts for the leaks
    UNIQUE (game, deal)
);
CREATE INDEX deals_by_engine ON deals (engine);
CREATE INDEX deals_by_play ON deals (play);
CREATE INDEX repeated_deals ON deals (repeated) WHERE repeated;

CREATE TRIGGER next_one_counts AFTER DELETE ON deals WHEN NOT old.repeated BEGIN
    UPDATE deals SET repeated = 0 WHERE number = (SELECT MIN(number) FROM deals WHERE play = old.play);
END;

CREATE TABLE reviews (
    deal INTEGER PRIMARY KEY REFERENCES deals ON DELETE CASCADE,
    review BLOB NOT NULL                -- packed
);

-- What the person lost in a deal, by kind of decision.
CREATE TABLE losses (
    of_game TEXT NOT NULL,
    kind TEXT NOT NULL,
    deal INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
    decisions INTEGER NOT NULL CHECK (decisions BETWEEN 0 AND 1000),
    loss REAL NOT NULL CHECK (loss BETWEEN -1e6 AND 1e6),
    PRIMARY KEY (of_game, kind, deal)
) WITHOUT ROWID;
CREATE INDEX losses_by_deal ON losses (deal);

CREATE TABLE mistakes (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    deal INTEGER NOT NULL CHECK (typeof(deal) = 'integer'),
    step INTEGER NOT NULL CHECK (typeof(step) = 'integer'),     -- in the deal's actions
    caught INTEGER NOT NULL,            -- by the tutor, so perhaps never played
    of_game TEXT NOT NULL CHECK (of_game IN ('schnapsen', 'fipsen')),
    kind TEXT NOT NULL,
    loss REAL NOT NULL,
    solved INTEGER NOT NULL DEFAULT 0 CHECK (solved BETWEEN 0 AND 1000),  -- times in a row, as a puzzle
    due TEXT CHECK (typeof(due) IN ('text', 'null')),           -- null if it is learned, or unfit for a puzzle
    example BLOB NOT NULL,              -- packed: the position, the action played and the best one
    UNIQUE (game, deal, step)
);
CREATE INDEX mistakes_by_loss ON mistakes (of_game, caught, kind, loss);
CREATE INDEX mistakes_by_due ON mistakes (due, solved, loss, of_game);

-- The generated puzzles that were put, and every answer that counted.
CREATE TABLE puzzles (
    id TEXT PRIMARY KEY,
    puzzle BLOB NOT NULL                -- packed
);
CREATE TABLE answers (
    number INTEGER PRIMARY KEY,
    puzzle TEXT NOT NULL CHECK (typeof(puzzle) = 'text'),
    kind TEXT NOT NULL,
    answered TEXT NOT NULL,
    was_right INTEGER NOT NULL CHECK (was_right IN (0, 1))
);
CREATE INDEX answers_by_puzzle ON answers (puzzle);

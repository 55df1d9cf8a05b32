-- The kept games, format 1. Times are UTC, in ISO 8601. docs/games.md describes the file.

CREATE TABLE games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,                 -- schnapsen or fipsen
    status TEXT NOT NULL,               -- running, finished or imported
    started TEXT NOT NULL,
    updated TEXT NOT NULL,
    name TEXT,
    level TEXT,
    deals INTEGER NOT NULL,             -- those that are over
    score TEXT NOT NULL,                -- JSON: each player's points, the person's first
    result TEXT,                        -- won or lost
    state INTEGER NOT NULL,             -- rises with every change
    digest TEXT                         -- of how the record begins, to know it at an import
);
CREATE INDEX games_by_time ON games (updated, number);
CREATE INDEX games_by_digest ON games (digest);

-- Apart from `games`, so that lists read short rows. An imported game has only a record.
CREATE TABLE contents (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    settings TEXT,                      -- JSON
    seed INTEGER,
    actions TEXT,                       -- JSON: every player's, in order
    record TEXT                         -- in a running game, as of the last end of a deal
);

-- The deals that can no longer change. All below this is made from the records, apart from the trainer's progress.
CREATE TABLE deals (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    of_game TEXT NOT NULL,              -- repeats games.game
    engine TEXT NOT NULL DEFAULT '',    -- that made its review; empty before the first
    loss REAL,                          -- the person's; null if unfinished, or without a choice to judge
    UNIQUE (game, deal)
);
CREATE INDEX deals_by_engine ON deals (engine);

CREATE TABLE reviews (
    deal INTEGER PRIMARY KEY REFERENCES deals ON DELETE CASCADE,
    review BLOB NOT NULL                -- JSON, compressed with zlib; its texts are as in wording.py
);

-- What the person lost in a deal, by kind of decision.
CREATE TABLE losses (
    of_game TEXT NOT NULL,
    kind TEXT NOT NULL,
    deal INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
    decisions INTEGER NOT NULL,
    loss REAL NOT NULL,
    PRIMARY KEY (of_game, kind, deal)
) WITHOUT ROWID;
CREATE INDEX losses_by_deal ON losses (deal);

CREATE TABLE mistakes (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    step INTEGER NOT NULL,              -- in the deal's actions
    caught INTEGER NOT NULL,            -- by the tutor, so perhaps never played
    of_game TEXT NOT NULL,
    kind TEXT NOT NULL,
    loss REAL NOT NULL,
    solved INTEGER NOT NULL DEFAULT 0,  -- times in a row, as a puzzle
    due TEXT,                           -- null if it is learned, or unfit for a puzzle
    example TEXT NOT NULL,              -- JSON: the position, the action played and the best one
    UNIQUE (game, deal, step)
);
CREATE INDEX mistakes_by_loss ON mistakes (of_game, caught, kind, loss);
CREATE INDEX mistakes_by_due ON mistakes (due, solved, loss, of_game);

-- The generated puzzles that were put, and every answer that counted.
CREATE TABLE puzzles (
    id TEXT PRIMARY KEY,
    puzzle TEXT NOT NULL                -- JSON
);
CREATE TABLE answers (
    number INTEGER PRIMARY KEY,
    puzzle TEXT NOT NULL,
    kind TEXT NOT NULL,
    answered TEXT NOT NULL,
    was_right INTEGER NOT NULL
);
CREATE INDEX answers_by_puzzle ON answers (puzzle);

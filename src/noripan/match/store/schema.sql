CREATE TABLE IF NOT EXISTS rule_sets (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    settings TEXT NOT NULL,
    UNIQUE (game, settings)
);

-- AUTOINCREMENT, so that a deleted game's ID never comes to mean another game.
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    rule_set INTEGER NOT NULL REFERENCES rule_sets,
    seats TEXT NOT NULL,
    habits TEXT NOT NULL,
    marks INTEGER NOT NULL,
    chance TEXT NOT NULL,
    totals TEXT NOT NULL,
    finished INTEGER NOT NULL,
    started REAL NOT NULL,
    updated REAL NOT NULL,
    revision INTEGER NOT NULL,
    judged_revision INTEGER NOT NULL DEFAULT 0,
    judged_chapters INTEGER NOT NULL DEFAULT 0,
    played INTEGER NOT NULL DEFAULT 1,
    preset TEXT,
    handovers TEXT NOT NULL DEFAULT '[]',
    undone TEXT NOT NULL DEFAULT '[]',
    branch TEXT NOT NULL DEFAULT 'null',
    branch_of TEXT
);
CREATE INDEX IF NOT EXISTS played_games ON games (started) WHERE played;
CREATE INDEX IF NOT EXISTS games_by_update ON games (updated);
CREATE INDEX IF NOT EXISTS unfinished_games ON games (updated) WHERE NOT finished;
CREATE INDEX IF NOT EXISTS branches ON games (branch_of) WHERE branch_of IS NOT NULL;

-- The checksum spares an export from replaying the log to know that it is whole.
CREATE TABLE IF NOT EXISTS chapters (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    opening TEXT,
    log TEXT NOT NULL,
    first_step INTEGER NOT NULL DEFAULT 0,
    checksum INTEGER,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- The scores of this store's own players, in the order that stats read them.
-- Here and below, `player` and `opponent` are names without their case.
CREATE TABLE IF NOT EXISTS results (
    player TEXT NOT NULL,
    rule_set INTEGER NOT NULL,
    started REAL NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    score REAL NOT NULL,
    chips REAL,
    rounds INTEGER NOT NULL,
    ranks_by REAL,
    PRIMARY KEY (player, rule_set, started, game, seat)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS results_by_game ON results (game);
CREATE INDEX IF NOT EXISTS high_scores ON results (player, rule_set, ranks_by)
    WHERE ranks_by IS NOT NULL;

-- How each of those players ended against each other seat: 1 ahead, 0 level, -1 behind.
CREATE TABLE IF NOT EXISTS meetings (
    player TEXT NOT NULL,
    rule_set INTEGER NOT NULL,
    is_bot INTEGER NOT NULL,
    opponent TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    outcome INTEGER NOT NULL,
    PRIMARY KEY (player, rule_set, is_bot, opponent, game, seat)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS meetings_by_game ON meetings (game);

-- What the coach found in each batch of a game's chapters.
CREATE TABLE IF NOT EXISTS findings (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    batch INTEGER NOT NULL,
    costs TEXT NOT NULL,
    PRIMARY KEY (game, seat, batch)
) WITHOUT ROWID;

-- A position to practise. Positions with one gist teach the same thing.
CREATE TABLE IF NOT EXISTS lessons (
    id INTEGER PRIMARY KEY,
    player TEXT NOT NULL,
    rule_set INTEGER NOT NULL REFERENCES rule_sets,
    gist TEXT NOT NULL,
    position TEXT NOT NULL,
    streak INTEGER NOT NULL,
    due REAL,
    as_of REAL NOT NULL,
    from_drill INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player, rule_set, gist)
);
CREATE INDEX IF NOT EXISTS due_lessons ON lessons (player, due) WHERE due IS NOT NULL;

-- Each game in which a lesson's mistake was made, and the last round in which it was.
CREATE TABLE IF NOT EXISTS lesson_games (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    round INTEGER NOT NULL,
    PRIMARY KEY (game, lesson)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS games_by_lesson ON lesson_games (lesson);

-- A lesson goes with the last game that taught it.
CREATE TRIGGER IF NOT EXISTS forget_lesson AFTER DELETE ON lesson_games BEGIN
    DELETE FROM lessons WHERE id = old.lesson AND NOT from_drill
        AND NOT EXISTS (SELECT 1 FROM lesson_games WHERE lesson = old.lesson); END;

-- Each timed answer, such as those of the counting drill. `at` is in milliseconds.
CREATE TABLE IF NOT EXISTS attempts (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    system TEXT NOT NULL,
    skill TEXT NOT NULL,
    at INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    seconds REAL,
    PRIMARY KEY (player, game, system, skill, at)
) WITHOUT ROWID;

-- The browser's open tables, so that a restarted server gives everyone their seat back.
CREATE TABLE IF NOT EXISTS open_tables (
    link TEXT PRIMARY KEY,
    game INTEGER REFERENCES games ON DELETE CASCADE,
    record TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS open_tables_by_game ON open_tables (game);

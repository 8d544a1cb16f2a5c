CREATE TABLE rule_sets (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    settings TEXT NOT NULL,
    UNIQUE (game, settings)
);

-- AUTOINCREMENT, so that a deleted game's ID never comes to mean another game.
CREATE TABLE games (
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
    judged_chapters INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX games_by_start ON games (started);
CREATE INDEX games_by_update ON games (updated);
CREATE INDEX unfinished_games ON games (updated) WHERE NOT finished;

CREATE TABLE chapters (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    opening TEXT,
    log TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- The scores of this store's own players, in the order that stats read them.
CREATE TABLE results (
    player TEXT NOT NULL,
    rule_set INTEGER NOT NULL,
    started REAL NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    score REAL NOT NULL,
    rounds INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    PRIMARY KEY (player, rule_set, started, game)
) WITHOUT ROWID;
CREATE INDEX results_by_game ON results (game);
CREATE INDEX high_scores ON results (player, rule_set, score) WHERE ranked;

-- The coach's findings on a spell of play: a Yacht game, or a run of blackjack rounds.
CREATE TABLE spells (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    number INTEGER NOT NULL,
    costs TEXT NOT NULL,
    PRIMARY KEY (game, seat, number)
) WITHOUT ROWID;

CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY,
    player TEXT NOT NULL,
    rule_set INTEGER NOT NULL REFERENCES rule_sets,
    lesson TEXT NOT NULL,
    position TEXT NOT NULL,
    game INTEGER REFERENCES games ON DELETE CASCADE,
    round INTEGER,
    streak INTEGER NOT NULL DEFAULT 0,
    due REAL,
    UNIQUE (player, rule_set, lesson)
);
CREATE INDEX mistakes_by_game ON mistakes (game);
CREATE INDEX due_mistakes ON mistakes (player, due) WHERE due IS NOT NULL;

-- The browser's open tables, so that a restarted server gives everyone their seat back.
CREATE TABLE open_tables (
    link TEXT PRIMARY KEY,
    game INTEGER REFERENCES games ON DELETE CASCADE,
    record TEXT NOT NULL
);
CREATE INDEX open_tables_by_game ON open_tables (game);

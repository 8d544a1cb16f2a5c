"""Making the tables, and carrying over what an older format stored."""

import logging
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from msgspec import Struct, json
from msgspec.structs import replace

from noripan.locale import _
from noripan.match.kinds.kind import Total
from noripan.match.log import read_log, tokens_of
from noripan.match.saved import Branch
from noripan.match.setup import Mark, person_key
from noripan.match.store.errors import DamagedGame, blaming
from noripan.match.store.games import archive
from noripan.match.store.games.branches import Line, recount, set_branch
from noripan.match.store.games.merging import uid_apart

_CHAPTERS_IN_A_MOMENT = 2000
"""More take over half a second to carry over."""

_FROM_1 = """
ALTER TABLE games ADD played INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD preset TEXT;
ALTER TABLE games ADD handovers TEXT NOT NULL DEFAULT '[]';
ALTER TABLE games ADD undone TEXT NOT NULL DEFAULT '[]';
ALTER TABLE games ADD branch TEXT NOT NULL DEFAULT 'null';
ALTER TABLE games ADD branch_of TEXT;
ALTER TABLE chapters ADD first_step INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chapters ADD checksum INTEGER;
DROP INDEX games_by_start;
DROP TABLE results;
DROP TABLE spells;
"""


class _Totals1(Struct):
    scores: list[float]
    rounds: int


def upgrade(database: Connection, version: int) -> None:
    """From this format, or from an empty file at 0, within the caller's transaction."""
    if version == 1:
        if database.execute("SELECT count(*) FROM chapters").fetchone()[0] > _CHAPTERS_IN_A_MOMENT:
            logging.getLogger(__name__).warning(_("Upgrading your saved games. Please wait."))
        _run(database, _FROM_1)
    _run(database, Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
    if version == 1:
        _carry_over_mistakes(database)
        for (game_id,) in database.execute("SELECT id FROM games").fetchall():
            with suppress(DamagedGame), blaming(game_id):  # it stays, and shows as damaged
                _carry_over_game(database, game_id)
        _join_lines_of_play(database)
        # Format 1 knew one game for each mistake. Judging again finds the others.
        database.execute("UPDATE games SET judged_revision = 0, judged_chapters = 0")


def _run(database: Connection, script: str) -> None:
    for statement in script.split(";\n"):  # `executescript` would commit
        database.execute(statement)


def _carry_over_game(database: Connection, game_id: int) -> None:
    row = archive.row_of(database, game_id)
    old = json.decode(row["totals"], type=_Totals1)
    totals = [Total(score, old.rounds) for score in old.scores]
    game = archive.from_row({**row, "totals": json.encode(totals)})
    # Replaying gives the chapters their checksums, so that no export has to do it.
    chapters, state = read_log(game.setup, tokens_of(archive.chapters_of(database, game)))
    game = replace(game, totals=game.totals_at(state))
    database.execute("DELETE FROM chapters WHERE game = ?", (game_id,))
    archive.write_chapters(database, game_id, chapters)
    archive.write_summary(database, game, chapters[-1].end, game.revision)


def _join_lines_of_play(database: Connection) -> None:
    """Format 1 kept them as two games that started at once, and counted their rounds twice."""
    first_ids: dict[object, int] = {}
    query = "SELECT id, rule_set, round(started, 2) FROM games ORDER BY id"
    for game_id, *start in database.execute(query).fetchall():
        first_id = first_ids.setdefault(tuple(start), game_id)
        if first_id != game_id:
            with suppress(DamagedGame), blaming(game_id):
                first, line = Line.stored(database, first_id), Line.stored(database, game_id)
                if line.game.uid == uid_apart(first.game.uid, line, [first]):
                    set_branch(database, line, Branch(first.game.origin))
                    recount(database, first.game.origin)


def _carry_over_mistakes(database: Connection) -> None:
    (as_of,) = database.execute(
        "SELECT coalesce(max(updated), 0) FROM games WHERE judged_revision = revision"
    ).fetchone()
    # These may be typing slips that were since undone. Judging again finds those that are not.
    database.execute(
        "DELETE FROM mistakes"
        " WHERE game IN (SELECT id FROM games WHERE marks & ? AND judged_revision != revision)",
        (int(Mark.REAL_DICE),),
    )
    # Where two spellings of a name share a lesson, the one that is due first counts.
    for row in database.execute("SELECT * FROM mistakes ORDER BY due IS NULL, due").fetchall():
        old = {**row, "player": person_key(str(row["player"])), "as_of": as_of}
        database.execute(
            "INSERT OR IGNORE INTO lessons"
            " SELECT :id, :player, id, :lesson, :position, :streak, :due, :as_of, :game IS NULL"
            " FROM rule_sets WHERE id = :rule_set",
            old,
        )
        database.execute(
            "INSERT OR IGNORE INTO lesson_games SELECT games.id, lessons.id, :round"
            " FROM games, lessons WHERE games.id = :game"
            " AND player = :player AND lessons.rule_set = :rule_set AND gist = :lesson",
            old,
        )
    database.execute("DROP TABLE mistakes")

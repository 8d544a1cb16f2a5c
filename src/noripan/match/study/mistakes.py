"""Each player's past mistakes, and when they come back."""

import sqlite3
import time
from collections.abc import Collection

from noripan.match.kinds import judge_for, rules_from_text, rules_to_text
from noripan.match.kinds.judge import AnyPosition, AnyRules
from noripan.match.kinds.kind import Kind
from noripan.match.store.archive import rule_set_id

DAYS_BETWEEN = (1, 3, 7, 21)
"""The wait after each right answer in a row. One more, and the mistake is learnt."""

_DAY = 24 * 60 * 60
_INSERT = (
    "INSERT INTO mistakes (player, rule_set, lesson, position, game, round, due)"
    " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player, rule_set, lesson) DO UPDATE"
    " SET streak = 0, due = excluded.due"
)


def note_from_game(
    database: sqlite3.Connection, player: str, position: AnyPosition, game_id: int, round_: int
) -> None:
    """Make the position due, unless this very mistake, or a later one like it, is noted already."""
    database.execute(
        f"{_INSERT}, position = excluded.position, game = excluded.game, round = excluded.round"
        " WHERE game IS NOT excluded.game OR round < excluded.round",
        (*_row(database, player, position), game_id, round_, time.time()),
    )


def note_answer(
    database: sqlite3.Connection, player: str, position: AnyPosition, *, right: bool
) -> None:
    row, now = _row(database, player, position), time.time()
    if not right:
        database.execute(_INSERT, (*row, None, None, now))
        return
    known = database.execute(
        "SELECT id, streak FROM mistakes"
        " WHERE player = ? AND rule_set = ? AND lesson = ? AND due <= ?",
        (*row[:3], now),
    ).fetchone()
    if known:
        streak = known["streak"]
        due = now + DAYS_BETWEEN[streak] * _DAY if streak < len(DAYS_BETWEEN) else None
        database.execute(
            "UPDATE mistakes SET streak = ?, due = ? WHERE id = ?", (streak + 1, due, known["id"])
        )


def next_due(
    database: sqlite3.Connection,
    player: str,
    kind: Kind,
    only: AnyRules | None,
    avoid: Collection[str],
) -> AnyPosition | None:
    """The mistake that came due last, so that what has just gone wrong comes back first."""
    rows = database.execute(
        "SELECT settings, lesson, position FROM mistakes"
        " CROSS JOIN rule_sets ON rule_sets.id = rule_set"
        " WHERE player = ? AND due <= ? AND rule_sets.game = ? AND settings = coalesce(?, settings)"
        " ORDER BY due DESC LIMIT ?",
        (player, time.time(), kind.name, only and rules_to_text(only), len(avoid) + 1),
    )
    for row in rows.fetchall():
        if row["lesson"] not in avoid:
            rules = rules_from_text(kind.name, row["settings"])
            position: AnyPosition = judge_for(rules).from_text(rules, row["position"])
            return position
    return None


def _row(
    database: sqlite3.Connection, player: str, position: AnyPosition
) -> tuple[str, int, str, str]:
    judge = judge_for(position.rules)
    rule_set = rule_set_id(database, position.rules)
    return player, rule_set, judge.lesson(position), judge.to_text(position)

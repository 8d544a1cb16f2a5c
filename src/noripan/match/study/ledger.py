"""Has the coach go over recent games, once each, for the stats and the drills.

Plain play loads no solver, so games are judged when someone first asks for the findings.
"""

import sqlite3
from collections.abc import Callable, Sequence
from itertools import groupby

from msgspec import json

from noripan.match.kinds import judge_for
from noripan.match.kinds.judge import Decision
from noripan.match.log import Chapter, replay
from noripan.match.store import archive
from noripan.match.store.database import Store
from noripan.match.study import mistakes

RECENT_SPELLS = 100
"""Costs are reported for this many of a player's latest spells under a rule set."""
CHAPTERS_IN_A_SPELL = 50
_MISTAKES_KEPT_FROM_A_SPELL = 10

Costs = dict[str, tuple[int, float]]
"""For each kind of position: how many decisions, and what they cost in all."""


def groups(database: sqlite3.Connection) -> list[tuple[str, int]]:
    """Each player and rule set that has games."""
    return [tuple(row) for row in database.execute("SELECT DISTINCT player, rule_set FROM results")]


def recent_costs(database: sqlite3.Connection, player: str, rule_set: int) -> list[Costs]:
    """Oldest first."""
    rows = database.execute(
        "SELECT costs FROM (SELECT game, seat, started FROM results"
        "  WHERE player = :player AND rule_set = :rule_set ORDER BY started DESC LIMIT :recent)"
        " JOIN spells USING (game, seat) ORDER BY started DESC, number DESC LIMIT :recent",
        {"player": player, "rule_set": rule_set, "recent": RECENT_SPELLS},
    ).fetchall()
    return [json.decode(row["costs"], type=Costs) for row in reversed(rows)]


def catch_up(store: Store, progress: Callable[[int, int], None] | None = None) -> None:
    with store.reading() as database:
        # Rule set by rule set, so that each is solved once.
        by_rule_set = sorted(groups(database), key=lambda group: group[1])
        pending = dict.fromkeys(
            game for group in by_rule_set for game in _pending(database, *group)
        )
    for done, game_id in enumerate(pending, start=1):
        with store.trusting():
            _judge(store, game_id)
        if progress:
            progress(done, len(pending))


def _pending(database: sqlite3.Connection, player: str, rule_set: int) -> list[int]:
    rows = database.execute(
        "SELECT id FROM (SELECT game FROM results WHERE player = ? AND rule_set = ?"
        "  ORDER BY started DESC LIMIT ?) JOIN games ON id = game"
        " WHERE judged_revision != revision ORDER BY started",
        (player, rule_set, RECENT_SPELLS),
    )
    return [row["id"] for row in rows]


def _judge(store: Store, game_id: int) -> None:
    with store.reading() as database:
        row = database.execute("SELECT judged_chapters FROM games WHERE id = ?", (game_id,))
        if (found := row.fetchone()) is None:
            return  # deleted meanwhile
        (judged,) = found
        game = archive.find(database, game_id)
        last = archive.last_chapter(database, game).number
        first_spell = max(_spell(judged), _spell(last) - RECENT_SPELLS + 1)
        chapters = archive.chapters_of(database, game, first_spell * CHAPTERS_IN_A_SPELL)
    setup = game.setup
    judge = judge_for(setup.rules)
    own_seats = [place for place, seat in enumerate(setup.seats) if seat.is_own]
    findings = [
        (number, review)
        for number, spell in groupby(chapters, key=_spell_of)
        for review in judge.review(setup.rules, replay(setup, spell), own_seats)
    ]
    with store.writing() as database:
        noted = database.execute(
            "UPDATE games SET judged_revision = ?, judged_chapters = ? WHERE id = ?",
            (game.revision, last, game_id),
        )
        if setup.real_dice:  # a mistake noted earlier may have been a typing slip, since undone
            database.execute("DELETE FROM mistakes WHERE game = ?", (game_id,))
        for number, review in findings if noted.rowcount else ():
            costs = json.encode(_costs(review.decisions)).decode()
            database.execute(
                "REPLACE INTO spells VALUES (?, ?, ?, ?)", (game_id, review.seat, number, costs)
            )
            for decision in _costliest(review.decisions):
                player, position = setup.seats[review.seat].name, decision.verdict.position
                mistakes.note_from_game(database, player, position, game_id, decision.round)


def _spell(chapter_number: int) -> int:
    return chapter_number // CHAPTERS_IN_A_SPELL


def _spell_of(chapter: Chapter) -> int:
    return _spell(chapter.number)


def _costs(decisions: Sequence[Decision]) -> Costs:
    costs: Costs = {}
    for decision in decisions:
        count, cost = costs.get(decision.verdict.topic, (0, 0.0))
        costs[decision.verdict.topic] = (count + 1, cost + decision.verdict.cost)
    return costs


def _costliest(decisions: Sequence[Decision]) -> list[Decision]:
    costly = [decision for decision in decisions if decision.verdict.is_costly]
    costly.sort(key=lambda decision: -decision.verdict.cost)
    return costly[:_MISTAKES_KEPT_FROM_A_SPELL]

"""Has the coach go over recent games, once each, for the stats and the drills.

Plain play loads no solver, so games are judged when someone first asks for the findings.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from sqlite3 import Connection

from msgspec import json

from noripan.match.kinds.judge import Decision, Detail, Grade, Review
from noripan.match.log import replay
from noripan.match.store.database import Store
from noripan.match.store.errors import FAILURES, DamagedGame, NoSuchGame, blaming
from noripan.match.store.games import archive
from noripan.match.store.lessons import Lesson
from noripan.match.study import mistakes

CHAPTERS_IN_A_BATCH = 50
"""A game is judged in batches of rounds. A game without rounds is one batch."""
RECENT_BATCHES = 100
"""Costs are reported for this many of a player's latest batches under a rule set."""
_MISTAKES_KEPT_FROM_A_BATCH = 10

Costs = dict[str, tuple[int, float]]
"""For each kind of position: how many decisions, and what they cost in all."""


def recent_costs(database: Connection, player: str, rule_set: int) -> list[Costs]:
    """Of each batch, oldest first."""
    rows = database.execute(
        "SELECT costs FROM (SELECT game, seat, started FROM results"
        "  WHERE player = :player AND rule_set = :rule_set ORDER BY started DESC LIMIT :recent)"
        " JOIN findings USING (game, seat)"
        " ORDER BY started DESC, game DESC, batch DESC LIMIT :recent",
        {"player": player, "rule_set": rule_set, "recent": RECENT_BATCHES},
    ).fetchall()
    batches = []
    for row in reversed(rows):
        with suppress(*FAILURES):  # one damaged batch does not hide the player's stats
            batches.append(json.decode(row["costs"], type=Costs))
    return batches


def catch_up(store: Store, progress: Callable[[int, int], None] | None = None) -> None:
    with store.reading() as database:
        groups = database.execute("SELECT DISTINCT player, rule_set FROM results").fetchall()
        groups.sort(key=lambda group: group["rule_set"])  # so that each rule set is solved once
        pending = dict.fromkeys(game for group in groups for game in _pending(database, *group))
    for done, game_id in enumerate(pending, start=1):
        with suppress(DamagedGame, NoSuchGame):  # it has no findings, or was deleted meanwhile
            _judge(store, game_id)
        if progress:
            progress(done, len(pending))


def _pending(database: Connection, player: str, rule_set: int) -> list[int]:
    rows = database.execute(
        "SELECT id FROM (SELECT game FROM results WHERE player = ? AND rule_set = ?"
        "  ORDER BY started DESC LIMIT ?) JOIN games ON id = game"
        " WHERE judged_revision != revision ORDER BY started, id",
        (player, rule_set, RECENT_BATCHES),
    )
    return [row["id"] for row in rows]


def _judge(store: Store, game_id: int) -> None:
    with store.reading() as database:
        game = archive.find(database, game_id)
        query = "SELECT CAST(judged_chapters AS INTEGER) FROM games WHERE id = ?"
        (judged,) = database.execute(query, (game_id,)).fetchone()
        last = archive.last_chapter(database, game).number
        first_batch = max(_batch(judged), _batch(last) - RECENT_BATCHES + 1)
        first = max(first_batch * CHAPTERS_IN_A_BATCH, game.first_own_chapter)
        chapters = [*archive.chapters_of(database, game, first)] if first <= last else []
    setup = game.setup
    judge = setup.judge()
    own_seats = [place for place, seat in enumerate(setup.seats) if seat.is_own]
    with blaming(game_id):
        findings = [
            (number, review)
            for number, batch in groupby(chapters, key=lambda chapter: _batch(chapter.number))
            for review in judge.review(
                setup.rules, replay(setup, [*batch]), own_seats, detail=Detail.COSTS
            )
        ]
    made = [_mistakes(setup.seats[review.seat].name, review) for _number, review in findings]
    costliest = [each for batch in made for each in batch[-_MISTAKES_KEPT_FROM_A_BATCH:]]
    with store.writing() as database:
        noted = database.execute(
            "UPDATE games SET judged_revision = ?, judged_chapters = ? WHERE id = ? AND uid = ?",
            (game.revision, last, game_id, game.uid),
        )
        if not noted.rowcount:
            return
        for number, review in findings:
            costs = json.encode(_costs(review.decisions)).decode()
            database.execute(
                "REPLACE INTO findings VALUES (?, ?, ?, ?)", (game_id, review.seat, number, costs)
            )
        mistakes.note_from_game(database, game, costliest)
        if game.undone:
            standing = (lesson for batch in made for lesson, _round in batch)
            mistakes.forget_undone(database, game_id, standing)


def _batch(chapter_number: int) -> int:
    return chapter_number // CHAPTERS_IN_A_BATCH


def _costs(decisions: Sequence[Decision]) -> Costs:
    costs: Costs = {}
    for decision in decisions:
        verdict = decision.verdict
        count, cost = costs.get(verdict.topic, (0, 0.0))
        # Points that were given up for a better chance are well spent.
        lost = 0 if verdict.by_chance and verdict.grade is Grade.BEST else verdict.cost
        costs[verdict.topic] = (count + 1, cost + lost)
    return costs


def _mistakes(player: str, review: Review) -> list[tuple[Lesson, int]]:
    """With their rounds. The costliest is last, so that it comes due last and is asked first."""
    costly = [decision for decision in review.decisions if decision.verdict.is_costly]
    costly.sort(key=lambda decision: decision.verdict.weight)
    return [(Lesson.of(player, each.verdict.position), each.round) for each in costly]

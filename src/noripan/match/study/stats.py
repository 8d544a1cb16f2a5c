"""How each player is doing under each rule set."""

import sqlite3

from msgspec import Struct

from noripan.match.kinds import rules_from_text
from noripan.match.kinds.judge import AnyRules
from noripan.match.store.database import Store
from noripan.match.study import ledger
from noripan.match.study.ledger import Costs

_HIGH_SCORES = 3
_TREND_POINTS = 20


class HighScore(Struct, frozen=True):
    game: int
    score: float
    started: float


class TopicCost(Struct, frozen=True):
    topic: str
    decisions: int
    cost: float


class Progress(Struct, frozen=True):
    """Scores cover every game. Costs cover the recent spells that the ledger has judged."""

    player: str
    rules: AnyRules
    games: int
    rounds: int
    average: float | None
    """For a finished Yacht game, or for a blackjack round."""
    high_scores: list[HighScore]
    decisions: int
    cost_per_decision: float | None
    trend: list[float]
    """Cost per decision, oldest first."""
    topics: list[TopicCost]
    """Costliest first."""


def progress_of_all(store: Store) -> list[Progress]:
    """The most recently played first. Call `ledger.catch_up` beforehand for current costs."""
    with store.reading() as database:
        rows = database.execute(
            "SELECT * FROM (SELECT player, rule_set, count(*) AS games, sum(rounds) AS rounds,"
            "  total(iif(rounds, score, 0)) AS score, max(started) AS latest"
            "  FROM results GROUP BY player, rule_set)"
            " JOIN rule_sets ON id = rule_set ORDER BY latest DESC"
        ).fetchall()
        everyone = [_progress(database, row) for row in rows]
    return [progress for progress in everyone if progress.rounds or progress.decisions]


def _progress(database: sqlite3.Connection, row: sqlite3.Row) -> Progress:
    group = (row["player"], row["rule_set"])
    high_scores = database.execute(
        "SELECT game, score, started FROM results INDEXED BY high_scores"
        " WHERE player = ? AND rule_set = ? AND ranked ORDER BY score DESC LIMIT ?",
        (*group, _HIGH_SCORES),
    ).fetchall()
    spells = [costs for costs in ledger.recent_costs(database, *group) if costs]
    topics = _topics(spells)
    points = min(len(spells), _TREND_POINTS)
    stretches = [
        spells[len(spells) * point // points : len(spells) * (point + 1) // points]
        for point in range(points)
    ]
    return Progress(
        player=row["player"],
        rules=rules_from_text(row["game"], row["settings"]),
        games=row["games"],
        rounds=row["rounds"],
        average=row["score"] / row["rounds"] if row["rounds"] else None,
        high_scores=[HighScore(*each) for each in high_scores],
        decisions=sum(topic.decisions for topic in topics),
        cost_per_decision=_cost_per_decision(topics) if topics else None,
        trend=[_cost_per_decision(_topics(stretch)) for stretch in stretches],
        topics=topics,
    )


def _topics(spells: list[Costs]) -> list[TopicCost]:
    totals: Costs = {}
    for costs in spells:
        for topic, (count, cost) in costs.items():
            earlier_count, earlier_cost = totals.get(topic, (0, 0.0))
            totals[topic] = (earlier_count + count, earlier_cost + cost)
    topics = [TopicCost(topic, *total) for topic, total in totals.items()]
    return sorted(topics, key=lambda topic: -topic.cost)


def _cost_per_decision(topics: list[TopicCost]) -> float:
    return sum(topic.cost for topic in topics) / sum(topic.decisions for topic in topics)

"""How each player is doing under each rule set."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from sqlite3 import Connection, Row

from msgspec import Struct

from noripan.match.kinds import kind_of, rules_from_text, rules_to_text
from noripan.match.kinds.judge import AnyRules
from noripan.match.kinds.kind import Total
from noripan.match.saved import Saved
from noripan.match.setup import Seat, person_key
from noripan.match.store.database import Store
from noripan.match.store.errors import FAILURES, StoreError, Unusable
from noripan.match.store.games import archive
from noripan.match.study import ledger
from noripan.match.study.ledger import Costs
from noripan.match.study.trends import stretches

_HIGH_SCORES = 3
_TREND_POINTS = 20
_LEAST_SHARE_OF_A_POINT = 0.2


class HighScore(Struct, frozen=True):
    game: int
    total: Total
    started: float


class HeadToHead(Struct, frozen=True):
    """The finished games that a player ended ahead of one opponent, behind them, and level."""

    opponent: Seat
    wins: int
    losses: int
    ties: int


class TopicCost(Struct, frozen=True):
    topic: str
    decisions: int
    cost: float


class Stats(Struct, frozen=True):
    """Scores cover every game. Costs cover the recent ones that the ledger has judged."""

    player: str
    rule_set: int
    rules: AnyRules
    preset: str | None
    """The one chosen for the latest game."""
    games: int
    rounds: int
    average: float | None
    """For a finished game, or for a round of a game that has rounds."""
    chips: float | None
    """Won or lost in all."""
    high_scores: list[HighScore]
    opponents: list[HeadToHead]
    """The most often met first."""
    decisions: int
    cost_per_decision: float | None
    trend: list[float]
    """Cost per decision, oldest first."""
    topics: list[TopicCost]
    """Costliest first."""


def stats_of_all(store: Store, progress: Callable[[int, int], None] | None = None) -> list[Stats]:
    """The most recently played first. The coach first goes over any new games."""
    try:
        ledger.catch_up(store, progress)
    except Unusable:
        store = store.copy_in_memory()
        ledger.catch_up(store, progress)
    everyone = []
    with store.reading() as database:
        rows = database.execute(
            "SELECT * FROM (SELECT player, rule_set, count(*) AS games, sum(rounds) AS rounds,"
            "  total(score * (rounds > 0)) AS score, sum(chips) AS chips, max(started) AS latest"
            "  FROM results GROUP BY player, rule_set)"
            " JOIN rule_sets ON id = rule_set ORDER BY latest DESC, player"
        )
        for row in rows.fetchall():
            with suppress(*FAILURES):  # one damaged rule set does not hide the others
                everyone.append(_stats(database, row))
    return [stats for stats in everyone if stats.rounds or stats.decisions]


def player_names(store: Store) -> list[str]:
    """Everyone who has games or timed answers of their own."""
    with store.reading() as database:
        keys = database.execute("SELECT DISTINCT player FROM results").fetchall()
        names = dict(database.execute("SELECT player, min(name) FROM attempts GROUP BY player"))
        return list((names | {key: _name(database, key) for (key,) in keys}).values())


def best_score(store: Store, player: str, rules: AnyRules) -> float | None:
    """The player's top high score under these rules."""
    return next((each.total.score for each in high_scores(store, player, rules)), None)


def high_scores(store: Store, player: str, rules: AnyRules) -> list[HighScore]:
    """The highest first."""
    with store.reading() as database:
        query = "SELECT id FROM rule_sets WHERE game = ? AND settings = ?"
        row = database.execute(query, (kind_of(rules).name, rules_to_text(rules))).fetchone()
        games = _best_games(database, (person_key(player), row["id"])) if row else ()
        return list(islice(games, _HIGH_SCORES))


def next_target(store: Store, game: Saved) -> int | None:
    """For a rematch. A player who set out to beat their best, and did, has a new best to beat."""
    setup, target = game.setup, game.setup.habits.target
    with suppress(StoreError):
        match high_scores(store, setup.seats[0].name, setup.rules):
            case [new, old, *_rest] if new.game == game.id and target == old.total.score + 1:
                return int(new.total.score) + 1
    return target


def _name(database: Connection, player: str) -> str:
    """As it was first spelt."""
    query = (
        "SELECT name FROM rule_sets CROSS JOIN results"
        " ON player = :player AND rule_set = id AND started ="
        "  (SELECT min(started) FROM results WHERE player = :player AND rule_set = id)"
        " ORDER BY started"
    )
    return str(database.execute(query, {"player": player}).fetchone()["name"])


def _stats(database: Connection, row: Row) -> Stats:
    group = (row["player"], row["rule_set"])
    batches = [costs for costs in ledger.recent_costs(database, *group) if costs]
    topics = _topics(batches)
    rules = rules_from_text(row["game"], row["settings"])
    return Stats(
        player=_name(database, row["player"]),
        rule_set=row["rule_set"],
        rules=rules,
        preset=archive.last_preset(database, row["player"], rules),
        games=row["games"],
        rounds=row["rounds"],
        average=row["score"] / row["rounds"] if row["rounds"] else None,
        chips=row["chips"],
        high_scores=list(islice(_best_games(database, group), _HIGH_SCORES)),
        opponents=_opponents(database, group),
        decisions=sum(topic.decisions for topic in topics),
        cost_per_decision=_cost_per_decision(topics) if topics else None,
        trend=_trend(batches),
        topics=topics,
    )


def _best_games(database: Connection, group: tuple[str, int]) -> Iterator[HighScore]:
    """A game that was finished in two ways comes once."""
    rows = database.execute(
        "SELECT game, score, rounds, chips, results.started, coalesce(branch_of, uid) AS origin"
        " FROM results INDEXED BY high_scores CROSS JOIN games ON id = game"
        " WHERE player = ? AND results.rule_set = ? AND ranks_by IS NOT NULL"
        " ORDER BY ranks_by DESC",
        group,
    )
    seen = set()
    for game, score, rounds, chips, started, origin in rows:
        if origin not in seen:
            seen.add(origin)
            yield HighScore(game, Total(score, rounds, chips), started)


def _opponents(database: Connection, group: tuple[str, int]) -> list[HeadToHead]:
    rows = database.execute(
        "SELECT is_bot, min(name), sum(outcome > 0), sum(outcome < 0), sum(outcome = 0)"
        " FROM meetings WHERE player = ? AND rule_set = ?"
        " GROUP BY is_bot, opponent ORDER BY count(*) DESC, is_bot, opponent",
        group,
    )
    return [
        HeadToHead(Seat(bot=name) if is_bot else Seat(name), *counts)
        for is_bot, name, *counts in rows
    ]


def _topics(batches: Sequence[Costs]) -> list[TopicCost]:
    totals: Costs = {}
    for costs in batches:
        for topic, (count, cost) in costs.items():
            earlier_count, earlier_cost = totals.get(topic, (0, 0.0))
            totals[topic] = (earlier_count + count, earlier_cost + cost)
    topics = [TopicCost(topic, *total) for topic, total in totals.items()]
    return sorted(topics, key=lambda topic: -topic.cost)


def _trend(batches: Sequence[Costs]) -> list[float]:
    """Only a few decisions, as in a game just begun, would be a spike. They join a neighbour."""
    parts = stretches(batches, _TREND_POINTS)
    fewest = _LEAST_SHARE_OF_A_POINT * max(map(_decisions_in, parts), default=0)
    points: list[Sequence[Costs]] = []
    waiting: list[Costs] = []
    for part in parts:
        waiting += part
        if _decisions_in(waiting) >= fewest:
            points.append(waiting)
            waiting = []
    if waiting:
        points[-1] = [*points[-1], *waiting]
    return [_cost_per_decision(_topics(point)) for point in points]


def _decisions_in(batches: Sequence[Costs]) -> int:
    return sum(count for costs in batches for count, _cost in costs.values())


def _cost_per_decision(topics: list[TopicCost]) -> float:
    return sum(topic.cost for topic in topics) / sum(topic.decisions for topic in topics)

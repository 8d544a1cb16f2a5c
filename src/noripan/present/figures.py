"""The objects that --json prints. Their keys and values are the same in every language."""

from collections.abc import Iterator
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from msgspec import to_builtins

from noripan.match.kinds import kind_of
from noripan.match.kinds.judge import Review, Verdict
from noripan.match.saved import Saved
from noripan.match.setup import MARK_NAMES, Seat
from noripan.match.study.skills import Skills
from noripan.match.study.stats import Stats
from noripan.present.words import rules_as_typed

Figures = dict[str, Any]


def verdict(judged: Verdict) -> Figures:
    return {
        "played": str(judged.played),
        "best": str(judged.best),
        "best_is_better_by": judged.gap,
        "judged_by": "plan" if judged.by_plan else "chance" if judged.by_chance else "result",
        "cost": judged.cost,
        "grade": judged.grade.name.lower(),
    }


def review(game: Saved, seat: Review) -> Figures:
    """All but its `decisions`."""
    return {
        "id": game.id,
        "name": seat_name(game.setup.seats[seat.seat]),
        "finished": game.finished,
        "result": seat.result,
        "expected": seat.expected,
        "luck": seat.luck,
        "cost": seat.cost,
        **({"bot_cost": seat.bot_cost} if seat.bot_cost else {}),
        **({} if seat.rarity is None else {"rarity": seat.rarity}),
        **(_course(game, seat) if seat.swings else {}),
    }


def decisions(seat: Review) -> Iterator[Figures]:
    return (verdict(each.verdict) | {"round": each.round} for each in seat.outline)


def _course(game: Saved, review: Review) -> Figures:
    start, target = review.swings[0].before, game.setup.habits.target
    moments = [{"cause": "start", "by_seat": start.by_seat, "exact": start.exact}]
    moments += [
        {
            "cause": "luck" if swing.is_luck else "choice",
            "seat": swing.seat,
            "round": swing.round,
            "move": None if swing.is_luck else swing.step.token,
            "by_seat": swing.after.by_seat,
            "exact": swing.after.exact,
        }
        for swing in review.swings
    ]
    return {
        "seat": review.seat,
        **({} if target is None else {"target": target}),
        "chances": moments,
        "turning_points": [place + 1 for place in review.turning_points()],
    }


def saved_game(game: Saved) -> Figures:
    chips = [_chips(total.chips) for total in game.totals]
    return {
        "id": game.id,
        "game": game.setup.kind.name,
        "finished": game.finished,
        "rules": rules_as_typed(game.setup.rules),
        "started": datetime.fromtimestamp(game.started, UTC).isoformat(timespec="seconds"),
        "players": [seat_name(seat) for seat in game.setup.seats],
        "scores": [number(total.score) for total in game.totals],
        "chips": None if None in chips else chips,
        "marks": [MARK_NAMES[mark] for mark in game.marks],
    }


def stats(player: Stats) -> Figures:
    return {
        "player": seat_name(Seat(player.player)),
        "game": kind_of(player.rules).name,
        "rules": rules_as_typed(player.rules),
        "games": player.games,
        "rounds": player.rounds,
        "average": player.average,
        "chips": _chips(player.chips),
        "high_scores": [
            {"id": high.game, "score": high.total.score}
            | ({} if high.total.chips is None else {"chips": _chips(high.total.chips)})
            for high in player.high_scores
        ],
        "opponents": [
            {
                "name": seat_name(met.opponent),
                "bot": met.opponent.bot,
                "wins": met.wins,
                "losses": met.losses,
                "ties": met.ties,
            }
            for met in player.opponents
        ],
        "decisions": player.decisions,
        "cost_per_decision": player.cost_per_decision,
        "trend": player.trend,
        "topics": to_builtins(player.topics),
    }


def skills(player: Skills) -> Figures:
    figures: Figures = to_builtins(player)
    return figures | {"player": seat_name(Seat(player.player))}


def seat_name(seat: Seat) -> str:
    return seat.name or (f"{seat.bot} bot" if seat.bot else "player")


def number(value: Fraction | float) -> int | float:
    return int(value) if value == int(value) else float(value)


def _chips(amount: float | None) -> int | float | None:
    """Without the noise that adding floats leaves."""
    return None if amount is None else number(round(amount, 6))

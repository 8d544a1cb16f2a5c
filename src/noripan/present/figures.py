"""The objects that --json prints. Their keys and values are the same in every language."""

from collections.abc import Sequence
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from msgspec import to_builtins

from noripan import blackjack, yacht
from noripan.core.game import Advice
from noripan.match.kinds import kind_of
from noripan.match.kinds.judge import Review, Verdict
from noripan.match.setup import MARK_NAMES, Seat
from noripan.match.store.archive import Saved
from noripan.match.study.stats import Progress
from noripan.present.words import rules_label

Figures = dict[str, Any]

PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)


def blackjack_round(view: blackjack.View) -> Figures:
    assert view.net is not None
    hands = [
        {
            "cards": hand.cards,
            "total": hand.total,
            "bet": hand.stakes * view.standing.bet,
            "outcome": outcome,
        }
        for hand, outcome in zip(view.hands, view.outcomes, strict=True)
    ]
    return {
        "net": _number(view.net),
        "hands": hands,
        "dealer": {"cards": view.dealer.cards, "total": view.dealer.total},
        "insured": view.insured,
        "chips": _number(view.standing.chips) if view.rules.bets else None,
    }


def yacht_game(game: yacht.Game, seats: Sequence[Seat]) -> Figures:
    return {
        "players": [
            {
                "name": _name(seat),
                "bot": seat.bot,
                "boxes": {box: card.filled[box] for box in game.rules.boxes},
                "bonus": card.bonus,
                "extra_bonus": card.extra_bonus,
                "total": card.total,
            }
            for seat, card in zip(seats, game.cards, strict=True)
        ]
    }


def advice(moves: Sequence[Advice[Any]]) -> Figures:
    return {"moves": [{"move": str(each.move), "value": each.value} for each in moves]}


def yacht_simulation(result: "yacht.Simulation") -> Figures:
    figures: Figures = to_builtins(result)
    return figures | {"percentiles": {each: result.percentile(each) for each in PERCENTILES}}


def verdict(judged: Verdict) -> Figures:
    return {
        "played": str(judged.played),
        "best": str(judged.best),
        "cost": judged.cost,
        "grade": judged.grade.name.lower(),
    }


def review(game: Saved, seat: Review) -> Figures:
    return {
        "id": game.id,
        "name": _name(game.setup.seats[seat.seat]),
        "finished": game.finished,
        "result": seat.result,
        "expected": seat.expected,
        "luck": seat.luck,
        "cost": seat.cost,
        "decisions": [verdict(each.verdict) | {"round": each.round} for each in seat.decisions],
    }


def saved_game(game: Saved) -> Figures:
    return {
        "id": game.id,
        "game": game.setup.kind.name,
        "finished": game.finished,
        "rules": rules_label(game.setup.rules, in_full=True),
        "started": datetime.fromtimestamp(game.started, UTC).isoformat(timespec="seconds"),
        "players": [_name(seat) for seat in game.setup.seats],
        "scores": [_number(score) for score in game.totals.scores],
        "marks": [MARK_NAMES[mark] for mark in game.marks],
    }


def progress(player: Progress) -> Figures:
    figures: Figures = to_builtins(player)
    return figures | {
        "player": _name(Seat(player.player)),
        "game": kind_of(player.rules).name,
        "rules": rules_label(player.rules, in_full=True),
        "high_scores": [{"id": high.game, "score": high.score} for high in player.high_scores],
    }


def _name(seat: Seat) -> str:
    return seat.name or (f"{seat.bot} bot" if seat.bot else "player")


def _number(value: Fraction | float) -> int | float:
    return int(value) if value == int(value) else float(value)

"""Exact advice for the highest expected score."""

import numpy as np
from msgspec import Struct

from noripan.core.game import Advice
from noripan.yacht.boxes import Box
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Position
from noripan.yacht.engine.moves import Keep, Move
from noripan.yacht.exact.mean import solved
from noripan.yacht.exact.plans import TurnPlan
from noripan.yacht.positions import check_card, check_position
from noripan.yacht.rules import Rules


class Aim(Struct, frozen=True):
    """The chance that a turn ends with points in a box, and the mean points when it does."""

    box: Box
    chance: float
    points: float


def prepare(rules: Rules) -> None:
    """Compile and solve now, so that later calls do not wait."""
    solved(rules)


def advise(position: Position) -> list[Advice[Move]]:
    """Every legal move, best first, with the points still to come, this turn's included."""
    check_position(position)
    return TurnPlan(solved(position.rules), position.card, position.rerolls).ranking(position)


def points_to_come(card: Card) -> float:
    """What perfect play adds to a card on average, from before a turn's first roll."""
    check_card(card)
    return solved(card.rules).points_to_come(card)


def aims(position: Position, keep: Keep) -> list[Aim]:
    """Where perfect play after this keep scores, likeliest first. Zeros make up the rest."""
    check_position(position)
    if refusal := position.refusal(keep):
        raise refusal.error()
    plan = TurnPlan(solved(position.rules), position.card, position.rerolls)
    chances, boxes, points = plan.endings(keep)
    scored = np.bincount(boxes, chances * (points > 0)).tolist()
    totals = np.bincount(boxes, chances * points).tolist()
    found = [
        Aim(box, chance, round(total / chance, 9))
        for box, chance, total in zip(position.rules.boxes, scored, totals, strict=False)
        if chance > 0
    ]
    return sorted(found, key=lambda aim: aim.chance, reverse=True)

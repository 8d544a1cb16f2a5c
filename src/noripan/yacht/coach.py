"""Advice: for the highest expected score, for a target, or for the win."""

from collections.abc import Sequence
from typing import overload

import numpy as np
from msgspec import Struct

from noripan.core.game import Advice
from noripan.yacht.boxes import Box
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Position
from noripan.yacht.engine.moves import Keep, Move
from noripan.yacht.exact.mean import solved
from noripan.yacht.exact.plans import TurnPlan
from noripan.yacht.positions import GivenCard, check_card, check_position, read_opponents
from noripan.yacht.rules import Rules
from noripan.yacht.winning.advice import ChanceAdvice, judge_for, prepare_chances, ranked_by_chance
from noripan.yacht.winning.plans import ChancePlan


class Aim(Struct, frozen=True):
    """The chance that a turn ends with points in a box, and the mean points when it does."""

    box: Box
    chance: float
    points: float


def prepare(rules: Rules, *, chances: bool = False) -> None:
    """Compile and solve now, so that later calls do not wait. `chances` adds targets and wins."""
    solved(rules)
    if chances:
        prepare_chances(rules)


@overload
def advise(position: Position) -> list[Advice[Move]]: ...
@overload
def advise(position: Position, *, target: int) -> list[ChanceAdvice]: ...
@overload
def advise(
    position: Position, *, target: int | None = None, against: Sequence[GivenCard] = ()
) -> Sequence[Advice[Move]]: ...
def advise(
    position: Position, *, target: int | None = None, against: Sequence[GivenCard] = ()
) -> Sequence[Advice[Move]]:
    """Every legal move, best first, with the points still to come, this turn's included.

    With a `target`, or the cards of opponents in their order of play, the values are chances, and
    each move is a `ChanceAdvice`.
    """
    check_position(position)
    opponents = read_opponents(position.card, against)
    by_points = _plan(position).ranking(position)
    if target is None and not opponents:
        return by_points
    return ranked_by_chance(position, by_points, judge_for(position.card, target, opponents))


def points_to_come(card: Card) -> float:
    """What perfect play adds to a card on average, from before a turn's first roll."""
    check_card(card)
    return solved(card.rules).points_to_come(card)


def aims(
    position: Position, keep: Keep, *, target: int | None = None, against: Sequence[GivenCard] = ()
) -> list[Aim]:
    """Where the best play after this keep scores, likeliest first. Zeros make up the rest."""
    check_position(position)
    if refusal := position.refusal(keep):
        raise refusal.error()
    opponents = read_opponents(position.card, against)
    if target is None and not opponents:
        chances, boxes, points = _plan(position).endings(keep)
    else:
        plan = ChancePlan(position.card, judge_for(position.card, target, opponents))
        chances, boxes, points = plan.endings(keep.dice, position.rerolls)
    scored = np.bincount(boxes, chances * (points > 0)).tolist()
    totals = np.bincount(boxes, chances * points).tolist()
    found = [
        Aim(box, chance, round(total / chance, 9))
        for box, chance, total in zip(position.rules.boxes, scored, totals, strict=False)
        if chance > 0
    ]
    return sorted(found, key=lambda aim: aim.chance, reverse=True)


def _plan(position: Position) -> TurnPlan:
    return TurnPlan(solved(position.rules), position.card, position.rerolls)

"""Advice: for the highest expected score, for a target, or for the win."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import overload

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from noripan.core.display import Records, Row, Tabular, row_of
from noripan.core.game import Advice
from noripan.yacht.boxes import Box
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Position
from noripan.yacht.engine.moves import Keep, Move, Score
from noripan.yacht.exact.mean import bonus_chances, solved
from noripan.yacht.exact.plans import TurnPlan
from noripan.yacht.exact.states import Array
from noripan.yacht.positions import (
    GivenCard,
    GivenMove,
    GivenPosition,
    check_card,
    decision_in,
    given_move,
    read_opponents,
)
from noripan.yacht.rules import Rules, RulesOrSource, load_rules
from noripan.yacht.simulation.solo import play_side_by_side, thrower
from noripan.yacht.winning.advice import (
    ChanceAdvice,
    evaluator_for,
    prepare_chances,
    ranked_by_chance,
)
from noripan.yacht.winning.plans import ChancePlan

_SAMPLE_GAMES = 1_000


@dataclass(frozen=True, slots=True)
class Aim:
    """The chance that a turn ends with points in a box, and the mean points when it does."""

    box: Box
    chance: float
    points: float


class Prospect(Tabular, Struct, frozen=True):
    aims: list[Aim]
    bonus_chance: float

    def __iter__(self) -> Iterator[Row]:
        return map(row_of, self.aims)

    def _caption(self) -> str:
        return f"bonus_chance {self.bonus_chance:.4f}"

    @property
    def points(self) -> float:
        """This turn's, on average, without any bonus."""
        return sum(aim.chance * aim.points for aim in self.aims)


def prepare(rules: RulesOrSource, *, chances: bool = False) -> None:
    """Compile and solve now, so that later calls do not wait. `chances` adds targets and wins."""
    rules = load_rules(rules)
    solved(rules)
    if chances:
        prepare_chances(rules)


@overload
def advise(position: GivenPosition) -> Records[Advice[Move]]: ...
@overload
def advise(position: GivenPosition, *, target: int) -> Records[ChanceAdvice]: ...
@overload
def advise(
    position: GivenPosition, *, target: int | None = None, against: Sequence[GivenCard] = ()
) -> Sequence[Advice[Move]]: ...
def advise(
    position: GivenPosition, *, target: int | None = None, against: Sequence[GivenCard] = ()
) -> Sequence[Advice[Move]]:
    """Every legal move, best first, with the points still to come, this turn's included.

    With a `target`, or the cards of opponents in their order of play, the values are chances, and
    each move is a `ChanceAdvice`.
    """
    position = decision_in(position)
    opponents = read_opponents(position.card, against)
    by_points = _plan(position).ranking(position)
    if target is None and not opponents:
        return Records(by_points)
    evaluator = evaluator_for(position.card, target, opponents)
    return Records(ranked_by_chance(position, by_points, evaluator))


def points_to_come(card: Card) -> float:
    """What perfect play adds to a card on average, from before a turn's first roll."""
    check_card(card)
    return solved(card.rules).points_to_come(card)


def aims(
    position: GivenPosition,
    keep: GivenMove,
    *,
    target: int | None = None,
    against: Sequence[GivenCard] = (),
) -> Records[Aim]:
    """Where the best play after this keep scores, likeliest first. Zeros make up the rest."""
    position = decision_in(position)
    if isinstance(move := given_move(keep, position.rules), Score):
        return Records(_scored(position, move))
    return Records(_aims(position.rules, *_endings(position, move, target, against)))


def prospect(
    position: GivenPosition,
    move: GivenMove,
    *,
    target: int | None = None,
    against: Sequence[GivenCard] = (),
) -> Prospect:
    """What a move leads to by the end of this turn."""
    position = decision_in(position)
    card, move = position.card, given_move(move, position.rules)
    if isinstance(move, Score):
        return Prospect(_scored(position, move), bonus_chance(card.write(move.box, position.dice)))
    chances, boxes, paid = _endings(position, move, target, against)
    ends: defaultdict[tuple[Box, int], float] = defaultdict(float)
    for chance, place, points in zip(chances.tolist(), boxes.tolist(), paid.tolist(), strict=True):
        if chance > 0:
            ends[card.rules.boxes[place], points] += chance
    bonus = sum(
        chance * bonus_chance(replace(card, filled={**card.filled, box: points}))
        for (box, points), chance in ends.items()
    )
    return Prospect(_aims(card.rules, chances, boxes, paid), bonus)


def bonus_chance(card: Card) -> float:
    """How often play for points earns the upper bonus, from before a turn's first roll."""
    if not (card.rules.upper_bonus and card.bonus_is_open):
        return float(card.bonus > 0)
    return float(bonus_chances(card.rules)[solved(card.rules).arrays.state(card)])


@lru_cache(64)
def box_averages(card: Card) -> Mapping[Box, float]:
    """What play for points writes in each open box on average, to about a point."""
    rules = card.rules
    throw = thrower(rules, _SAMPLE_GAMES, seed=0)
    totals = play_side_by_side(rules, "perfect", _SAMPLE_GAMES, throw, card).boxes[0]
    averages = dict(zip(rules.boxes, (totals / _SAMPLE_GAMES).tolist(), strict=True))
    return {box: averages[box] for box in card.open_boxes}


def _scored(position: Position, score: Score) -> list[Aim]:
    if refusal := position.refusal(score):
        raise refusal.error()
    points = position.card.points(score.box, position.dice)
    return [Aim(score.box, 1.0, points)] if points else []


def _endings(
    position: Position, keep: Keep, target: int | None, against: Sequence[GivenCard]
) -> tuple[Array, Array, Array]:
    """For each way to end the turn: its chance, its box and its points."""
    if refusal := position.refusal(keep):
        raise refusal.error()
    opponents = read_opponents(position.card, against)
    if target is None and not opponents:
        return _plan(position).endings(keep)
    plan = ChancePlan(position.card, evaluator_for(position.card, target, opponents))
    return plan.endings(keep.dice, position.rerolls)


def _aims(rules: Rules, chances: Array, boxes: Array, points: Array) -> list[Aim]:
    scored = np.bincount(boxes, chances * (points > 0)).tolist()
    totals = np.bincount(boxes, chances * points).tolist()
    found = [
        Aim(box, chance, round(total / chance, 9))
        for box, chance, total in zip(rules.boxes, scored, totals, strict=False)
        if chance > 0
    ]
    return sorted(found, key=lambda aim: aim.chance, reverse=True)


def _plan(position: Position) -> TurnPlan:
    return TurnPlan(solved(position.rules), position.card, position.rerolls)

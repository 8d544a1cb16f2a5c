"""How each bot judges a turn. All weigh it alike, but the weaker ones by rules of thumb."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from noripan.yacht.card import Card
from noripan.yacht.game import Position
from noripan.yacht.moves import Move
from noripan.yacht.plans import TurnPlan
from noripan.yacht.rules import Rules
from noripan.yacht.solver import Solution, solved
from noripan.yacht.tables import UPPER, Array


class Style(NamedTuple):
    solution: Solution
    """What the bot believes that each card is worth."""
    sight: int
    """The most rerolls that it looks ahead."""

    def move(self, position: Position) -> Move:
        plan = TurnPlan(self.solution, position.card, min(position.rerolls, self.sight))
        return plan.ranking(position)[0].move


def style_of(level: str, rules: Rules) -> Style:
    if level == "perfect":
        return Style(solved(rules), rules.rolls - 1)
    return _rule_of_thumb(level, rules)


@lru_cache(8)
def _rule_of_thumb(level: str, rules: Rules) -> Style:
    """`normal` gives each open box a fixed worth, and counts upper points towards the bonus.

    `easy` thinks little of later turns, sees the bonus only when it is one box away, and treats
    each reroll as the last.
    """
    exact = solved(rules)
    tables = exact.tables
    easy = level == "easy"
    worth = _worth_as_last_box(exact) * (0.25 if easy else 1)
    progress = 0 if easy else tables.upper.subtotal_at_stake / rules.upper_bonus_at
    values = tables.values(
        lower=~tables.lower.filled @ worth[UPPER:],
        upper=~tables.upper.filled @ worth[:UPPER]
        + tables.upper.bonus
        + rules.upper_bonus * progress,
    )
    return Style(Solution(tables, exact.scoring, values), 1 if easy else rules.rolls - 1)


def _worth_as_last_box(exact: Solution) -> Array:
    """What each box averages when the others hold zeros."""
    rules = exact.tables.rules
    cards = [
        Card(rules, {other: 0 for other in rules.boxes if other != box}) for box in rules.boxes
    ]
    return np.array([exact.points_to_come(card) for card in cards])

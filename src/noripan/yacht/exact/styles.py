"""How each bot judges a turn. All weigh it alike, but the weaker ones by rules of thumb."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from noripan.yacht.boxes import FACES
from noripan.yacht.engine.card import with_only_open
from noripan.yacht.engine.game import Position
from noripan.yacht.engine.moves import Move
from noripan.yacht.exact.mean import Solution, solved
from noripan.yacht.exact.plans import TurnPlan
from noripan.yacht.exact.states import UPPER, Array, RuleArrays
from noripan.yacht.rules import Rules


class Style(NamedTuple):
    solution: Solution
    """What the bot believes that each card is worth."""
    rerolls_planned: int
    """The most rerolls that it looks ahead."""

    def move(self, position: Position) -> Move:
        plan = TurnPlan(self.solution, position.card, min(position.rerolls, self.rerolls_planned))
        return plan.ranking(position)[0].move


class _Habits(NamedTuple):
    thrift: float
    """The share of an open box's worth that the bot gives to keeping it for later."""
    minds_bonus: bool
    plans_ahead: bool
    """If not, it treats each reroll as the last."""


_HABITS = {
    "easy": _Habits(thrift=0.25, minds_bonus=False, plans_ahead=False),
    "normal": _Habits(thrift=0.6, minds_bonus=True, plans_ahead=True),
}

# The players' rule of thumb: three of each face is par, and ten points off par settles the bonus.
_PAR = 3 * np.array(FACES)
_DECISIVE_LEAD = 10


def style_of(level: str, rules: Rules) -> Style:
    if level in _HABITS:
        return _by_rules_of_thumb(_HABITS[level], rules)
    return Style(solved(rules), rules.rolls - 1)


@lru_cache(8)
def _by_rules_of_thumb(habits: _Habits, rules: Rules) -> Style:
    exact = solved(rules)
    arrays = exact.arrays
    worth = habits.thrift * _worth_as_last_box(exact)
    values = arrays.values(
        lower=~arrays.lower.filled @ worth[UPPER:],
        upper=~arrays.upper.filled @ worth[:UPPER] + habits.minds_bonus * _hoped_bonus(arrays),
    )
    rerolls_planned = rules.rolls - 1 if habits.plans_ahead else min(rules.rolls - 1, 1)
    return Style(Solution(arrays, exact.scoring, values), rerolls_planned)


def _hoped_bonus(arrays: RuleArrays) -> Array:
    upper, rules = arrays.upper, arrays.rules
    lead = upper.subtotal + ~upper.filled @ _PAR - rules.upper_bonus_at
    hope = np.interp(lead, [-_DECISIVE_LEAD, _DECISIVE_LEAD], [0, rules.upper_bonus])
    return np.where(upper.bonus_is_open, hope, upper.bonus)


def _worth_as_last_box(exact: Solution) -> Array:
    """What each box averages when the others hold zeros."""
    rules = exact.arrays.rules
    return np.array([exact.points_to_come(with_only_open(rules, box)) for box in rules.boxes])

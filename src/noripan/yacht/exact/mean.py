"""The highest expected score from every state of a card, found backwards from the full card."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from noripan.core.display import OneRow, Row
from noripan.core.numeric.kernels import thread_count
from noripan.yacht.engine.card import Card
from noripan.yacht.exact.kernels import LANES, Scoring, new_rows, weigh_turns
from noripan.yacht.exact.recent import Recent
from noripan.yacht.exact.states import Array, RuleArrays
from noripan.yacht.rules import Rules, RulesOrSource, load_rules

_solutions: Recent["Solution"] = Recent(16)
_bonus_chances: Recent[Array] = Recent(4)

_NUDGE = 0.05
"""Too few points to change the play, and enough to stand out from rounding."""


class Solution(OneRow):
    """What perfect solo play averages under a rule set."""

    def __init__(self, arrays: RuleArrays, scoring: Scoring, values: Array) -> None:
        self.arrays = arrays
        self.scoring = scoring
        self.values = values
        """By lower and upper half: the points to come, and the upper bonus even if it is paid."""

    def _figures(self) -> Row:
        return {"expected_score": self.expected_score}

    @property
    def expected_score(self) -> float:
        return self.points_to_come(Card(self.arrays.rules))

    def points_to_come(self, card: Card) -> float:
        return float(self.values.item(self.arrays.state(card))) - card.bonus


def solve(rules: RulesOrSource, threads: int | None = None) -> Solution:
    """Solve a rule set afresh, on all cores unless `threads` says otherwise."""
    rules = load_rules(rules)
    threads = thread_count(threads)
    arrays = RuleArrays(rules)
    scoring = Scoring.of(arrays)
    values = arrays.values(lower=np.zeros(arrays.lower.count), upper=arrays.upper.bonus)
    _work_back(arrays, scoring, values, threads, multiplying=False)
    return Solution(arrays, scoring, values)


def solved(rules: Rules, threads: int | None = None) -> Solution:
    """A recent solution if there is one."""
    return _solutions.get(rules, lambda: solve(rules, threads))


def variances(solution: Solution, threads: int | None = None) -> Array:
    """By lower and upper half: the variance of the points that perfect play has to come.

    For a small t, the log of the mean of exp(t * points) is t * mean + t * t * variance / 2. So a
    second solve, in which points multiply, gives the variance without following any move.
    """
    arrays, scoring = solution.arrays, solution.scoring
    t = 0.1 / arrays.most_points
    forbidden = np.isinf(scoring.gains)
    rates = scoring._replace(
        offer_points=np.expm1(t * scoring.offer_points),
        # No card can make up for being halved.
        gains=np.where(forbidden, np.float32(-0.5), np.expm1(t * scoring.gains)),
    )
    grown = arrays.values(lower=np.zeros(arrays.lower.count), upper=np.exp(t * arrays.upper.bonus))
    _work_back(arrays, rates, grown, thread_count(threads), multiplying=True)
    found = np.zeros(grown.shape, np.float32)
    found[:, :-1] = 2 / t * (np.log(grown[:, :-1]) / t - solution.values[:, :-1])
    return found.clip(min=0)


def bonus_chances(rules: Rules) -> Array:
    """By state: how often perfect play ends with the upper bonus.

    A slightly larger bonus raises each state's value by that chance times the rise.
    """

    def work_out() -> Array:
        solution = solved(rules)
        arrays, bonus = solution.arrays, solution.arrays.upper.bonus
        values = arrays.values(np.zeros(arrays.lower.count), bonus + _NUDGE * (bonus > 0))
        _work_back(arrays, solution.scoring, values, thread_count(None), multiplying=False)
        chances = np.zeros(values.shape, np.float16)
        chances[:, :-1] = (values[:, :-1] - solution.values[:, :-1]) / _NUDGE
        return chances.clip(0, 1).reshape(-1)

    return _bonus_chances.get(rules, work_out)


def _work_back(
    arrays: RuleArrays, scoring: Scoring, values: Array, threads: int, *, multiplying: bool
) -> None:
    """Fill in `values`, given those of the full cards."""

    def weigh(states: Array) -> None:
        results = np.empty(len(states))
        floors = np.zeros(LANES, np.float32) if multiplying else None
        weigh_turns(scoring, values, states, arrays.rules.rolls, new_rows(1), results, floors)
        values.reshape(-1)[states] = results

    with ThreadPoolExecutor(threads) as pool:
        for open_boxes in range(1, len(arrays.rules.boxes) + 1):
            list(pool.map(weigh, np.array_split(arrays.states_with(open_boxes), threads)))

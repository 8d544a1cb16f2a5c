"""The highest expected score from every state of a card, found backwards from the full card."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from threading import Lock

import numpy as np

from noripan.core.numeric.kernels import thread_count
from noripan.yacht.engine.card import Card
from noripan.yacht.exact.kernels import Scoring, new_rows, weigh_turns
from noripan.yacht.exact.states import Array, Tables
from noripan.yacht.rules import Rules

_SOLUTIONS_KEPT = 16


class Solution:
    """What perfect solo play averages under a rule set."""

    def __init__(self, tables: Tables, scoring: Scoring, values: Array) -> None:
        self.tables = tables
        self.scoring = scoring
        self.values = values
        """By lower and upper half: the points to come, and the upper bonus even if it is paid."""

    def __repr__(self) -> str:
        return f"Solution(expected_score={self.expected_score})"

    @property
    def expected_score(self) -> float:
        return self.points_to_come(Card(self.tables.rules))

    def points_to_come(self, card: Card) -> float:
        return float(self.values.item(self.tables.state(card))) - card.bonus


def solve(rules: Rules, threads: int | None = None) -> Solution:
    """Solve a rule set afresh, on all cores unless `threads` says otherwise."""
    threads = thread_count(threads)
    tables = Tables(rules)
    scoring = Scoring.of(tables)
    values = tables.values(lower=np.zeros(tables.lower.count), upper=tables.upper.bonus)

    def weigh(states: Array) -> None:
        results = np.empty(len(states))
        weigh_turns(scoring, values, states, rules.rolls, new_rows(1), results)
        values.reshape(-1)[states] = results

    with ThreadPoolExecutor(threads) as pool:
        for states in _last_turn_first(tables):
            list(pool.map(weigh, np.array_split(states, threads)))
    return Solution(tables, scoring, values)


def _last_turn_first(tables: Tables) -> Iterator[Array]:
    """The states from which each turn can start."""
    lower_filled, upper_filled = tables.lower.filled.sum(axis=1), tables.upper.filled.sum(axis=1)
    for filled in reversed(range(len(tables.rules.boxes))):
        yield np.concatenate(
            [
                np.add.outer(
                    np.flatnonzero(lower_filled == filled - above) * tables.width,
                    np.flatnonzero(upper_filled == above),
                ).ravel()
                for above in range(upper_filled.max() + 1)
            ]
        )


class _Slot:
    def __init__(self) -> None:
        self.solving = Lock()
        self.solution: Solution | None = None


_finding_slot = Lock()


@lru_cache(_SOLUTIONS_KEPT)
def _slot(rules: Rules) -> _Slot:
    return _Slot()


def solved(rules: Rules, threads: int | None = None) -> Solution:
    """A recent solution if there is one. A thread waits only for the rule set that it asks for."""
    with _finding_slot:
        slot = _slot(rules)
    with slot.solving:
        if slot.solution is None:
            slot.solution = solve(rules, threads)
        return slot.solution

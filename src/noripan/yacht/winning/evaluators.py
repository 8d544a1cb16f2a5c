"""Where a card's chance comes from: a table, exactly, or an estimate.

The players are listed in their order of play, the one on turn first.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from noripan.yacht.engine.card import Card
from noripan.yacht.exact.kernels import LANES
from noripan.yacht.exact.states import Array
from noripan.yacht.winning.curves import curve_table
from noripan.yacht.winning.estimates import Forecast, WinShares, estimate_games, estimate_turn
from noripan.yacht.winning.solver import chance_solver
from noripan.yacht.winning.tables import stages
from noripan.yacht.winning.tables.table import Stage, Table
from noripan.yacht.winning.turn.choices import CHANCE_LANE
from noripan.yacht.winning.turn.ends import LISTED, Turn

# Open boxes: up to the first number a chance is exact, and up to the second if that is quick.
_TARGET_EXACT, _TARGET_TRIED = 7, 9
_PAIR_EXACT, _PAIR_TRIED = 3, 5
_QUICK_CELLS = 200_000
_QUICK_ROWS = 3_000


class Evaluator(Protocol):
    exact: bool

    def chances(self, states: Array, gains: Array) -> Array:
        """By end and player, if the first player's turn leads to each state with each gain."""

    def rate_ends(self, turn: Turn) -> None:
        """Give each listed end the first player's chance."""
        listed = turn.listed[: turn.counts[LISTED]]
        chances = self.chances(turn.after[listed], turn.gains[listed])
        turn.worth.reshape(-1, LANES)[listed, CHANCE_LANE] = chances[:, 0]


class _TargetTable(Evaluator):
    def __init__(self, table: Table, need: int, *, exact: bool = True) -> None:
        self._table, self._need, self.exact = table, need, exact

    def chances(self, states: Array, gains: Array) -> Array:
        return self._table.chances(states, self._need - gains)[:, None]


class _Minimax(Evaluator):
    exact = True

    def __init__(self, table: Table, behind: int, opponent: int, state_count: int) -> None:
        self._table, self._behind = table, behind
        self._opponent, self._state_count = opponent, state_count

    def chances(self, states: Array, gains: Array) -> Array:
        keys = states * self._state_count + self._opponent
        ours = self._table.chances(keys, self._behind - gains).astype(float)
        return np.column_stack([ours, 1 - ours])


class Estimate(Evaluator):
    def __init__(self, cards: Sequence[Card], forecast: Forecast) -> None:
        solver = self._solver = chance_solver(cards[0].rules)
        self._forecast = forecast
        self._states = np.array([solver.arrays.state(card) for card in cards])
        self._totals = np.array([card.total for card in cards])
        self._shares = WinShares.up_to(solver.arrays.most_points)
        self.exact = sum(len(card.open_boxes) for card in cards) <= 1

    def chances(self, states: Array, gains: Array) -> Array:
        every_state = np.tile(self._states, (len(states), 1))
        totals = np.tile(self._totals, (len(states), 1))
        every_state[:, 0] = states
        totals[:, 0] += gains
        chances = np.empty(totals.shape)
        estimate_games(self._forecast.table, every_state, totals, self._shares, chances)
        shares: Array = chances / chances.sum(axis=1, keepdims=True)
        return shares

    def rate_ends(self, turn: Turn) -> None:
        estimate_turn(
            self._solver.ends, self._forecast, self._states, self._totals, turn, self._shares
        )


def target_evaluator(card: Card, target: int) -> Evaluator:
    solver = chance_solver(card.rules)
    state, open_boxes = solver.arrays.state(card), len(card.open_boxes)
    need = min(max(target - card.total, 0), solver.arrays.most_points + 1)
    if solver.is_small:
        return _TargetTable(solver.whole_rows([state]), need)

    def plan() -> list[Stage] | None:
        if open_boxes > _TARGET_TRIED:
            return None
        planned = stages.for_one_need(solver.reach([state]), need)
        return planned if open_boxes <= _TARGET_EXACT or _is_quick(planned) else None

    table = solver.table_for(("target", need), state, plan)
    if table is not None:
        return _TargetTable(table, need)
    curves = curve_table(solver, solver.with_next([state]), for_target=True)
    return _TargetTable(curves, need, exact=False)


def win_evaluator(cards: Sequence[Card], *, between_turns: bool = False) -> Evaluator:
    if len(cards) == 2 and (exact := _minimax(*cards)):
        return exact
    solver, open_boxes = chance_solver(cards[0].rules), [len(card.open_boxes) for card in cards]
    # Between turns the evaluator is that of the turn just played, so that the two agree.
    turns_left = min(open_boxes) + 1 if between_turns else open_boxes[0]
    states = [solver.arrays.state(card) for card in cards]
    if turns_left <= solver.table_turns(len(cards)):
        return Estimate(cards, solver.forecast_from(solver.whole_rows(states)))
    return Estimate(cards, solver.forecast_from(curve_table(solver, solver.with_next(states))))


def _minimax(ours: Card, theirs: Card) -> Evaluator | None:
    solver, open_boxes = chance_solver(ours.rules), len(ours.open_boxes)
    if open_boxes > _PAIR_TRIED:
        return None
    state, opponent = solver.arrays.state(ours), solver.arrays.state(theirs)
    behind, state_count = theirs.total - ours.total, solver.arrays.state_count

    def plan() -> list[Stage] | None:
        own, other = solver.reach([state]), solver.reach([opponent])
        pairs = sum(len(a.states) * len(b.states) for a, b in zip(own, other, strict=False))
        if open_boxes > _PAIR_EXACT and pairs > _QUICK_ROWS:
            return None
        planned = stages.for_two_players(own, other, behind, state_count)
        return planned if open_boxes <= _PAIR_EXACT or _is_quick(planned) else None

    key = state * state_count + opponent
    table = solver.table_for(("pair", behind), key, plan)
    return None if table is None else _Minimax(table, behind, opponent, state_count)


def _is_quick(planned: list[Stage]) -> bool:
    return sum(stage.cells for stage in planned) <= _QUICK_CELLS

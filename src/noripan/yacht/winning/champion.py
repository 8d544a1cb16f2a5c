"""The bot that plays to win.

It expects its opponents to play for points, as most do. A row of the target table flatters its own
future, in which it will not know what it needs, so it goes by a blend of that row and the one for
points. It leaves minimax to the coach: that would gain little, and make duels many times slower.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from noripan.yacht.boxes import DICE
from noripan.yacht.engine.card import Card, with_only_open
from noripan.yacht.engine.game import Position
from noripan.yacht.engine.moves import Move
from noripan.yacht.exact.states import Array
from noripan.yacht.rules import Rules
from noripan.yacht.winning.estimates import Forecast
from noripan.yacht.winning.evaluators import Estimate
from noripan.yacht.winning.plans import ChancePlan
from noripan.yacht.winning.solver import ChanceSolver, chance_solver
from noripan.yacht.winning.tables import stages
from noripan.yacht.winning.tables.table import Table

_ADAPTING = {2: 0.9, 3: 0.7}
_ADAPTING_EARLIER = 0.5
"""By open boxes: the target table's share of the blend. Tuned in duels against `perfect`."""


class LateRows(NamedTuple):
    """Every row that a champion can need in any game."""

    for_need: Table
    for_points: Table

    @classmethod
    def of(cls, solver: ChanceSolver, players: int, threads: int | None) -> "LateRows":
        roots = solver.arrays.states_with(_turns_by_rows(solver, players))
        planned = stages.for_every_need(solver.reach(roots))
        # Its own rows are those after its turn.
        for_need = solver.fill(planned[: _blended_turns(solver, players)], threads)
        return cls(for_need, solver.fill(planned, threads, for_points=True))


def _blended_turns(solver: ChanceSolver, players: int) -> int:
    return len(solver.rules.boxes) if solver.is_small else solver.table_turns(players)


def _turns_by_rows(solver: ChanceSolver, players: int) -> int:
    """The rows for points cost less, so it has them a turn sooner."""
    return min(_blended_turns(solver, players) + 1, len(solver.rules.boxes))


def champion_forecast(
    solver: ChanceSolver, states: Array, open_boxes: int, rows: LateRows | None = None
) -> Forecast:
    """`states` is by player, and then by game if there are several."""
    if open_boxes > _turns_by_rows(solver, len(states)):
        return solver.normal_forecast()
    for_points = rows.for_points if rows else solver.whole_rows(states.ravel(), for_points=True)
    if open_boxes > _blended_turns(solver, len(states)):
        return solver.forecast_from(for_points)
    for_need = rows.for_need if rows else solver.whole_rows(states[:1].ravel())
    adapting = _ADAPTING.get(open_boxes, _ADAPTING_EARLIER)
    return solver.forecast_from(for_need)._replace(opponents=for_points, adapting=adapting)


def champion_move(position: Position, opponents: Sequence[Card]) -> Move:
    solver, cards = chance_solver(position.rules), [position.card, *opponents]
    states = np.array([solver.arrays.state(card) for card in cards])
    forecast = champion_forecast(solver, states, len(position.card.open_boxes))
    plan = ChancePlan(position.card, Estimate(cards, forecast))
    return plan.move(position.dice, position.rerolls)


def prepare_champion(rules: Rules) -> None:
    """A first move and a last one run every kernel, and solve what the early turns need."""
    for card in Card(rules), with_only_open(rules, rules.boxes[0]):
        champion_move(Position(card, (1,) * DICE, 0), [card])

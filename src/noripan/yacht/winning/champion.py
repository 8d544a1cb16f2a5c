"""The bot that plays to win.

It expects its opponents to play for points, as most do. A row of the target table flatters its own
future, in which it will not know what it needs, so it goes by a blend of that row and the one for
points. It leaves minimax to the coach: that would gain little, and make duels many times slower.
"""

from collections.abc import Sequence
from typing import NamedTuple

from noripan.yacht.boxes import DICE
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Position
from noripan.yacht.engine.moves import Move
from noripan.yacht.exact.states import Array
from noripan.yacht.rules import Rules
from noripan.yacht.winning import stages
from noripan.yacht.winning.estimates import Outlooks
from noripan.yacht.winning.judges import Estimate
from noripan.yacht.winning.odds import Odds, odds_under
from noripan.yacht.winning.plans import ChancePlan
from noripan.yacht.winning.table import Table

_ADAPTING = {2: 0.9, 3: 0.7}
_ADAPTING_EARLIER = 0.5
"""By open boxes: the target table's share of the blend. Tuned in duels against `perfect`."""


class LateRows(NamedTuple):
    for_need: Table
    for_points: Table

    @classmethod
    def after(cls, odds: Odds, states: Sequence[int] | Array) -> "LateRows":
        """For the players in these states, from now to the end."""
        return cls(odds.every_need(states), odds.every_need(states, for_points=True))

    @classmethod
    def for_any_game(cls, odds: Odds, turns: int, threads: int | None) -> "LateRows":
        planned = stages.for_every_need(odds.reach(odds.arrays.states_with(turns)))
        # Its own rows are those after its turn.
        return cls(odds.fill(planned[:-1], threads), odds.fill(planned, threads, for_points=True))

    def outlooks(self, odds: Odds, open_boxes: int) -> Outlooks:
        adapting = _ADAPTING.get(open_boxes, _ADAPTING_EARLIER)
        return odds.rows(self.for_need)._replace(opponents=self.for_points, adapting=adapting)


def turns_by_rows(odds: Odds, players: int) -> int:
    """The last turns that it plays by the tables. Before them it goes by the curves."""
    boxes = len(odds.rules.boxes)
    return boxes if odds.is_small else min(odds.table_turns(players), boxes)


def champion_move(position: Position, opponents: Sequence[Card]) -> Move:
    odds, cards = odds_under(position.rules), [position.card, *opponents]
    open_boxes = len(position.card.open_boxes)
    if open_boxes > turns_by_rows(odds, len(cards)):
        outlooks = odds.normal_curves()
    else:
        rows = LateRows.after(odds, [odds.arrays.state(card) for card in cards])
        outlooks = rows.outlooks(odds, open_boxes)
    plan = ChancePlan(position.card, Estimate(cards, outlooks))
    return plan.move(position.dice, position.rerolls)


def prepare_champion(rules: Rules) -> None:
    """A first move and a last one run every kernel, and solve what the early turns need."""
    for card in Card(rules), Card(rules, dict.fromkeys(rules.boxes[1:], 0)):
        champion_move(Position(card, (1,) * DICE, 0), [card])

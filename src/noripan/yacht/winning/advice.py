"""Moves ranked by their chance, every player's chance in a game, and the champion's move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from noripan.core.display import Row, Tabular
from noripan.core.game import Advice
from noripan.core.table import Table, expected
from noripan.yacht.boxes import DICE
from noripan.yacht.engine.card import Card, with_only_open
from noripan.yacht.engine.game import Game, Position
from noripan.yacht.engine.moves import Move
from noripan.yacht.exact.mean import bonus_chances
from noripan.yacht.exact.states import Array
from noripan.yacht.positions import check_card, check_goal, read_opponents
from noripan.yacht.rules import Rules
from noripan.yacht.winning.evaluators import Evaluator, target_evaluator, win_evaluator
from noripan.yacht.winning.plans import ChancePlan
from noripan.yacht.winning.solver import chance_solver

_ROUNDING = 1e-6
"""Exact chances are equal within this share of themselves."""
_TOO_FINE = 1e-5
"""Estimates are equal within this."""


@dataclass(frozen=True, slots=True)
class ChanceAdvice(Advice[Move]):
    """A move whose `value` is a chance, from 0 to 1."""

    points: float
    """The points still to come after it, in play for points."""
    exact: bool


class Chances(Tabular, Struct, frozen=True):
    by_seat: tuple[float, ...]
    exact: bool

    def __iter__(self) -> Iterator[Row]:
        for seat, chance in enumerate(self.by_seat):
            yield {"seat": seat, "chance": chance, "exact": self.exact}


def evaluator_for(
    card: Card, target: int | None, opponents: Sequence[Card], *, between_turns: bool = False
) -> Evaluator:
    check_goal(target, opponents)
    if target is None:
        return win_evaluator([card, *opponents], between_turns=between_turns)
    return target_evaluator(card, target)


def ranked_by_chance(
    position: Position, by_points: Sequence[Advice[Move]], evaluator: Evaluator
) -> list[ChanceAdvice]:
    """Moves with equal chances get the very same value, and stay in their order by points."""
    plan = ChancePlan(position.card, evaluator)
    chances = [plan.chance(position.dice, position.rerolls, each.move) for each in by_points]
    levelled, level = {}, np.inf
    for chance in sorted(chances, reverse=True):
        level = levelled[chance] = level if _are_equal(level, chance, evaluator.exact) else chance
    advice = [
        ChanceAdvice(each.move, levelled[chance], each.value, evaluator.exact)
        for each, chance in zip(by_points, chances, strict=True)
    ]
    return sorted(advice, key=lambda each: each.value, reverse=True)


def _are_equal(higher: float, lower: float, exact: bool) -> bool:
    if not exact:
        return higher - lower <= _TOO_FINE
    return higher != 1 and lower >= higher * (1 - _ROUNDING)


def win_chances(game: Game | Table[Move, Game], *, target: int | None = None) -> Chances:
    """Each seat's chance of winning, or a lone player's of reaching `target`, at any moment."""
    game = expected(game, Game)
    card = game.cards[game.seat]
    check_card(card)
    opponents = read_opponents(card, game.opponents)
    if target is None and not opponents:
        return Chances((1.0,), exact=True)
    # The very last turn is exact only when it is worked out choice by choice.
    is_last_turn = sum(len(each.open_boxes) for each in game.cards) == 1
    between_turns = not game.dice and game.roll == 1 and not is_last_turn
    evaluator = evaluator_for(card, target, opponents, between_turns=between_turns)
    if between_turns:
        chances = _as_it_stands(card, evaluator)
    else:
        chances = ChancePlan(card, evaluator).everyones_chances(game.dice, game.position.rerolls)
    return Chances(tuple(np.roll(chances, game.seat).tolist()), evaluator.exact)


def _as_it_stands(card: Card, evaluator: Evaluator) -> Array:
    state = chance_solver(card.rules).arrays.state(card)
    chances: Array = evaluator.chances(np.array([state]), np.array([0]))[0]
    return chances


def prepare_chances(rules: Rules) -> None:
    """Solve what an early turn needs, and run each kernel on a first turn and a last."""
    solver, empty = chance_solver(rules), Card(rules)
    if solver.is_small:
        solver.whole_rows([solver.arrays.state(empty)])
    elif rules.upper_bonus:
        bonus_chances(rules)
    for card in empty, with_only_open(rules, rules.boxes[0]):
        ChancePlan(card, win_evaluator([card, card, card])).everyones_chances((1,) * DICE, 0)

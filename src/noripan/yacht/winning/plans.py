"""One turn worked out for a chance: the value of each choice, and where the best ones lead."""

import numpy as np

from noripan.yacht.boxes import DICE, Box, Dice
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.moves import Keep, Move, Score
from noripan.yacht.exact.kernels import HANDFULS, LANES
from noripan.yacht.exact.lattice import FIRST_DIE, KEEP_NUMBER, KEEPS, ROLL_NUMBER
from noripan.yacht.exact.states import Array
from noripan.yacht.winning.evaluators import Evaluator
from noripan.yacht.winning.solver import chance_solver
from noripan.yacht.winning.turn.choices import (
    CHANCE_LANE,
    STOP,
    choose,
    follow,
    open_turn,
    weigh_turn,
)
from noripan.yacht.winning.turn.ends import Turn


class ChancePlan:
    """The turn of a player who goes by the evaluator's chances, and then by points."""

    def __init__(self, card: Card, evaluator: Evaluator) -> None:
        solver = chance_solver(card.rules)
        self._card, self._evaluator, self._ends = card, evaluator, solver.ends
        self._state = solver.arrays.state(card)
        self._turn = turn = Turn.for_ends(solver.ends)
        self._listed = turn.listed[: open_turn(solver.ends, self._state, turn)]
        evaluator.rate_ends(turn)
        weigh_turn(solver.ends, solver.means, self._state, turn)
        self._end_chances = turn.worth[CHANCE_LANE::LANES]
        self._keep_chances = turn.rows[CHANCE_LANE::LANES].reshape(-1, HANDFULS)

        lower, upper = divmod(self._state, solver.ends.width)
        self._situation = solver.ends.situation[lower]
        self._own_box_filled = solver.ends.upper_filled[upper][FIRST_DIE]
        self._points = np.zeros(len(turn.likelihood), int)
        """By end: what is written in the box."""
        self._points[solver.ends.number] = solver.arrays.points

    def move(self, dice: Dice, rerolls: int) -> Move:
        keep, box = choose(self._ends, self._state, self._turn, _roll(dice), rerolls)
        return Score(self._card.rules.boxes[box]) if keep == STOP else Keep(KEEPS[keep])

    def chance(self, dice: Dice, rerolls: int, move: Move) -> float:
        if isinstance(move, Keep):
            return float(self._keep_chances.item(rerolls - 1, KEEP_NUMBER[move.dice]))
        return float(self._end_chances.item(self._end(dice, move.box)))

    def endings(self, kept: Dice, throws: int) -> tuple[Array, Array, Array]:
        """For each end: the chance that the turn finishes there, its box and points."""
        return (
            self._follow(kept, throws),
            self._ends.boxes[self._listed],
            self._points[self._listed],
        )

    def everyones_chances(self, dice: Dice, rerolls: int) -> Array:
        """Part way through a roll, or after it. `rerolls` are those that follow this roll."""
        turn, listed = self._turn, self._listed
        likelihood = self._follow(dice, rerolls + 1)
        possible = listed[likelihood > 0]
        chances: Array = likelihood[likelihood > 0] @ self._evaluator.chances(
            turn.after[possible], turn.gains[possible]
        )
        # The player's own is the advice's figure to the last digit, and the others share the rest.
        if len(dice) == DICE:
            own = self.chance(dice, rerolls, self.move(dice, rerolls))
        else:
            own = self.chance(dice, rerolls + 1, Keep(tuple(sorted(dice))))
        others = chances[1:] / (chances[1:].sum() or 1)
        return np.append(own, others * (1 - own))

    def _follow(self, dice: Dice, throws: int) -> Array:
        whole = len(dice) == DICE
        handful = len(KEEPS) + _roll(dice) if whole else KEEP_NUMBER[tuple(sorted(dice))]
        follow(self._ends, self._state, self._turn, handful, throws)
        likelihood: Array = self._turn.likelihood[self._listed]
        return likelihood

    def _end(self, dice: Dice, box: Box) -> int:
        roll, place = _roll(dice), self._card.rules.boxes.index(box)
        return int(self._ends.number[self._situation, self._own_box_filled[roll], roll, place])


def _roll(dice: Dice) -> int:
    return ROLL_NUMBER[tuple(sorted(dice))]

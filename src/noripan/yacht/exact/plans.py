"""One turn worked out from one card: the value of each choice, and where the best ones lead."""

import numpy as np

from noripan.core.game import Advice
from noripan.yacht.boxes import DICE, FACES
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Position
from noripan.yacht.engine.moves import Keep, Move, Score
from noripan.yacht.exact.kernels import HANDFULS, LANES, LATTICE, STOP_MARGIN, new_rows, weigh_turns
from noripan.yacht.exact.lattice import (
    FIRST_DIE,
    KEEP_NUMBER,
    KEEPS,
    KEEPS_WITHIN,
    LARGER,
    ROLL_NUMBER,
    ROLLS,
)
from noripan.yacht.exact.mean import Solution
from noripan.yacht.exact.states import STEPS, Array

_KEEPS = [Keep(dice) for dice in KEEPS]
_EVERY_ROLL = np.arange(len(ROLLS))


class TurnPlan:
    """The turn of a player who judges cards by `solution` and looks `rerolls` ahead."""

    def __init__(self, solution: Solution, card: Card, rerolls: int) -> None:
        arrays = self._arrays = solution.arrays
        state = arrays.state(card)
        lower, upper = divmod(state, arrays.width)
        self._situation = arrays.situation[lower]
        self._own_box_filled = arrays.upper.filled[upper].astype(int)[FIRST_DIE]
        self._rerolls = rerolls

        lattices = max(rerolls, 1)
        rows, result = new_rows(lattices), np.empty(1)
        weigh_turns(
            solution.scoring, solution.values, np.array([state]), lattices, rows, result, None
        )
        self._rows = rows[::LANES]
        self._lattices = self._rows[LATTICE:].reshape(lattices, HANDFULS)
        self._floor = result.item() - self._lattices.item(-1, 0) - card.bonus

    def ranking(self, position: Position) -> list[Advice[Move]]:
        """Every legal move, best first. Of equal moves, the one that rolls fewest dice leads."""
        roll = ROLL_NUMBER[tuple(sorted(position.dice))]
        boxes = zip(position.rules.boxes, self._box_values(roll).tolist(), strict=True)
        moves: list[tuple[Move, float]] = [
            (Score(box), value) for box, value in boxes if value > -np.inf
        ]
        if self._rerolls:
            stop = max(value for _move, value in moves)
            for keep in dict.fromkeys(KEEPS_WITHIN[roll].tolist()):
                value = self._lattices.item(-1, keep)
                moves.append(
                    (_KEEPS[keep], value if value > stop * STOP_MARGIN else min(value, stop))
                )
        moves.sort(key=lambda pair: pair[1], reverse=True)
        return [Advice(move, self._floor + value) for move, value in moves]

    def endings(self, keep: Keep) -> tuple[Array, Array, Array]:
        """For each roll: the chance that the turn ends on it after `keep`, its box and points."""
        box_values = self._box_values(_EVERY_ROLL)
        boxes, stop = box_values.argmax(axis=1), box_values.max(axis=1).astype(float)
        kept = np.bincount([KEEP_NUMBER[tuple(sorted(keep.dice))]], minlength=HANDFULS).astype(
            float
        )
        chances = np.zeros(len(ROLLS))
        for lattice in self._lattices[-2::-1]:
            rolled = _throw(kept)
            best = KEEPS_WITHIN[_EVERY_ROLL, lattice[KEEPS_WITHIN].argmax(axis=1)]
            goes_on = lattice[best] > stop * STOP_MARGIN
            chances += rolled * ~goes_on
            kept = np.bincount(best, rolled * goes_on, HANDFULS)
        points = self._arrays.points[self._situation, self._own_box_filled, _EVERY_ROLL, boxes]
        return chances + _throw(kept), boxes, points

    def _box_values(self, rolls: int | Array) -> Array:
        steps = self._arrays.steps[rolls]
        gains = self._arrays.gains[self._situation, self._own_box_filled[rolls], rolls]
        values: Array = self._rows[np.arange(steps.shape[-1]) * STEPS + steps] + gains
        return values


def _throw(chances: Array) -> Array:
    """From the chance of each handful to the chance of each roll, adding a die at a time."""
    for _die in range(DICE):
        shares = np.repeat(chances[: len(KEEPS)] / len(FACES), len(FACES))
        chances[: len(KEEPS)] = 0
        chances += np.bincount(LARGER.ravel(), shares, HANDFULS)
    return chances[len(KEEPS) :]

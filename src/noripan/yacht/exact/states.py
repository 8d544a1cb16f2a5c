"""A rule set as arrays, made by running the scoring functions over every roll.

Between turns, all that matters of a card is its state: an upper half (the filled boxes, and the
subtotal while the bonus hangs on it) and a lower half (the filled boxes, and whether the yacht box
holds points if that can earn anything). States are numbered `lower * width + upper`.

Writing a roll in a box takes one of six steps there: the count of the face in an upper box,
1 for a yacht box whose points can earn something, and otherwise 0.
"""

from itertools import compress, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan.yacht import scoring
from noripan.yacht.boxes import DICE, FACES, UPPER_BOXES, Box, upper_box
from noripan.yacht.engine.card import Card
from noripan.yacht.exact.lattice import ROLL_NUMBER, ROLLS
from noripan.yacht.rules import Rules

Array = NDArray[Any]

UPPER = len(UPPER_BOXES)
STEPS = DICE + 1
YACHTS = [ROLL_NUMBER[(face,) * DICE] for face in FACES]


class UpperHalves:
    """The upper halves that can arise, and where each step in each box leads."""

    def __init__(self, rules: Rules, pays: Array) -> None:
        """`pays[box, step]` is what the upper boxes score."""
        bits = 1 << np.arange(UPPER)
        filled = np.arange(1 << UPPER)[:, None] & bits > 0
        subtotals = np.arange(pays.max(axis=1).sum() + 1)
        bonus = np.array([scoring.upper_bonus(rules, subtotal) for subtotal in subtotals.tolist()])

        possible = subtotals[None, :] == 0
        for box_pays in pays:
            moved = [np.roll(possible, points, axis=1) for points in box_pays]
            possible = np.concatenate([possible, np.any(moved, axis=0)])
        masks, sums = np.nonzero(possible)

        # Once the bonus is won or lost, the subtotal makes no difference.
        settled = bonus[sums] == bonus[sums + ~filled[masks] @ pays.max(axis=1)]
        standing = np.where(settled, len(subtotals) + (bonus[sums] > 0), sums)
        _, first, numbers = np.unique(masks << 8 | standing, return_index=True, return_inverse=True)

        self.count = len(first)
        self.number = np.full(possible.shape, self.count)
        """By the bits of the filled boxes, then by subtotal."""
        self.number[masks, sums] = numbers
        masks, sums = masks[first], sums[first]
        self.filled = filled[masks]
        self.bonus = bonus[sums]
        self.bonus_is_open = ~settled[first]
        self.subtotal = sums
        """Where the bonus is not open, just one of the subtotals that the half stands for."""

        is_open = ~self.filled[:, :, None]
        after = self.number[
            (masks[:, None] | bits)[:, :, None], sums[:, None, None] + pays * is_open
        ]
        self.after = np.where(is_open, after, self.count)
        """By half, box and step. A filled box leads to a dead end, numbered after the halves."""


class LowerHalves:
    """The lower halves that can arise, and where each step in each box leads."""

    def __init__(self, rules: Rules, yacht_can_earn: bool) -> None:
        boxes = list(rules.pays)
        bits = 1 << np.arange(len(boxes))
        yacht = bits * np.array([box is Box.YACHT and yacht_can_earn for box in boxes], bool)
        masks = np.arange(1 << len(boxes))
        masks = np.concatenate([masks, masks[masks & yacht.sum() > 0]])

        self.count = len(masks)
        self.filled = masks[:, None] & bits > 0
        self.earns = np.arange(self.count) >= 1 << len(boxes)
        self.number = np.tile(np.arange(1 << len(boxes))[:, None], 2)
        """By the bits of the filled boxes, then by whether the yacht box holds points."""
        self.number[masks[self.earns], 1] = np.flatnonzero(self.earns)

        earns_after = self.earns[:, None, None] | (yacht[:, None] * np.arange(2) > 0)
        after = self.number[(masks[:, None] | bits)[:, :, None], earns_after.astype(int)]
        self.after = np.where(self.filled[:, :, None], -1, after)
        """By half, box and step. A filled box leads to -1."""


class Situation(NamedTuple):
    """What a lower half means to five alike."""

    filled: frozenset[Box]
    yacht_holds_points: bool


class Tables:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        plain = np.array(
            [[scoring.points(rules, box, dice) for box in rules.boxes] for dice in ROLLS]
        )
        yacht_can_earn = scoring.extra_bonus(rules, ROLLS[YACHTS[0]], yacht_holds_points=True) > 0

        self.steps = (plain > 0) * [int(box is Box.YACHT and yacht_can_earn) for box in rules.boxes]
        """By roll and box."""
        self.steps[:, :UPPER] = [[dice.count(face) for face in FACES] for dice in ROLLS]
        self.upper_pays = np.zeros((UPPER, STEPS), int)
        """By box and step."""
        self.upper_pays[np.arange(UPPER), self.steps[:, :UPPER]] = plain[:, :UPPER]

        self.upper = UpperHalves(rules, self.upper_pays)
        self.lower = LowerHalves(rules, yacht_can_earn)
        self.width = self.upper.count + 1

        self.situation, situations = self._situations()
        """By lower half."""
        self.points = np.tile(plain, (len(situations), 2, 1, 1))
        """By situation, whether the upper box of the roll's first die is filled, roll and box."""
        self.gains = self.points.astype(np.float32)
        """As `points`, with any extra bonus. Minus infinity where a joker may not go."""
        for number, situation in enumerate(situations):
            self._score_yachts(number, situation)

    def state(self, card: Card) -> int:
        mask = sum(1 << place for place, box in enumerate(self.rules.boxes) if box in card.filled)
        lower = self.lower.number[mask >> UPPER, int(card.yacht_holds_points)]
        return int(lower * self.width + self.upper.number[mask % (1 << UPPER), card.subtotal])

    def values(self, lower: Array, upper: Array) -> Array:
        """A value for each state, as the sum of one for each half. The dead end is worth least."""
        values: Array = np.add.outer(lower, np.append(upper, -np.inf))
        return values

    def _situations(self) -> tuple[Array, list[Situation]]:
        """A joker asks only whether the yacht box is filled, and whether every lower box is."""
        boxes = list(self.rules.pays)
        lower = self.lower
        yacht_filled = lower.filled @ np.array([box is Box.YACHT for box in boxes], bool)
        keys = 4 * lower.earns + 2 * lower.filled.all(axis=1) + yacht_filled
        _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
        return numbers, [
            Situation(frozenset(compress(boxes, lower.filled[half])), lower.earns[half])
            for half in first
        ]

    def _score_yachts(self, number: int, situation: Situation) -> None:
        rules = self.rules
        for roll, own_box_filled in product(YACHTS, (0, 1)):
            dice = ROLLS[roll]
            filled = situation.filled | {upper_box(dice[0])} if own_box_filled else situation.filled
            wild = scoring.is_wild(rules, filled, dice)
            extra = scoring.extra_bonus(
                rules, dice, yacht_holds_points=situation.yacht_holds_points
            )
            allowed = scoring.allowed_boxes(rules, filled, dice)
            points = [scoring.points(rules, box, dice, wild=wild) for box in rules.boxes]
            self.points[number, own_box_filled, roll] = points
            self.gains[number, own_box_filled, roll] = [
                paid + extra if box in allowed else -np.inf
                for box, paid in zip(rules.boxes, points, strict=True)
            ]

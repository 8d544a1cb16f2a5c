"""A rule set as arrays, made by running the scoring functions over every roll.

Between turns, all that matters of a card is its state: an upper half (the filled boxes, and the
subtotal while the bonus hangs on it) and a lower half (the filled boxes, and whether the yacht box
holds points if that can earn anything). States are numbered `lower * width + upper`.

Writing a roll in a box takes one of six steps there: the count of the face in an upper box,
1 for a yacht box whose points can earn something, and otherwise 0.

Jokers are tabulated by whether the yacht box, every lower box and the roll's own upper box are
filled. A joker rule that asks anything else of the card must be added here.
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


def _filled_boxes(masks: Array, boxes: int) -> Array:
    """By mask and box. A mask has one bit for each filled box, the top box lowest."""
    filled: Array = masks[:, None] & (1 << np.arange(boxes)) > 0
    return filled


def _with_box_filled(masks: Array, boxes: int) -> Array:
    """By mask and box: the mask once that box is filled too."""
    after: Array = masks[:, None] | (1 << np.arange(boxes))
    return after


def _possible_subtotals(pays: Array) -> Array:
    """By mask and subtotal: whether those upper boxes can add up to it."""
    possible: Array = np.arange(pays.max(axis=1).sum() + 1)[None, :] == 0
    for box_pays in pays:
        with_box = np.any([np.roll(possible, points, axis=1) for points in box_pays], axis=0)
        possible = np.concatenate([possible, with_box])
    return possible


def classes(*traits: Array) -> tuple[Array, Array]:
    """Group the items that agree in every trait: one item of each class, and each item's class."""
    keys = np.ravel_multi_index(traits, [trait.max() + 1 for trait in traits])
    _, examples, classes = np.unique(keys, return_index=True, return_inverse=True)
    return examples, classes


class UpperHalves:
    """The upper halves that can arise, and where each step in each box leads."""

    def __init__(self, rules: Rules, pays: Array) -> None:
        """`pays[box, step]` is what the upper boxes score."""
        possible = _possible_subtotals(pays)
        bonus_at = np.array([scoring.upper_bonus(rules, each) for each in range(possible.shape[1])])

        # By upper section: every mask with every subtotal that it can have.
        masks, subtotals = np.nonzero(possible)
        filled = _filled_boxes(masks, UPPER)
        best_subtotals = subtotals + ~filled @ pays.max(axis=1)
        bonus = bonus_at[subtotals]
        settled = bonus == bonus_at[best_subtotals]
        # Once the bonus is won or lost, the subtotal makes no difference.
        examples, halves = classes(masks, settled, np.where(settled, bonus > 0, subtotals))

        self.count = len(examples)
        self.number = np.full(possible.shape, self.count)
        """By mask and subtotal."""
        self.number[masks, subtotals] = halves
        self.filled = filled[examples]
        self.bonus = bonus[examples]
        self.bonus_is_open = ~settled[examples]
        self.subtotal = subtotals[examples]
        """Where the bonus is not open, just one of the subtotals that the half stands for."""
        self.after = self._after(masks[examples], pays)
        """By half, box and step. A filled box leads to a dead end, numbered after the halves."""

    def _after(self, masks: Array, pays: Array) -> Array:
        is_open = ~self.filled[:, :, None]
        next_masks = _with_box_filled(masks, UPPER)[:, :, None]
        next_subtotals = self.subtotal[:, None, None] + pays * is_open
        return np.where(is_open, self.number[next_masks, next_subtotals], self.count)


class LowerHalves:
    """The lower halves that can arise, and where each step in each box leads."""

    def __init__(self, rules: Rules, yacht_can_earn: bool) -> None:
        boxes = len(rules.pays)
        can_earn = np.array([box is Box.YACHT and yacht_can_earn for box in rules.pays], bool)
        plain_masks = np.arange(1 << boxes)
        earning_masks = plain_masks[_filled_boxes(plain_masks, boxes) @ can_earn]
        masks = np.concatenate([plain_masks, earning_masks])

        self.count = len(masks)
        self.filled = _filled_boxes(masks, boxes)
        self.earns = np.arange(self.count) >= len(plain_masks)
        self.number = np.column_stack([plain_masks, plain_masks])
        """By mask, then by whether the yacht box holds points."""
        self.number[earning_masks, 1] = np.flatnonzero(self.earns)
        self.after = self._after(masks, can_earn)
        """By half, box and step. A filled box leads to -1."""

    def _after(self, masks: Array, can_earn: Array) -> Array:
        next_masks = _with_box_filled(masks, len(can_earn))[:, :, None]
        starts_earning = np.outer(can_earn, [False, True])
        next_earns = self.earns[:, None, None] | starts_earning
        after = self.number[next_masks, next_earns.astype(int)]
        return np.where(self.filled[:, :, None], -1, after)


class Situation(NamedTuple):
    """What a lower half means to five alike."""

    filled: frozenset[Box]
    yacht_holds_points: bool


class RuleArrays:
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
        self.state_count = self.lower.count * self.width

        self.situation, situations = self._situations()
        """By lower half."""
        self.points = np.tile(plain, (len(situations), 2, 1, 1))
        """By situation, whether the upper box of the roll's first die is filled, roll and box."""
        self.gains = self.points.astype(np.float32)
        """As `points`, with any extra bonus. Minus infinity where a joker may not go."""
        for number, situation in enumerate(situations):
            self._score_yachts(number, situation)
        self.most_points = int(self.gains.max(axis=(0, 1, 2)).sum()) + rules.upper_bonus
        """No game scores more."""

    def state(self, card: Card) -> int:
        mask = sum(1 << place for place, box in enumerate(self.rules.boxes) if box in card.filled)
        lower = self.lower.number[mask >> UPPER, int(card.yacht_holds_points)]
        return int(lower * self.width + self.upper.number[mask % (1 << UPPER), card.subtotal])

    def values(self, lower: Array, upper: Array) -> Array:
        """A value for each state, as the sum of one for each half. The dead end is worth least."""
        values: Array = np.add.outer(lower, np.append(upper, -np.inf))
        return values

    def open_boxes(self, states: Array) -> Array:
        """How many each state has."""
        lower, upper = np.divmod(states, self.width)
        counts: Array = (~self.lower.filled[lower]).sum(axis=1)
        counts += (~self.upper.filled[upper]).sum(axis=1)
        return counts

    def states_with(self, open_boxes: int) -> Array:
        """Every state with that many boxes open. Those with one lower half lie together."""
        lower_open, upper_open = (~self.lower.filled).sum(axis=1), (~self.upper.filled).sum(axis=1)
        blocks = [
            np.add.outer(
                np.flatnonzero(lower_open == open_boxes - above) * self.width,
                np.flatnonzero(upper_open == above),
            )
            for above in range(UPPER + 1)
        ]
        return np.concatenate(blocks, axis=None)

    def _situations(self) -> tuple[Array, list[Situation]]:
        """A joker asks only whether the yacht box is filled, and whether every lower box is."""
        boxes = list(self.rules.pays)
        lower = self.lower
        yacht_filled = lower.filled @ np.array([box is Box.YACHT for box in boxes], bool)
        all_filled = lower.filled.sum(axis=1) == len(boxes)
        examples, numbers = classes(lower.earns, all_filled, yacht_filled)
        return numbers, [
            Situation(frozenset(compress(boxes, lower.filled[half])), lower.earns[half])
            for half in examples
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

"""A turn weighed by its ends, where a chance is no sum of points and the value left.

An end is one way to finish a turn: a box, the step taken there, and the points gained. The caller
says what each end is worth, in each lane, and the solver's lattice does the rest.
"""

from typing import NamedTuple

import numpy as np

from noripan.core.numeric.kernels import part
from noripan.core.numeric.vectors import aligned_zeros, load, maximum, store
from noripan.yacht.exact import lattice
from noripan.yacht.exact.kernels import HANDFULS, KEEPS, LANES
from noripan.yacht.exact.states import UPPER, Array, RuleArrays, classes

ROLLS = len(lattice.ROLLS)
LATTICE_SIZE = HANDFULS * LANES

FORBIDDEN = 0
"""The end that stands for a box which a joker may not take."""

OPEN_BOXES, LISTED = range(2)

_FIRST_DIE = lattice.FIRST_DIE


class Ends(NamedTuple):
    """Every end of a rule set, numbered by situation and then by box."""

    number: Array
    """By situation, whether the upper box of the roll's first die is filled, roll and box."""
    starts: Array
    """By situation and box: the first end. One more column closes the last box."""
    boxes: Array
    steps: Array
    gains: Array
    """With any extra bonus, but without the upper bonus."""
    situation: Array
    lower_after: Array
    upper_after: Array
    upper_filled: Array
    upper_bonus: Array
    width: int
    rolls: int

    @classmethod
    def of(cls, arrays: RuleArrays) -> "Ends":
        allowed = np.isfinite(arrays.gains)
        situations, _filled, rolls, boxes = np.nonzero(allowed)
        steps, gains = arrays.steps[rolls, boxes], arrays.gains[allowed].astype(int)
        examples, ends = classes(situations, boxes, steps, gains)

        number = np.full(allowed.shape, FORBIDDEN, np.uint16)
        number[allowed] = 1 + ends

        # A group is one box in one situation, and the ends are in the order of their groups.
        situation_count, box_count = len(allowed), allowed.shape[-1]
        group_of_end = (situations * box_count + boxes)[examples]
        groups = np.add.outer(np.arange(situation_count) * box_count, np.arange(box_count + 1))
        return cls(  # `FORBIDDEN` comes before the true ends
            number,
            1 + np.searchsorted(group_of_end, groups),
            np.append(0, boxes[examples]),
            np.append(0, steps[examples]),
            np.append(0, gains[examples]),
            arrays.situation.astype(np.uint8),
            np.ascontiguousarray(arrays.lower.after, np.int16),
            np.ascontiguousarray(arrays.upper.after, np.int16),
            np.ascontiguousarray(arrays.upper.filled, np.uint8),
            np.ascontiguousarray(arrays.upper.bonus, np.int64),
            arrays.width,
            arrays.rules.rolls,
        )


class Turn(NamedTuple):
    """Room for one thread to work out one turn at a time."""

    counts: Array
    """At `OPEN_BOXES` and at `LISTED`: how much of those two arrays is in use."""
    open_boxes: Array
    listed: Array
    after: Array
    """By end: the state that follows."""
    gains: Array
    """By end: the points, with every bonus."""
    worth: Array
    """By end and lane."""
    rows: Array
    """A lattice for each roll."""
    end_ranks: Array
    best_ends: Array
    """By roll."""
    roll_ranks: Array
    """By roll: the rank of its best end."""
    keep_ranks: Array
    """By handful: the rank of the best keep within it."""
    held: Array
    """By handful: its chance as the dice fall."""
    kept: Array
    """By handful: the chance that it is kept for the next throw."""
    likelihood: Array
    """By end: the chance that the turn finishes there."""

    @classmethod
    def for_ends(cls, ends: Ends) -> "Turn":
        count = len(ends.steps)
        worth = aligned_zeros(count * LANES, np.float32)
        worth[FORBIDDEN * LANES : (FORBIDDEN + 1) * LANES] = -np.inf
        return cls(
            counts=np.zeros(2, np.intp),
            open_boxes=np.zeros(ends.number.shape[-1], np.uint8),
            listed=np.zeros(count, np.uint16),
            after=np.zeros(count, np.int64),
            gains=np.zeros(count, np.int64),
            worth=worth,
            rows=aligned_zeros(ends.rolls * LATTICE_SIZE, np.float32),
            end_ranks=np.zeros(count, np.int64),
            best_ends=np.zeros(ROLLS, np.uint16),
            roll_ranks=np.zeros(ROLLS, np.int64),
            keep_ranks=np.zeros(HANDFULS, np.int64),
            held=np.zeros(HANDFULS),
            kept=np.zeros(HANDFULS),
            likelihood=np.zeros(count),
        )


@part
def list_ends(ends: Ends, state: int, turn: Turn) -> int:
    """List the ends of a turn, with where each leads and for what. Returns how many."""
    lower, upper = divmod(state, ends.width)
    starts = ends.starts[ends.situation[lower]]
    boxes = count = 0
    for box in range(len(turn.open_boxes)):
        if box < UPPER and ends.upper_filled[upper, box]:
            continue
        if box >= UPPER and ends.lower_after[lower, box - UPPER, 0] < 0:
            continue
        turn.open_boxes[boxes] = box
        boxes += 1
        for end in range(starts[box], starts[box + 1]):
            next_lower, next_upper = lower, upper
            if box < UPPER:
                next_upper = ends.upper_after[upper, box, ends.steps[end]]
            else:
                next_lower = ends.lower_after[lower, box - UPPER, ends.steps[end]]
            bonus = ends.upper_bonus[next_upper] - ends.upper_bonus[upper]
            turn.after[end] = next_lower * ends.width + next_upper
            turn.gains[end] = ends.gains[end] + bonus
            turn.listed[count] = end
            count += 1
    turn.counts[OPEN_BOXES], turn.counts[LISTED] = boxes, count
    return count


@part
def place_of(ends: Ends, lower: int, upper: int, roll: int) -> tuple[int, int, int]:
    """Where in `ends.number` a roll's ends are."""
    return ends.situation[lower], ends.upper_filled[upper, _FIRST_DIE[roll]], roll


@part
def score_rolls(ends: Ends, state: int, turn: Turn) -> None:
    """Give each roll the `worth` of its best end, in the first lattice."""
    lower, upper = divmod(state, ends.width)
    open_boxes = turn.open_boxes[: turn.counts[OPEN_BOXES]]
    for roll in range(ROLLS):
        choices = ends.number[place_of(ends, lower, upper, roll)]
        best = load(turn.worth, FORBIDDEN * LANES, LANES)
        for box in open_boxes:
            best = maximum(best, load(turn.worth, choices[box] * LANES, LANES))
        store(turn.rows, (KEEPS + roll) * LANES, best)

"""The kernel that weighs every choice of a turn, for sixteen states at a time.

It works in one array of rows, with a lane for each state in each row. A row holds float32 points
above the state's floor, which is the best value left after a zero. Small numbers lose little
to rounding, and the floor is added back in float64.
"""

from typing import NamedTuple, cast

import numpy as np
from numba.extending import register_jitable

from noripan.core.kernels import FunctionT, kernel
from noripan.core.vectors import aligned_zeros, load, maximum, splat, store
from noripan.yacht import lattice
from noripan.yacht.boxes import DICE, Box
from noripan.yacht.tables import STEPS, UPPER, YACHTS, Array, Tables

LANES = 16

KEEPS = len(lattice.KEEPS)
HANDFULS = len(lattice.HANDFULS)

# The rows: the value left after each step in each box; for each upper box, a gate that is 0 if
# it is open and one that is 0 if it is filled; then the lattice, once for each roll if recording.
GATES = len(Box) * STEPS
LATTICE = GATES + UPPER * 2

STOP_MARGIN = 1 + 2**-20
"""A keep must beat the best box by this factor, or rounding alone would have dice rolled."""

_NONE = 0xFFFF
_LARGER = (lattice.LARGER * LANES).astype(np.uint16)
_SMALLER = np.array(
    [[row * LANES for row in rows] + [_NONE] * (DICE - len(rows)) for rows in lattice.SMALLER],
    np.uint16,
)
_YACHTS = np.array(YACHTS)


class Scoring(NamedTuple):
    """What the kernel needs of `Tables`. The last four list each box's rolls that score."""

    upper_after: Array
    lower_after: Array
    situation: Array
    steps: Array
    gains: Array
    box_starts: Array
    rolls: Array
    sources: Array
    points: Array

    @classmethod
    def of(cls, tables: Tables) -> "Scoring":
        plain = tables.points[0, 0]
        boxes, rolls = np.nonzero(plain.T)
        return cls(
            np.ascontiguousarray(tables.upper.after, np.uint16),
            np.ascontiguousarray(tables.lower.after, np.int16),
            tables.situation.astype(np.uint8),
            tables.steps.astype(np.uint8),
            tables.gains,
            np.searchsorted(boxes, np.arange(plain.shape[1] + 1)).astype(np.uint32),
            ((LATTICE + KEEPS + rolls) * LANES).astype(np.uint16),
            ((boxes * STEPS + tables.steps[rolls, boxes]) * LANES).astype(np.uint16),
            plain[rolls, boxes].astype(np.float32),
        )


def part(function: FunctionT) -> FunctionT:
    """A piece of a kernel. It compiles faster than a whole one, and counts no references."""
    return cast(FunctionT, register_jitable(error_model="numpy", _nrt=False)(function))


def new_rows(lattices: int) -> Array:
    return aligned_zeros((LATTICE + lattices * HANDFULS) * LANES, np.float32)


@part
def _look_ahead(
    scoring: Scoring, values: Array, lower: int, upper: int, rows: Array, lane: int
) -> float:
    """Fill a lane with the value left after each step in each box. Returns its floor."""
    upper_after, lower_after = scoring.upper_after, scoring.lower_after
    floor = -np.inf
    for box in range(UPPER):
        value = values[lower, upper_after[upper, box, 0]]
        floor = value if value > floor else floor
        is_open = value > -np.inf
        rows[(GATES + 2 * box) * LANES + lane] = 0 if is_open else -np.inf
        rows[(GATES + 2 * box + 1) * LANES + lane] = -np.inf if is_open else 0
    for box in range(lower_after.shape[1]):
        if lower_after[lower, box, 0] >= 0:
            value = values[lower_after[lower, box, 0], upper]
            floor = value if value > floor else floor

    for box in range(UPPER):
        for step in range(STEPS):
            value = values[lower, upper_after[upper, box, step]]
            rows[(box * STEPS + step) * LANES + lane] = value - floor
    for box in range(lower_after.shape[1]):
        for step in range(2):
            after = lower_after[lower, box, step]
            value = values[after, upper] if after >= 0 else -np.inf
            rows[((UPPER + box) * STEPS + step) * LANES + lane] = value - floor
    return floor


@part
def _score_rolls(scoring: Scoring, lower: int, rows: Array) -> None:
    """Give each roll the value of its best box."""
    # Points in a box are never worse than a zero there, so every roll may start from the floor.
    for handful in range(KEEPS, HANDFULS):
        store(rows, (LATTICE + handful) * LANES, splat(rows, 0, LANES))
    boxes = scoring.steps.shape[1]
    rolls, sources, points = scoring.rolls, scoring.sources, scoring.points
    for box in range(boxes):
        if box < UPPER or scoring.lower_after[lower, box - UPPER, 0] >= 0:
            for entry in range(scoring.box_starts[box], scoring.box_starts[box + 1]):
                value = load(rows, sources[entry], LANES) + splat(rows, points[entry], LANES)
                store(rows, rolls[entry], maximum(value, load(rows, rolls[entry], LANES)))

    # Five alike may be a joker, which goes by whether its own upper box is filled.
    for own_box in range(UPPER):
        roll = _YACHTS[own_box]
        best = splat(rows, -np.inf, LANES)
        for filled in range(2):
            gate = load(rows, (GATES + 2 * own_box + filled) * LANES, LANES)
            for box in range(boxes):
                left = load(rows, (box * STEPS + scoring.steps[roll, box]) * LANES, LANES)
                gain = splat(
                    rows, scoring.gains[scoring.situation[lower], filled, roll, box], LANES
                )
                best = maximum(best, left + gain + gate)
        store(rows, (LATTICE + KEEPS + roll) * LANES, best)


@part
def _average_keeps(rows: Array, start: int) -> None:
    """A keep is worth the mean of the six handfuls that one more die makes of it."""
    for keep in range(KEEPS - 1, -1, -1):
        total = load(rows, start + _LARGER[keep, 0], LANES)
        for face in range(1, UPPER):
            total += load(rows, start + _LARGER[keep, face], LANES)
        store(rows, start + keep * LANES, total / splat(rows, UPPER, LANES))


@part
def _choose_keeps(rows: Array, source: int, target: int) -> None:
    """Give each handful the value of the best keep within it."""
    for handful in range(HANDFULS):
        best = load(rows, source + handful * LANES, LANES)
        for die in range(DICE):
            if _SMALLER[handful, die] == _NONE:
                break
            best = maximum(best, load(rows, target + _SMALLER[handful, die], LANES))
        store(rows, target + handful * LANES, best)


@kernel
def weigh_turns(
    scoring: Scoring, values: Array, states: Array, rolls: int, rows: Array, results: Array
) -> None:
    """Put the value of a turn from each state in `results`, given `values` after the turn."""
    width = values.shape[1]
    stride = HANDFULS * LANES if len(rows) > (LATTICE + HANDFULS) * LANES else 0
    first = 0
    while first < len(states):
        lower = states[first] // width
        lanes = 0
        while lanes < LANES and first + lanes < len(states):
            upper = states[first + lanes] - lower * width
            if not 0 <= upper < width:
                break
            results[first + lanes] = _look_ahead(scoring, values, lower, upper, rows, lanes)
            lanes += 1
        _score_rolls(scoring, lower, rows)
        start = LATTICE * LANES
        for roll in range(rolls):
            if roll > 0:
                _choose_keeps(rows, start, start + stride)
                start += stride
            _average_keeps(rows, start)
        for lane in range(lanes):
            results[first + lane] += rows[start + lane]
        first += lanes

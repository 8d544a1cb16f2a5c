"""The kernels that weigh every choice of a turn, for sixteen states at a time, and play it.

They work in one array of rows, with a lane for each state in each row. A row holds float32 points
above the state's floor, which is the best value left after a zero. Small numbers lose little
to rounding, and the floor is added back in float64.
"""

from typing import Any, NamedTuple

import numpy as np

from noripan.core.numeric.kernels import kernel, part
from noripan.core.numeric.vectors import aligned_zeros, load, maximum, multiply_add, splat, store
from noripan.yacht.boxes import DICE, Box
from noripan.yacht.exact import lattice
from noripan.yacht.exact.states import STEPS, UPPER, YACHTS, Array, RuleArrays

LANES = 16

KEEPS = len(lattice.KEEPS)
HANDFULS = len(lattice.HANDFULS)

# The rows: the value left after each step in each box; for each upper box, a gate that is 0 if
# it is open and one that is 0 if it is filled; then one or more lattices.
GATES = len(Box) * STEPS
LATTICE = GATES + UPPER * 2

STOP_MARGIN = 1 + 2**-20
"""A keep must beat the best box by this factor, or rounding alone would have dice rolled."""

SCORE_BITS = 16
"""A simulated game is one integer: its state, then this many bits for its points so far."""

_NONE = 0xFFFF
_LARGER = (lattice.LARGER * LANES).astype(np.uint16)
_SMALLER = np.array(
    [[row * LANES for row in rows] + [_NONE] * (DICE - len(rows)) for rows in lattice.SMALLER],
    np.uint16,
)
_WAYS = np.bincount(lattice.landings(0)).astype(np.float32)
_THROWS = lattice.THROWS
_YACHTS = np.array(YACHTS)
_KEEPS_WITHIN = lattice.KEEPS_WITHIN
_FIRST_DIE = lattice.FIRST_DIE


class Scoring(NamedTuple):
    """What weighing a turn needs of `RuleArrays`.

    An offer is a way to score: the row `target` becomes the better of the row `rival`, and the row
    `source` plus points. The upper boxes' offers come first, then each lower box's.
    """

    upper_after: Array
    lower_after: Array
    situation: Array
    steps: Array
    gains: Array
    offer_starts: Array
    offer_rows: Array
    offer_points: Array

    @classmethod
    def of(cls, arrays: RuleArrays) -> "Scoring":
        lower_boxes = range(UPPER, len(arrays.rules.boxes))
        groups = [_upper_offers(arrays), *(_lower_offers(arrays, box) for box in lower_boxes)]
        offers = np.concatenate(groups)
        return cls(
            np.ascontiguousarray(arrays.upper.after, np.uint16),
            np.ascontiguousarray(arrays.lower.after, np.int16),
            arrays.situation.astype(np.uint8),
            arrays.steps.astype(np.uint8),
            arrays.gains,
            np.cumsum([0, *map(len, groups)]).astype(np.uint32),
            (offers[:, :3] * LANES).astype(np.uint16),
            offers[:, 3].astype(np.float32),
        )


def _upper_offers(arrays: RuleArrays) -> Array:
    """A handful scores its highest face, or what the other dice score. That takes fewer offers
    than six for each roll."""
    faces, counts, others = lattice.HIGHEST_FACE.T
    boxes = faces - 1
    targets, rivals = LATTICE + np.arange(1, HANDFULS), LATTICE + others
    sources = boxes * STEPS + counts
    return np.column_stack([targets, rivals, sources, arrays.upper_pays[boxes, counts]])


def _lower_offers(arrays: RuleArrays, box: int) -> Array:
    """One for each roll that scores in the box."""
    points = arrays.points[0, 0, :, box]
    rolls = np.flatnonzero(points)
    targets = LATTICE + KEEPS + rolls
    sources = box * STEPS + arrays.steps[rolls, box]
    return np.column_stack([targets, targets, sources, points[rolls]])


class Playing(NamedTuple):
    """What playing a turn needs besides. A keep and a throw lead to the roll at
    `landings[landing_starts[keep] + throw // throws_alike[keep]]`."""

    landings: Array
    landing_starts: Array
    throws_alike: Array
    upper_filled: Array
    points: Array

    @classmethod
    def of(cls, arrays: RuleArrays) -> "Playing":
        landings = [lattice.landings(keep) for keep in range(KEEPS)]
        ways = np.array([len(rolls) for rolls in landings])
        return cls(
            np.concatenate(landings).astype(np.uint8),
            (ways.cumsum() - ways).astype(np.uint32),
            (lattice.THROWS // ways).astype(np.uint32),
            np.ascontiguousarray(arrays.upper.filled, np.uint8),
            arrays.points.astype(np.uint16),
        )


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
def _with_points(rows: Array, place: int, points: float, floors: Array | None) -> Any:
    left, gain = load(rows, place, LANES), splat(rows, points, LANES)
    if floors is None:
        return left + gain
    return left * (splat(rows, 1, LANES) + gain) + load(floors, 0, LANES) * gain


@part
def _score_rolls(scoring: Scoring, lower: int, rows: Array, floors: Array | None) -> None:
    """Give each roll the value of its best box."""
    # Points in a box are never worse than a zero there, so every roll may start from the floor.
    store(rows, LATTICE * LANES, splat(rows, 0, LANES))
    starts, places, points = scoring.offer_starts, scoring.offer_rows, scoring.offer_points
    for group in range(len(starts) - 1):
        if group == 0 or scoring.lower_after[lower, group - 1, 0] >= 0:
            for offer in range(starts[group], starts[group + 1]):
                value = _with_points(rows, places[offer, 2], points[offer], floors)
                store(rows, places[offer, 0], maximum(value, load(rows, places[offer, 1], LANES)))

    # Five alike may be a joker, which goes by whether its own upper box is filled.
    for own_box in range(UPPER):
        roll = _YACHTS[own_box]
        best = splat(rows, -np.inf, LANES)
        for filled in range(2):
            gate = load(rows, (GATES + 2 * own_box + filled) * LANES, LANES)
            for box in range(scoring.steps.shape[1]):
                place = (box * STEPS + scoring.steps[roll, box]) * LANES
                gain = scoring.gains[scoring.situation[lower], filled, roll, box]
                best = maximum(best, _with_points(rows, place, gain, floors) + gate)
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


@part
def weigh_keeps(rows: Array, start: int, stride: int, rolls: int) -> int:
    """From what each roll is worth as it stands, in the lattice at `start`, to what each keep is.

    The keeps with n throws to come go n - 1 strides on. Returns where the last lattice starts: its
    empty handful is the value of the whole turn.
    """
    for roll in range(rolls):
        if roll > 0:
            _choose_keeps(rows, start, start + stride)
            start += stride
        _average_keeps(rows, start)
    return start


@part
def weigh_whole_turn(rows: Array, rolls: int) -> Any:
    """As `weigh_keeps` in one lattice at the start of `rows`, but only the whole turn's value.
    That needs just a mean over the rolls from the first throw."""
    for _reroll in range(rolls - 1):
        _average_keeps(rows, 0)
        _choose_keeps(rows, 0, 0)
    even = odd = splat(rows, 0, LANES)  # two sums, so that neither waits for the other
    for roll in range(0, HANDFULS - KEEPS, 2):
        place = (KEEPS + roll) * LANES
        even = multiply_add(load(rows, place, LANES), splat(rows, _WAYS[roll], LANES), even)
        place += LANES
        odd = multiply_add(load(rows, place, LANES), splat(rows, _WAYS[roll + 1], LANES), odd)
    return (even + odd) / splat(rows, _THROWS, LANES)


@kernel
def weigh_turns(
    scoring: Scoring,
    values: Array,
    states: Array,
    rolls: int,
    rows: Array,
    results: Array,
    floors: Array | None,
) -> None:
    """Put the value of a turn from each state in `results`, given `values` after the turn.

    Neighbouring states with one lower half go through together. If `rows` has a lattice for each
    roll, the last such group's are left there: the first holds each roll's best box, and the nth
    holds each keep's value with n rerolls left.

    Given room for each lane's floor in `floors`, points are rates: they multiply a value by one
    more than themselves, in place of adding to it.
    """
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
            if floors is not None:
                floors[lanes] = results[first + lanes]
            lanes += 1
        _score_rolls(scoring, lower, rows, floors)
        start = weigh_keeps(rows, LATTICE * LANES, stride, rolls)
        for lane in range(lanes):
            results[first + lane] += rows[start + lane]
        first += lanes


@part
def landing(playing: Playing, keep: int, throw: int) -> int:
    roll: int = playing.landings[playing.landing_starts[keep] + throw // playing.throws_alike[keep]]
    return roll


@part
def _last_roll(
    playing: Playing, throws: Array, game: int, rerolls_planned: int, rows: Array, lane: int
) -> int:
    """The roll on which a game's turn ends."""
    keep = 0
    for throw in range(throws.shape[1]):
        roll = landing(playing, keep, throws[game, throw])
        rerolls = min(throws.shape[1] - 1 - throw, rerolls_planned)
        if rerolls == 0:
            break
        start = (LATTICE + (rerolls - 1) * HANDFULS) * LANES + lane
        best = np.float32(-np.inf)
        for choice in range(_KEEPS_WITHIN.shape[1]):
            kept = _KEEPS_WITHIN[roll, choice]
            value = rows[np.uintp(start + kept * LANES)]
            keep = kept if value > best else keep
            best = value if value > best else best
        if best <= rows[(LATTICE + KEEPS + roll) * LANES + lane] * STOP_MARGIN:
            break
    return roll


@part
def _write_roll(
    scoring: Scoring,
    playing: Playing,
    lower: int,
    upper: int,
    roll: int,
    rows: Array,
    lane: int,
    boxes: Array,
) -> tuple[int, int, int]:
    """Score a roll in its best box. Returns the halves that follow, and the points gained."""
    situation, filled = scoring.situation[lower], playing.upper_filled[upper, _FIRST_DIE[roll]]
    chosen, best = 0, np.float32(-np.inf)
    for box in range(scoring.steps.shape[1]):
        left = rows[np.uintp((box * STEPS + scoring.steps[roll, box]) * LANES + lane)]
        value = left + scoring.gains[situation, filled, roll, box]
        chosen = box if value > best else chosen
        best = value if value > best else best
    points = playing.points[situation, filled, roll, chosen]
    boxes[0, chosen] += points
    boxes[1, chosen] += points == 0
    if chosen < UPPER:
        upper = scoring.upper_after[upper, chosen, scoring.steps[roll, chosen]]
    else:
        lower = scoring.lower_after[lower, chosen - UPPER, scoring.steps[roll, chosen]]
    return lower, upper, int(scoring.gains[situation, filled, roll, chosen])


@kernel
def play_turns(
    scoring: Scoring,
    playing: Playing,
    values: Array,
    rerolls_planned: int,
    games: Array,
    throws: Array,
    rows: Array,
    boxes: Array,
) -> None:
    """Play a turn of each game, and add each box's points and zeros to the two rows of `boxes`.

    The games come sorted, so that those in one state share its weighing.
    """
    width = values.shape[1]
    states, results = np.empty(LANES, np.intp), np.empty(LANES)
    first = 0
    while first < len(games):
        states[0] = games[first] >> SCORE_BITS
        lower = states[0] // width
        lanes, end = 1, first
        while end < len(games):
            state = games[end] >> SCORE_BITS
            if state != states[lanes - 1]:
                if lanes == LANES or state >= (lower + 1) * width:
                    break
                states[lanes] = state
                lanes += 1
            end += 1
        weigh_turns(scoring, values, states[:lanes], max(rerolls_planned, 1), rows, results, None)

        lane = 0
        for game in range(first, end):
            lane += games[game] >> SCORE_BITS != states[lane]
            roll = _last_roll(playing, throws, game, rerolls_planned, rows, lane)
            next_lower, next_upper, gain = _write_roll(
                scoring, playing, lower, states[lane] - lower * width, roll, rows, lane, boxes
            )
            games[game] += ((next_lower * width + next_upper - states[lane]) << SCORE_BITS) + gain
        first = end

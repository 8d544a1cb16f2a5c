"""The choices of one player in one turn: by chance, and by points where the chances are equal.

The lattice carries the chance in one lane and the points in another.
"""

import numpy as np

from noripan.core.numeric.kernels import kernel
from noripan.yacht.boxes import FACES
from noripan.yacht.exact import lattice
from noripan.yacht.exact.kernels import HANDFULS, KEEPS, LANES, part
from noripan.yacht.exact.states import Array
from noripan.yacht.winning.ends import (
    FORBIDDEN,
    LATTICE_SIZE,
    Ends,
    Turn,
    list_ends,
    place_of,
    weigh_ends,
)

CHANCE_LANE, POINTS_LANE = 0, 1
STOP = -1
"""In place of a keep: score the roll."""

_KEEPS_WITHIN = lattice.KEEPS_WITHIN
_KEEP_COUNTS = np.array([len(set(keeps)) for keeps in lattice.KEEPS_WITHIN.tolist()])
_LARGER = lattice.LARGER.astype(np.uint16)
_FACES = len(FACES)

# A point is worth about what float32 loses of a chance, and a trifle where there is no chance.
_POINT_SHARE, _POINT_FLOOR = 2e-7, 1e-12
_STOP_POINTS = 2e-5
"""A keep must beat the best box by this, or rounding alone would have dice rolled."""


@part
def _merit(chance: float, points: float) -> float:
    return chance + points * (chance * _POINT_SHARE + _POINT_FLOOR)


@part
def weigh_choices(ends: Ends, means: Array, state: int, turn: Turn) -> None:
    """Weigh a turn whose listed ends have their chances. `means` is a solution's values, flat."""
    for end in turn.listed[: turn.sizes[1]]:
        points = ends.gains[end] + means[turn.after[end]] - means[state]
        turn.worth[end * LANES + POINTS_LANE] = points
    weigh_ends(ends, state, turn, LATTICE_SIZE)


@part
def best_end(ends: Ends, lower: int, upper: int, roll: int, turn: Turn) -> tuple[int, int, float]:
    """The box for a roll, its end, and the merit that a keep must beat."""
    choices = ends.number[place_of(ends, lower, upper, roll)]
    chosen, best = 0, -np.inf
    for box in turn.open_boxes[: turn.sizes[0]]:
        place = choices[box] * LANES
        if choices[box] != FORBIDDEN:
            points = np.float64(turn.worth[place + POINTS_LANE]) + _STOP_POINTS
            merit = _merit(turn.worth[place + CHANCE_LANE], points)
            chosen = box if merit > best else chosen
            best = merit if merit > best else best
    return chosen, choices[chosen], best


@part
def _keep_merit(turn: Turn, rerolls: int, keep: int) -> float:
    place = np.uintp((rerolls - 1) * LATTICE_SIZE + keep * LANES)
    return _merit(turn.rows[place:][CHANCE_LANE], turn.rows[place:][POINTS_LANE])


@part
def best_keep(turn: Turn, roll: int, rerolls: int, to_beat: float) -> int:
    """Or `STOP`. Of equal keeps, the largest."""
    chosen = STOP
    for keep in _KEEPS_WITHIN[roll, : _KEEP_COUNTS[roll] if rerolls else 0]:
        merit = _keep_merit(turn, rerolls, keep)
        chosen = keep if merit > to_beat else chosen
        to_beat = merit if merit > to_beat else to_beat
    return chosen


@part
def follow_choices(ends: Ends, state: int, turn: Turn, handful: int, throws: int) -> None:
    """Find the `odds` of each end. The first of the `throws` completes the handful."""
    lower, upper = divmod(state, ends.width)
    for end in turn.listed[: turn.sizes[1]]:
        turn.odds[end] = 0
    held, kept = turn.held, turn.kept
    for other in range(HANDFULS):
        kept[other] = other == handful
    for rerolls in range(throws - 1, -1, -1):
        for other in range(HANDFULS):
            held[other], kept[other] = kept[other], 0
        for keep in range(KEEPS):
            if held[keep] > 0:
                share = held[keep] * (1 / _FACES)
                for face in range(_FACES):
                    held[_LARGER[keep, face]] += share
        for roll in range(HANDFULS - KEEPS):
            chance = held[KEEPS + roll]
            if chance > 0:
                _box, best, merit = best_end(ends, lower, upper, roll, turn)
                keep = best_keep(turn, roll, rerolls, merit)
                if keep == STOP:
                    turn.odds[best] += chance
                else:
                    kept[keep] += chance


@kernel
def open_turn(ends: Ends, state: int, turn: Turn) -> int:
    """List a turn's ends, and count them."""
    return list_ends(ends, state, turn)


@kernel
def weigh_turn(ends: Ends, means: Array, state: int, turn: Turn) -> None:
    weigh_choices(ends, means, state, turn)


@kernel
def choose(ends: Ends, state: int, turn: Turn, roll: int, rerolls: int) -> tuple[int, int]:
    """The keep or `STOP`, and the best box."""
    box, _end, merit = best_end(ends, state // ends.width, state % ends.width, roll, turn)
    return best_keep(turn, roll, rerolls, merit), box


@kernel
def follow(ends: Ends, state: int, turn: Turn, handful: int, throws: int) -> None:
    follow_choices(ends, state, turn, handful, throws)

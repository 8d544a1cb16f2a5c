"""The choices of one player in one turn: by chance, and by points where the chances are equal.

The lattice carries the chance in one lane and the points in another.
"""

import numpy as np

from noripan.core.numeric.kernels import kernel, part
from noripan.yacht.boxes import DICE, FACES
from noripan.yacht.exact import lattice
from noripan.yacht.exact.kernels import HANDFULS, KEEPS, LANES, weigh_keeps
from noripan.yacht.exact.states import Array
from noripan.yacht.winning.turn.ends import (
    FORBIDDEN,
    LATTICE_SIZE,
    LISTED,
    OPEN_BOXES,
    ROLLS,
    Ends,
    Turn,
    list_ends,
    place_of,
    score_rolls,
)

CHANCE_LANE, POINTS_LANE = 0, 1
STOP = -1
"""In place of a keep: score the roll."""

_KEEPS_WITHIN = lattice.KEEPS_WITHIN
_LARGER = lattice.LARGER.astype(np.uint16)
_SMALLER = np.array(lattice.padded([[0], *lattice.SMALLER[1:]]), np.uint16)
_FACES = len(FACES)

# A point is worth about what float32 loses of a chance, and a trifle where there is no chance.
_POINT_SHARE, _POINT_FLOOR = 2e-7, 1e-12
_STOP_POINTS = 2e-5
"""A keep must beat the best box by this, or rounding alone would have dice rolled."""

# A rank is one integer: a choice's merit, then its tag. So a maximum finds both, and of equal
# choices it takes the top box, or else the largest keep.
_RANK_UNIT = 2.0**-62
_TAGS = 256
_LAST_TAG = _TAGS - 1
_LOWEST_RANK = -(2**63)


@part
def _rank(values: Array, place: int, more_points: float) -> int:
    """Without a tag, for the lanes at a place."""
    chance = np.float64(values[np.uintp(place + CHANCE_LANE)])
    points = values[np.uintp(place + POINTS_LANE)] + more_points
    return int((chance + points * (chance * _POINT_SHARE + _POINT_FLOOR)) / _RANK_UNIT) & -_TAGS


@part
def _keep_rank(turn: Turn, rerolls: int, keep: int) -> int:
    return _rank(turn.rows, (rerolls - 1) * LATTICE_SIZE + keep * LANES, 0.0) + keep


@part
def weigh_choices(ends: Ends, means: Array, state: int, turn: Turn) -> None:
    """Weigh a turn whose listed ends have their chances. `means` is a solution's values, flat."""
    turn.end_ranks[FORBIDDEN] = _LOWEST_RANK
    for end in turn.listed[: turn.counts[LISTED]]:
        points = ends.gains[end] + means[turn.after[end]] - means[state]
        turn.worth[end * LANES + POINTS_LANE] = points
        turn.end_ranks[end] = _rank(turn.worth, end * LANES, _STOP_POINTS) + _LAST_TAG
        turn.end_ranks[end] -= ends.boxes[end]
    score_rolls(ends, state, turn)
    weigh_keeps(turn.rows, 0, LATTICE_SIZE, ends.rolls)


@part
def best_end(ends: Ends, lower: int, upper: int, roll: int, turn: Turn) -> tuple[int, int]:
    """The end for a roll, and the rank that a keep must beat."""
    choices, best = ends.number[place_of(ends, lower, upper, roll)], _LOWEST_RANK
    for box in turn.open_boxes[: turn.counts[OPEN_BOXES]]:
        best = max(best, turn.end_ranks[choices[box]])
    return choices[_LAST_TAG - (best & _LAST_TAG)], best


@part
def best_keep(turn: Turn, roll: int, rerolls: int, to_beat: int) -> int:
    """Or `STOP`."""
    best = _LOWEST_RANK
    if rerolls:
        for keep in _KEEPS_WITHIN[roll]:
            best = max(best, _keep_rank(turn, rerolls, keep))
    return best & _LAST_TAG if best > to_beat else STOP


@part
def _rank_best_keeps(turn: Turn, rerolls: int) -> None:
    """For every handful at once, from the handfuls with one die less."""
    ranks = turn.keep_ranks
    ranks[0] = _LOWEST_RANK
    for handful in range(HANDFULS):
        best = _keep_rank(turn, rerolls, handful) if handful < KEEPS else _LOWEST_RANK
        for die in range(DICE):
            best = max(best, ranks[_SMALLER[handful, die]])
        ranks[handful] = best


@part
def _throw(turn: Turn) -> None:
    """From the chances of what is `kept` to those of what is then `held`, a die at a time."""
    for handful in range(HANDFULS):
        turn.held[handful], turn.kept[handful] = turn.kept[handful], 0
    for keep in range(KEEPS):
        share = turn.held[keep] * (1 / _FACES)
        for face in range(_FACES):
            turn.held[_LARGER[keep, face]] += share


@part
def follow_choices(ends: Ends, state: int, turn: Turn, handful: int, throws: int) -> None:
    """Find the `likelihood` of each end. The first of the `throws` completes the handful."""
    lower, upper = divmod(state, ends.width)
    for end in turn.listed[: turn.counts[LISTED]]:
        turn.likelihood[end] = 0
    for roll in range(ROLLS):
        turn.best_ends[roll], turn.roll_ranks[roll] = best_end(ends, lower, upper, roll, turn)
    turn.kept[handful] = 1
    for rerolls in range(throws - 1, -1, -1):
        _throw(turn)
        if rerolls:
            _rank_best_keeps(turn, rerolls)
        for roll in range(ROLLS):
            rank, chance = turn.keep_ranks[KEEPS + roll], turn.held[KEEPS + roll]
            if rerolls and rank > turn.roll_ranks[roll]:
                turn.kept[rank & _LAST_TAG] += chance
            else:
                turn.likelihood[turn.best_ends[roll]] += chance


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
    end, rank = best_end(ends, state // ends.width, state % ends.width, roll, turn)
    return best_keep(turn, roll, rerolls, rank), ends.boxes[end]


@kernel
def follow(ends: Ends, state: int, turn: Turn, handful: int, throws: int) -> None:
    follow_choices(ends, state, turn, handful, throws)

"""What can still happen to some cards: the states within reach, and the points on the way."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from noripan.core.numeric.kernels import kernel
from noripan.yacht.exact.states import Array, RuleArrays
from noripan.yacht.winning.turn.ends import Ends, Turn, list_ends

_FEWEST, _MOST, _TO_COME = range(3)


class Layer(NamedTuple):
    """The states within reach that have one number of boxes open, in order."""

    states: Array
    fewest: Array
    """The fewest points gained on the way there."""
    most: Array
    to_come: Array
    """The most points that can be gained from there."""


def within_reach(arrays: RuleArrays, ends: Ends, roots: Sequence[int] | Array) -> list[Layer]:
    """A layer for each number of open boxes, from none to the most that a root has."""
    turn, roots = Turn.for_ends(ends), np.unique(roots)
    open_boxes = arrays.open_boxes(roots)
    # Only the pages that the states in reach fall on are ever touched.
    seen, found = np.zeros(arrays.state_count, bool), np.empty(arrays.state_count, np.int64)
    points = np.empty((arrays.state_count, 3), np.int32)

    layers: list[Array] = []
    reached = found[:0]
    for count in range(open_boxes.max(), -1, -1):
        entering = roots[open_boxes == count]
        layers.insert(0, np.sort(np.append(reached, entering[~seen[entering]])))
        points[entering] = 0
        reached = found[: _step_forward(ends, layers[0], seen, points, found, turn)]
    for states in layers:
        _step_back(ends, states, points, turn)
    return [Layer(states, *points[states].T) for states in layers]


@kernel
def _step_forward(
    ends: Ends, states: Array, seen: Array, points: Array, found: Array, turn: Turn
) -> int:
    """Put the states that a turn leads to in `found`, and count them."""
    count = 0
    for state in states:
        for end in turn.listed[: list_ends(ends, state, turn)]:
            after = turn.after[end]
            fewest = points[state, _FEWEST] + turn.gains[end]
            most = points[state, _MOST] + turn.gains[end]
            if seen[after]:
                fewest, most = min(fewest, points[after, _FEWEST]), max(most, points[after, _MOST])
            else:
                seen[after], found[count] = True, after
                count += 1
            points[after, _FEWEST], points[after, _MOST] = fewest, most
    return count


@kernel
def _step_back(ends: Ends, states: Array, points: Array, turn: Turn) -> None:
    for state in states:
        most = 0
        for end in turn.listed[: list_ends(ends, state, turn)]:
            most = max(most, turn.gains[end] + points[turn.after[end], _TO_COME])
        points[state, _TO_COME] = most

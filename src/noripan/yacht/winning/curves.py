"""Estimated rows, for turns too early for the true ones.

The points to come have perfect play's mean and variance. Yachts are rare and large, and give them a
tail that one normal curve would miss, so there is a curve for each number of yachts still to come.
"""

import math

import numpy as np

from noripan.yacht.boxes import Box
from noripan.yacht.engine.card import with_only_open
from noripan.yacht.exact.kernels import LANES
from noripan.yacht.exact.mean import bonus_chances
from noripan.yacht.exact.states import YACHTS, Array
from noripan.yacht.winning.estimates import WHOLE_POINTS
from noripan.yacht.winning.solver import ChanceSolver
from noripan.yacht.winning.tables.table import Table

_YACHT_COUNTS = np.arange(4)
"""The last stands for that many or more."""
_EFFORT = 0.85
"""A turn makes a yacht this often, as a share of one that tries for nothing else."""
_DEVIATIONS = 5

# The share of the variance that is left to each curve, whatever the outcomes explain.
_LEAST_REST, _LEAST_REST_FOR_A_TARGET = 0.2, 0.1

# Fitted to the true rows of cards with seven to eleven boxes open.
_PLAYING_FOR_IT = 0.2
"""Playing for a target reaches it as often as this many standard deviations more would."""
_BONUS_STEP = 1.2
"""A game with the upper bonus leads one without by this many bonuses: its boxes hold more too."""


def curve_table(solver: ChanceSolver, states: Array, *, for_target: bool = False) -> Table:
    """A target reads a single cell, so the step at the upper bonus counts. For a win, the
    opponents' scores smooth it away."""
    states = np.unique(states)
    variance = solver.variances[states] + WHOLE_POINTS
    mean = solver.means[states] - solver.ends.upper_bonus[states % solver.ends.width]
    least_rest = _LEAST_REST

    # By state and outcome.
    weights, points = _yachts_to_come(solver, states)
    if for_target:
        mean = mean + _PLAYING_FOR_IT * np.sqrt(variance)
        if solver.rules.upper_bonus:
            weights, points = _with_and_without_bonus(solver, states, weights, points)
            least_rest = _LEAST_REST_FOR_A_TARGET
    above_mean = points - (weights * points).sum(axis=1, keepdims=True)
    explained = (weights * above_mean**2).sum(axis=1)
    deviation = np.sqrt(np.maximum(variance - explained, least_rest * variance))[:, None]
    centres = mean[:, None] + above_mean

    length = min(math.ceil((centres + _DEVIATIONS * deviation).max()), solver.arrays.most_points)
    needs = np.arange(1, length + 1, dtype=np.float32)
    cells = np.zeros((len(states), LANES + length + LANES), np.float32)
    cells[:, :LANES] = 1
    for outcome in range(weights.shape[1]):
        spare = (centres[:, [outcome]] + 0.5).astype(np.float32) - needs
        cells[:, LANES:-LANES] += weights[:, [outcome]] * _normal(spare / np.float32(deviation))
    starts = np.arange(len(states)) * cells.shape[1] + LANES
    lowest, lengths = (np.full(len(states), each, np.int32) for each in (1, length))
    return Table(states, starts, lowest, lengths, cells.ravel().clip(max=1))


def _yachts_to_come(solver: ChanceSolver, states: Array) -> tuple[Array, Array]:
    """By state and number of yachts: its chance, and the points of the box and extra bonuses."""
    rules, arrays = solver.rules, solver.arrays
    weights = np.zeros((len(states), len(_YACHT_COUNTS)), np.float32)
    place = rules.boxes.index(Box.YACHT) if Box.YACHT in rules.boxes else None
    pay = 0 if place is None else arrays.points[0, 0, YACHTS, place].mean()
    if not pay:
        weights[:, 0] = 1
        return weights, np.zeros(weights.shape)

    rate = _EFFORT * solver.solution.points_to_come(with_only_open(rules, Box.YACHT)) / pay
    turns = arrays.open_boxes(states)
    weights[:, 0] = (1 - rate) ** turns
    for count in _YACHT_COUNTS[1:-1]:
        weights[:, count] = weights[:, count - 1] * (turns - count + 1) / count * rate / (1 - rate)
    weights[:, -1] = 1 - weights.sum(axis=1)

    lower = states // arrays.width
    is_open = ~arrays.lower.filled[lower, list(rules.pays).index(Box.YACHT)]
    extras = rules.extra_yacht_bonus * _YACHT_COUNTS
    if_open = np.append(0, pay + extras[:-1])
    points = np.outer(is_open, if_open) + np.outer(arrays.lower.earns[lower], extras)
    return weights.clip(min=0), points


def _with_and_without_bonus(
    solver: ChanceSolver, states: Array, weights: Array, points: Array
) -> tuple[Array, Array]:
    """Each outcome twice. Where the bonus is settled, one of the two has no weight."""
    earned = bonus_chances(solver.rules)[states, None].astype(np.float32)
    step = _BONUS_STEP * solver.rules.upper_bonus
    return np.hstack([weights * earned, weights * (1 - earned)]), np.hstack([points + step, points])


def _normal(deviations: Array) -> Array:
    """The normal distribution function, within 0.0002. NumPy has no erf."""
    chances: Array = 0.5 + 0.5 * np.tanh(deviations * (0.79788 + 0.035677 * deviations**2))
    return chances

"""Win chances from each player's own outlook, as if the players' scores were independent.

A player's row of a table is read as the tail of their score's distribution (Pawlewicz, "Nearly
optimal computer play in multi-player Yahtzee"). Without a table, a score is one normal curve. That
is quick, and good for ranking early moves, but too rough a figure to show.
"""

import math
from typing import NamedTuple

import numpy as np

from noripan.core.numeric.kernels import kernel, part
from noripan.core.numeric.vectors import load, multiply_add, splat, store
from noripan.yacht.exact.kernels import LANES
from noripan.yacht.exact.states import Array
from noripan.yacht.winning.tables.table import Table, find_row
from noripan.yacht.winning.turn.choices import CHANCE_LANE
from noripan.yacht.winning.turn.ends import LISTED, Ends, Turn

# Gauss-Legendre on 0..1, exact up to the fifth power, and so for five opponents.
_NODES = 0.5 + math.sqrt(0.15) * np.array([-1, 0, 1])
_WEIGHTS = np.array([5, 8, 5]) / 18

WHOLE_POINTS = 1 / 12
"""The variance that turns a whole score into a continuous one, and keeps every curve wide."""


class Forecast(NamedTuple):
    """How each state's score is spread: by `table` if it has any rows, or else by the curve."""

    means: Array
    variances: Array
    table: Table
    opponents: Table
    """The rows of the opponents, who may be expected to play otherwise."""
    adapting: float = 1.0
    """The share of the player's own rows that comes from `table`, and the rest from those."""


class WinShares(NamedTuple):
    """Room for a player's share of the win, given what the opponents may yet score."""

    by_gain: Array
    """By the points that the player gains from now on."""
    rises: Array
    """What the last of those points adds to it."""
    lanes: Array

    @classmethod
    def up_to(cls, most_points: int) -> "WinShares":
        size = 2 * (most_points + LANES)  # an estimated row may be as long after a gain
        return cls(np.zeros(size), np.zeros(size, np.float32), np.zeros(LANES, np.float32))


@part
def _above(mean: float, variance: float) -> float:
    """The chance that a normal variable is positive."""
    return 0.5 * math.erfc(-mean / math.sqrt(2 * variance))


@part
def _curve(ends: Ends, forecast: Forecast, state: int, total: int) -> tuple[float, float]:
    mean = total - ends.upper_bonus[state % ends.width] + forecast.means[state]
    return mean, forecast.variances[state] + WHOLE_POINTS


@part
def _higher_of(one: tuple[float, float], other: tuple[float, float]) -> tuple[float, float]:
    """The mean and variance of the higher of two normal variables (Clark's formulas)."""
    lead, variance = one[0] - other[0], one[1] + other[1]
    leads = _above(lead, variance)
    overlap = math.sqrt(variance / (2 * math.pi)) * math.exp(-lead * lead / (2 * variance))
    gain = lead * leads + overlap
    square = (lead * lead + one[1]) * leads + other[1] * (1 - leads) + lead * overlap
    return other[0] + gain, square - gain * gain


@part
def _best_opponent(
    ends: Ends, forecast: Forecast, states: Array, totals: Array
) -> tuple[float, float]:
    best = 0.0, 0.0
    for other in range(1, len(states)):
        curve = _curve(ends, forecast, states[other], totals[other])
        best = curve if other == 1 else _higher_of(best, curve)
    return best


@part
def _find_shares(
    table: Table, states: Array, totals: Array, seat: int, most: int, shares: WinShares
) -> None:
    """A tie among n players goes to each one time in n: as if each drew a number from 0 to 1.
    Given the player's number, the opponents are beaten independently."""
    by_gain, beats_all = shares.by_gain, shares.rises  # the rises are not needed until the end
    for gain in range(most + 1):
        by_gain[gain] = 0
    # With one opponent, the middle of the range does for all of it.
    for node in range(1, 2) if len(states) == 2 else range(3):
        drawn, weight = _NODES[node], 1.0 if len(states) == 2 else _WEIGHTS[node]
        for gain in range(most + 1):
            beats_all[gain] = 1
        for other in range(len(states)):
            if other != seat:
                row = find_row(table, states[other])
                start, length = table.starts[row], table.lengths[row]
                lead = totals[seat] - totals[other] - table.lowest[row]
                for gain in range(most + 1):
                    reaches = table.cells[np.uintp(start + min(max(lead + gain, -1), length))]
                    passes = table.cells[np.uintp(start + min(max(lead + gain + 1, -1), length))]
                    beats_all[gain] *= 1 - reaches + drawn * (reaches - passes)
        for gain in range(most + 1):
            by_gain[gain] += weight * beats_all[gain]
    for gain in range(1, most + 1):
        shares.rises[gain] = by_gain[gain] - by_gain[gain - 1]


@part
def _win_chance(table: Table, row: int, gained: int, shares: WinShares) -> float:
    """Each further point adds its rise, as often as the row says that it is reached."""
    total = splat(shares.lanes, 0, LANES)
    for place in range(0, table.lengths[row], LANES):
        reached = load(table.cells, table.starts[row] + place, LANES)
        total = multiply_add(reached, load(shares.rises, gained + 1 + place, LANES), total)
    store(shares.lanes, 0, total)
    chance: float = shares.by_gain[gained]
    for lane in range(LANES):
        chance += shares.lanes[lane]
    return min(max(chance, 0.0), 1.0)


@part
def estimate_ends(
    ends: Ends, forecast: Forecast, states: Array, totals: Array, turn: Turn, shares: WinShares
) -> None:
    """Give each listed end of the first player's turn its win chance."""
    table, opponents = forecast.table, forecast.opponents
    listed = turn.listed[: turn.counts[LISTED]]
    if len(table.keys) > 0:
        _find_shares(opponents, states, totals, 0, _most_to_come(table, turn), shares)
        after, row, their_row = -1, 0, 0
        for end in listed:
            if turn.after[end] != after:
                after = turn.after[end]
                row, their_row = find_row(table, after), find_row(opponents, after)
            chance = _win_chance(table, row, turn.gains[end], shares)
            if forecast.adapting < 1:
                as_they_play = _win_chance(opponents, their_row, turn.gains[end], shares)
                chance = as_they_play + forecast.adapting * (chance - as_they_play)
            turn.worth[end * LANES + CHANCE_LANE] = chance
    else:
        rival = _best_opponent(ends, forecast, states, totals)
        for end in listed:
            own = _curve(ends, forecast, turn.after[end], totals[0] + turn.gains[end])
            chance = _above(own[0] - rival[0], own[1] + rival[1])
            turn.worth[end * LANES + CHANCE_LANE] = chance


@part
def _most_to_come(table: Table, turn: Turn) -> int:
    most, after, length = 0, -1, 0
    for end in turn.listed[: turn.counts[LISTED]]:
        if turn.after[end] != after:
            after = turn.after[end]
            length = table.lengths[find_row(table, after)]
        most = max(most, turn.gains[end] + length)
    return most


@kernel
def estimate_turn(
    ends: Ends, forecast: Forecast, states: Array, totals: Array, turn: Turn, shares: WinShares
) -> None:
    estimate_ends(ends, forecast, states, totals, turn, shares)


@kernel
def estimate_games(
    table: Table, states: Array, totals: Array, shares: WinShares, chances: Array
) -> None:
    """Every player's chance between turns. The arrays are by game and seat."""
    for game in range(len(states)):
        for seat in range(states.shape[1]):
            row = find_row(table, states[game, seat])
            _find_shares(table, states[game], totals[game], seat, table.lengths[row], shares)
            chances[game, seat] = _win_chance(table, row, 0, shares)

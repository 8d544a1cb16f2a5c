"""A bot's solo games, all a turn at a time."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from noripan.core.numeric.batches import generator
from noripan.yacht.engine.card import Card
from noripan.yacht.exact.kernels import SCORE_BITS, Playing, new_rows, play_turns
from noripan.yacht.exact.lattice import THROWS
from noripan.yacht.exact.states import Array, RuleArrays
from noripan.yacht.exact.styles import style_of
from noripan.yacht.rules import Rules
from noripan.yacht.simulation.results import Tally

CHUNK = 125_000
"""The more games in a chunk, the more of them share a state, and so the weighing of a turn."""


def play_alone(rules: Rules, level: str, games: int, seed: int) -> Tally:
    return play_side_by_side(rules, level, games, thrower(rules, games, seed))


def thrower(rules: Rules, games: int, seed: int) -> Callable[[], Array]:
    """Gives a turn's throws at each call, by game and roll."""
    draw, shape = generator(seed).integers, (games, rules.rolls)
    return lambda: draw(0, THROWS, shape, np.uint16)


def play_side_by_side(
    rules: Rules, level: str, count: int, throw: Callable[[], Array], start: Card | None = None
) -> Tally:
    """From the card `start`, only the boxes that it leaves open are tallied."""
    start = start or Card(rules)
    solution, planned = style_of(level, rules)
    arrays = solution.arrays
    playing, rows = Playing.of(arrays), new_rows(max(planned, 1))
    games = np.full(count, arrays.state(start) << SCORE_BITS, np.int64)
    boxes = np.zeros((2, len(rules.boxes)), np.int64)
    for _turn in start.open_boxes:
        games.sort()
        play_turns(solution.scoring, playing, solution.values, planned, games, throw(), rows, boxes)
    return tally_of(arrays, games, boxes, Counter())


def tally_of(arrays: RuleArrays, games: Array, boxes: Array, winners: Counter[int]) -> Tally:
    scores, counts = np.unique(totals_of(arrays, games), return_counts=True)
    histogram = Counter(dict(zip(scores.tolist(), counts.tolist(), strict=True)))
    return Tally(histogram, boxes, int(np.count_nonzero(_bonuses(arrays, games))), winners)


def totals_of(arrays: RuleArrays, games: Array) -> Array:
    totals: Array = games % (1 << SCORE_BITS) + _bonuses(arrays, games)
    return totals


def _bonuses(arrays: RuleArrays, games: Array) -> Array:
    bonuses: Array = arrays.upper.bonus[(games >> SCORE_BITS) % arrays.width]
    return bonuses

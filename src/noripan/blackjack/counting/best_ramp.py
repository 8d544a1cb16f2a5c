"""The ramp that makes the most of a spread."""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from msgspec import Struct

from noripan.blackjack.counting.ramps import Ramp
from noripan.blackjack.counting.risk import AtCount


def best_ramp(counts: Sequence[AtCount], spread: int) -> Ramp:
    """The rising ramp of whole bets from 1 to `spread` with the best score. Flat, if none wins.

    The best bets are a multiple of each count's mean over its mean square, rounded. So it is
    enough to try each multiple at which one bet rounds up.
    """
    steps = _rising_steps(counts)
    wins = np.array([step.win for step in steps])
    squares = np.array([step.square for step in steps])
    ratios = np.array([step.ratio for step in steps])
    multiples = np.append(0, (np.arange(1, spread)[:, None] + 0.500001) / ratios[ratios > 0])
    bets = np.clip(np.round(multiples[:, None] * ratios), 1, spread)  # [multiple, step]
    merits = np.maximum(bets @ wins, 0) / np.sqrt(bets**2 @ squares + math.ulp(0))
    best = zip(steps, bets[merits.argmax()], strict=True)
    return _ramp_through([(step.first, int(bet)) for step, bet in best])


class _Step(Struct, frozen=True):
    """Neighbouring counts that take one bet, and their share of a round's mean and mean square."""

    first: int
    win: float
    square: float

    @property
    def ratio(self) -> float:
        return self.win / self.square if self.square else 0.0


def _rising_steps(counts: Sequence[AtCount]) -> list[_Step]:
    """A count that did worse than the one below joins it, so luck at a rare count gets no bet."""
    steps: list[_Step] = []
    for at in counts:
        step = _Step(at.count, at.share * at.mean, at.share * at.mean_square)
        while steps and steps[-1].ratio >= step.ratio:
            below = steps.pop()
            step = _Step(below.first, below.win + step.win, below.square + step.square)
        steps.append(step)
    return steps


def _ramp_through(bets_from: list[tuple[int, int]]) -> Ramp:
    """From each count and the bet from there on. It starts at 0 unless it must rise sooner."""
    (_lowest, least), *rises = (next(run) for _, run in groupby(bets_from, lambda each: each[1]))
    if not rises:
        return Ramp()
    start, raised = min(rises[0][0] - 1, 0), dict(rises)
    bets = [least]
    for count in range(start + 1, rises[-1][0] + 1):
        bets.append(raised.get(count, bets[-1]))
    return Ramp(tuple(bets), start)

"""What a ramp wins and risks, from the results at each count."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class AtCount:
    """The rounds that began at one count. Results are in opening bets."""

    count: int
    share: float
    mean: float
    stddev: float
    win_rate: float
    loss_rate: float

    @property
    def mean_square(self) -> float:
        return self.stddev**2 + self.mean**2


def n0(mean: float, stddev: float) -> float | None:
    """The rounds after which the expected win equals one standard deviation."""
    return (stddev / mean) ** 2 if mean > 0 and stddev > 0 else None


def score(mean: float, stddev: float) -> float:
    rounds = n0(mean, stddev)
    return 1e6 / rounds if rounds else 0.0


def risk_of_ruin(mean: float, stddev: float, bankroll: float) -> float:
    """The chance of ever losing the bankroll, taking the results as a drifting random walk."""
    if not stddev:
        return float(mean < 0)
    return math.exp(-2 * max(mean, 0) * bankroll / stddev**2)


def bankroll_for(risk: float, mean: float, stddev: float) -> float:
    """What a winning game needs for this risk of ruin."""
    return -math.log(risk) * stddev**2 / (2 * mean)

"""What a simulation finds."""

import math
from collections import Counter
from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import asdict

from noripan.blackjack.counting import risk
from noripan.blackjack.counting.best_ramp import best_ramp
from noripan.blackjack.counting.ramps import Betting, Ramp, RampSource
from noripan.blackjack.counting.risk import AtCount
from noripan.blackjack.counting.systems import System
from noripan.core.display import OneRow, Row

_DECIMALS = 12


class Tally(Counter[float]):
    """How many rounds had each result."""

    @property
    def mean(self) -> float:
        return self._average(lambda net: net)

    @property
    def stddev(self) -> float:
        mean = self.mean
        return math.sqrt(self._average(lambda net: (net - mean) ** 2))

    @property
    def win_rate(self) -> float:
        return self._average(lambda net: net > 0)

    @property
    def loss_rate(self) -> float:
        return self._average(lambda net: net < 0)

    def _average(self, measure: Callable[[float], float]) -> float:
        return math.fsum(measure(net) * rounds for net, rounds in self.items()) / self.total()


Tallies = Mapping[int, Tally]
"""By the count at the bet. Without a system, every round is at 0."""


def merged(one: Tallies, other: Tallies) -> Tallies:
    both = {count: tally.copy() for count, tally in one.items()}
    for count, tally in other.items():
        both.setdefault(count, Tally()).update(tally)
    return both


class Simulation(OneRow, Struct, frozen=True):
    """Results for each round, in opening bets. A round is won, tied or lost by its net result."""

    rounds: int
    mean: float
    stddev: float
    stderr: float
    win_rate: float
    tie_rate: float
    loss_rate: float
    interrupted: bool
    histogram: Mapping[float, int]
    """The number of rounds with each result, from the lowest."""

    def __hash__(self) -> int:
        return hash(tuple(self.histogram.items()))


class CountedSimulation(Simulation, frozen=True):
    """Results for each round dealt, in units. One that is sat out is a tie."""

    system: System
    ramp: Ramp
    average_bet: float
    score: float
    """A million times the square of mean over standard deviation, or 0 for a losing game."""
    n0: float | None
    """The rounds after which the expected win equals one standard deviation, if ever."""
    bankroll: float | None
    risk_of_ruin: float | None
    counts: tuple[AtCount, ...]
    tallies: Tallies

    def _figures(self) -> Row:
        bets = ",".join(map(str, self.ramp.bets))
        betting = {"system": self.system.name, "ramp": bets, "ramp_from": self.ramp.start}
        return {**betting, **super()._figures()}

    def betting(
        self,
        ramp: RampSource | None = None,
        *,
        ramp_from: int | None = None,
        spread: int | None = None,
        bankroll: float | None = None,
    ) -> "CountedSimulation":
        """The same rounds under other bets, at once. The arguments are those of `simulate`."""
        betting = Betting.of(ramp, ramp_from, spread, bankroll)
        return counted_result(self.tallies, self.interrupted, self.system, betting)


def flat_result(tallies: Tallies, interrupted: bool) -> Simulation:
    return _summary(tallies, Ramp(), interrupted)


def counted_result(
    tallies: Tallies, interrupted: bool, system: System, betting: Betting
) -> CountedSimulation:
    rounds = sum(tally.total() for tally in tallies.values())
    counts = [
        AtCount(count, it.total() / rounds, it.mean, it.stddev, it.win_rate, it.loss_rate)
        for count, it in sorted(tallies.items())
    ]
    ramp = betting.ramp if betting.spread is None else best_ramp(counts, betting.spread)
    summary, bankroll = _summary(tallies, ramp, interrupted), betting.bankroll
    mean, stddev = summary.mean, summary.stddev
    return CountedSimulation(
        **asdict(summary),
        system=system,
        ramp=ramp,
        average_bet=math.fsum(at.share * ramp.bet(at.count) for at in counts),
        score=risk.score(mean, stddev),
        n0=risk.n0(mean, stddev),
        bankroll=bankroll,
        risk_of_ruin=None if bankroll is None else risk.risk_of_ruin(mean, stddev, bankroll),
        counts=tuple(counts),
        tallies=tallies,
    )


def _summary(tallies: Tallies, ramp: Ramp, interrupted: bool) -> Simulation:
    total = Tally()
    for count, tally in tallies.items():
        for net, rounds in tally.items():
            # Rounded, so that 5 bets of 1.2 are 6 bets of 1. Adding zero turns -0.0 into 0.0.
            total[round(net * ramp.bet(count), _DECIMALS) + 0.0] += rounds
    rounds = total.total()
    return Simulation(
        rounds=rounds,
        mean=total.mean,
        stddev=total.stddev,
        stderr=total.stddev / math.sqrt(rounds),
        win_rate=total.win_rate,
        tie_rate=total[0] / rounds,
        loss_rate=total.loss_rate,
        interrupted=interrupted,
        histogram=dict(sorted(total.items())),
    )

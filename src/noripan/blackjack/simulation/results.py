"""What a simulation finds."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Self

from msgspec import Struct
from msgspec.structs import astuple

from noripan.blackjack.counting import risk
from noripan.blackjack.counting.best_ramp import best_ramp
from noripan.blackjack.counting.ramps import Betting, Ramp, RampSource
from noripan.blackjack.counting.risk import AtCount
from noripan.blackjack.counting.systems import System


class Tally(Struct, frozen=True):
    """Exact sums over rounds, in opening bets."""

    rounds: int = 0
    net: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)
    wins: int = 0
    losses: int = 0

    @classmethod
    def of(cls, net: Fraction, rounds: int) -> Self:
        """Rounds with one result."""
        return cls(rounds, rounds * net, rounds * net**2, rounds * (net > 0), rounds * (net < 0))

    def __add__(self, other: Self) -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def mean(self) -> float:
        return float(self.net / self.rounds)

    @property
    def stddev(self) -> float:
        return math.sqrt(self.squares / self.rounds - (self.net / self.rounds) ** 2)


Tallies = Mapping[int, Tally]
"""By the count at the bet. Without a system, every round is at 0."""


def merged(one: Tallies, other: Tallies) -> Tallies:
    return {**one, **{count: one.get(count, Tally()) + other[count] for count in other}}


class Simulation(Struct, frozen=True):
    """Results for each round, in opening bets. A round is won, tied or lost by its net result."""

    rounds: int
    mean: float
    stddev: float
    stderr: float
    win_rate: float
    tie_rate: float
    loss_rate: float
    interrupted: bool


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
        return _under(betting, self.system, self.counts, self.rounds, self.interrupted)


def flat_result(tallies: Tallies, interrupted: bool) -> Simulation:
    total = sum(tallies.values(), Tally())
    return Simulation(
        rounds=total.rounds,
        mean=total.mean,
        stddev=total.stddev,
        stderr=total.stddev / math.sqrt(total.rounds),
        win_rate=total.wins / total.rounds,
        tie_rate=(total.rounds - total.wins - total.losses) / total.rounds,
        loss_rate=total.losses / total.rounds,
        interrupted=interrupted,
    )


def counted_result(
    tallies: Tallies, interrupted: bool, system: System, betting: Betting
) -> CountedSimulation:
    rounds = sum(tally.rounds for tally in tallies.values())
    counts = [
        AtCount(
            count=count,
            share=tally.rounds / rounds,
            mean=tally.mean,
            stddev=tally.stddev,
            win_rate=tally.wins / tally.rounds,
            loss_rate=tally.losses / tally.rounds,
        )
        for count, tally in sorted(tallies.items())
    ]
    return _under(betting, system, counts, rounds, interrupted)


def _under(
    betting: Betting, system: System, counts: Sequence[AtCount], rounds: int, interrupted: bool
) -> CountedSimulation:
    ramp = betting.ramp if betting.spread is None else best_ramp(counts, betting.spread)
    mean, stddev = risk.mean_and_stddev(counts, ramp)
    played = [at for at in counts if ramp.bet(at.count)]
    win_rate = math.fsum(at.share * at.win_rate for at in played)
    loss_rate = math.fsum(at.share * at.loss_rate for at in played)
    bankroll = betting.bankroll
    return CountedSimulation(
        rounds=rounds,
        mean=mean,
        stddev=stddev,
        stderr=stddev / math.sqrt(rounds),
        win_rate=win_rate,
        tie_rate=max(1 - win_rate - loss_rate, 0.0),
        loss_rate=loss_rate,
        interrupted=interrupted,
        system=system,
        ramp=ramp,
        average_bet=math.fsum(at.share * ramp.bet(at.count) for at in played),
        score=risk.score(mean, stddev),
        n0=risk.n0(mean, stddev),
        bankroll=bankroll,
        risk_of_ruin=None if bankroll is None else risk.risk_of_ruin(mean, stddev, bankroll),
        counts=tuple(counts),
    )

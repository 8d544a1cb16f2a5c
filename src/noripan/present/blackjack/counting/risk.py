"""What a counter bets, wins and risks, as a scene."""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

from msgspec import Struct

from noripan.blackjack.counting import Ramp
from noripan.blackjack.counting.risk import AtCount, bankroll_for
from noripan.locale import _, ngettext
from noripan.present.blackjack.counting.labels import (
    ROUNDS_AN_HOUR,
    signed,
    system_title,
)

if TYPE_CHECKING:
    from noripan.blackjack.simulation.results import CountedSimulation


_SMALL_RISK = 0.05
_SURE = 4
"""Standard errors."""
_MOST_BARS = 16
_TAIL = 0.01


class Explained(Struct, frozen=True):
    label: str
    value: str
    sentence: str


class RampStep(Struct, frozen=True):
    counts: str
    bet: int


class EdgeBar(Struct, frozen=True):
    counts: str
    edge: float
    """What an opening bet wins."""
    edge_text: str
    share_text: str


class RiskScene(Struct, frozen=True):
    title: str
    warning: str
    """Empty, unless the figures could be mostly luck, or no bet was made."""
    ramp: list[RampStep]
    ramp_text: str
    """The same steps, as a sentence."""
    edges: list[EdgeBar]
    figures: list[Explained]


def risk_scene(result: "CountedSimulation") -> RiskScene:
    figures = [_win(result)]
    if result.stddev:  # without a swing, as when no bet was made, nothing can be said of risk
        figures += [_swing(result), _long_run(result), _score(result), _ruin(result)]
    return RiskScene(
        title=ngettext(
            "{system}, {count:,} round",
            "{system}, {count:,} rounds",
            result.rounds,
            system=system_title(result.system),
        ),
        warning=_warning(result),
        ramp=ramp_steps(result.ramp),
        ramp_text=ramp_text(result.ramp),
        edges=_edge_bars(result.counts),
        figures=figures,
    )


def _warning(result: "CountedSimulation") -> str:
    if not result.average_bet:
        return _("The count never came to where this ramp bets.")
    if 0 < _SURE * result.stderr <= abs(result.mean):
        return ""
    return _("These rounds are too few to be sure of so small an edge. Simulate more.")


def ramp_steps(ramp: Ramp) -> list[RampStep]:
    counts = range(ramp.start, ramp.start + len(ramp.bets))
    runs = [list(run) for _bet, run in groupby(counts, ramp.bet)]
    return [RampStep(_span(run, runs), ramp.bet(run[0])) for run in runs]


def ramp_text(ramp: Ramp) -> str:
    steps = ", ".join(f"{step.bet} ({step.counts})" for step in ramp_steps(ramp))
    return _("Units to bet at each count: {steps}", steps=steps)


def _span(run: Sequence[int], runs: Sequence[Sequence[int]]) -> str:
    """The first and last runs have no end."""
    first, last = signed(run[0]), signed(run[-1])
    if len(runs) == 1:
        return _("any")
    if run is runs[0]:
        return f"≤ {last}"
    if run is runs[-1]:
        return f"≥ {first}"
    return first if first == last else f"{first} … {last}"


def _edge_bars(counts: Sequence[AtCount]) -> list[EdgeBar]:
    """The first and last bars take in the rare counts beyond them."""
    so_far = list(zip(counts, accumulate(at.share for at in counts), strict=True))
    low = next(at.count for at, share in so_far if share >= _TAIL)
    high = next(at.count for at, share in so_far if share >= 1 - _TAIL)
    step = math.ceil((high - low + 1) / _MOST_BARS)

    def bar_of(at: AtCount) -> int:
        return min(max(at.count, low), high) // step

    groups = {bar: list(group) for bar, group in groupby(counts, bar_of)}
    runs = [range(bar * step, (bar + 1) * step) for bar in groups]
    bars = []
    for run, group in zip(runs, groups.values(), strict=True):
        share = sum(at.share for at in group)
        edge = sum(at.share * at.mean for at in group) / share
        bars.append(EdgeBar(_span(run, runs), edge, f"{edge:+z.2%}", f"{share:.1%}"))
    return bars


def _win(result: "CountedSimulation") -> Explained:
    figures = {"units": abs(ROUNDS_AN_HOUR * result.mean), "bet": result.average_bet}
    return Explained(
        _("Win for 100 rounds"),
        f"{ROUNDS_AN_HOUR * result.mean:+,.2f} ± {ROUNDS_AN_HOUR * result.stderr:,.2f}",
        _("On average 100 rounds win {units:,.2f} units, at a mean bet of {bet:,.2f}.", **figures)
        if result.mean > 0
        else _(
            "On average 100 rounds lose {units:,.2f} units, at a mean bet of {bet:,.2f}.", **figures
        ),
    )


def _swing(result: "CountedSimulation") -> Explained:
    mean, swing = ROUNDS_AN_HOUR * result.mean, math.sqrt(ROUNDS_AN_HOUR) * result.stddev
    return Explained(
        _("Swing for 100 rounds"),
        f"± {swing:,.1f}",
        _(
            "About two times in three, 100 rounds end between {low:+,.0f} and {high:+,.0f} units.",
            low=mean - swing,
            high=mean + swing,
        ),
    )


def _long_run(result: "CountedSimulation") -> Explained:
    label = _("Rounds until it shows (N0)")
    if result.n0 is None:
        return Explained(
            label, "-", _("These rounds show no edge, and without one more play loses more.")
        )
    return Explained(
        label,
        _roughly(result.n0),
        _(
            "The win grows as large as the swing after about {hours} hours, at 100 rounds an "
            "hour. Even then, one player in six is behind.",
            hours=_roughly(result.n0 / ROUNDS_AN_HOUR),
        ),
    )


def _score(result: "CountedSimulation") -> Explained:
    return Explained(
        _("SCORE"),
        f"{result.score:,.1f}",
        _(
            "What 100 rounds win from a bankroll of 10,000, with the unit sized for a 13.5% risk "
            "of ruin. It compares games and ramps fairly."
        ),
    )


def _ruin(result: "CountedSimulation") -> Explained:
    label = _("Risk of ruin")
    if result.n0 is None:
        return Explained(label, "100%", _("A losing game takes any bankroll in the end."))
    needed = _roughly(bankroll_for(_SMALL_RISK, result.mean, result.stddev))
    safer = _("A 5% chance of going broke takes a bankroll of {units} units.", units=needed)
    if result.risk_of_ruin is None:
        return Explained(_("Bankroll needed"), needed, safer)
    risk = f"{result.risk_of_ruin:.1%}" if result.risk_of_ruin >= 0.001 else "< 0.1%"
    chance = _(
        "The chance of ever losing all {units:,.0f} units, playing on with this ramp.",
        units=result.bankroll,
    )
    return Explained(label, risk, f"{chance} {safer}")


def _roughly(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.0f}"

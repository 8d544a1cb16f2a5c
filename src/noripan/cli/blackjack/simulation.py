"""simulate blackjack."""

from typing import Any

from click import Option
from msgspec.structs import asdict

from noripan import blackjack
from noripan.blackjack import Rules
from noripan.cli.blackjack.options import COUNTING_OPTIONS
from noripan.cli.options import whole_number
from noripan.cli.parts import Job, Report, part
from noripan.locale import N_
from noripan.present.blackjack import figures
from noripan.terminal.blackjack.simulation import draw_simulation


@part(
    Option(
        ["--rounds"], metavar="N", callback=whole_number(1), help=N_("Blackjack: how many rounds.")
    ),
    Option(
        ["--strategy"],
        metavar="NAME|FILE",
        help=N_("Blackjack: basic (default), dealer or a CSV chart."),
    ),
    Option(
        ["--count"],
        metavar="SYSTEM",
        help=N_(
            "Blackjack: count cards by hi-lo, ko, hi-opt-1, hi-opt-2, omega-2, zen, or ten tags, "
            "and play by the indices."
        ),
    ),
    *COUNTING_OPTIONS,
    Option(
        ["--spread"],
        metavar="N",
        callback=whole_number(1),
        help=N_("With --count: find the best ramp from 1 to N units."),
    ),
    Option(
        ["--bankroll"],
        metavar="UNITS",
        callback=whole_number(1),
        help=N_("With --count: give the chance of ever losing this many units."),
    ),
    examples=[
        "noripan simulate blackjack --rules casino --rounds 100,000,000",
        "noripan simulate blackjack --rules casino --count hi-lo --spread 12",
    ],
)
def simulate(job: Job[Rules], rounds: int | None, strategy: str | None, **counting: Any) -> Report:
    result = blackjack.simulate(
        job.rules,
        rounds,
        strategy=strategy or None,
        seed=job.seed,
        threads=job.threads,
        progress=job.progress,
        **counting,
    )
    if isinstance(result, blackjack.CountedSimulation):
        # Every command loads this module, and plain play must start at once.
        from noripan.present.blackjack.counting.risk import risk_scene
        from noripan.terminal.blackjack.counting.risk import draw_risk

        picture = draw_risk(risk_scene(result))
        return Report(figures.counted_simulation(result), picture, result.interrupted)
    return Report(asdict(result), draw_simulation(result), result.interrupted)

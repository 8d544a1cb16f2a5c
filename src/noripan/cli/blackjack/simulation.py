"""simulate blackjack."""

from click import Option
from msgspec.structs import asdict

from noripan import blackjack
from noripan.blackjack import Rules
from noripan.cli.options import whole_number
from noripan.cli.parts import Job, Report, part
from noripan.locale import N_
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
    examples=["noripan simulate blackjack --rules casino --rounds 100,000,000"],
)
def simulate(job: Job[Rules], rounds: int | None, strategy: str | None) -> Report:
    result = blackjack.simulate(
        job.rules,
        rounds,
        strategy=strategy or "basic",
        seed=job.seed,
        threads=job.threads,
        progress=job.progress,
    )
    return Report(asdict(result), draw_simulation(result), result.interrupted)

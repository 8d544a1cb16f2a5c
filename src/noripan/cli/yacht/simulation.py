"""simulate yacht."""

from click import Option

from noripan import yacht
from noripan.cli.options import whole_number
from noripan.cli.parts import Job, Report, part
from noripan.locale import N_
from noripan.present.yacht import figures
from noripan.terminal.yacht.simulation import draw_simulation
from noripan.yacht import Rules


@part(
    Option(["--games"], metavar="N", callback=whole_number(1), help=N_("Yacht: how many games.")),
    Option(
        ["--strategy"],
        metavar="NAME|FILE",
        help=N_("Yacht: perfect (default), champion, normal or easy."),
    ),
    Option(
        ["--against"],
        metavar="BOT",
        multiple=True,
        help=N_("Yacht: an opposing bot. May be repeated. The seats rotate."),
    ),
    examples=[
        "noripan simulate yacht --rules yahtzee --strategy normal",
        "noripan simulate yacht --strategy champion --against perfect",
    ],
)
def simulate(
    job: Job[Rules], games: int | None, strategy: str | None, against: tuple[str, ...]
) -> Report:
    result = yacht.simulate(
        job.rules,
        games,
        strategy=strategy or "perfect",
        against=against,
        seed=job.seed,
        threads=job.threads,
        progress=job.progress,
    )
    return Report(
        figures.simulation(result), draw_simulation(result, job.rules), result.interrupted
    )

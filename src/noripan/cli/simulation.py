"""simulate."""

import click
from msgspec.structs import asdict

from noripan import blackjack, yacht
from noripan.cli import options
from noripan.cli.framework import root
from noripan.locale import N_, _
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.kind import Kind
from noripan.match.kinds.yacht import YACHT
from noripan.present.words import rules_label
from noripan.present.yacht import figures
from noripan.terminal.screen import Screen, progress
from noripan.terminal.study import simulation as draw_simulation


@root.command(
    help=N_("Play a great many games by one strategy, and show how the results spread."),
    epilog="  noripan simulate blackjack --rules casino --rounds 100,000,000\n"
    "  noripan simulate yacht --rules yahtzee --strategy normal",
)
@options.game_argument
@options.rules_option
@options.set_option
@click.option(
    "--rounds",
    metavar="N",
    callback=options.whole_number(1),
    help=N_("Blackjack: how many rounds."),
)
@click.option(
    "--games", metavar="N", callback=options.whole_number(1), help=N_("Yacht: how many games.")
)
@click.option(
    "--strategy",
    metavar="NAME|FILE",
    help=N_(
        "Blackjack: basic (default), dealer or a CSV chart. Yacht: perfect (default), normal or "
        "easy."
    ),
)
@options.seed_option
@options.threads_option
@options.json_option
def simulate(
    kind: Kind,
    source: str | None,
    overrides: tuple[str, ...],
    rounds: int | None,
    games: int | None,
    strategy: str | None,
    seed: int | None,
    threads: int | None,
    screen: Screen,
) -> None:
    options.only_for(BLACKJACK, kind, rounds=rounds)
    options.only_for(YACHT, kind, games=games)
    rules = options.load_rules(kind, source, overrides)
    result: blackjack.Simulation | yacht.Simulation
    with progress(_("Simulating")) as advance:
        if isinstance(rules, yacht.Rules):
            result = yacht.simulate(
                rules,
                games,
                strategy=strategy or "perfect",
                seed=seed,
                threads=threads,
                progress=advance,
            )
            numbers, picture = figures.simulation(result), draw_simulation.yacht_games(result)
        else:
            result = blackjack.simulate(
                rules,
                rounds,
                strategy=strategy or "basic",
                seed=seed,
                threads=threads,
                progress=advance,
            )
            numbers, picture = asdict(result), draw_simulation.blackjack_rounds(result)
    screen.emit(numbers)
    if not screen.as_json:
        screen.say(rules_label(rules, in_full=True), "bold")
        screen.print(picture)
    if result.interrupted:
        screen.say(_("Stopped early. These are the results so far."), "yellow")
        raise KeyboardInterrupt

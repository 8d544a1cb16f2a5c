"""review, drill and stats."""

import click

from noripan.cli import options
from noripan.cli.framework import root
from noripan.locale import N_, _
from noripan.match.kinds.kind import Kind
from noripan.match.setup import read_name
from noripan.match.store.database import Store
from noripan.match.study.drill import Drill
from noripan.match.study.review import review_saved
from noripan.match.study.stats import stats_of_all
from noripan.present import figures
from noripan.present.progress import stats_scene
from noripan.terminal.coaching import waiting_for_coach
from noripan.terminal.screen import Screen, progress
from noripan.terminal.study.drill import run_drill
from noripan.terminal.study.progress import print_stats
from noripan.terminal.study.review import print_reviews


@root.command(help=N_("Go over a game, by default the latest: each decision, skill and luck."))
@options.optional_id
@options.json_option
def review(game_id: int | None, screen: Screen) -> None:
    with waiting_for_coach():
        game, seats = review_saved(Store(), game_id)
    for seat in seats:
        screen.emit(figures.review(game, seat))
    if not screen.as_json:
        print_reviews(screen, game, seats)


@root.command(help=N_("Practise your own past mistakes, mixed with fresh positions."))
@options.game_argument
@options.rules_option
@options.set_option
@click.option(
    "--players",
    "player",
    metavar="NAME",
    callback=options.reading(read_name),
    help=N_("Whose mistakes to practise. By default, the unnamed player's."),
)
@options.seed_option
@options.json_option
def drill(
    kind: Kind,
    source: str | None,
    overrides: tuple[str, ...],
    player: str | None,
    seed: int | None,
    screen: Screen,
) -> None:
    preset, rules = (
        options.choose_rules(kind, source, overrides) if source or overrides else (None, None)
    )
    with waiting_for_coach():
        practice = Drill(Store(), kind, rules, player or "", seed, preset)
    run_drill(screen, practice)


@root.command(help=N_("Show each player's scores and progress under each rule set."))
@options.json_option
def stats(screen: Screen) -> None:
    with progress(_("The coach is going over your games")) as advance:
        players = stats_of_all(Store(), advance)
    for player in players:
        if screen.as_json:
            screen.emit(figures.stats(player))
        else:
            print_stats(screen, stats_scene(player))
    if not players:
        screen.say(_("No games yet. Start one with `noripan`."))

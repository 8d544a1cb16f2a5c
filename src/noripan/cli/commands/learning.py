"""review and stats."""

from noripan.cli import options
from noripan.cli.framework import root
from noripan.locale import N_, _
from noripan.match.store.database import Store
from noripan.match.study.review import review_saved
from noripan.present import figures
from noripan.terminal.coaching import waiting_for_review
from noripan.terminal.console.screen import Screen
from noripan.terminal.dialogue import Dialogue
from noripan.terminal.study.progress import stats_in, stats_sections
from noripan.terminal.study.review import show_reviews


@root.command(help=N_("Go over a game, by default the latest: each decision, skill and luck."))
@options.optional_id
@options.json_option
def review(game_id: int | None, screen: Screen) -> None:
    with waiting_for_review() as advance:
        game, seats = review_saved(Store(), game_id, advance, skim=not screen.as_json)
    if screen.as_json:
        for seat in seats:
            screen.emit_long(figures.review(game, seat), "decisions", figures.decisions(seat))
    else:
        show_reviews(Dialogue(screen, rules=[(game.setup.rules, game.setup.preset)]), game, seats)


@root.command(help=N_("Show each player's scores and progress under each rule set."))
@options.json_option
def stats(screen: Screen) -> None:
    players, practised = stats_in(Store())
    if screen.as_json:
        for each in (*map(figures.stats, players), *map(figures.skills, practised)):
            screen.emit(each)
    else:
        Dialogue(screen).print_or_browse(stats_sections(screen, players, practised))
    if not (players or practised):
        screen.say(_("No games yet. Start one with `noripan`."))

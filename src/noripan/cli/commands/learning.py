"""review and stats."""

from noripan.cli import options
from noripan.cli.framework import root
from noripan.locale import N_, _
from noripan.match.store.database import Store
from noripan.match.study.review import review_saved
from noripan.match.study.skills import skills_of_all
from noripan.match.study.stats import stats_of_all
from noripan.present import figures
from noripan.present.progress import skills_scene, stats_scene
from noripan.terminal.coaching import waiting_for_review
from noripan.terminal.dialogue import Dialogue
from noripan.terminal.screen import Screen, progress
from noripan.terminal.study.progress import print_skills, print_stats
from noripan.terminal.study.review import show_reviews


@root.command(help=N_("Go over a game, by default the latest: each decision, skill and luck."))
@options.optional_id
@options.json_option
def review(game_id: int | None, screen: Screen) -> None:
    with waiting_for_review() as advance:
        game, seats = review_saved(Store(), game_id, advance, skim=not screen.as_json)
    if screen.as_json:
        for seat in seats:
            screen.emit(figures.review(game, seat))
    else:
        show_reviews(Dialogue(screen, rules=[(game.setup.rules, game.setup.preset)]), game, seats)


@root.command(help=N_("Show each player's scores and progress under each rule set."))
@options.json_option
def stats(screen: Screen) -> None:
    store = Store()
    with progress(_("The coach is going over your games")) as advance:
        players = stats_of_all(store, advance)
    for player in players:
        if screen.as_json:
            screen.emit(figures.stats(player))
        else:
            print_stats(screen, stats_scene(player))
    practised = skills_of_all(store)
    for skills in practised:
        if screen.as_json:
            screen.emit(figures.skills(skills))
        else:
            print_skills(screen, skills_scene(skills))
    if not (players or practised):
        screen.say(_("No games yet. Start one with `noripan`."))

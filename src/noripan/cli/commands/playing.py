"""play and resume."""

from typing import Any

import click
from msgspec.structs import replace

from noripan.cli import options
from noripan.cli.framework import root
from noripan.cli.games import ByGame, only_for
from noripan.core.errors import MalformedInput
from noripan.core.typed import comma_separated
from noripan.locale import N_, _
from noripan.match.kinds import KINDS
from noripan.match.kinds.kind import Kind
from noripan.match.match import Match
from noripan.match.setup import Habits, Setup, seats_for
from noripan.match.store.database import Store
from noripan.terminal.console.screen import Screen
from noripan.terminal.games import sit_down

_setting_up = ByGame(lambda parts: parts.play)
_coach_option = click.option(
    "--coach", is_flag=True, help=N_("The coach speaks up before a costly move.")
)


@_setting_up.extend
@root.command(help=N_("Play blackjack or Yacht."))
@options.game_argument
@options.rules_option
@options.set_option
@click.option(
    "--players",
    metavar="NAME,NAME",
    multiple=True,
    help=N_("Who plays: up to six for Yacht, five for blackjack."),
)
@_coach_option
@click.option(
    "--bot",
    "bots",
    metavar="LEVEL",
    multiple=True,
    help=N_(
        "Add a bot; may be repeated. Yacht: easy, normal, perfect, champion. Blackjack: basic."
    ),
)
@click.option("--real-dice", is_flag=True, help=N_("Yacht: keep score for dice that you throw."))
@options.seed_option
@click.option("--deal", metavar="CARDS|FACES", help=N_("These cards or die faces come first."))
@options.json_option
def play(
    kind: Kind,
    source: str | None,
    overrides: tuple[str, ...],
    players: tuple[str, ...],
    coach: bool,
    bots: tuple[str, ...],
    real_dice: bool,
    seed: int | None,
    deal: str | None,
    screen: Screen,
    **typed: Any,
) -> None:
    finish_setup = _setting_up.for_game(kind, typed)
    if bots and not kind.bots:
        raise only_for((name for name, each in KINDS.items() if each.bots), "--bot")
    if real_dice and not kind.real_dice:
        raise only_for((name for name, each in KINDS.items() if each.real_dice), "--real-dice")
    if real_dice and deal:
        raise MalformedInput(_("--deal cannot go with --real-dice, where you type the dice."))
    preset, rules = options.choose_rules(kind, source, overrides)
    names = [name for text in players for name in comma_separated(text)]
    setup = finish_setup(
        Setup(rules, seats_for(names, bots), real_dice, Habits(coach), preset=preset)
    )
    sit_down(screen, *Match.start(Store(), setup, seed=seed, deal=deal or ""))


@root.command(help=N_("Go on with a saved game: by default, the latest unfinished one."))
@options.optional_id
@_coach_option
@options.json_option
def resume(game_id: int | None, coach: bool, screen: Screen) -> None:
    match = Match.resume(Store(), game_id)
    if match.is_over:
        raise MalformedInput(
            _("Game {id} is finished. `noripan review {id}` goes over it.", id=game_id)
        )
    if coach and not match.setup.habits.coach:
        match.set_habits(replace(match.setup.habits, coach=True))
    sit_down(screen, match)

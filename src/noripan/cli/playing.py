"""play and resume."""

import re

import click
from msgspec.structs import replace

from noripan import blackjack
from noripan.blackjack.notation import read_bet
from noripan.cli import options
from noripan.cli.framework import root
from noripan.core.errors import MalformedInput
from noripan.locale import N_, _
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.judge import AnyRules
from noripan.match.kinds.kind import Kind
from noripan.match.kinds.yacht import YACHT
from noripan.match.match import Match
from noripan.match.setup import Habits, Setup, seats_for
from noripan.match.store.database import Store
from noripan.terminal.play import play as sit_down
from noripan.terminal.screen import Screen

_coach_option = click.option(
    "--coach", is_flag=True, help=N_("The coach speaks up before a costly move.")
)


@root.command(
    help=N_("Play blackjack or Yacht."),
    epilog="  noripan play blackjack --rules casino --coach\n"
    "  noripan play yacht --rules clubhouse --bot normal\n"
    "  noripan play yacht --players 민수,지우 --real-dice",
)
@options.game_argument
@options.rules_option
@options.set_option
@click.option(
    "--players",
    metavar="NAME,NAME",
    multiple=True,
    help=N_("Who plays: up to six for Yacht, one for blackjack."),
)
@_coach_option
@click.option(
    "--bet",
    metavar="N",
    callback=options.reading(read_bet),
    help=N_("Blackjack: bet this every round without asking."),
)
@click.option(
    "--bot",
    "bots",
    metavar="LEVEL",
    multiple=True,
    help=N_("Yacht: add an easy, normal or perfect bot. May be repeated."),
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
    bet: blackjack.Bet | None,
    bots: tuple[str, ...],
    real_dice: bool,
    seed: int | None,
    deal: str | None,
    screen: Screen,
) -> None:
    options.only_for(BLACKJACK, kind, bet=bet)
    options.only_for(YACHT, kind, bot=bots, real_dice=real_dice)
    if real_dice and deal:
        raise MalformedInput(_("--deal cannot go with --real-dice, where you type the dice."))
    rules = options.load_rules(kind, source, overrides)
    if bet:
        _check_bet(rules, bet)
    names = [name for text in players for name in re.split("[,，]", text.strip().removesuffix(","))]
    setup = Setup(
        rules, seats_for(names, bots), real_dice, Habits(coach, bet.chips if bet else None)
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


def _check_bet(rules: AnyRules, bet: blackjack.Bet) -> None:
    assert isinstance(rules, blackjack.Rules)
    if not rules.bets:
        raise MalformedInput(_("These rules have no bets. Try --rules casino or --set bets=true."))
    if refusal := blackjack.Game.start(rules).refusal(bet):
        raise refusal.error()

"""play blackjack."""

from click import Option
from msgspec.structs import replace

from noripan.blackjack import Bet, Game, Rules
from noripan.blackjack.notation import read_bet
from noripan.cli.options import reading
from noripan.cli.parts import part
from noripan.core.errors import MalformedInput
from noripan.locale import N_, _
from noripan.match.setup import Setup


@part(
    Option(
        ["--bet"],
        metavar="N",
        callback=reading(read_bet),
        help=N_("Blackjack: bet this every round without asking."),
    ),
    examples=["noripan play blackjack --rules casino --coach"],
)
def play(setup: Setup, bet: Bet | None) -> Setup:
    if bet is None:
        return setup
    rules = setup.rules
    assert isinstance(rules, Rules)
    if not rules.bets:
        raise MalformedInput(_("These rules have no bets. Try --rules casino or --set bets=true."))
    if refusal := Game.start(rules).refusal(bet):
        raise refusal.error()
    return replace(setup, habits=replace(setup.habits, bet=bet.chips))

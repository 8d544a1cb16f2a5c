"""play blackjack."""

from click import Option
from msgspec.structs import replace

from noripan.blackjack import Bet, Game, Rules
from noripan.blackjack.notation import read_bet
from noripan.cli.options import reading
from noripan.cli.parts import part
from noripan.core.errors import MalformedInput
from noripan.locale import N_, _
from noripan.match.kinds.blackjack import BlackjackBots
from noripan.match.setup import Seat, Setup
from noripan.present.words import bot_titles


@part(
    Option(
        ["--bet"],
        metavar="N",
        callback=reading(read_bet),
        help=N_("Blackjack: bet this every round without asking."),
    ),
    examples=[
        "noripan play blackjack --rules casino --coach",
        "noripan play blackjack --rules casino --players 민수,지우 --bot basic",
    ],
)
def play(setup: Setup, bet: Bet | None) -> Setup:
    setup = replace(setup, seats=tuple(map(_with_the_one_bot, setup.seats)))
    if bet is None:
        return setup
    rules = setup.rules
    assert isinstance(rules, Rules)
    if not rules.bets:
        raise MalformedInput(_("These rules have no bets. Try --rules casino or --set bets=true."))
    if refusal := Game.start(rules).refusal(bet):
        raise refusal.error()
    return replace(setup, habits=replace(setup.habits, bet=bet.chips))


def _with_the_one_bot(seat: Seat) -> Seat:
    """Blackjack's bot has no levels, so those of other games mean it too."""
    return replace(seat, bot=BlackjackBots.stand_in) if seat.bot in bot_titles() else seat

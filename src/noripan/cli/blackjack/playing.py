"""play blackjack."""

from click import Option
from msgspec.structs import replace

from noripan.blackjack import Bet, Game, Rules
from noripan.blackjack.counting.systems import needs_a_system
from noripan.blackjack.notation import read_bet
from noripan.cli.blackjack.options import COUNTING_OPTIONS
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
    Option(
        ["--count"],
        metavar="SYSTEM",
        help=N_("Blackjack: train at counting cards, by hi-lo or another system."),
    ),
    *COUNTING_OPTIONS,
    examples=[
        "noripan play blackjack --rules casino --coach",
        "noripan play blackjack --rules casino --players 민수,지우 --bot basic",
        "noripan play blackjack --rules casino --count hi-lo --coach",
    ],
)
def play(
    setup: Setup,
    bet: Bet | None,
    count: str | None,
    top: int | None,
    ramp: str | None,
    ramp_from: int | None,
) -> Setup:
    if bet and ramp is not None:
        raise MalformedInput(_("Give one bet for every round, or a ramp, but not both."))
    if count is not None:
        counting = setup.kind.read_counting(count, top, ramp, ramp_from)
        setup = replace(setup, habits=replace(setup.habits, counting=counting))
    for option, value in {"--top": top, "--ramp": ramp, "--ramp-from": ramp_from}.items():
        if count is None and value is not None:
            raise needs_a_system(option)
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

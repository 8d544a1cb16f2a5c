"""advise blackjack and solve blackjack."""

from click import Option, echo

from noripan import blackjack
from noripan.blackjack import Rules, View
from noripan.blackjack.notation import hand_totalling
from noripan.blackjack.positions import read_shoe
from noripan.cli.options import reading
from noripan.cli.parts import Job, Report, part, required
from noripan.locale import N_, _

_SHOE = Option(
    ["--shoe"],
    metavar="COUNTS",
    callback=reading(read_shoe),
    help=N_("Blackjack: ten counts (A, 2 to 9, ten-values) before the deal."),
)


@part(
    Option(["--hand"], metavar="CARDS", help=N_("Blackjack: your cards (A7) or their total (16).")),
    Option(["--dealer"], metavar="CARD", help=N_("Blackjack: the dealer's upcard.")),
    Option(["--seen"], metavar="CARDS", help=N_("Blackjack: other cards gone from the shoe.")),
    _SHOE,
    Option(
        ["--after-peek"], is_flag=True, help=N_("Blackjack: pass over an offer of early surrender.")
    ),
    examples=['noripan advise blackjack --rules casino --hand "A 7" --dealer 9'],
)
def advise(
    rules: Rules,
    hand: str | None,
    dealer: str | None,
    seen: str | None,
    shoe: tuple[int, ...] | None,
    after_peek: bool,
) -> View:
    hand, dealer = required("--hand", hand), required("--dealer", dealer)
    if cards := hand_totalling(hand):
        hand = " ".join(cards)
        echo(
            _("The figures depend a little on the cards. These are for {hand}.", hand=hand),
            err=True,
        )
    return blackjack.position(
        rules, hand, dealer, seen=seen or "", shoe=shoe, after_peek=after_peek
    )


@part(_SHOE, examples=["noripan solve blackjack --rules casino --set blackjack_pays=6:5"])
def solve(job: Job[Rules], shoe: tuple[int, ...] | None) -> Report:
    value = blackjack.solve(job.rules, shoe=shoe, threads=job.threads).expected_return
    text = _(
        "Perfect play returns {value:+.6f} of the opening bet a round ({value:+.3%}).", value=value
    )
    return Report({"expected_return": value}, text)

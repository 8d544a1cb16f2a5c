"""What --json prints for blackjack."""

from noripan import blackjack
from noripan.present.figures import Figures, number


def settled_round(view: blackjack.View) -> Figures:
    assert view.net is not None
    hands = [
        {
            "cards": hand.cards,
            "total": hand.total,
            "bet": hand.stakes * view.standing.bet,
            "outcome": outcome,
        }
        for hand, outcome in zip(view.hands, view.outcomes, strict=True)
    ]
    return {
        "net": number(view.net),
        "hands": hands,
        "dealer": {"cards": view.dealer.cards, "total": view.dealer.total},
        "insured": view.insured,
        "chips": number(view.standing.chips) if view.rules.bets else None,
    }

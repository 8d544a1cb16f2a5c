"""What --json prints for blackjack."""

from msgspec.structs import asdict

from noripan import blackjack
from noripan.blackjack.chart import UPCARDS
from noripan.blackjack.counting import INSURANCE, IndexChart
from noripan.core.display import row_of
from noripan.match.setup import Seat
from noripan.present.figures import Figures, number, seat_name


def settled_round(view: blackjack.View, seat: Seat) -> Figures:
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
        "player": seat_name(seat),
        "net": number(view.net),
        "hands": hands,
        "dealer": {"cards": view.dealer.cards, "total": view.dealer.total},
        "insured": view.insured,
        "chips": number(view.standing.chips) if view.rules.bets else None,
    }


def chart(chart: blackjack.Chart) -> Figures:
    cells: Figures = {
        "chart": {row: {up: chart.code(row, up) for up in UPCARDS} for row in chart.rows}
    }
    if not isinstance(chart, IndexChart):
        return cells
    return cells | {
        "system": chart.system.name,
        "insurance": chart.insurance,
        "indices": [row_of(each) for each in chart.indices if each.hand != INSURANCE],
    }


def counted_simulation(result: "blackjack.CountedSimulation") -> Figures:
    figures = asdict(result) | {
        "system": result.system.name,
        "ramp": result.ramp.bets,
        "ramp_from": result.ramp.start,
        "counts": [
            {"count": at.count, "share": at.share, "mean": at.mean, "stddev": at.stddev}
            for at in result.counts
        ],
    }
    del figures["tallies"]
    if result.bankroll is None:
        del figures["bankroll"], figures["risk_of_ruin"]
    return figures

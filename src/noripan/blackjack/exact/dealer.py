"""How the dealer's hand ends."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from noripan.blackjack.chart import UPCARDS
from noripan.blackjack.chart.grid import read_column
from noripan.blackjack.exact.analysis import Analysis
from noripan.blackjack.exact.counts import CARDS, adjusted
from noripan.blackjack.exact.lattice import EMPTY
from noripan.blackjack.exact.rule_arrays import Floats, tables_for
from noripan.blackjack.positions import check_size, shoe_before_deal
from noripan.blackjack.rules import Rules
from noripan.core.display import Row, Tabular, as_call
from noripan.core.errors import ImpossiblePosition
from noripan.locale import _

_ROUNDING = 1e-12

Ending = int | str
"""A total from 17 to 21, `blackjack` or `bust`."""


class DealerTotals(Tabular, Struct, frozen=True):
    by_upcard: Mapping[str, Mapping[Ending, float]]

    def __getitem__(self, upcard: str | int) -> Mapping[Ending, float]:
        if (column := read_column(upcard)) not in self.by_upcard:
            raise ImpossiblePosition(_("The dealer does not show {card} here.", card=column))
        return self.by_upcard[column]

    def __iter__(self) -> Iterator[Row]:
        for upcard, chances in self.by_upcard.items():
            yield {"upcard": upcard, **{ending: chances[ending] for ending in chances}}

    def _rows_shown(self) -> Sequence[Row]:
        return [
            {key: it if key == "upcard" else f"{it:.4f}" for key, it in row.items()} for row in self
        ]

    def __repr__(self) -> str:
        return as_call("DealerTotals", upcards=" ".join(self.by_upcard))


def by_ending(rules: Rules, chances: Floats) -> dict[Ending, float]:
    """From a chance for each of the analyzer's endings."""
    endings = zip(tables_for(rules).endings, chances.tolist(), strict=True)
    return {
        "bust" if hand.is_bust else "blackjack" if hand.is_blackjack else hand.total: max(
            chance, 0.0
        )
        for hand, chance in sorted(endings, key=lambda each: (each[0].total, each[0].is_blackjack))
    }


def totals_off_the_top(
    rules: Rules, shoe: str | Sequence[int] | None, after_peek: bool
) -> DealerTotals:
    rules, counts = shoe_before_deal(rules, shoe)
    check_size(rules, counts)
    is_ruled_out = [after_peek and hand.is_blackjack for hand in tables_for(rules).endings]
    by_upcard = {}
    for upcard in UPCARDS:
        if counts[place := CARDS.index(upcard)]:
            odds = Analysis(rules, adjusted(rules, counts, [upcard], -1), place).odds[EMPTY]
            odds[is_ruled_out] = 0
            if odds.sum() > _ROUNDING:
                by_upcard[upcard] = by_ending(rules, odds / odds.sum())
    return DealerTotals(by_upcard)

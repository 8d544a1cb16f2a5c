"""The dealer's final totals against drawing every card by the rule itself."""

from collections import Counter

import pytest

from noripan import blackjack
from noripan.blackjack import Hand
from noripan.blackjack.exact.counts import CARDS, adjusted
from noripan.blackjack.hand_rules import dealer_draws


def by_drawing(rules, shoe, cards):
    hand = Hand(cards)
    if not dealer_draws(hand, rules):
        return {"bust" if hand.is_bust else "blackjack" if hand.is_blackjack else hand.total: 1}
    chances = Counter()
    for card, count in zip(CARDS, shoe, strict=True):
        after = (
            by_drawing(rules, adjusted(rules, shoe, [card], -1), (*cards, card)) if count else {}
        )
        chances.update({end: chance * count / sum(shoe) for end, chance in after.items()})
    return chances


def without_blackjack(chances):
    rest = 1 - chances.get("blackjack", 0)
    return {end: chance / rest for end, chance in chances.items() if end != "blackjack"}


def possible(chances):
    return {end: chance for end, chance in chances.items() if chance > 1e-12}


@pytest.mark.parametrize("preset", ["house", "single-deck"])
@pytest.mark.parametrize("upcard", ["6", "10", "A"])
def test_off_the_top(preset, upcard):
    rules = blackjack.load_rules(preset)
    expected = by_drawing(rules, adjusted(rules, (4,) * 9 + (16,), [upcard], -1), (upcard,))
    assert possible(blackjack.dealer_totals(rules)[upcard]) == pytest.approx(expected)
    peeked = blackjack.dealer_totals(rules, after_peek=True)[upcard]
    assert possible(peeked) == pytest.approx(without_blackjack(expected))


def test_a_view_counts_the_cards_seen_and_the_peek():
    view = blackjack.position("single-deck", "5 5 4", "K", seen="A A 6")
    expected = by_drawing(view.rules, (2, 4, 4, 3, 2, 3, 4, 4, 4, 15), ("K",))
    assert possible(blackjack.dealer_totals(view)["K"]) == pytest.approx(
        without_blackjack(expected)
    )


def test_a_shoe_lists_only_the_upcards_that_it_can_give():
    shoe = [5, 0, 0, 0, 0, 0, 0, 0, 0, 60]
    assert list(blackjack.dealer_totals("casino", shoe).by_upcard) == ["10", "A"]

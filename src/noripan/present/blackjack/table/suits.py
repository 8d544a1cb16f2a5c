"""Suits, which are only decoration.

They follow from how many of the rank have been seen, so that a single deck never shows a card
twice, and the hole card changes none of them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import get_args

from noripan.blackjack import Hand, View
from noripan.blackjack.engine.cards import RANKS
from noripan.present.blackjack.table.scene import PlayingCard, Suit

DEALER = -1

SUITS: tuple[Suit, ...] = get_args(Suit)


def cards_with_suits(view: View) -> dict[int, list[list[PlayingCard]]]:
    """The cards of each hand, by seat, with the dealer's at `DEALER`."""
    hands = {player.seat: player.hands for player in view.players} or {view.seat: view.hands}
    hands[DEALER] = (view.dealer,)
    shown = Counter(view.on_table)
    earlier: Counter[str] = Counter()
    cards = {}
    for seat, place, at in _in_order_shown(hands):
        rank = hands[seat][place].cards[at]
        index = RANKS.index(rank)
        is_infinite = view.rules.decks == "infinite"
        at_start = view.round_number if is_infinite else view.unseen[index] + shown[rank]
        suit = SUITS[(index + at_start - earlier[rank]) % len(SUITS)]
        cards[seat, place, at] = PlayingCard(rank, suit)
        earlier[rank] += 1
    return {
        seat: [
            [cards[seat, place, at] for at in range(len(hand.cards))]
            for place, hand in enumerate(own)
        ]
        for seat, own in hands.items()
    }


def _in_order_shown(hands: Mapping[int, Sequence[Hand]]) -> list[tuple[int, int, int]]:
    """Each card's seat, hand and place in the hand, so that a new card changes no older suit."""

    def lap(card: tuple[int, int, int]) -> int:
        seat, place, at = card
        if seat == DEALER:
            return 0 if at == 0 else 2
        is_second_card = at == 0 if hands[seat][place].from_split else at == 1
        return 0 if (place, at) == (0, 0) else 1 if is_second_card else 2

    cards = [
        (seat, place, at)
        for seat, own in hands.items()
        for place, hand in enumerate(own)
        for at in range(len(hand.cards))
    ]
    return sorted(cards, key=lap)

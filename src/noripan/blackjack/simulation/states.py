"""Hands as numbered states, and what the rules do with each, for kernels to look up.

A card is its place in `UPCARDS`. A state is shared by all the hands that play and pay alike.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from noripan.blackjack import hand_rules
from noripan.blackjack.chart import UPCARDS
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.rules import Rules

Bytes = NDArray[np.uint8]

MARKS: dict[Action, dict[str, bool]] = {
    Action.HIT: {},
    Action.STAND: {"stood": True},
    Action.DOUBLE: {"doubled": True},
    Action.SURRENDER: {"surrendered": True},
}
"""What each move but the split does to a hand, before any card."""


class Drawing(NamedTuple):
    """How a hand takes cards. The case is the player's column, or the need the dealer serves."""

    draws: Bytes
    """[case, state]: 1 or 0."""
    after: Bytes
    """[case, card, state]: the next state. One that does not draw stays as it is."""


class States:
    """Numbers hands as they turn up. Iterating reaches those that turn up on the way, too."""

    def __init__(self, kind_of: Callable[[Hand], Hashable]) -> None:
        self._kind_of = kind_of
        self._numbers: dict[Hashable, int] = {}
        self._examples: list[Hand] = []

    def __iter__(self) -> Iterator[Hand]:
        return iter(self._examples)

    def __len__(self) -> int:
        return len(self._examples)

    def number(self, hand: Hand) -> int:
        number = self._numbers.setdefault(self._kind_of(hand), len(self._examples))
        if number == len(self._examples):
            self._examples.append(hand)
        return number


def payoff_tables(
    hands: States, dealers: States, rules: Rules
) -> tuple[NDArray[np.int32], NDArray[np.int32], int]:
    """[the hand's place, its state, the dealer's state] in whole parts of a bet.

    Then insurance's, by the dealer's state, and how many parts a bet has.
    """
    payoffs = {
        (place, state): [hand_rules.payoff(hand, place, dealer, rules) for dealer in dealers]
        for state, hand in enumerate(hands)
        if hand_rules.is_closed(hand, rules)
        for place in (0, 1)
    }
    insurance = [hand_rules.insurance_payoff(dealer) for dealer in dealers]
    parts = math.lcm(*{each.denominator for row in (*payoffs.values(), insurance) for each in row})
    table = np.zeros((2, len(hands), len(dealers)), np.int32)
    for place_and_state, row in payoffs.items():
        table[place_and_state] = [each.numerator * parts // each.denominator for each in row]
    return table, np.array([int(each * parts) for each in insurance], np.int32), parts


def dealer_drawing_of(states: States, rules: Rules) -> Drawing:
    after = {
        (need, state): [states.number(with_card(dealer, card)) for card in UPCARDS]
        for state, dealer in enumerate(states)
        for need in hand_rules.Need
        if hand_rules.dealer_draws_for(need, dealer, rules)
    }
    drawing = standing_still(len(hand_rules.Need), states)
    for (need, state), by_card in after.items():
        drawing.draws[need, state] = 1
        drawing.after[need, :, state] = by_card
    return drawing


def standing_still(cases: int, states: States) -> Drawing:
    same = np.arange(len(states), dtype=np.uint8)
    return Drawing(np.zeros((cases, len(same)), np.uint8), np.tile(same, (cases, len(UPCARDS), 1)))


def kind_of_hand(hand: Hand, cards_counted: int, rules: Rules) -> Hashable:
    if not hand_rules.is_closed(hand, rules):
        return _kind_of_total(hand), hand.doubled, min(len(hand.cards), cards_counted)
    at_once = hand_rules.outcome_at_once(hand, rules)
    total = None if at_once or hand.surrendered else hand.total
    return total, at_once, hand.is_blackjack, hand.doubled, hand.surrendered


def kind_of_dealer(dealer: Hand) -> Hashable:
    return _kind_of_total(dealer), len(dealer.cards) == 1


def _kind_of_total(hand: Hand) -> Hashable:
    return None if hand.is_bust else (hand.total, hand.is_soft, hand.is_blackjack)


def with_card(hand: Hand, card: str) -> Hand:
    return replace(hand, cards=(*hand.cards, card))

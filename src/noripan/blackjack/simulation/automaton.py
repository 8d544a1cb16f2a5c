"""A rule set and a chart as look-up tables, by which the simulator's kernel plays a round.

A card is its place in `UPCARDS`. A hand is a state: a number shared by all the hands that play and
pay alike. The chart's move is already made in each, so a state either draws or is finished.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from noripan.blackjack import hand_rules
from noripan.blackjack.chart import UPCARDS, Chart
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.rules import Rules

Bytes = NDArray[np.uint8]

_PEEKED_BLACKJACK = len(UPCARDS)
"""A column beyond the chart's, in which the player makes no move."""
_COLUMNS = range(_PEEKED_BLACKJACK + 1)
_SPLIT = np.iinfo(np.uint8).max
_MARKS: dict[Action, dict[str, bool]] = {
    Action.HIT: {},
    Action.STAND: {"stood": True},
    Action.DOUBLE: {"doubled": True},
    Action.SURRENDER: {"surrendered": True},
}


class Drawing(NamedTuple):
    """How a hand takes cards. The case is the player's column, or the need the dealer serves."""

    draws: Bytes
    """[case, state]: 1 or 0."""
    after: Bytes
    """[case, card, state]: the next state. One that does not draw stays as it is."""


class RoundTables(NamedTuple):
    """`hole` is the card that follows the player's second. Without a peek it changes nothing."""

    hole_cards: int
    column: Bytes
    """[upcard, hole]: the chart's column."""
    hand_opened: Bytes
    """[splits so far, column, first card, second card]: the hand's state, or `split`."""
    split: int
    hand: Drawing
    need: Bytes
    """[the hand's state]."""
    dealer_opened: Bytes
    """[upcard, hole]: the dealer's state."""
    dealer: Drawing
    payoff: NDArray[np.int32]
    """[the hand's state, the dealer's state], in whole `parts` of the opening bet."""
    parts: int


class _States:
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


def round_tables(rules: Rules, chart: Chart) -> RoundTables:
    hands, dealers = _States(lambda hand: _kind_of_hand(hand, rules)), _States(_kind_of_dealer)
    hand_opened, hand_drawing = _player_tables(hands, rules, chart)
    hole_cards = int(rules.dealer_peeks)
    dealt = [[Hand((upcard, hole)[: 1 + hole_cards]) for hole in UPCARDS] for upcard in UPCARDS]
    dealer_opened = _bytes([[dealers.number(dealer) for dealer in row] for row in dealt])
    dealer_drawing = _dealer_drawing(dealers, rules)
    column = [
        [_PEEKED_BLACKJACK if dealer.is_blackjack else upcard for dealer in row]
        for upcard, row in enumerate(dealt)
    ]
    payoffs = [[hand_rules.payoff(hand, 0, dealer, rules) for dealer in dealers] for hand in hands]
    parts = math.lcm(*{payoff.denominator for row in payoffs for payoff in row})
    return RoundTables(
        hole_cards=hole_cards,
        column=_bytes(column),
        hand_opened=hand_opened,
        split=_SPLIT,
        hand=hand_drawing,
        need=_bytes([hand_rules.need_of(hand, rules) for hand in hands]),
        dealer_opened=dealer_opened,
        dealer=dealer_drawing,
        payoff=np.array([[int(payoff * parts) for payoff in row] for row in payoffs], np.int32),
        parts=parts,
    )


def _player_tables(states: _States, rules: Rules, chart: Chart) -> tuple[Bytes, Drawing]:
    def decide(hand: Hand, hands: int = 1) -> list[int]:
        """The hand's state in each column, once its move is made."""
        moves = [Action.STAND] * len(_COLUMNS)
        if not hand_rules.is_closed(hand, rules):
            allowed = hand_rules.allowed_actions(hand, hands, rules, None)
            moves[:_PEEKED_BLACKJACK] = (chart.move(hand, upcard, allowed) for upcard in UPCARDS)
        after = {
            move: _SPLIT if move is Action.SPLIT else states.number(replace(hand, **_MARKS[move]))
            for move in dict.fromkeys(moves)
        }
        return [after[move] for move in moves]

    opened = [
        [
            [decide(Hand((first, second), from_split=hands > 1), hands) for second in UPCARDS]
            for first in UPCARDS
        ]
        for hands in range(1, rules.max_hands + 1)
    ]
    after = {
        state: [decide(_with(hand, card)) for card in UPCARDS]
        for state, hand in enumerate(states)
        if not hand_rules.is_closed(hand, rules)
    }
    drawing = _standing_still(len(_COLUMNS), states)
    for state, by_card in after.items():
        drawing.draws[:, state] = 1
        drawing.after[:, :, state] = np.transpose(by_card)
    return _bytes(np.moveaxis(np.array(opened), -1, 1)), drawing


def _dealer_drawing(states: _States, rules: Rules) -> Drawing:
    after = {
        (need, state): [states.number(_with(dealer, card)) for card in UPCARDS]
        for state, dealer in enumerate(states)
        for need in hand_rules.Need
        if hand_rules.dealer_draws_for(need, dealer, rules)
    }
    drawing = _standing_still(len(hand_rules.Need), states)
    for (need, state), by_card in after.items():
        drawing.draws[need, state] = 1
        drawing.after[need, :, state] = by_card
    return drawing


def _standing_still(cases: int, states: _States) -> Drawing:
    same = np.arange(len(states), dtype=np.uint8)
    return Drawing(np.zeros((cases, len(same)), np.uint8), np.tile(same, (cases, len(UPCARDS), 1)))


def _kind_of_hand(hand: Hand, rules: Rules) -> Hashable:
    return _kind_of_total(hand), hand_rules.is_closed(hand, rules), hand.doubled, hand.surrendered


def _kind_of_dealer(dealer: Hand) -> Hashable:
    return _kind_of_total(dealer), len(dealer.cards) == 1


def _kind_of_total(hand: Hand) -> Hashable:
    return None if hand.is_bust else (hand.total, hand.is_soft, hand.is_blackjack)


def _with(hand: Hand, card: str) -> Hand:
    return replace(hand, cards=(*hand.cards, card))


def _bytes(values: object) -> Bytes:
    return np.array(values, np.uint8, order="C")

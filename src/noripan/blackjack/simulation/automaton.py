"""A rule set and a chart as look-up tables, by which the simulator's kernel plays a round.

A card is its place in `UPCARDS`. A hand is a state: a number shared by all the hands that play and
pay alike. The chart's move is already made in each, so a state either draws or is finished.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from noripan.blackjack import hand_rules
from noripan.blackjack.chart import UPCARDS, Chart, row_of
from noripan.blackjack.chart.grid import LONG_ROWS
from noripan.blackjack.counting import IndexChart
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.rules import Rules

Bytes = NDArray[np.uint8]

_COLUMNS = sorted(
    {(upcard, Hand((upcard, hole)).is_blackjack) for upcard in UPCARDS for hole in UPCARDS},
    key=lambda column: (column[1], UPCARDS.index(column[0])),
)
"""The upcard, and whether the peek will find a blackjack. The chart's own columns come first."""
_SPLIT = np.iinfo(np.uint8).max
_MARKS: dict[Action, dict[str, bool]] = {
    Action.HIT: {},
    Action.STAND: {"stood": True},
    Action.DOUBLE: {"doubled": True},
    Action.SURRENDER: {"surrendered": True},
}


class _Column(NamedTuple):
    upcard: str
    meets_blackjack: bool
    chart: Chart
    insures: bool = False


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
    """[upcard, hole]: the place in `_COLUMNS`."""
    counted_column: NDArray[np.uint16]
    """[the count's level, column]: the column to play by at that count."""
    insures: Bytes
    """[column, first card, second card]: 1 or 0."""
    insurance_need: int
    insurance_payoff: NDArray[np.int32]
    """[the dealer's state]."""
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
    split_payoff: NDArray[np.int32]
    """The same for the hands that splitting adds, which do not hold the opening bet."""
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


def round_tables(rules: Rules, chart: Chart, counts: range = range(0)) -> RoundTables:
    """`counts` are all that a run can come to, if it counts."""
    columns, counted_column = _columns_by_count(chart, counts)
    cards_counted = max(
        [rules.charlie, *(LONG_ROWS[row][1] for row in chart.rows if row in LONG_ROWS)]
    )
    hands = _States(lambda hand: _kind_of_hand(hand, cards_counted, rules))
    dealers = _States(_kind_of_dealer)
    hand_opened, hand_drawing = _player_tables(hands, rules, columns)
    hole_cards = int(rules.dealer_peeks)
    dealt = [[Hand((upcard, hole)[: 1 + hole_cards]) for hole in UPCARDS] for upcard in UPCARDS]
    dealer_opened = _bytes([[dealers.number(dealer) for dealer in row] for row in dealt])
    dealer_drawing = _dealer_drawing(dealers, rules)
    column = [
        [_COLUMNS.index((dealer.cards[0], dealer.is_blackjack)) for dealer in row] for row in dealt
    ]
    (payoff, split_payoff), insurance_payoff, parts = _payoffs(hands, dealers, rules)
    return RoundTables(
        hole_cards=hole_cards,
        column=_bytes(column),
        counted_column=np.array(counted_column, np.uint16).reshape(-1, len(_COLUMNS)),
        insures=_insurance(rules, columns),
        insurance_need=int(hand_rules.Need.BLACKJACK_OR_NOT),
        insurance_payoff=insurance_payoff,
        hand_opened=hand_opened,
        split=_SPLIT,
        hand=hand_drawing,
        need=_bytes([hand_rules.need_of(hand, rules) for hand in hands]),
        dealer_opened=dealer_opened,
        dealer=dealer_drawing,
        payoff=payoff,
        split_payoff=split_payoff,
        parts=parts,
    )


def _payoffs(
    hands: _States, dealers: _States, rules: Rules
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


def _columns_by_count(chart: Chart, counts: range) -> tuple[list[_Column], list[list[int]]]:
    """Every column that a count calls for, and each count's place for each of `_COLUMNS`.

    The plain chart's columns come first. Counts that play an upcard alike share a column.
    """
    columns = [_Column(*column, chart) for column in _COLUMNS]
    places = [list(range(len(_COLUMNS))) for _count in counts]
    if isinstance(chart, IndexChart):
        for place, (upcard, meets_blackjack) in enumerate(_COLUMNS):
            changes = {each.index for each in chart.indices if each.upcard == upcard}
            for count, row in zip(counts, places, strict=True):
                if changes and (count in changes or count == counts.start):
                    plain, insures = chart.at(count), chart.insures(count)
                    columns.append(_Column(upcard, meets_blackjack, plain, insures))
                row[place] = len(columns) - 1 if changes else place
    return columns, places


def _move(hand: Hand, allowed: Sequence[Action], rules: Rules, column: _Column) -> Action:
    """Before a peeked blackjack, a hand can only surrender early."""
    if not hand_rules.may_surrender_against(column.upcard, rules):
        allowed = [action for action in allowed if action is not Action.SURRENDER]
    move = column.chart.move(hand, column.upcard, allowed)
    is_early = move is Action.SURRENDER and hand_rules.offers_early_surrender(
        hand, column.upcard, rules
    )
    return Action.STAND if column.meets_blackjack and not is_early else move


def _insurance(rules: Rules, columns: Sequence[_Column]) -> Bytes:
    """A hand that surrenders early is not offered it."""
    insures = np.zeros((len(columns), len(UPCARDS), len(UPCARDS)), np.uint8)
    for table, column in zip(insures, columns, strict=True):
        if column.insures and hand_rules.offers_insurance(column.upcard, rules):
            for first, second in np.ndindex(table.shape):
                hand = Hand((UPCARDS[first], UPCARDS[second]))
                allowed = hand_rules.allowed_actions(hand, 1, rules, None)
                table[first, second] = not (
                    hand_rules.offers_early_surrender(hand, column.upcard, rules)
                    and _move(hand, allowed, rules, column) is Action.SURRENDER
                )
    return insures


def _player_tables(
    states: _States, rules: Rules, columns: Sequence[_Column]
) -> tuple[Bytes, Drawing]:
    decided: dict[Hashable, list[int]] = {}

    def decide(hand: Hand, hands: int = 1) -> list[int]:
        """The hand's state in each column, once its move is made."""
        if hand_rules.is_closed(hand, rules):
            return [states.number(hand)] * len(columns)
        allowed = hand_rules.allowed_actions(hand, hands, rules, None)
        kind = row_of(hand), len(hand.cards), allowed
        if kind not in decided:
            moves = [_move(hand, allowed, rules, column) for column in columns]
            after = {
                move: _SPLIT
                if move is Action.SPLIT
                else states.number(replace(hand, **_MARKS[move]))
                for move in dict.fromkeys(moves)
            }
            decided[kind] = [after[move] for move in moves]
        return decided[kind]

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
    drawing = _standing_still(len(columns), states)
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


def _kind_of_hand(hand: Hand, cards_counted: int, rules: Rules) -> Hashable:
    if not hand_rules.is_closed(hand, rules):
        return _kind_of_total(hand), hand.doubled, min(len(hand.cards), cards_counted)
    at_once = hand_rules.outcome_at_once(hand, rules)
    total = None if at_once or hand.surrendered else hand.total
    return total, at_once, hand.is_blackjack, hand.doubled, hand.surrendered


def _kind_of_dealer(dealer: Hand) -> Hashable:
    return _kind_of_total(dealer), len(dealer.cards) == 1


def _kind_of_total(hand: Hand) -> Hashable:
    return None if hand.is_bust else (hand.total, hand.is_soft, hand.is_blackjack)


def _with(hand: Hand, card: str) -> Hand:
    return replace(hand, cards=(*hand.cards, card))


def _bytes(values: object) -> Bytes:
    return np.array(values, np.uint8, order="C")

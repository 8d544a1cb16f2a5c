"""A rule set and a chart as look-up tables, by which the simulator's kernel plays a round.

The chart's move is already made in each hand's state, so a state either draws or is finished.
"""

from collections.abc import Hashable, Sequence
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
from noripan.blackjack.simulation.states import (
    MARKS,
    Bytes,
    Drawing,
    States,
    dealer_drawing_of,
    kind_of_dealer,
    kind_of_hand,
    payoff_tables,
    standing_still,
    with_card,
)

_COLUMNS = sorted(
    {(upcard, Hand((upcard, hole)).is_blackjack) for upcard in UPCARDS for hole in UPCARDS},
    key=lambda column: (column[1], UPCARDS.index(column[0])),
)
"""The upcard, and whether the peek will find a blackjack. The chart's own columns come first."""
_SPLIT = np.iinfo(np.uint8).max


class _Column(NamedTuple):
    upcard: str
    meets_blackjack: bool
    chart: Chart
    insures: bool = False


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
    results: NDArray[np.int64]
    """All that a round can come to, in `parts`, from the lowest."""
    result_place: NDArray[np.uint16]
    """[a result, less the lowest]: its place in `results`."""

    def new_tallies(self, levels: int = 1) -> NDArray[np.int64]:
        """[the count's level at the bet, the result's place]: how many rounds."""
        return np.zeros((levels, len(self.results)), np.int64)


def round_tables(rules: Rules, chart: Chart, counts: range = range(0)) -> RoundTables:
    """`counts` are all that a run can come to, if it counts."""
    columns, counted_column = _columns_by_count(chart, counts)
    cards_counted = max(
        [rules.charlie, *(LONG_ROWS[row][1] for row in chart.rows if row in LONG_ROWS)]
    )
    hands = States(lambda hand: kind_of_hand(hand, cards_counted, rules))
    dealers = States(kind_of_dealer)
    hand_opened, hand_drawing = _player_tables(hands, rules, columns)
    hole_cards = int(rules.dealer_peeks)
    dealt = [[Hand((upcard, hole)[: 1 + hole_cards]) for hole in UPCARDS] for upcard in UPCARDS]
    dealer_opened = _bytes([[dealers.number(dealer) for dealer in row] for row in dealt])
    dealer_drawing = dealer_drawing_of(dealers, rules)
    column = [
        [_COLUMNS.index((dealer.cards[0], dealer.is_blackjack)) for dealer in row] for row in dealt
    ]
    (payoff, split_payoff), insurance_payoff, parts = payoff_tables(hands, dealers, rules)
    results = _sums_of(payoff, *[np.append(split_payoff, 0)] * (rules.max_hands - 1))
    results = _sums_of(results, np.append(insurance_payoff, 0))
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
        results=results,
        result_place=results.searchsorted(range(results[0], results[-1] + 1)).astype(np.uint16),
    )


def _sums_of(*tables: NDArray[np.integer]) -> NDArray[np.int64]:
    """Each sum that one entry from each table can make."""
    sums = np.zeros(1, np.int64)
    for table in tables:
        sums = np.unique(np.add.outer(sums, np.unique(table)))
    return sums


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
    states: States, rules: Rules, columns: Sequence[_Column]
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
                else states.number(replace(hand, **MARKS[move]))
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
        state: [decide(with_card(hand, card)) for card in UPCARDS]
        for state, hand in enumerate(states)
        if not hand_rules.is_closed(hand, rules)
    }
    drawing = standing_still(len(columns), states)
    for state, by_card in after.items():
        drawing.draws[:, state] = 1
        drawing.after[:, :, state] = np.transpose(by_card)
    return _bytes(np.moveaxis(np.array(opened), -1, 1)), drawing


def _bytes(values: object) -> Bytes:
    return np.array(values, np.uint8, order="C")

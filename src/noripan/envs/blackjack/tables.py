"""A rule set as look-up tables in which every move is still open.

The dealer's tables and the payoffs are the simulator's. A card is its place in `UPCARDS`.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from noripan.blackjack import hand_rules
from noripan.blackjack.chart import UPCARDS
from noripan.blackjack.engine.cards import TWENTY_ONE, VALUES, Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.round import choices
from noripan.blackjack.engine.shoe import full_shoe
from noripan.blackjack.rules import RULEBOOK, Rules
from noripan.blackjack.simulation.states import (
    MARKS,
    States,
    dealer_drawing_of,
    kind_of_dealer,
    kind_of_hand,
    payoff_tables,
    with_card,
)
from noripan.envs.batch import Array

MOVES = (
    Action.STAND,
    Action.HIT,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.DECLINE,
    Action.INSURE,
)
STAND, HIT, DOUBLE, SPLIT, SURRENDER, DECLINE, INSURE = range(len(MOVES))

MOST_HANDS = int(RULEBOOK.options["max_hands"].figures.high)  # type: ignore[union-attr]
BUST, WON = TWENTY_ONE + 1, TWENTY_ONE + 2
"""What a finished hand shows in place of its total, where it needs no dealer's to compare with."""

HAND = np.dtype(
    [
        ("after_card", "i2", len(UPCARDS)),
        ("after_move", "i2", len(MOVES)),  # after a split, each half
        ("choices", "u1", (MOST_HANDS, len(UPCARDS))),  # [other hands, upcard]: a bit for each move
        ("offered_surrender", "u1", len(UPCARDS)),
        ("ending", "u1"),  # its row of payoffs
        *((name, "i1") for name in ("need", "stakes", "total", "soft", "cards", "split", "result")),
    ],
    align=True,
)
DEALER = np.dtype(
    [
        ("after_card", "u1", len(UPCARDS)),
        ("draws", "u1", len(hand_rules.Need)),
        ("offers_insurance", "?"),
        ("is_blackjack", "?"),
        ("insurance_payoff", "i4"),
    ],
    align=True,
)


class Tables(NamedTuple):
    """State 0 is a hand with no cards. The dealer's first states are the upcards."""

    hands: Array
    dealers: Array
    payoffs: Array
    """[whether a split added the hand, its ending, the dealer's state], in `parts` of a bet."""
    parts: int
    peeks: bool
    copies: int
    """How many of each rank the shoe holds, or 0 if it never runs down."""


@lru_cache(maxsize=16)
def tables_of(rules: Rules) -> Tables:
    endings = States(lambda hand: kind_of_hand(hand, 0, rules))
    hands = _hand_table(endings, rules)
    dealers = States(kind_of_dealer)
    for upcard in UPCARDS:
        dealers.number(Hand((upcard,)))
    drawing = dealer_drawing_of(dealers, rules)
    payoffs, insurance_payoff, parts = payoff_tables(endings, dealers, rules)
    table = np.zeros(len(dealers), DEALER)
    table["after_card"], table["draws"] = drawing.after[hand_rules.Need.TOTAL].T, drawing.draws.T
    table["offers_insurance"][: len(UPCARDS)] = [
        hand_rules.offers_insurance(upcard, rules) for upcard in UPCARDS
    ]
    table["is_blackjack"] = [dealer.is_blackjack for dealer in dealers]
    table["insurance_payoff"] = insurance_payoff
    copies = 0 if rules.decks == "infinite" else full_shoe(rules)[0]
    return Tables(hands, table, payoffs, parts, rules.dealer_peeks, copies)


def moves_in(tables: Tables) -> tuple[Action, ...]:
    """`MOVES`, as far as the last that can come up."""
    if tables.dealers["offers_insurance"].any():
        return MOVES
    if tables.hands["offered_surrender"].any():
        return MOVES[: DECLINE + 1]
    return MOVES[: int(tables.hands["choices"].max()).bit_length()]


def _hand_table(endings: States, rules: Rules) -> Array:
    cards_counted = max(rules.charlie, 3)

    def kind_of(hand: Hand) -> Hashable:
        first = hand.cards[0] if hand.from_split or hand.is_pair else None
        shown = hand.total, hand.is_soft, hand.from_split, hand.is_pair, first
        return kind_of_hand(hand, 0, rules), min(len(hand.cards), cards_counted), shown

    states, rows = States(kind_of), []
    states.number(Hand())
    for hand in states:
        row = np.zeros(1, HAND)[0]
        row["total"], row["soft"], row["stakes"] = hand.total, hand.is_soft, hand.stakes
        row["cards"] = min(len(hand.cards), cards_counted)
        row["split"] = VALUES[hand.cards[0]] if hand.from_split else 0
        if hand_rules.is_closed(hand, rules):
            row["ending"], row["need"] = endings.number(hand), hand_rules.need_of(hand, rules)
            at_once = BUST if hand.is_bust else WON
            row["result"] = at_once if hand_rules.outcome_at_once(hand, rules) else hand.total
        else:
            row["after_card"] = [states.number(with_card(hand, card)) for card in UPCARDS]
            if len(hand.cards) >= 2 and not hand.doubled:
                _fill_in_moves(row, hand, states, rules)
        rows.append(row)
    return np.array(rows, HAND)


def _fill_in_moves(row: np.void, hand: Hand, states: States, rules: Rules) -> None:
    reachable = {Action.STAND}
    for hands in range(2, rules.max_hands + 1) if hand.from_split else [1]:
        for place, upcard in enumerate(UPCARDS):
            allowed = choices(hand, hands, rules, upcard, True)
            row["choices"][hands - 1, place] = sum(1 << MOVES.index(move) for move in allowed)
            reachable.update(allowed)
    if len(hand.cards) == 2 and not hand.from_split:
        offers = [hand_rules.offers_early_surrender(hand, upcard, rules) for upcard in UPCARDS]
        row["offered_surrender"] = offers
        reachable.update([Action.SURRENDER] * any(offers))
    for move in filter(reachable.__contains__, MOVES):
        half = Hand(hand.cards[:1], from_split=True)
        after = half if move is Action.SPLIT else replace(hand, **MARKS[move])
        row["after_move"][MOVES.index(move)] = states.number(after)

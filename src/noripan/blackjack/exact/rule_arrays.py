"""The rules as arrays for the analyzer's kernels, made by asking hand_rules.py."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from noripan.blackjack import hand_rules
from noripan.blackjack.engine.cards import ACE, Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.exact import lattice
from noripan.blackjack.exact.counts import CARDS
from noripan.blackjack.exact.lattice import BUST, EMPTY, EXAMPLES
from noripan.blackjack.rules import Rules

Floats = NDArray[np.float64]
Numbers = NDArray[np.int32]

MOVES = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SURRENDER, Action.SPLIT)
"""The order of the columns of values. Of two moves that are worth the same, the earlier is made."""

_BUST_HAND = Hand((CARDS[-1],) * 3)
_SURRENDERED = Hand(CARDS[1:3], surrendered=True)
_FIRST_CARDS = 2
_LOW_CARDS = 2


class DealerTerms(NamedTuple):
    """The chance of each of the dealer's endings, as a polynomial in the shoe's counts.

    A term is one multiset of cards that the dealer stands on, times the number of orders in which
    it can be drawn. Its low cards and its high cards are two parts that many terms share.
    """

    parts: Numbers
    """Each part but the empty one: the part of one card less, that card, how many that held."""
    groups: Numbers
    """Terms of one ending and size, smallest first: the ending, the size, where the terms end."""
    factors: Numbers
    """Each term's two parts."""
    orders: Floats


class HandTable(NamedTuple):
    legal: NDArray[np.bool_]
    """For each kind of hand and each move but the split, against any upcard that allows it."""
    stand: Floats
    """What standing pays, for each kind of hand and each ending."""


class Tables(NamedTuple):
    """Payoffs are by the dealer's ending, and zero for a blackjack that comes first.

    That is one which the peek finds, or which takes the opening bet alone. No play changes what it
    costs, so it is left out of the play, and added to the values of the first moves.
    """

    draws: tuple[bool, ...]
    """Whether the dealer draws to each kind of hand."""
    endings: tuple[Hand, ...]
    """A hand for each way in which the dealer can end. The last is bust."""
    played: Floats
    """For each ending: 1 if the play counts, 0 for a blackjack that comes first."""
    blackjack_first: Floats
    """What such a blackjack pays each kind of hand, by ending."""
    blackjack_first_surrendered: Floats
    bust: Floats
    surrender: Floats
    double_stakes: float
    unsplit: HandTable
    after_split: tuple[HandTable, ...]
    """For each card that is split."""
    may_split: tuple[bool, ...]


@lru_cache(maxsize=32)
def tables_for(rules: Rules) -> Tables:
    draws = tuple(hand_rules.dealer_draws(hand, rules) for hand in EXAMPLES)
    endings = (*_endings(draws).values(), _BUST_HAND)
    comes_first = hand_rules.blackjack_comes_first(rules)
    played = np.array([not (comes_first and end.is_blackjack) for end in endings], float)
    known: dict[Hashable, list[float]] = {}

    def payoffs(hand: Hand) -> list[float]:
        key = _ending_of(hand), hand.surrendered, hand_rules.outcome_at_once(hand, rules)
        if key not in known:
            known[key] = [float(hand_rules.payoff(hand, 0, end, rules)) for end in endings]
        return known[key]

    def hand_table(starts: tuple[Hand, ...], hands: int) -> HandTable:
        examples, example_of_kind = _hands_to_ask(starts, rules.charlie or _FIRST_CARDS + 1)
        allowed = (hand_rules.allowed_actions(hand, hands, rules, None) for hand in examples)
        legal = np.array([[move in moves for move in MOVES[:-1]] for moves in allowed])
        stand = np.array([payoffs(hand) for hand in examples])
        return HandTable(legal[example_of_kind], stand[example_of_kind])

    unsplit = hand_table((Hand(),), 1)
    ace, *others = (Hand((card,), from_split=True) for card in CARDS)
    split_aces, split_others = hand_table((ace,), 2), hand_table(tuple(others), 2)
    blackjack_first = unsplit.stand * (1 - played)
    for table in (unsplit, split_aces, split_others):
        table.stand[:] *= played
    return Tables(
        draws=draws,
        endings=endings,
        played=played,
        blackjack_first=blackjack_first,
        blackjack_first_surrendered=(1 - played) * payoffs(_SURRENDERED),
        bust=played * payoffs(_BUST_HAND),
        surrender=played * payoffs(_SURRENDERED),
        double_stakes=float(Hand(doubled=True).stakes),
        unsplit=unsplit,
        after_split=tuple(split_aces if card == ACE else split_others for card in CARDS),
        may_split=tuple(
            Action.SPLIT in hand_rules.allowed_actions(Hand((card, card)), 1, rules, None)
            for card in CARDS
        ),
    )


@cache
def _hands_to_ask(starts: tuple[Hand, ...], cards_counted: int) -> tuple[list[Hand], Numbers]:
    """Hands that these can become, and which of them stands for each kind that can be reached.

    One will do for all the kinds that differ only by cards beyond those that are counted.
    """
    found = {lattice.KIND[lattice.number_of(hand.cards)]: hand for hand in starts}
    queue = list(found)
    for kind in queue:
        for card, after in zip(CARDS, lattice.KIND_AFTER[kind], strict=True):
            if after != BUST and after not in found:
                found[after] = replace(found[kind], cards=(*found[kind].cards, card))
                queue.append(after)
    alike = defaultdict(list)
    for kind, hand in found.items():
        alike[hand.total, hand.is_soft, min(len(hand.cards), cards_counted)].append(kind)
    example_of_kind = np.zeros(len(EXAMPLES), np.int32)
    for example, kinds in enumerate(alike.values()):
        example_of_kind[kinds] = example
    return [found[kinds[0]] for kinds in alike.values()], example_of_kind


def _ending_of(hand: Hand) -> tuple[int, bool]:
    return hand.total, hand.is_blackjack


def _endings(draws: tuple[bool, ...]) -> dict[tuple[int, bool], Hand]:
    return {_ending_of(hand): hand for hand, more in zip(EXAMPLES, draws, strict=True) if not more}


@cache
def dealer_terms(draws: tuple[bool, ...], upcard: int) -> DealerTerms:
    endings = list(_endings(draws))
    ending_of_kind = {
        kind: endings.index(_ending_of(hand))
        for kind, hand in enumerate(EXAMPLES)
        if not draws[kind]
    }
    part_numbers = {bytes(len(CARDS)): 0}
    parts: list[tuple[int, int, int]] = []

    def part(held: bytes) -> int:
        if held not in part_numbers:
            card = len(held.rstrip(b"\0")) - 1
            parts.append((part(_less(held, card)), card, held[card] - 1))
            part_numbers[held] = len(parts)
        return part_numbers[held]

    groups: list[tuple[int, int, int]] = []
    factors: list[tuple[int, int]] = []
    orders: list[int] = []
    level, size = {lattice.AFTER[EMPTY][upcard]: 1}, 0
    no_low, no_high = bytes(_LOW_CARDS), bytes(len(CARDS) - _LOW_CARDS)
    while level:
        reached: defaultdict[int, int] = defaultdict(int)
        for hand, ways in level.items():
            for after in lattice.AFTER[hand]:
                reached[after] += ways
        reached.pop(BUST, None)
        level, size, standing = {}, size + 1, defaultdict(list)
        for hand, ways in reached.items():
            if draws[lattice.KIND[hand]]:
                level[hand] = ways
            else:
                standing[ending_of_kind[lattice.KIND[hand]]].append(hand)
        for ending, hands in standing.items():
            for hand in hands:
                drawn = _less(lattice.HELD[hand], upcard)
                low, high = drawn[:_LOW_CARDS] + no_high, no_low + drawn[_LOW_CARDS:]
                factors.append((part(low), part(high)))
                orders.append(reached[hand])
            groups.append((ending, size, len(orders)))
    return DealerTerms(
        np.array(parts, np.int32),
        np.array(groups, np.int32),
        np.array(factors, np.int32),
        np.array(orders, np.float64),
    )


def _less(held: bytes, card: int) -> bytes:
    return held[:card] + bytes((held[card] - 1,)) + held[card + 1 :]


@cache
def split_weights(waiting: int, resplits: int) -> Floats:
    """Hands that await their second card, as a sum of single hands that are not split again.

    Row n counts the hands to be played with n more of the pair's card gone from the shoe: column 0
    those with any second card, column 1 those whose second card pairs them again.
    """
    if not (waiting and resplits):
        return np.array([[waiting, 0.0]])
    # The next card is the pair's, and the hand is split again. Or else it is not, which counts as
    # any card, less the pair's.
    paired, other = split_weights(waiting + 1, resplits - 1), split_weights(waiting - 1, resplits)
    weights = np.zeros((max(len(paired), len(other)) + 1, 2))
    weights[0] = 1, -1
    weights[1 : len(paired) + 1] += paired
    weights[: len(other)] += other
    weights[1 : len(other) + 1] -= other
    return weights

"""Every hand that is not bust, as a multiset of card values, whatever the rules.

Hands are numbered with the fewest cards first, so a hand comes before all that it can become.
Hands that the rules cannot tell apart are of one kind, and the rules are asked once for each kind.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan.blackjack.engine.cards import VALUES, Hand
from noripan.blackjack.exact.counts import CARDS
from noripan.blackjack.rules import LONGEST_CHARLIE

BUST = -1
EMPTY = 0
"""The number of the hand with no cards, and of its kind."""

_Kind = tuple[int, bool, int]


def _kind_of(hand: Hand) -> _Kind:
    return hand.total, hand.is_soft, min(len(hand.cards), LONGEST_CHARLIE)


def _list_kinds() -> tuple[list[Hand], list[list[int]]]:
    examples, numbers = [Hand()], {_kind_of(Hand()): EMPTY}

    def number(hand: Hand) -> int:
        if hand.is_bust:
            return BUST
        kind = numbers.setdefault(_kind_of(hand), len(examples))
        if kind == len(examples):
            examples.append(hand)
        return kind

    # The list grows as it is read.
    return examples, [[number(Hand((*hand.cards, card))) for card in CARDS] for hand in examples]


EXAMPLES, KIND_AFTER = _list_kinds()
"""A hand of each kind, and for each kind and card the kind that follows."""


def _list_hands(first_kind: int) -> tuple[list[bytes], list[int], list[list[int]]]:
    codes, kinds, numbers, children = [0], [first_kind], {0: EMPTY}, []
    for code, kind in zip(codes, kinds, strict=True):  # both grow as they are read
        row = [BUST] * len(CARDS)
        for card, after in enumerate(KIND_AFTER[kind]):
            if after == BUST:
                break
            child = code + (1 << 8 * card)  # one byte counts each card
            row[card] = numbers.setdefault(child, len(codes))
            if row[card] == len(codes):
                codes.append(child)
                kinds.append(after)
        children.append(row)
    return [code.to_bytes(len(CARDS), "little") for code in codes], kinds, children


HELD, KIND, AFTER = _list_hands(EMPTY)
"""For each hand: how many it holds of each card, its kind, and the hand that each card makes."""


class Lattice(NamedTuple):
    """All that one hand can become, numbered from that hand as 0."""

    drawn: NDArray[np.float64]
    """How many of each card have been added to it."""
    kinds: NDArray[np.int32]
    after: NDArray[np.int32]


@cache
def lattice_from(kind: int) -> Lattice:
    held, kinds, after = (HELD, KIND, AFTER) if kind == EMPTY else _list_hands(kind)
    drawn = np.frombuffer(b"".join(held), np.uint8).reshape(len(held), -1).astype(np.float64)
    return Lattice(drawn, np.array(kinds, np.int32), np.array(after, np.int32))


KIND_ARRAY, AFTER_ARRAY = lattice_from(EMPTY).kinds, lattice_from(EMPTY).after


def number_of(cards: Iterable[str]) -> int:
    """The number of a hand that is not bust."""
    hand = EMPTY
    for card in cards:
        hand = AFTER[hand][VALUES[card] - 1]
    return hand

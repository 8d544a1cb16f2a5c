"""What the simulator's kernel needs to count cards, as arrays."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from noripan.blackjack.chart import UPCARDS
from noripan.blackjack.counting.systems import DECK_SIZE, System
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.engine.shoe import full_shoe
from noripan.blackjack.rules import Rules

FRACTION_BITS = 32
"""A true count is found by multiplying in fixed point, which is quicker than dividing."""
_ROUNDING = 1 << 16
"""More than a product can be short by, and less than any true count is short of the next."""

Integers = NDArray[np.int64]


def possible_counts(rules: Rules, system: System) -> range:
    if system.is_balanced:
        return range(-DECK_SIZE * max(system.tags), -DECK_SIZE * min(system.tags) + 1)
    tags = [system.tag(rank) * cards for rank, cards in zip(RANKS, full_shoe(rules), strict=True)]
    down, up = sum(tag for tag in tags if tag < 0), sum(tag for tag in tags if tag > 0)
    return range(system.start(rules) + down, system.start(rules) + up + 1)


class CardCounter(NamedTuple):
    """A level is a count's place in `possible_counts`."""

    tags: Integers
    """[card]."""
    start: int
    scales: Integers
    """[unseen cards]: what the running count is multiplied by."""
    offset: int
    """What is then added, to give the level."""
    running: Integers
    """[place]: the running count, if every card before this place is seen."""
    scale: Integers
    """[place]: the scale at a decision there, when the hole card is unseen too."""
    levels: int

    @classmethod
    def of(cls, rules: Rules, system: System, places: int) -> Self:
        counts, one = possible_counts(rules, system), 1 << FRACTION_BITS
        unseen = range(sum(full_shoe(rules)) + 2)
        return cls(
            tags=np.array([system.tag(card) for card in UPCARDS], np.int64),
            start=system.start(rules),
            scales=np.array([system.convert(one, cards) for cards in unseen], np.int64),
            offset=-counts.start * one + _ROUNDING,
            running=np.zeros(places + 1, np.int64),
            scale=np.zeros(places + 1, np.int64),
            levels=len(counts),
        )

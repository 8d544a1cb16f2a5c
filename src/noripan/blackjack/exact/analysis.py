"""The value of every hand against one upcard, from one shoe."""

import numpy as np

from noripan.blackjack.exact import kernels
from noripan.blackjack.exact.counts import CARDS, Counts, resplits_left
from noripan.blackjack.exact.lattice import AFTER_ARRAY, EMPTY, HELD_ARRAY, KIND_ARRAY
from noripan.blackjack.exact.rule_arrays import (
    MOVES,
    Floats,
    dealer_terms,
    split_weights,
    tables_for,
)
from noripan.blackjack.rules import Rules
from noripan.core.numeric.vectors import aligned_zeros

_HANDS = len(HELD_ARRAY)


class Analysis:
    """Cards are places in `CARDS`, and hands are numbers in the lattice.

    `shoe` holds the player's cards but not the upcard. Rows for hands that it cannot supply mean
    nothing. Values count a blackjack that comes first as zero (see `Tables`): dividing by
    `chance_played` gives the value once a peek is over.
    """

    def __init__(self, rules: Rules, shoe: Counts, upcard: int) -> None:
        self._rules = rules
        self._tables = tables = tables_for(rules)
        self._terms = dealer_terms(tables.draws, upcard)
        self._removal = float(rules.decks != "infinite")
        self.shoes: Floats = np.array(shoe, np.float64) - self._removal * HELD_ARRAY
        """What each hand leaves in the shoe."""
        self.odds = self._dealer_odds(self.shoes)
        """The chance of each of the dealer's endings, if that hand stands."""
        self.values: Floats = np.empty((_HANDS, len(MOVES) - 1))
        """Each hand's value for each move but the split, legal or not."""
        kernels.best_play(
            self.shoes,
            self.odds,
            AFTER_ARRAY,
            KIND_ARRAY,
            *tables.unsplit,
            tables.bust,
            tables.surrender,
            tables.double_stakes,
            np.empty((_HANDS, 2)),
            self.values,
        )

    def chance_played(self, hand: int) -> float:
        return float(self.odds[hand] @ self._tables.played)

    def ways_to_draw(self) -> Floats:
        """For each hand. Among hands of one size, these are in the ratio of their chances."""
        held = HELD_ARRAY.astype(np.intp)
        before = np.arange(held.max())
        # [card, k]: the ways to choose k + 1 of that card, in any order.
        left = np.maximum(self.shoes[EMPTY, :, None] - self._removal * before, 0)
        choices = np.cumprod(left / (before + 1), axis=1)
        of_each_card = np.where(held > 0, choices[np.arange(len(CARDS)), held - 1], 1)
        ways: Floats = of_each_card.prod(axis=1)
        return ways

    def split_value(self, pair: int, hands: int = 1, waiting: int = 0) -> float:
        """The value of splitting one of `hands`, less any resplits it takes from those waiting."""
        resplits = resplits_left(self._rules, CARDS[pair], hands + 1)
        value = self._value_of_halves(pair, split_weights(waiting + 2, resplits))
        if waiting:
            value -= self._value_of_halves(pair, split_weights(waiting, resplits + 1))
        return value

    def _value_of_halves(self, pair: int, weights: Floats) -> float:
        tables = self._tables
        slots = np.zeros((_HANDS, len(weights) + 1), np.int32)
        # One block, larger than all the rest, so that the allocator keeps its pages between splits.
        most = _HANDS * len(weights)
        block = np.empty(most * (len(CARDS) + len(tables.endings)))
        shoes = block[: most * len(CARDS)].reshape(most, -1)
        pays = block[most * len(CARDS) :].reshape(most, -1)
        count = kernels.split_showdowns(
            pair,
            weights,
            self._removal,
            self.shoes,
            self.values,
            AFTER_ARRAY,
            KIND_ARRAY,
            *tables.after_split[pair],
            tables.bust,
            tables.double_stakes,
            np.zeros((_HANDS, 4)),
            slots,
            shoes,
            pays,
        )
        # Not a matrix product, which would start threads of its own.
        return float(np.einsum("ij,ij", pays[:count], self._dealer_odds(shoes[:count])))

    def _dealer_odds(self, shoes: Floats) -> Floats:
        endings = len(self._tables.endings)
        vectors = len(CARDS) + endings + len(self._terms.parts) + 1
        scratch = aligned_zeros(vectors * kernels.LANES, np.float64)
        odds = np.empty((len(shoes), endings))
        kernels.dealer_odds(shoes, self._removal, *self._terms, scratch, odds)
        return odds

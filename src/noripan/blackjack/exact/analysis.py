"""The value of a hand and of all that it can become, against one upcard, from one shoe."""

from functools import lru_cache
from threading import get_ident

import numpy as np

from noripan.blackjack.engine.moves import Action
from noripan.blackjack.exact import kernels
from noripan.blackjack.exact.counts import CARDS, Counts, resplits_left
from noripan.blackjack.exact.kernels import HIT, STAND, TIE
from noripan.blackjack.exact.lattice import AFTER, EMPTY, lattice_from
from noripan.blackjack.exact.rule_arrays import (
    MOVES,
    Floats,
    dealer_terms,
    split_weights,
    tables_for,
)
from noripan.blackjack.rules import Rules
from noripan.core.numeric.vectors import aligned_zeros


class Analysis:
    """Cards are places in `CARDS`, and hands are numbers in the lattice from a hand of this `kind`.

    `shoe` holds neither that hand nor the upcard. Rows for hands that it cannot supply mean
    nothing. Values and chances count a blackjack that comes first as zero (see `Tables`): dividing
    by `chance_played` gives them once a peek is over.
    """

    def __init__(self, rules: Rules, shoe: Counts, upcard: int, kind: int = EMPTY) -> None:
        self._rules, self._kind = rules, kind
        self._lattice = lattice = lattice_from(kind)
        self._tables = tables = tables_for(rules)
        self._terms = dealer_terms(tables.draws, upcard)
        self._removal = float(rules.decks != "infinite")
        self.shoes: Floats = np.array(shoe, np.float64) - self._removal * lattice.drawn
        """What each hand leaves in the shoe."""
        self.odds = self._dealer_odds(self.shoes)
        """The chance of each of the dealer's endings, if that hand stands."""
        self.values: Floats = np.empty((len(self.shoes), len(MOVES) - 1))
        """Each hand's value for each move but the split, legal or not."""
        kernels.best_play(
            self.shoes,
            self.odds,
            lattice.after,
            lattice.kinds,
            *tables.unsplit,
            tables.bust,
            tables.surrender,
            tables.double_stakes,
            np.empty((len(self.shoes), 2)),
            self.values,
        )

    def chance_played(self, hand: int) -> float:
        return float(self.odds[hand] @ self._tables.played)

    def ways_to_draw(self) -> Floats:
        """For each hand. Among hands of one size, these are in the ratio of their chances."""
        held = self._lattice.drawn.astype(np.intp)
        before = np.arange(held.max())
        # [card, k]: the ways to choose k + 1 of that card, in any order.
        left = np.maximum(self.shoes[EMPTY, :, None] - self._removal * before, 0)
        choices = np.cumprod(left / (before + 1), axis=1)
        of_each_card = np.where(held > 0, choices[np.arange(len(CARDS)), held - 1], 1)
        ways: Floats = of_each_card.prod(axis=1)
        return ways

    def wins_and_ties(self, move: Action) -> Floats:
        """The two chances for hand 0 if it stands, hits or doubles, with the best play after."""
        stops = self._chances_of_stopping(move)
        hands = np.flatnonzero(stops)
        pays = self._tables.unsplit.stand[self._lattice.kinds[hands]]
        odds = self.odds[hands] * self._tables.played
        chances: Floats = np.einsum("h,he,rhe->r", stops[hands], odds, [pays > 0, pays == 0])
        return chances

    def split_value(self, pair: int, hands: int = 1, waiting: int = 0) -> float:
        """The value of splitting one of `hands`, less any resplits it takes from those waiting.

        Hand 0 is the empty hand, or one card of the pair, with the other still in the shoe.
        """
        resplits = resplits_left(self._rules, CARDS[pair], hands + 1)
        value = self._value_of_halves(pair, split_weights(waiting + 2, resplits))
        if waiting:
            value -= self._value_of_halves(pair, split_weights(waiting, resplits + 1))
        return value

    def waiting_value(self, pair: int, hands: int, waiting: int) -> float:
        """The value of those among `hands` that await a second card. Hand 0 is as above."""
        resplits = resplits_left(self._rules, CARDS[pair], hands)
        return self._value_of_halves(pair, split_weights(waiting, resplits))

    def split_wins_and_ties(self, pair: int, hands: int) -> Floats:
        """The shares of the hands that come of this split, where the play counts."""
        pays, played = self._tables.after_split[pair].stand, self._tables.played
        # Counting hands is valuing them at 1 each, doubled or not: those won, those tied, and all.
        stand = np.hstack([(pays > 0) * played, (pays == 0) * played, np.ones_like(pays) * played])
        bust = np.hstack([0 * played, 0 * played, played])
        weights = split_weights(2, resplits_left(self._rules, CARDS[pair], hands + 1))
        counts, odds = self._showdowns(pair, weights, stand, bust, 1.0)
        won, tied, made = np.einsum("sre,se->r", counts.reshape(len(odds), 3, -1), odds)
        return np.array([won / made, tied / made])

    def _chances_of_stopping(self, move: Action) -> Floats:
        """On each hand. The rest is the chance of busting."""
        _drawn, kinds, after = self._lattice
        gains_by_hitting = self.values[:, HIT] > self.values[:, STAND] + TIE
        draws = self._tables.unsplit.legal[kinds, HIT] & gains_by_hitting & (move is Action.HIT)
        draws[0] = move is not Action.STAND
        chances = np.zeros(len(after) + 1)  # the last place takes the cards that bust
        chances[0] = 1
        for hand in np.flatnonzero(draws):
            if chance := chances[hand]:
                shoe = self.shoes[hand]
                chances[after[hand]] += shoe * (chance / shoe.sum())
                chances[hand] = 0
        return chances[:-1]

    def _value_of_halves(self, pair: int, weights: Floats) -> float:
        tables = self._tables
        pays, odds = self._showdowns(
            pair, weights, tables.after_split[pair].stand, tables.bust, tables.double_stakes
        )
        # Not a matrix product, which would start threads of its own.
        return float(np.einsum("ij,ij", pays, odds))

    def _showdowns(
        self, pair: int, weights: Floats, stand: Floats, bust: Floats, double_stakes: float
    ) -> tuple[Floats, Floats]:
        """For each showdown of a split: what each ending adds, and the dealer's odds."""
        hands = len(self.shoes)
        # One block, larger than all the rest, so that the allocator keeps its pages between splits.
        most = hands * len(weights)
        block = np.empty(most * (len(CARDS) + len(bust)))
        shoes = block[: most * len(CARDS)].reshape(most, -1)
        pays = block[most * len(CARDS) :].reshape(most, -1)
        count = kernels.split_showdowns(
            pair,
            AFTER[EMPTY][pair] if self._kind == EMPTY else 0,
            weights,
            self._removal,
            self.shoes,
            self.values,
            self._lattice.after,
            self._lattice.kinds,
            self._tables.after_split[pair].legal,
            stand,
            bust,
            double_stakes,
            np.zeros((hands, 4)),
            np.zeros((hands, len(weights) + 1), np.int32),
            shoes,
            pays,
        )
        return pays[:count], self._dealer_odds(shoes[:count])

    def _dealer_odds(self, shoes: Floats) -> Floats:
        endings = len(self._tables.endings)
        vectors = len(CARDS) + endings + len(self._terms.parts) + 1
        scratch = _scratch(vectors, get_ident())
        odds = np.empty((len(shoes), endings))
        kernels.dealer_odds(shoes, self._removal, *self._terms, scratch, odds)
        return odds


@lru_cache(maxsize=32)
def _scratch(vectors: int, _thread: int) -> Floats:
    """Making it takes as long as analysing a high total."""
    return aligned_zeros(vectors * kernels.LANES, np.float64)

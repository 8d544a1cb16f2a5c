"""What each move is worth at each count.

A count at a depth fixes the mean tag of the unseen cards. A hand's values there are those off a
full shoe whose cards are shifted, in proportion to their tags, to have that mean. A full shoe,
because which cards of one tag are gone is left to chance, and on average that plays as if none
were.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noripan.blackjack import hand_rules
from noripan.blackjack.chart import UPCARDS, Chart
from noripan.blackjack.counting.ramps import Ramp
from noripan.blackjack.counting.systems import DECK_SIZE, System
from noripan.blackjack.engine.cards import ACE, Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.shoe import full_shoe, reshuffle_at
from noripan.blackjack.exact.counts import CARDS, by_value
from noripan.blackjack.exact.lattice import number_of
from noripan.blackjack.exact.rule_arrays import MOVES, Floats
from noripan.blackjack.exact.solver import FIRST_HANDS, deals_against
from noripan.blackjack.rules import Rules

_SHOES = 13
_LARGEST_SHIFT = 0.45
"""The share of any card that the outermost shoes add or take: for Hi-Lo, a true count of 18."""
_CARDS_A_ROUND = 5
_STANDARD_DEVIATIONS = 4.5
_LEAST_CHANCE = 1e-6
_STAND_OR_HIT = np.isin(MOVES[:-1], (Action.STAND, Action.HIT))

EDGE_FOR_EACH_UNIT = 0.002
TOP_BET = 12
"""Gains are for a player who bets one unit, and another for each 0.2% of edge, up to twelve."""


class Decision(NamedTuple):
    hand: Hand
    values: dict[Action, Floats]
    """For each legal move and each count: its value, times the bet and the chance of it all."""


class _Against(NamedTuple):
    """One upcard, in each of the shifted shoes."""

    chances: Floats
    """[first hand], in the shoe that is not shifted."""
    first_values: Floats
    """[shoe, first hand, move]."""
    values: Floats
    """[shoe, hand in the lattice, move]."""
    returns: Floats


def _analyse(rules: Rules, shoes: Floats, upcard: str) -> _Against:
    deals = [deals_against(rules, tuple(shoe), upcard) for shoe in shoes]
    return _Against(
        chances=deals[len(deals) // 2].chances,
        first_values=np.array([each.values for each in deals]),
        values=np.array([each.analysis.values for each in deals]),
        returns=np.array([each.expected_return for each in deals]),
    )


class ValuesByCount:
    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._system = rules, system
        self._full = full = np.array(by_value(full_shoe(rules)), float)
        self._tags = tags = np.array(system.tags, float)
        mean = full @ tags / full.sum()
        self._variance = full @ (tags - mean) ** 2 / full.sum()
        shifts = np.linspace(-1, 1, _SHOES) * _LARGEST_SHIFT / np.abs(tags - mean).max()
        self._shoes = full * (1 + np.outer(shifts, tags - mean))
        self._mean_tags = self._shoes @ tags / full.sum()
        self._against = {upcard: _analyse(rules, self._shoes, upcard) for upcard in UPCARDS}
        self._edges = np.sum([each.returns for each in self._against.values()], axis=0)
        self._depths = np.arange(0, max(full.sum() - reshuffle_at(rules), 1), _CARDS_A_ROUND)
        self._weights: dict[tuple[int, int], Floats] = {}
        self.counts = self._likely_counts()

    def decisions(self, chart: Chart, upcard: str) -> Iterator[Decision]:
        """Each hand that this chart comes to against the upcard, splits aside."""
        against = self._against[upcard]
        for hand, chance in self._hands_reached(chart, upcard):
            if len(hand.cards) == 2:
                by_shoe = against.first_values[:, FIRST_HANDS.index(hand)]
                legal = np.isfinite(by_shoe[0] + by_shoe[-1])
            else:
                by_shoe = against.values[:, number_of(hand.cards)]
                legal = _STAND_OR_HIT
            by_count = chance * self._weights_for(hand, upcard) @ by_shoe[:, legal]
            moves = [move for move, is_legal in zip(MOVES, legal, strict=False) if is_legal]
            yield Decision(hand, dict(zip(moves, by_count.T, strict=True)))

    def insurance(self) -> Floats:
        """What insuring gains at each count, in the terms of `Decision.values`."""
        pays = np.array([float(hand_rules.insurance_payoff(Hand((ACE, card)))) for card in CARDS])
        gains = np.zeros(len(self.counts))
        for hand, chance in self._first_hands(ACE):
            unseen = self._shoes - _held(hand, ACE)
            gains += chance * self._weights_for(hand, ACE) @ (unseen @ pays / unseen.sum(axis=1))
        return gains

    def ramp(self) -> Ramp:
        """The bets that gains are reckoned with, in whole units."""
        chances, running, unseen = self._shoe_states(0, 0)
        counts, places = np.unique(self._converted(running, unseen), return_inverse=True)
        edges = np.interp((self._system.deck_sum - running) / unseen, self._mean_tags, self._edges)
        by_count = np.bincount(places, chances * edges) / np.bincount(places, chances)
        every_count = np.arange(counts[0], counts[-1] + 1)
        bets = _bets_at(np.interp(every_count, counts, by_count)).round().astype(int)
        rises = np.flatnonzero(np.diff(bets))
        if not rises.size:
            return Ramp()
        return Ramp(tuple(bets[rises[0] : rises[-1] + 2].tolist()), int(every_count[rises[0]]))

    def _first_hands(self, upcard: str) -> Iterator[tuple[Hand, float]]:
        return zip(FIRST_HANDS, self._against[upcard].chances, strict=True)

    def _hands_reached(self, chart: Chart, upcard: str) -> Iterator[tuple[Hand, float]]:
        """Each open hand and its chance off a full shoe, the shortest first."""
        hands = dict(self._first_hands(upcard))
        while hands:
            longer: dict[Hand, float] = {}
            for hand, chance in hands.items():
                if chance < _LEAST_CHANCE or hand_rules.is_closed(hand, self._rules):
                    continue
                yield hand, chance
                allowed = hand_rules.allowed_actions(hand, 1, self._rules, None)
                if chart.move(hand, upcard, allowed) is Action.HIT:
                    unseen = self._full - _held(hand, upcard)
                    for card, share in zip(CARDS, unseen / unseen.sum(), strict=True):
                        after = Hand(tuple(sorted((*hand.cards, card))))
                        longer[after] = longer.get(after, 0.0) + chance * share
            hands = longer

    def _likely_counts(self) -> NDArray[np.int64]:
        reach = 3 * np.abs(self._tags).max()
        _chances, running, unseen = self._shoe_states(3, 0)
        ends = self._converted(running + np.array([-reach, reach])[:, None], unseen)
        return np.arange(ends.min(), ends.max() + 1)

    def _weights_for(self, hand: Hand, upcard: str) -> Floats:
        """[count, shoe]: the chance of the count, times the bet, shared between the shoes."""
        key = len(hand.cards) + 1, sum(map(self._system.tag, (*hand.cards, upcard)))
        if key not in self._weights:
            self._weights[key] = self._weigh(*key)
        return self._weights[key]

    def _weigh(self, cards: int, tags: int) -> Floats:
        """For a table with this many cards on it, whose tags come to `tags`."""
        chances, running, unseen = self._shoe_states(cards, tags)
        size, unseen_tags = self._full.sum(), self._system.deck_sum - running
        edges = np.interp((unseen_tags + tags) / (unseen + cards), self._mean_tags, self._edges)
        weights = chances * _bets_at(edges)
        # The shoe that has this mean tag once the table's cards are out of it.
        mean_tag = (unseen_tags / unseen * (size - cards) + tags) / size
        place = np.interp(mean_tag, self._mean_tags, np.arange(_SHOES))
        left = np.minimum(place.astype(int), _SHOES - 2)
        count = np.clip(self._converted(running, unseen) - self.counts[0], 0, len(self.counts) - 1)
        by_count = np.zeros((len(self.counts), _SHOES))
        np.add.at(by_count, (count, left), weights * (left + 1 - place))
        np.add.at(by_count, (count, left + 1), weights * (place - left))
        return by_count

    def _shoe_states(self, cards: int, tags: int) -> tuple[Floats, Floats, Floats]:
        """The chance of each running count at each depth, that count, and the unseen cards.

        The tags of the earlier rounds' cards are taken to sum to a bell curve.
        """
        others, earlier = self._full.sum() - cards, self._depths[:, None]
        mean = earlier * (self._full @ self._tags - tags) / others
        spread = np.sqrt(self._variance * earlier * (others - earlier) / (others - 1)) + 1e-9
        reach = int(_STANDARD_DEVIATIONS * spread.max())
        step = max(int(self._variance**0.5 / 2), 1)  # large tags need not try every sum
        sums = np.round(mean) + step * np.arange(-reach // step, reach // step + 1)  # [depth, sum]
        deviations = np.abs(sums - mean) / spread
        likely = deviations <= _STANDARD_DEVIATIONS
        chances = np.exp(-(deviations**2) / 2) * likely
        chances /= chances.sum(axis=1, keepdims=True) * len(earlier)
        unseen = np.broadcast_to(others - earlier, sums.shape)
        running = self._system.start(self._rules) + tags + sums
        return chances[likely], running[likely], unseen[likely]

    def _converted(self, running: Floats, unseen: Floats) -> NDArray[np.int64]:
        is_true = self._system.is_balanced
        return (running * DECK_SIZE // unseen if is_true else running).astype(np.int64)


def _bets_at(edges: Floats) -> Floats:
    return np.clip(1 + edges / EDGE_FOR_EACH_UNIT, 1, TOP_BET)


def _held(hand: Hand, upcard: str) -> Floats:
    return np.array([(*hand.cards, upcard).count(card) for card in CARDS], float)

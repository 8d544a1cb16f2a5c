"""The shoe, as a count of each rank: there is no order of cards to come that could leak."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.rules import Rules

SUITS = 4
FEWEST_CARDS_TO_DEAL = 20
MORE_FOR_EACH_OTHER_PLAYER = 4

_PLACES = {rank: place for place, rank in enumerate(RANKS)}

Shoe = tuple[int, ...]
"""How many of each of the 13 ranks. An infinite shoe is one deck that never runs down."""


def full_shoe(rules: Rules) -> Shoe:
    return (SUITS * (1 if rules.decks == "infinite" else rules.decks),) * len(RANKS)


def without(rules: Rules, shoe: Shoe, cards: Iterable[str]) -> Shoe:
    return _adjusted(rules, shoe, cards, -1)


def lacking(rules: Rules, shoe: Shoe, cards: Sequence[str]) -> str | None:
    """The first of these that is no card, or that the shoe has too few of."""
    for card in cards:
        needed = 1 if rules.decks == "infinite" else cards.count(card)
        if card not in _PLACES or shoe[_PLACES[card]] < needed:
            return card
    return None


def put_back(rules: Rules, shoe: Shoe, cards: Iterable[str]) -> Shoe:
    return _adjusted(rules, shoe, cards, +1)


def refill(rules: Rules, on_table: Iterable[str]) -> Shoe:
    """For a shoe that runs out: the discards, or a new deck if a full table holds every card."""
    discards = without(rules, full_shoe(rules), on_table)
    return discards if any(discards) else full_shoe(rules)


@lru_cache(maxsize=64)
def reshuffle_at(rules: Rules, players: int = 1) -> int:
    """A shoe with this many cards left, or fewer, is reshuffled before the next round."""
    size = sum(full_shoe(rules))
    cut_card = math.ceil(Fraction(str(rules.penetration)) * size)
    fewest = FEWEST_CARDS_TO_DEAL + MORE_FOR_EACH_OTHER_PLAYER * (players - 1)
    return max(size - cut_card, fewest - 1)


def needs_shuffle(rules: Rules, shoe: Shoe, players: int = 1) -> bool:
    return rules.decks != "infinite" and sum(shoe) <= reshuffle_at(rules, players)


def _adjusted(rules: Rules, shoe: Shoe, cards: Iterable[str], change: int) -> Shoe:
    if rules.decks == "infinite":
        return shoe
    counts = list(shoe)
    for card in cards:
        counts[_PLACES[card]] += change
    return tuple(counts)

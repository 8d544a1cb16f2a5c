"""A shoe as the analyzer sees it, by value, and whether a round could use it up."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from operator import mul

from noripan.blackjack.engine.cards import RANKS, TWENTY_ONE, VALUES, Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.shoe import Shoe
from noripan.blackjack.hand_rules import dealer_draws, hand_refusal, is_closed
from noripan.blackjack.rules import Rules

CARDS = RANKS[: max(VALUES.values())]
"""One rank of each value: A, 2 ... 9, 10."""

_WORTHS = [VALUES[card] for card in CARDS]

Counts = tuple[int, ...]
"""How many cards of each value."""


def by_value(shoe: Shoe) -> Counts:
    last = len(CARDS) - 1
    return (*shoe[:last], sum(shoe[last:]))


def adjusted(rules: Rules, counts: Counts, cards: Iterable[str], change: int) -> Counts:
    if rules.decks == "infinite":
        return counts
    result = list(counts)
    for card in cards:
        result[VALUES[card] - 1] += change
    return tuple(result)


def resplits_left(rules: Rules, card: str, hands: int) -> int:
    """How many more times a split that has made this many hands may go on."""
    pair, most = Hand((card, card), from_split=True), hands
    while hand_refusal(Action.SPLIT, pair, most, rules, None) is None:
        most += 1
    return most - hands


def any_round_could_exhaust(rules: Rules, shoe: Counts) -> bool:
    pairs = [(card, card) for card, count in zip(CARDS, shoe, strict=True) if count >= 2]
    return any(
        could_exhaust(rules, adjusted(rules, shoe, cards, -1), [Hand(cards)], 0, Hand())
        for cards in [(), *pairs]
    )


def could_exhaust(
    rules: Rules, unseen: Counts, hands: Sequence[Hand], active: int, dealer: Hand
) -> bool:
    """Whether some way to finish the round might need a card more than `unseen` holds.

    Each hand takes cards up to the highest total that may draw, and then one last card. If the
    cards are worth more than that, even with the largest as last cards, they cannot run out.
    """
    if rules.decks == "infinite" or _is_plainly_enough(rules, unseen):
        return False
    hand, waiting = hands[active], hands[active + 1 :]
    ways = [([hand, *waiting], len(hands))]
    if hand_refusal(Action.SPLIT, hand, len(hands), rules, None) is None:
        halves = [Hand((card,), from_split=True) for card in hand.cards]
        ways.append(([*halves, *waiting], len(hands) + 1))
    player_limit, dealer_limit = _highest_totals_that_draw(rules)
    dealer_room = dealer_limit - dealer.hard_total

    def runs_out(drawing: list[Hand], on_table: int) -> bool:
        last, limit, resplits = drawing[-1], player_limit, 0
        if last.from_split and len(last.cards) == 1:
            card = last.cards[0]
            resplits = min(resplits_left(rules, card, on_table), unseen[VALUES[card] - 1])
            if hand_refusal(Action.HIT, last, on_table, rules, None):
                limit = last.hard_total
        room = sum(limit - each.hard_total for each in drawing) + resplits * limit
        return _worth_without_largest(unseen, len(drawing) + resplits) <= room + dealer_room

    return any(runs_out(*way) for way in ways)


def _is_plainly_enough(rules: Rules, unseen: Counts) -> bool:
    """For as many hands as the rules allow, each of 21 and then a ten, and for the dealer."""
    worth = sum(map(mul, unseen, _WORTHS))
    return worth > rules.max_hands * (TWENTY_ONE + _WORTHS[-1]) + TWENTY_ONE


def _worth_without_largest(counts: Counts, largest: int) -> int:
    worth = 0
    for card, count in zip(reversed(CARDS), reversed(counts), strict=True):
        worth += VALUES[card] * max(count - largest, 0)
        largest = max(largest - count, 0)
    return worth


@lru_cache(maxsize=32)
def _highest_totals_that_draw(rules: Rules) -> tuple[int, int]:
    hands = [Hand(cards) for cards in combinations_with_replacement(CARDS, 2)]
    return (
        max(hand.hard_total for hand in hands if not is_closed(hand, rules)),
        max(hand.hard_total for hand in hands if dealer_draws(hand, rules)),
    )

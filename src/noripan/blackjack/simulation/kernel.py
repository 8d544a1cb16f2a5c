"""Dealing and playing rounds at speed. The order of play is that of `engine/round.py`.

Indexes are unsigned, or Numba would test each one for counting from the end. A run without a
`counter` is compiled apart, with none of the counting in it.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from noripan.blackjack.chart import UPCARDS, column_of
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.engine.shoe import full_shoe, reshuffle_at
from noripan.blackjack.rules import Rules
from noripan.blackjack.simulation.automaton import RoundTables
from noripan.blackjack.simulation.counter import FRACTION_BITS, CardCounter
from noripan.blackjack.simulation.states import Bytes, Drawing
from noripan.core.numeric.kernels import kernel

_PAST_THE_END = 1024
"""Spare places that a round may read before it is found to have run out: more than any takes."""
_INFINITE_BATCH = 2000
_SHUFFLE_AHEAD = 8

_RANDOM_BITS = 53
_PICKS_PER_RANDOM = 4

_PLAYER_STRIDE = 2
_DEALER_STRIDE = 3


class Stack(NamedTuple):
    """A shoe laid out in order, and shuffled only as far as it is dealt."""

    cards: Bytes
    size: int
    cut: int
    """A round that ends here or beyond is followed by a reshuffle."""
    deck: Bytes
    """What an infinite shoe draws from. Empty for a real one."""
    marks: NDArray[np.uint64]
    """The next card's place, and how many cards are shuffled."""

    @classmethod
    def of(cls, rules: Rules) -> Self:
        values = np.array([UPCARDS.index(column_of(rank)) for rank in RANKS], np.uint8)
        shoe = np.repeat(values, full_shoe(rules))
        marks = np.zeros(2, uint64)
        if rules.decks == "infinite":
            cards = np.zeros(_INFINITE_BATCH + 2 * _PAST_THE_END, np.uint8)
            return cls(cards, _INFINITE_BATCH + _PAST_THE_END, _INFINITE_BATCH, shoe, marks)
        cards = np.pad(shoe, (0, _PAST_THE_END))
        return cls(cards, len(shoe), len(shoe) - reshuffle_at(rules), shoe[:0], marks)


@kernel
def play_rounds(
    rounds: int,
    tables: RoundTables,
    stack: Stack,
    generator: np.random.Generator,
    counter: CardCounter | None,
    tallies: NDArray[np.int64],
) -> None:
    """Add each round to `tallies`, from `tables.new_tallies`. Without a counter it has one row."""
    cards, size = stack.cards, uint64(stack.size)
    start, shuffled = stack.marks[0], stack.marks[1]
    finished = np.empty(len(tables.hand_opened), np.uint8)
    lowest = tables.results[0]
    for _ in range(rounds):
        if start >= uint64(stack.cut):
            start, shuffled = uint64(0), _shuffle(stack, uint64(0), generator)
            _count_ahead(counter, tables, stack, uint64(0), shuffled)
        level = uint64(0)
        if counter is not None:
            running = counter.running[start] if start else counter.start
            level = _level(counter, running, counter.scales[size - start])
        # Rather than check at each card, replay the rare round that outruns the shuffled ones.
        # Those stay as they were, so the round goes the same way as far as they reach.
        while True:
            net, end = _play_round(tables, cards, start, finished, counter)
            if end <= shuffled:
                break
            if shuffled == size:
                start, shuffled = uint64(0), _refill(cards, start, size, counter)
            counted, shuffled = shuffled, _shuffle(stack, shuffled, generator)
            _count_ahead(counter, tables, stack, counted, shuffled)
        start = end
        tallies[level, tables.result_place[uint64(net - lowest)]] += 1
    stack.marks[0], stack.marks[1] = start, shuffled


@kernel
def _shuffle(stack: Stack, place: uint64, generator: np.random.Generator) -> uint64:
    """Fisher-Yates from `place` to a little past the cut card. Returns how far it went.

    One random fraction serves several picks: each takes the whole part of a product with it, and
    leaves the rest to the next.
    """
    cards, deck, size = stack.cards, stack.deck, uint64(stack.size)
    stop = min(max(place, uint64(stack.cut)) + uint64(_SHUFFLE_AHEAD), size)
    while place < stop:
        fraction = uint64(generator.random() * 2.0**_RANDOM_BITS)
        for _ in range(_PICKS_PER_RANDOM):
            if place == size:
                break
            fraction *= uint64(len(deck)) if len(deck) else size - place
            pick = fraction >> uint64(_RANDOM_BITS)
            fraction &= uint64(2**_RANDOM_BITS - 1)
            if len(deck):
                cards[place] = deck[pick]
            else:
                cards[place], cards[place + pick] = cards[place + pick], cards[place]
            place += uint64(1)
    return place


@kernel
def _refill(cards: Bytes, start: uint64, size: uint64, counter: CardCounter | None) -> uint64:
    """Bring the cards on the table to the front, so that the discards follow. Returns how many."""
    for place in range(start, size):
        cards[place - start], cards[place] = cards[place], cards[place - start]
        if counter is not None:  # the moves made so far were by the old shoe's count
            old, new = place + uint64(1), place + uint64(1) - start
            counter.running[new], counter.scale[new] = counter.running[old], counter.scale[old]
    return size - start


@kernel
def _count_ahead(
    counter: CardCounter | None, tables: RoundTables, stack: Stack, first: uint64, stop: uint64
) -> None:
    """Note what the count will be after each of the newly shuffled cards."""
    if counter is not None:
        running, unseen = counter.start, uint64(stack.size + tables.hole_cards)
        for place in range(first):
            running += counter.tags[stack.cards[place]]
        for place in range(first, stop):
            running += counter.tags[stack.cards[place]]
            counter.running[place + uint64(1)] = running
            counter.scale[place + uint64(1)] = counter.scales[unseen - place - uint64(1)]


@kernel
def _level(counter: CardCounter, running: int, scale: int) -> uint64:
    level = uint64((running * scale + counter.offset) >> FRACTION_BITS)
    # Beyond the shuffled cards the notes are stale, and the round will be played again.
    return min(level, uint64(counter.levels - 1))


@kernel
def _column_at(
    counter: CardCounter | None, tables: RoundTables, column: uint64, hole: np.uint8, place: uint64
) -> uint64:
    """The column for the count at a decision, when the next card is at `place`."""
    if counter is None:
        return column
    running = counter.running[place] - tables.hole_cards * counter.tags[hole]
    return uint64(tables.counted_column[_level(counter, running, counter.scale[place]), column])


@kernel
def _play_round(
    tables: RoundTables, cards: Bytes, place: uint64, finished: Bytes, counter: CardCounter | None
) -> tuple[int, uint64]:
    """The result of the round that starts at `place`, and where it ends."""
    first, upcard = cards[place], cards[place + uint64(1)]
    second, hole = cards[place + uint64(2)], cards[place + uint64(3)]
    place += uint64(3 + tables.hole_cards)
    column = uint64(tables.column[upcard, hole])
    splits = played = need = insured = uint64(0)
    now = _column_at(counter, tables, column, hole, place)
    if counter is not None:
        insured = uint64(tables.insures[now, first, second])
        need = insured * uint64(tables.insurance_need)
    # Every split hand starts with a card like `first`, so a count of them is enough.
    while True:
        hand = tables.hand_opened[splits, now, first, second]
        if hand == tables.split:
            splits += uint64(1)
        else:
            hand, place = _draw(
                tables.hand, column, hand, cards, place, _PLAYER_STRIDE, counter, tables, hole
            )
            need = max(need, uint64(tables.need[hand]))
            if played == splits:
                break
            finished[played] = hand
            played += uint64(1)
        second = cards[place]
        place += uint64(1)
        now = _column_at(counter, tables, column, hole, place)
    dealer = tables.dealer_opened[upcard, hole]
    dealer, place = _draw(
        tables.dealer, need, dealer, cards, place, _DEALER_STRIDE, None, tables, hole
    )
    net = int(tables.payoff[hand, dealer])
    if counter is not None:
        net += int(insured) * tables.insurance_payoff[dealer]
    while played:
        played -= uint64(1)
        net += tables.split_payoff[finished[played], dealer]
    return net, place


@kernel
def _draw(
    drawing: Drawing,
    case: uint64,
    state: np.uint8,
    cards: Bytes,
    place: uint64,
    stride: int,
    counter: CardCounter | None,
    tables: RoundTables,
    hole: np.uint8,
) -> tuple[np.uint8, uint64]:
    """Draw until the state is finished. Returns it, and the next card's place.

    Whether to draw is a branch that no processor can predict. A finished state ignores cards, so
    it is cheaper to look up `stride` of them regardless, and only then to ask.
    """
    while True:
        ahead = place
        for step in range(stride):
            place += drawing.draws[case, state]
            now = _column_at(counter, tables, case, hole, ahead + uint64(step + 1))
            state = drawing.after[now, cards[ahead + uint64(step)], state]
        if not drawing.draws[case, state]:
            return state, place

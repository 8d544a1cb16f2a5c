"""The analyzer's inner loops. docs/solvers.md says what the values assume.

Under a fixed strategy the order of the cards does not matter, so the second cards of split hands
can be thought of as dealt first. A split is then a weighted sum of single hands, with up to four
more of the pair's card gone from the shoe. Many of those hands leave the same shoe, whose odds are
computed once.

`removal` is how much a card that is drawn takes from the shoe: 1, or 0 from an infinite one.
"""

import numpy as np
from numpy.typing import NDArray

from noripan.core.numeric.kernels import kernel
from noripan.core.numeric.vectors import load, maximum, multiply_add, splat, store

Floats = NDArray[np.float64]
Numbers = NDArray[np.int32]
Flags = NDArray[np.bool_]

LANES = 16
STAND, HIT, DOUBLE, SURRENDER = range(4)
TIE = 1e-13
"""Values this close are equal but for rounding."""


@kernel
def dealer_odds(
    shoes: Floats,
    removal: float,
    parts: Numbers,
    groups: Numbers,
    factors: Numbers,
    orders: Floats,
    scratch: Floats,
    odds: Floats,
) -> None:
    """Fill `odds` with the chance of each ending from each shoe, one shoe to a lane.

    `scratch` holds a vector for each card, each ending and each part.
    """
    cards, endings = shoes.shape[1], odds.shape[1]
    sums_at, parts_at = cards * LANES, (cards + endings) * LANES
    zero, one = splat(scratch, 0.0, LANES), splat(scratch, 1.0, LANES)
    for first in range(0, len(shoes), LANES):
        lanes = min(LANES, len(shoes) - first)
        for lane in range(lanes):
            for card in range(cards):
                scratch[card * LANES + lane] = shoes[first + lane, card]
        size = zero
        for card in range(cards):
            size += load(scratch, card * LANES, LANES)

        store(scratch, parts_at, one)
        for part in range(len(parts)):
            left = load(scratch, parts[part, 1] * LANES, LANES)
            left -= splat(scratch, removal * parts[part, 2], LANES)
            smaller = load(scratch, parts_at + parts[part, 0] * LANES, LANES)
            store(scratch, parts_at + (part + 1) * LANES, smaller * left)

        for ending in range(endings):
            store(scratch, sums_at + ending * LANES, zero)
        start, drawn, share, bust = 0, 0, one, one
        for group in range(len(groups)):
            while drawn < groups[group, 1]:
                # Terms longer than the shoe are zero, and must not become 0 / 0.
                share = share / maximum(size - splat(scratch, removal * drawn, LANES), one)
                drawn += 1
            ways = zero
            for term in range(np.uint64(start), np.uint64(groups[group, 2])):
                low = load(scratch, parts_at + factors[term, 0] * LANES, LANES)
                high = load(scratch, parts_at + factors[term, 1] * LANES, LANES)
                ways = multiply_add(low * high, splat(scratch, orders[term], LANES), ways)
            start = groups[group, 2]
            place = sums_at + groups[group, 0] * LANES
            store(scratch, place, multiply_add(ways, share, load(scratch, place, LANES)))
            bust -= ways * share
        store(scratch, sums_at + (endings - 1) * LANES, bust)

        for lane in range(lanes):
            for ending in range(endings):
                odds[first + lane, ending] = scratch[sums_at + ending * LANES + lane]


@kernel
def best_play(
    shoes: Floats,
    odds: Floats,
    after: Numbers,
    kinds: Numbers,
    legal: Flags,
    stand_pays: Floats,
    bust_pays: Floats,
    surrender_pays: Floats,
    double_stakes: float,
    gains: Floats,
    values: Floats,
) -> None:
    """Fill `values` for each hand and move, legal or not, from the longest hands back.

    `gains` gets what standing and the best move are worth over busting. On average a card does not
    change the worth of busting, so the cards that bust need not be followed.
    """
    for hand in range(len(after) - 1, -1, -1):
        kind = kinds[hand]
        stand = bust = surrender = 0.0
        for ending in range(odds.shape[1]):
            stand += odds[hand, ending] * stand_pays[kind, ending]
            bust += odds[hand, ending] * bust_pays[ending]
            surrender += odds[hand, ending] * surrender_pays[ending]
        size = one_card = play_on = 0.0
        for card in range(after.shape[1]):
            left, child = shoes[hand, card], after[hand, card]
            size += left
            if child >= 0 and left > 0:
                one_card += left * gains[child, 0]
                play_on += left * gains[child, 1]
        hit = bust + play_on / size
        values[hand, STAND] = stand
        values[hand, HIT] = hit
        values[hand, DOUBLE] = double_stakes * (bust + one_card / size)
        values[hand, SURRENDER] = surrender
        gains[hand, 0] = stand - bust
        gains[hand, 1] = (hit if legal[kind, HIT] and hit > stand else stand) - bust


@kernel
def split_showdowns(
    pair: int,
    start: int,
    weights: Floats,
    removal: float,
    shoes: Floats,
    values: Floats,
    after: Numbers,
    kinds: Numbers,
    legal: Flags,
    stand_pays: Floats,
    bust_pays: Floats,
    double_stakes: float,
    reach: Floats,
    slots: Numbers,
    showdown_shoes: Floats,
    showdown_pays: Floats,
) -> int:
    """Follow a split hand through the moves of unsplit play, and count its showdowns.

    A showdown is a shoe that the dealer draws from, and what each ending adds to the split's value.
    `start` is the hand of the pair's card alone. `reach` and `slots` must be zero.
    """
    cards, endings = after.shape[1], len(bust_pays)
    count = 0
    # The chance of coming to each hand free to play on, and doubled. Then the same two chances
    # with the pair's card as the second card.
    reach[start, 0] = 1.0
    for hand in range(start, len(after)):
        free, doubled = reach[hand, 0], reach[hand, 1]
        if free == 0 and doubled == 0:
            continue
        pair_free, pair_doubled = reach[hand, 2], reach[hand, 3]
        kind, move = kinds[hand], STAND
        for other in range(HIT, DOUBLE + 1):
            if legal[kind, other] and values[hand, other] > values[hand, move] + TIE:
                move = other
        if hand == start:
            move = HIT
        # The other half of the pair is out of the shoe too.
        size, pairs_left = -removal, shoes[hand, pair] - removal
        for card in range(cards):
            size += shoes[hand, card]
        if move != STAND and free > 0:
            column, share = 1 if move == DOUBLE else 0, 1 / size
            for card in range(cards):
                child = after[hand, card]
                left = pairs_left if card == pair else shoes[hand, card]
                if child >= 0 and left > 0:
                    paired = free if hand == start and card == pair else pair_free
                    reach[child, column] += free * left * share
                    reach[child, column + 2] += paired * left * share

        # As in `best_play`, a stake counts as bust when it is placed, and standing gains on that.
        stands = 1.0 if move == STAND else 0.0
        stood = stands * free + double_stakes * doubled
        pair_stood = stands * pair_free + double_stakes * pair_doubled
        staked = pair_staked = 0.0
        if hand == start:
            staked = 1.0
        elif move == DOUBLE:
            staked, pair_staked = (double_stakes - 1) * free, (double_stakes - 1) * pair_free
        if hand == after[start, pair]:
            pair_staked += pair_free
        if stood == 0 and staked == 0 and pair_staked == 0:
            continue

        # Many hands leave the same shoe. It is named by the hand that holds as many of the cards
        # that are gone as it can without busting, and the number that are over.
        holder, over, chance = hand, 0, 1.0
        for gone in range(len(weights)):
            if over == 0 and after[holder, pair] >= 0:
                holder = after[holder, pair]
            else:
                over += 1
            slot = slots[holder, over] - 1
            if slot < 0:
                slot, count = count, count + 1
                slots[holder, over] = count
                for card in range(cards):
                    showdown_shoes[slot, card] = shoes[hand, card]
                showdown_shoes[slot, pair] = pairs_left
                for ending in range(endings):
                    showdown_pays[slot, ending] = 0.0
            stand = chance * (weights[gone, 0] * stood + weights[gone, 1] * pair_stood)
            bust = chance * (weights[gone, 0] * staked + weights[gone, 1] * pair_staked) - stand
            for ending in range(endings):
                showdown_pays[slot, ending] += (
                    stand * stand_pays[kind, ending] + bust * bust_pays[ending]
                )
            if pairs_left <= 0:
                break
            chance *= pairs_left / size
            pairs_left, size = pairs_left - removal, size - removal
    return count

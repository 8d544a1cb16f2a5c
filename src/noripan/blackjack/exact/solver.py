"""The full analysis of a shoe: every first two cards against every upcard."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec import Struct

from noripan.blackjack import hand_rules
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.exact.analysis import Analysis
from noripan.blackjack.exact.counts import CARDS, Counts, adjusted
from noripan.blackjack.exact.kernels import SURRENDER
from noripan.blackjack.exact.lattice import AFTER_ARRAY, EMPTY, KIND_ARRAY
from noripan.blackjack.exact.rule_arrays import MOVES, Floats, tables_for
from noripan.blackjack.positions import check_size, shoe_before_deal
from noripan.blackjack.rules import Rules, RulesOrSource, load_rules
from noripan.core.display import OneRow
from noripan.core.numeric.kernels import thread_count

ResultT = TypeVar("ResultT")

_FIRST, _SECOND = np.array(list(combinations_with_replacement(range(len(CARDS)), 2))).T
_NUMBERS = AFTER_ARRAY[AFTER_ARRAY[EMPTY, _FIRST], _SECOND]
_PAIRS = np.flatnonzero(_FIRST == _SECOND)

FIRST_HANDS = tuple(Hand(cards) for cards in combinations_with_replacement(CARDS, 2))


class Solution(OneRow, Struct, frozen=True):
    expected_return: float
    """What a round wins on average with the best play, in opening bets, without insurance."""


class Deals(NamedTuple):
    """Each of `FIRST_HANDS` against one upcard."""

    chances: Floats
    """The chance of the hand and the upcard together."""
    values: Floats
    """For each of `MOVES`, before any peek. Minus infinity where the move cannot be made."""
    expected_return: float
    """What these deals add to the return of a round."""
    analysis: Analysis


def solve(
    rules: RulesOrSource, shoe: str | Sequence[int] | None = None, threads: int | None = None
) -> Solution:
    """Analyse a full shoe, or one with these counts of A, 2 ... 9 and ten-values."""
    rules = load_rules(rules)
    # Keeping no analysis lets the next reuse its memory, which saves a quarter of the time.
    returns = _for_each_upcard(
        lambda *deal: deals_against(*deal).expected_return, rules, shoe, threads
    )
    return Solution(sum(returns.values()))


def analyse(rules: Rules) -> dict[str, Deals]:
    """The deals under each upcard, off a full shoe."""
    return _for_each_upcard(deals_against, rules, None, None)


def _for_each_upcard(
    work: Callable[[Rules, Counts, str], ResultT],
    rules: Rules,
    shoe: str | Sequence[int] | None,
    threads: int | None,
) -> dict[str, ResultT]:
    rules, counts = shoe_before_deal(rules, shoe)
    check_size(rules, counts)
    upcards = [card for card, count in zip(CARDS, counts, strict=True) if count]
    with ThreadPoolExecutor(thread_count(threads)) as pool:
        return dict(zip(upcards, pool.map(partial(work, rules, counts), upcards), strict=True))


def deals_against(rules: Rules, shoe: Counts, upcard: str) -> Deals:
    tables, place = tables_for(rules), CARDS.index(upcard)
    analysis = Analysis(rules, adjusted(rules, shoe, [upcard], -1), place)
    before, between = analysis.shoes[EMPTY], analysis.shoes[AFTER_ARRAY[EMPTY, _FIRST]]
    chances = shoe[place] / sum(shoe) * np.where(_FIRST == _SECOND, 1, 2)
    chances *= before[_FIRST] / before.sum()
    chances *= between[np.arange(len(_SECOND)), _SECOND] / between.sum(axis=1)
    dealt, kinds = chances > 0, KIND_ARRAY[_NUMBERS]

    values = np.full((len(FIRST_HANDS), len(MOVES)), -np.inf)
    legal = tables.unsplit.legal[kinds] & dealt[:, None]
    legal[:, SURRENDER] &= hand_rules.may_surrender_against(upcard, rules)
    np.copyto(values[:, :-1], analysis.values[_NUMBERS], where=legal)
    for card, row in enumerate(_PAIRS):
        if dealt[row] and tables.may_split[card]:
            values[row, -1] = analysis.split_value(card)

    odds = analysis.odds[_NUMBERS[dealt]]
    to_blackjack = np.empty((len(odds), len(MOVES)))
    to_blackjack[:] = (odds * tables.blackjack_first[kinds[dealt]]).sum(axis=1, keepdims=True)
    to_blackjack[:, SURRENDER] = odds @ tables.blackjack_first_surrendered
    values[dealt] += to_blackjack
    return Deals(chances, values, float(chances[dealt] @ values[dealt].max(axis=1)), analysis)

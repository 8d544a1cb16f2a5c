"""Computing indices: the counts at which two moves' values cross."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from noripan.blackjack.chart import PAIR_ROWS, UPCARDS, total_row_of
from noripan.blackjack.coach import basic_chart
from noripan.blackjack.counting.indices import ASKING_ORDER, INSURANCE, Index, IndexChart
from noripan.blackjack.counting.ramps import Ramp
from noripan.blackjack.counting.systems import System, SystemSource, decks_to_count, load_system
from noripan.blackjack.counting.values import Decision, ValuesByCount
from noripan.blackjack.engine.cards import ACE
from noripan.blackjack.engine.moves import HAND_ACTIONS, Action
from noripan.blackjack.exact.rule_arrays import Floats
from noripan.blackjack.hand_rules import offers_insurance
from noripan.blackjack.rules import Rules, RulesOrSource, load_rules

HIT, STAND, DOUBLE, SPLIT, SURRENDER = HAND_ACTIONS

LEAST_GAIN = 1e-6
"""An index that wins under a unit in a million rounds is not worth a line."""
_DECIMALS = 9


def index_chart(rules: RulesOrSource, system: SystemSource) -> IndexChart:
    """Basic strategy, with the indices for these rules and this system."""
    rules = load_rules(rules)
    decks_to_count(rules)
    return _chart_and_ramp(rules, load_system(system))[0]


def usual_ramp(rules: Rules, system: SystemSource) -> Ramp:
    """One unit, and another for each 0.2% of edge that the count shows, up to twelve."""
    decks_to_count(rules)
    return _chart_and_ramp(rules, load_system(system))[1]


@lru_cache(maxsize=32)
def _chart_and_ramp(rules: Rules, system: System) -> tuple[IndexChart, Ramp]:
    basic, values = IndexChart.of(basic_chart(rules), system), ValuesByCount(rules, system)
    counts, indices = values.counts.tolist(), list[Index]()
    if offers_insurance(ACE, rules):
        declines = dict.fromkeys(counts, Action.DECLINE)
        indices += _crossing(INSURANCE, ACE, Action.INSURE, values.insurance(), declines, False)
    for upcard in UPCARDS:
        members: defaultdict[str, list[Decision]] = defaultdict(list)
        for decision in values.decisions(basic, upcard):
            row = basic.row_for(decision.hand)
            members[row].append(decision)
            if basic.follows_total(row, upcard):
                members[total_row_of(decision.hand)].append(decision)
        for row, decisions in members.items():
            indices += _indices_of_cell(basic, row, upcard, decisions, counts)
    return IndexChart.of(basic, system, sorted(indices, key=lambda each: -each.gain)), values.ramp()


def _indices_of_cell(
    basic: IndexChart, row: str, upcard: str, decisions: list[Decision], counts: list[int]
) -> Iterator[Index]:
    """From the last question to the first, each against the best answer to those after it."""
    cell, otherwise = basic.cells[row, upcard], dict.fromkeys(counts, HIT)
    for move in reversed(ASKING_ORDER):
        able = [each for each in decisions if move in each.values]
        if not able or (move is SPLIT and row not in PAIR_ROWS):
            continue
        if move is SPLIT or not basic.follows_total(row, upcard):
            # A hand that basic strategy surrenders, say, never comes to stand or hit.
            earlier = set(ASKING_ORDER[: ASKING_ORDER.index(move)]).intersection(cell)
            asked = [each for each in able if earlier.isdisjoint(each.values)]
            advantage = _advantage(asked, move, otherwise)
            yield from _crossing(row, upcard, move, advantage, otherwise, move in cell)
        better = zip(counts, _advantage(able, move, otherwise) > 0, strict=True)
        otherwise = otherwise | {count: move for count, is_better in better if is_better}


def _advantage(decisions: list[Decision], move: Action, otherwise: dict[int, Action]) -> Floats:
    """At each count, what these hands gain by the move."""
    total = np.zeros(len(otherwise))
    for other in dict.fromkeys(otherwise.values()):
        applies = np.array([each is other for each in otherwise.values()])
        for each in decisions:
            total += applies * (each.values[move] - each.values.get(other, each.values[HIT]))
    return total


def _crossing(
    hand: str,
    upcard: str,
    move: Action,
    advantage: Floats,
    otherwise: dict[int, Action],
    is_basic: bool,
) -> Iterator[Index]:
    """The best count at which to start or stop making the move, if there is one worth knowing."""
    always, only_below = advantage.sum(), advantage.cumsum()[:-1]
    rises = (always - only_below).max() >= only_below.max()
    worth = always - only_below if rises else only_below
    if worth.max() < max(always, 0) + LEAST_GAIN:
        return
    index = list(otherwise)[worth.argmax() + 1]
    moves = (move, otherwise[index - 1]) if rises else (otherwise[index], move)
    gain = round(float(worth.max() - always * is_basic), _DECIMALS)
    yield Index(hand, upcard, index, *moves, gain)

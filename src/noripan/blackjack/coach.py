"""Advice from what the player can see: each move's value, the odds behind it, basic strategy."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from noripan.blackjack import hand_rules
from noripan.blackjack.chart import ROWS, Chart, row_of, total_row_of
from noripan.blackjack.engine.cards import VALUES, Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.shoe import full_shoe
from noripan.blackjack.engine.view import Phase, View
from noripan.blackjack.exact.analysis import Analysis
from noripan.blackjack.exact.counts import CARDS, Counts, adjusted, by_value, could_exhaust
from noripan.blackjack.exact.lattice import AFTER, BUST, number_of
from noripan.blackjack.exact.rule_arrays import MOVES, tables_for
from noripan.blackjack.exact.solver import FIRST_HANDS, analyse
from noripan.blackjack.rules import Rules
from noripan.core.errors import ImpossiblePosition
from noripan.core.game import Advice
from noripan.locale import _

_DECIMALS = 13
"""Any further digits are rounding, which would part equal values and spoil exact ones."""

_analysis = lru_cache(maxsize=32)(Analysis)


class Outlook(Struct, frozen=True):
    """The chances behind a decision, given all that the player knows."""

    bust_chance: float
    """If the hand takes one card."""
    dealer_bust_chance: float
    stand_win_chance: float
    stand_tie_chance: float
    """That standing gets the stake back, so zero where the dealer wins ties."""
    dealer_blackjack_chance: float
    """Zero once the dealer has peeked."""


def prepare(rules: Rules) -> None:
    """Compile, and work out the chart, so that later calls do not wait."""
    basic_chart(rules)


def basic_chart(rules: Rules) -> Chart:
    """The best moves off a full shoe, averaged over the two-card hands of each row."""
    return _off_the_top(rules)[0]


def expected_return(rules: Rules) -> float:
    """What `solve` gives for a full shoe, remembered."""
    return _off_the_top(rules)[1]


def basic_move(view: View) -> Action:
    """The chart's move among those that may be made now. It never insures."""
    _check_decision(view)
    if view.phase is Phase.INSURANCE:
        return Action.DECLINE
    if hand_rules.is_closed(view.hand, view.rules):  # a position with 21, which is on no row
        return Action.STAND
    return basic_chart(view.rules).move(view.hand, view.upcard, view.actions)


def advise(view: View) -> list[Advice[Action]]:
    """Each move that may be made now and its value in opening bets, best first."""
    _check_decision(view)
    values = _insurance_values(view) if view.phase is Phase.INSURANCE else _move_values(view)
    advice = [Advice(move, _tidy(value)) for move, value in values.items()]
    return sorted(advice, key=lambda each: -each.value)


def outlook(view: View) -> Outlook:
    _check_decision(view)
    rules, hand = view.rules, number_of(view.hand.cards)
    analysis, tables = _analysis_of(view, rules), tables_for(rules)
    possible = tables.played if view.phase is Phase.PLAYING else np.ones(len(tables.endings))
    known = analysis.odds[hand] @ possible
    odds = analysis.odds[hand] * possible / known
    payoffs = np.array(
        [float(hand_rules.payoff(view.hand, view.active, end, rules)) for end in tables.endings]
    )
    draws = analysis.shoes[hand] / analysis.shoes[hand].sum()
    survives = sum(
        chance * (analysis.odds[after] @ possible) / known
        for chance, after in zip(draws, AFTER[hand], strict=True)
        if chance and after != BUST
    )
    return Outlook(
        bust_chance=_tidy(1 - survives),
        dealer_bust_chance=_tidy(odds[-1]),
        stand_win_chance=_tidy(odds[payoffs > 0].sum()),
        stand_tie_chance=_tidy(odds[payoffs == 0].sum()),
        dealer_blackjack_chance=_tidy(
            sum(chance for end, chance in _dealer_hands(view).items() if end.is_blackjack)
        ),
    )


def _check_decision(view: View) -> None:
    if view.phase not in (Phase.PLAYING, Phase.INSURANCE):
        raise ImpossiblePosition(_("There is no hand to play and no insurance on offer just now."))


def _tidy(value: float) -> float:
    return round(float(value), _DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0


def _move_values(view: View) -> dict[Action, float]:
    hand, analysis = number_of(view.hand.cards), _analysis_of(view, view.rules)
    values = dict(zip(MOVES[:-1], analysis.values[hand], strict=True))
    if Action.SPLIT in view.actions:
        hands, pair = len(view.hands), VALUES[view.hand.cards[0]] - 1
        splitting = _analysis_of(view, _affordable_after_split(view))
        values[Action.SPLIT] = splitting.split_value(pair, hands, hands - view.active - 1)
    played = analysis.chance_played(hand)
    return {move: value / played for move, value in values.items() if move in view.actions}


def _affordable_after_split(view: View) -> Rules:
    """The rules, less the resplits and doubles for which the player has no chips."""
    rules = view.rules
    if not rules.bets:
        return rules
    spare_bets = (view.standing.chips - view.staked) // view.standing.bet
    return replace(
        rules,
        max_hands=min(rules.max_hands, len(view.hands) + spare_bets),
        double_after_split=rules.double_after_split and spare_bets > 1,
    )


def _insurance_values(view: View) -> dict[Action, float]:
    dealer_hands = _dealer_hands(view).items()
    insured = sum(chance * hand_rules.insurance_payoff(hand) for hand, chance in dealer_hands)
    return {Action.DECLINE: 0.0, Action.INSURE: insured}


def _dealer_hands(view: View) -> dict[Hand, float]:
    """The chance of each two-card hand that the dealer may hold."""
    shoe = by_value(view.unseen) if view.hole_is_down else _cards_to_come(view)
    counts = {Hand((view.upcard, card)): count for card, count in zip(CARDS, shoe, strict=True)}
    if view.hole_is_down and view.phase is Phase.PLAYING:
        counts = {hand: count for hand, count in counts.items() if not hand.is_blackjack}
    total = sum(counts.values())
    return {hand: count / total for hand, count in counts.items()}


def _analysis_of(view: View, rules: Rules) -> Analysis:
    shoe = adjusted(rules, _cards_to_come(view), view.hand.cards, +1)
    return _analysis(rules, shoe, VALUES[view.upcard] - 1)


def _cards_to_come(view: View) -> Counts:
    """The unseen cards, and the discards too if the round could need them."""
    rules, unseen = view.rules, by_value(view.unseen)
    if not could_exhaust(rules, unseen, view.hands, view.active, view.dealer):
        return unseen
    on_table = [card for hand in (*view.hands, view.dealer) for card in hand.cards]
    return adjusted(rules, by_value(full_shoe(rules)), on_table, -1)


@lru_cache(maxsize=64)
def _off_the_top(rules: Rules) -> tuple[Chart, float]:
    # A pair counts towards its total only where nothing else makes that total.
    members, pairs = defaultdict(list), {}
    for place, hand in enumerate(FIRST_HANDS):
        members[row_of(hand)].append(place)
        if hand.is_pair:
            pairs[total_row_of(hand)] = [place]
    cells, analysis = {}, analyse(rules)
    for upcard, deals in analysis.items():
        for row in ROWS:
            places = members.get(row) or pairs[row]
            values = (deals.chances[places, None] * deals.values[places]).sum(axis=0)
            moves = MOVES[:-1] if row not in members else MOVES
            ranked = sorted(zip(moves, values, strict=False), key=lambda each: -each[1])
            cells[row, upcard] = [move for move, value in ranked if value > -np.inf]
    return Chart(cells), sum(deals.expected_return for deals in analysis.values())

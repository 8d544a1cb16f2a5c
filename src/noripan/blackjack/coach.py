"""Advice from what the player can see: each move's value, the odds behind it, basic strategy."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from noripan.blackjack import hand_rules
from noripan.blackjack.chart import Chart
from noripan.blackjack.engine.cards import ACE, VALUES, Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.round import QUESTIONS
from noripan.blackjack.engine.shoe import full_shoe
from noripan.blackjack.engine.view import Phase, View
from noripan.blackjack.exact.analysis import Analysis
from noripan.blackjack.exact.basic_strategy import chart_from
from noripan.blackjack.exact.counts import CARDS, Counts, adjusted, by_value, could_exhaust
from noripan.blackjack.exact.lattice import AFTER, BUST, number_of
from noripan.blackjack.exact.rule_arrays import MOVES, tables_for
from noripan.blackjack.exact.solver import analyse
from noripan.blackjack.rules import Rules
from noripan.core.errors import ImpossiblePosition
from noripan.core.game import Advice
from noripan.locale import _

_DECIMALS = 13
"""Any further digits are rounding, which would part equal values and spoil exact ones."""

_BLACKJACK = Hand((ACE, CARDS[-1]))
_SECOND_BETS = (Action.DOUBLE, Action.SPLIT)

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
    return basic_chart(view.rules).answer(view)


def advise(view: View) -> list[Advice[Action]]:
    """Each move that may be made now and its value in opening bets, best first."""
    _check_decision(view)
    offers = {Phase.SURRENDER: _surrender_values, Phase.INSURANCE: _insurance_values}
    values = offers.get(view.phase, _move_values)(view)
    advice = [Advice(move, _tidy(value)) for move, value in values.items()]
    return sorted(advice, key=lambda each: -each.value)


def outlook(view: View) -> Outlook:
    _check_decision(view)
    rules, hand = view.rules, number_of(view.hand.cards)
    analysis, tables = _analysis_of(view, rules), tables_for(rules)
    possible = tables.played if _has_peeked(view) else np.ones(len(tables.endings))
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
    if view.phase not in QUESTIONS:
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
    values = {move: value for move, value in values.items() if move in view.actions}
    played = analysis.chance_played(hand)
    if _has_peeked(view):
        return {move: value / played for move, value in values.items()}

    def against_blackjack(move: Action) -> float:
        cards = replace(view.hand, surrendered=move is Action.SURRENDER)
        return float(hand_rules.payoff(cards, view.active, _BLACKJACK, view.rules))

    return {move: value + (1 - played) * against_blackjack(move) for move, value in values.items()}


def _surrender_values(view: View) -> dict[Action, float]:
    """Playing on is worth the best first move, and any insurance that is worth taking."""
    rules, spare_bets = view.rules, _spare_bets(view)
    first_moves = hand_rules.allowed_actions(view.hand, 1, rules, None)
    affordable = [move for move in first_moves if spare_bets >= 1 or move not in _SECOND_BETS]
    values = _move_values(replace(view, actions=tuple(affordable)))
    surrendering, playing_on = values.pop(Action.SURRENDER), max(values.values())
    if hand_rules.offers_insurance(view.upcard, rules) and spare_bets >= hand_rules.INSURANCE_COSTS:
        playing_on += max(_insurance_values(view).values())
    return {Action.DECLINE: playing_on, Action.SURRENDER: surrendering}


def _has_peeked(view: View) -> bool:
    return view.rules.dealer_peeks and view.phase is Phase.PLAYING


def _spare_bets(view: View) -> Fraction | float:
    return (view.standing.chips - view.staked) / view.standing.bet if view.rules.bets else math.inf


def _affordable_after_split(view: View) -> Rules:
    """The rules, less the resplits and doubles for which the player has no chips."""
    rules = view.rules
    if not rules.bets:
        return rules
    spare_bets = math.floor(_spare_bets(view))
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
    if _has_peeked(view):
        counts = {hand: count for hand, count in counts.items() if not hand.is_blackjack}
    total = sum(counts.values())
    return {hand: count / total for hand, count in counts.items()}


def _analysis_of(view: View, rules: Rules) -> Analysis:
    shoe = adjusted(rules, _cards_to_come(view), view.hand.cards, +1)
    return _analysis(rules, shoe, VALUES[view.upcard] - 1)


def _cards_to_come(view: View) -> Counts:
    """The unseen cards, and the discards too if the round could need them, or even a new shoe."""
    rules, full = view.rules, by_value(full_shoe(view.rules))

    def could_run_out(cards: Counts) -> bool:
        return could_exhaust(rules, cards, view.hands, view.active, view.dealer)

    if not could_run_out(unseen := by_value(view.unseen)):
        return unseen
    if not could_run_out(with_discards := adjusted(rules, full, view.on_table, -1)):
        return with_discards
    return tuple(map(sum, zip(with_discards, full, strict=True)))


@lru_cache(maxsize=64)
def _off_the_top(rules: Rules) -> tuple[Chart, float]:
    by_upcard = analyse(rules)
    return chart_from(by_upcard, rules), sum(deals.expected_return for deals in by_upcard.values())

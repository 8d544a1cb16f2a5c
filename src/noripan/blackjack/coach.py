"""Advice from what the player can see: each move's value, the odds behind it, basic strategy."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from noripan.blackjack import hand_rules
from noripan.blackjack.chart import Chart, column_of
from noripan.blackjack.engine.cards import ACE, VALUES, Hand
from noripan.blackjack.engine.moves import Action, Move
from noripan.blackjack.engine.round import QUESTIONS
from noripan.blackjack.engine.shoe import full_shoe
from noripan.blackjack.engine.view import Phase, View
from noripan.blackjack.exact.analysis import Analysis
from noripan.blackjack.exact.basic_strategy import chart_from
from noripan.blackjack.exact.counts import CARDS, Counts, adjusted, by_value, could_exhaust
from noripan.blackjack.exact.dealer import DealerTotals, by_ending, totals_off_the_top
from noripan.blackjack.exact.lattice import BUST, KIND, lattice_from, number_of
from noripan.blackjack.exact.rule_arrays import MOVES, Floats, tables_for
from noripan.blackjack.exact.solver import analyse
from noripan.blackjack.rules import Rules, RulesOrSource, load_rules
from noripan.core.display import Column, OneRow, Records
from noripan.core.errors import ImpossiblePosition, MalformedInput
from noripan.core.game import Advice
from noripan.core.table import Table, expected
from noripan.locale import _

_DECIMALS = 13
"""Any further digits are rounding, which would part equal values and spoil exact ones."""

_BLACKJACK = Hand((ACE, CARDS[-1]))
_SECOND_BETS = (Action.DOUBLE, Action.SPLIT)

_analysis = lru_cache(maxsize=32)(Analysis)
_VALUES_KEPT = 4096
"""More than an infinite deck has positions."""


class _Spot(NamedTuple):
    """What an analysis depends on."""

    rules: Rules
    shoe: Counts
    upcard: int
    kind: int


@dataclass(frozen=True)
class Chances(Column):
    """How often a move wins, ties and loses, with the best play afterwards."""

    win: float
    tie: float
    lose: float


class Outlook(OneRow, Struct, frozen=True):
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


def basic_chart(rules: RulesOrSource) -> Chart:
    """The best moves off a full shoe, averaged over the two-card hands of each row."""
    rules = load_rules(rules)
    return _off_the_top(rules)[0]


def expected_return(rules: Rules) -> float:
    """What `solve` gives for a full shoe, remembered."""
    return _off_the_top(rules)[1]


def basic_move(view: View | Table[Move, View]) -> Action:
    """The chart's move among those that may be made now. It never insures."""
    view = _decision(view)
    return basic_chart(view.rules).answer(view)


def advise(view: View | Table[Move, View]) -> Records[Advice[Action]]:
    """Each move that may be made now and its value in opening bets, best first."""
    advice = [Advice(move, value) for move, value in values_of(_decision(view)).items()]
    return Records(sorted(advice, key=lambda each: -each.value))


def values_of(view: View) -> dict[Action, float]:
    """What `advise` ranks."""
    return {move: _tidy(value) for move, value in _VALUED_BY[view.phase](view).items()}


def chances(view: View | Table[Move, View]) -> dict[Action, Chances]:
    """For each move that may be made now.

    A split's are the expected numbers of hands won, tied and lost, over the expected number of
    hands. A doubled hand counts once, as does a dealer's blackjack that settles the round as dealt.
    Those of insurance are the side bet's alone. Declining early surrender has those of the best
    first move, with the risk of the dealer's blackjack and without insurance.
    """
    view = _decision(view)
    if view.phase is Phase.INSURANCE:
        insured = _chances(_dealer_blackjack_chance(view), 0)
        return {Action.DECLINE: _chances(0, 1), Action.INSURE: insured}
    if view.phase is Phase.SURRENDER:
        values = _move_values(first := _with_first_moves(view))
        del values[Action.SURRENDER]
        playing_on = _move_chances(first, max(values, key=lambda move: _tidy(values[move])))
        return {Action.DECLINE: playing_on, Action.SURRENDER: _chances(0, 0)}
    return {move: _move_chances(view, move) for move in view.actions}


def round_values(view: View) -> dict[Action, float]:
    """What the whole round wins on average after each move: `advise`, plus all else at stake."""
    besides = 0.0
    if view.phase is Phase.INSURANCE:
        first_moves = hand_rules.allowed_actions(view.hand, 1, view.rules, view.upcard)
        besides = max(_move_values(replace(view, actions=first_moves)).values())
    elif view.phase is Phase.PLAYING:
        besides = _finished_bets_value(view) + _waiting_hands_value(view)
    return {each.move: _tidy(each.value + besides) for each in advise(view)}


def outlook(view: View | Table[Move, View]) -> Outlook:
    view = _decision(view)
    rules, spot = view.rules, _spot(view)
    analysis, tables = _analysis(*spot), tables_for(rules)
    possible, odds = _possible_endings(view), _ending_chances(view)
    known = analysis.odds[0] @ possible
    payoffs = np.array(
        [float(hand_rules.payoff(view.hand, view.active, end, rules)) for end in tables.endings]
    )
    draws = analysis.shoes[0] / analysis.shoes[0].sum()
    survives = sum(
        chance * (analysis.odds[after] @ possible) / known
        for chance, after in zip(draws, lattice_from(spot.kind).after[0], strict=True)
        if chance and after != BUST
    )
    return Outlook(
        bust_chance=_tidy(1 - survives),
        dealer_bust_chance=_tidy(odds[-1]),
        stand_win_chance=_tidy(odds[payoffs > 0].sum()),
        stand_tie_chance=_tidy(odds[payoffs == 0].sum()),
        dealer_blackjack_chance=_tidy(_dealer_blackjack_chance(view)),
    )


def dealer_totals(
    source: RulesOrSource | View | Table[Move, View],
    shoe: str | Sequence[int] | None = None,
    *,
    after_peek: bool = False,
) -> DealerTotals:
    """The chance of each way in which the dealer's hand ends, if it is played out.

    From rules, for each upcard off the top of the shoe. From a view, given all that it shows.
    """
    if not isinstance(source, View | Table):
        return totals_off_the_top(load_rules(source), shoe, after_peek)
    if shoe is not None or after_peek:
        raise MalformedInput(_("A view has its own shoe, and knows whether the dealer has peeked."))
    view = _decision(source)
    return DealerTotals({column_of(view.upcard): by_ending(view.rules, _ending_chances(view))})


def _decision(given: View | Table[Move, View]) -> View:
    view = expected(given, View)
    if view.phase not in QUESTIONS:
        raise ImpossiblePosition(_("There is no hand to play and no insurance on offer just now."))
    return view


def _tidy(value: float) -> float:
    return round(float(value), _DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0


def _possible_endings(view: View) -> Floats:
    tables = tables_for(view.rules)
    return tables.played if _has_peeked(view) else np.ones(len(tables.endings))


def _ending_chances(view: View) -> Floats:
    """For each of the dealer's endings, if the hand in play stands."""
    odds = _analysis(*_spot(view)).odds[0] * _possible_endings(view)
    chances: Floats = odds / odds.sum()
    return chances


def _finished_bets_value(view: View) -> float:
    """Of any insurance, and of the hands that are already played."""
    finished = view.hands[: view.active]
    return sum(
        chance * float(sum(hand_rules.payoffs(finished, end, view.rules)))
        + chance * float(view.insured * hand_rules.insurance_payoff(end))
        for end, chance in zip(tables_for(view.rules).endings, _ending_chances(view), strict=True)
    )


def _waiting_hands_value(view: View) -> float:
    if not (waiting := len(view.hands) - view.active - 1):
        return 0.0
    spot = _spot(view)
    half, pair = _halved(replace(view, active=-1), spot)
    value = _analysis(*half).waiting_value(pair, len(view.hands), waiting)
    return value / _unsplit_values(spot)[1] if _has_peeked(view) else value


def _move_values(view: View) -> dict[Action, float]:
    spot = _spot(view)
    unsplit, played = _unsplit_values(spot)
    values = {move: value for move, value in unsplit.items() if move in view.actions}
    if Action.SPLIT in view.actions:
        hands = len(view.hands)
        values[Action.SPLIT] = _split_value(*_halved(view, spot), hands, hands - view.active - 1)
    if _has_peeked(view):
        return {move: value / played for move, value in values.items()}
    if not hand_rules.blackjack_comes_first(view.rules):
        return values
    return {
        move: value + (1 - played) * _against_blackjack(view, move)
        for move, value in values.items()
    }


@lru_cache(maxsize=_VALUES_KEPT)
def _unsplit_values(spot: _Spot) -> tuple[dict[Action, float], float]:
    """Each move's value, legal or not, and the chance that the play counts."""
    analysis = _analysis(*spot)
    values = dict(zip(MOVES[:-1], analysis.values[0].tolist(), strict=True))
    return values, analysis.chance_played(0)


@lru_cache(maxsize=_VALUES_KEPT)
def _split_value(half: _Spot, pair: int, hands: int, waiting: int) -> float:
    return _analysis(*half).split_value(pair, hands, waiting)


def _move_chances(view: View, move: Action) -> Chances:
    spot = _spot(view)
    played = _unsplit_values(spot)[1]
    if move is Action.SURRENDER:
        win = tie = 0.0
    elif move is Action.SPLIT:
        half, pair = _halved(view, spot)
        win, tie = played * _analysis(*half).split_wins_and_ties(pair, len(view.hands))
    else:
        win, tie = _analysis(*spot).wins_and_ties(move)
    if _has_peeked(view):
        return _chances(win / played, tie / played)
    return _chances(win, tie + (1 - played) * (_against_blackjack(view, move) == 0))


def _chances(win: float, tie: float) -> Chances:
    return Chances(_tidy(win), _tidy(tie), _tidy(1 - win - tie))


def _against_blackjack(view: View, move: Action) -> float:
    hand = replace(view.hand, surrendered=move is Action.SURRENDER)
    return float(hand_rules.payoff(hand, view.active, _BLACKJACK, view.rules))


def _with_first_moves(view: View) -> View:
    """The offer of early surrender, as if the hand were played before the peek."""
    first_moves = hand_rules.allowed_actions(view.hand, 1, view.rules, None)
    has_a_spare_bet = _spare_bets(view) >= 1
    affordable = [move for move in first_moves if has_a_spare_bet or move not in _SECOND_BETS]
    return replace(view, actions=tuple(affordable))


def _surrender_values(view: View) -> dict[Action, float]:
    """Playing on is worth the best first move, and any insurance that is worth taking."""
    rules, spare_bets = view.rules, _spare_bets(view)
    values = _move_values(_with_first_moves(view))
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


_VALUED_BY = {
    Phase.SURRENDER: _surrender_values,
    Phase.INSURANCE: _insurance_values,
    Phase.PLAYING: _move_values,
}


def _dealer_blackjack_chance(view: View) -> float:
    return sum(chance for hand, chance in _dealer_hands(view).items() if hand.is_blackjack)


def _dealer_hands(view: View) -> dict[Hand, float]:
    """The chance of each two-card hand that the dealer may hold."""
    shoe = by_value(view.unseen) if view.hole_is_down else _cards_to_come(view)
    counts = {Hand((view.upcard, card)): count for card, count in zip(CARDS, shoe, strict=True)}
    if _has_peeked(view):
        counts = {hand: count for hand, count in counts.items() if not hand.is_blackjack}
    total = sum(counts.values())
    return {hand: count / total for hand, count in counts.items()}


def _spot(view: View) -> _Spot:
    kind = KIND[number_of(view.hand.cards)]
    return _Spot(view.rules, _cards_to_come(view), VALUES[view.upcard] - 1, kind)


def _halved(view: View, spot: _Spot) -> tuple[_Spot, int]:
    """One card of the pair, with the other back in the shoe, and which card that is."""
    half = view.hand.cards[:1]
    rules, shoe = _affordable_after_split(view), adjusted(view.rules, spot.shoe, half, +1)
    return _Spot(rules, shoe, spot.upcard, KIND[number_of(half)]), VALUES[half[0]] - 1


def _cards_to_come(view: View) -> Counts:
    """The unseen cards, and the discards too if the round could need them, or even a new shoe."""
    rules = view.rules

    def could_run_out(cards: Counts) -> bool:
        return could_exhaust(rules, cards, view.hands, view.active, view.dealer)

    if not could_run_out(unseen := by_value(view.unseen)):
        return unseen
    full = by_value(full_shoe(rules))
    if not could_run_out(with_discards := adjusted(rules, full, view.on_table, -1)):
        return with_discards
    return tuple(map(sum, zip(with_discards, full, strict=True)))


@lru_cache(maxsize=64)
def _off_the_top(rules: Rules) -> tuple[Chart, float]:
    by_upcard = analyse(rules)
    return chart_from(by_upcard, rules), sum(deals.expected_return for deals in by_upcard.values())

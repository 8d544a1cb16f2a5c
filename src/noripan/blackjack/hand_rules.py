"""What a hand may do and what it wins. The engine, the analyzer and the simulator all ask here."""

from enum import IntEnum, StrEnum
from fractions import Fraction

from noripan.blackjack import refusals
from noripan.blackjack.cards import ACE, RANKS, TWENTY_ONE, Hand
from noripan.blackjack.moves import HAND_ACTIONS, Action
from noripan.blackjack.rules import Rules
from noripan.core.game import Refusal

INSURANCE_COSTS = Fraction(1, 2)
INSURANCE_PAYS = 2

_DEALER_STANDS_ON = 17
_DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    TWENTY_ONE = "twenty-one"
    DEALER_BUST = "dealer-bust"
    WIN = "win"
    PUSH = "push"
    SURRENDER = "surrender"
    TIE_LOST = "tie-lost"
    LOSE = "lose"
    BUST = "bust"
    DEALER_BLACKJACK = "dealer-blackjack"


class Need(IntEnum):
    """What a result needs of the dealer, who serves the greatest need on the table."""

    NOTHING = 0
    BLACKJACK_OR_NOT = 1
    TOTAL = 2


_PAYOFFS = (
    dict.fromkeys((Outcome.TWENTY_ONE, Outcome.DEALER_BUST, Outcome.WIN), Fraction(1))
    | {Outcome.PUSH: Fraction(0), Outcome.SURRENDER: Fraction(-1, 2)}
    | dict.fromkeys(
        (Outcome.TIE_LOST, Outcome.LOSE, Outcome.BUST, Outcome.DEALER_BLACKJACK), Fraction(-1)
    )
)


def dealer_draws(hand: Hand, rules: Rules) -> bool:
    if hand.total == _DEALER_STANDS_ON:
        return hand.is_soft and rules.dealer_hits_soft_17
    return hand.total < _DEALER_STANDS_ON


def dealer_draws_for(need: Need, dealer: Hand, rules: Rules) -> bool:
    """The dealer draws only while a result depends on it."""
    if need is Need.BLACKJACK_OR_NOT:
        return len(dealer.cards) == 1 and any(
            Hand((*dealer.cards, rank)).is_blackjack for rank in RANKS
        )
    return need is Need.TOTAL and dealer_draws(dealer, rules)


def offers_insurance(upcard: str, rules: Rules) -> bool:
    return rules.insurance and upcard == ACE


def is_closed(hand: Hand) -> bool:
    """Whether the player is done with a hand of two cards or more."""
    took_its_double = hand.doubled and len(hand.cards) > 2
    return hand.stood or hand.surrendered or took_its_double or hand.total >= TWENTY_ONE


def allowed_actions(hand: Hand, hands: int, rules: Rules) -> tuple[Action, ...]:
    """What a hand, one of `hands` on the table, may do, chips aside. A closed one stands."""
    if is_closed(hand):
        return (Action.STAND,)
    return tuple(each for each in HAND_ACTIONS if hand_refusal(each, hand, hands, rules) is None)


def hand_refusal(action: Action, hand: Hand, hands: int, rules: Rules) -> Refusal | None:
    """Why an open hand, one of `hands` on the table, may not do this. Chips aside."""
    if action in (Action.HIT, Action.DOUBLE) and hand.is_split_ace and not rules.hit_split_aces:
        return refusals.SPLIT_ACE_TAKES_ONE
    match action:
        case Action.DOUBLE:
            return _double_refusal(hand, rules)
        case Action.SPLIT:
            return _split_refusal(hand, hands, rules)
        case Action.SURRENDER if rules.surrender == "none":
            return refusals.NO_SURRENDER
        case Action.SURRENDER if hand.from_split or len(hand.cards) > 2:
            return refusals.SURRENDER_TOO_LATE
    return None


def _double_refusal(hand: Hand, rules: Rules) -> Refusal | None:
    if rules.double_on == "none":
        return refusals.NO_DOUBLING
    if len(hand.cards) > 2:
        return refusals.DOUBLE_TOO_LATE
    if hand.from_split and not rules.double_after_split:
        return refusals.NO_DOUBLE_AFTER_SPLIT
    if rules.double_on != "any" and hand.total not in _DOUBLE_TOTALS[rules.double_on]:
        return refusals.wrong_total_to_double(rules.double_on)
    return None


def _split_refusal(hand: Hand, hands: int, rules: Rules) -> Refusal | None:
    if rules.max_hands == 1:
        return refusals.NO_SPLITTING
    if not hand.is_pair:
        return refusals.NOT_A_PAIR
    if hand.is_split_ace and not rules.resplit_aces:
        return refusals.NO_RESPLIT_ACES
    return refusals.too_many_hands(rules.max_hands) if hands >= rules.max_hands else None


def outcome_at_once(hand: Hand, rules: Rules) -> Outcome | None:
    """The outcome of a hand that no card of the dealer's can change."""
    if hand.is_bust:
        return Outcome.BUST
    if rules.first_21_wins and hand.total == TWENTY_ONE and not hand.is_blackjack:
        return Outcome.TWENTY_ONE
    return None


def need_of(hand: Hand, rules: Rules) -> Need:
    """What a closed hand's result depends on."""
    if outcome_at_once(hand, rules):
        return Need.NOTHING
    return Need.BLACKJACK_OR_NOT if hand.surrendered or hand.is_blackjack else Need.TOTAL


def outcome(hand: Hand, dealer: Hand, rules: Rules) -> Outcome:
    if at_once := outcome_at_once(hand, rules):
        return at_once
    if dealer.is_blackjack:
        pushes = hand.is_blackjack and rules.blackjack_ties == "push"
        return Outcome.PUSH if pushes else Outcome.DEALER_BLACKJACK
    if hand.is_blackjack:
        return Outcome.BLACKJACK
    if hand.surrendered:
        return Outcome.SURRENDER
    if dealer.is_bust:
        return Outcome.DEALER_BUST
    if hand.total == dealer.total:
        return Outcome.PUSH if rules.ties == "push" else Outcome.TIE_LOST
    return Outcome.WIN if hand.total > dealer.total else Outcome.LOSE


def payoff(hand: Hand, dealer: Hand, rules: Rules) -> Fraction:
    """What the hand wins or loses, in opening bets."""
    result = outcome(hand, dealer, rules)
    return rules.blackjack_ratio if result is Outcome.BLACKJACK else _PAYOFFS[result] * hand.stakes


def insurance_payoff(dealer: Hand) -> Fraction:
    return INSURANCE_COSTS * (INSURANCE_PAYS if dealer.is_blackjack else -1)

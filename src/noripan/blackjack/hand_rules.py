"""What a hand may do and what it wins. The engine, the analyzer and the simulator all ask here."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
from fractions import Fraction

from noripan.blackjack.engine import refusals
from noripan.blackjack.engine.cards import ACE, RANKS, TWENTY_ONE, Hand
from noripan.blackjack.engine.moves import HAND_ACTIONS, Action
from noripan.blackjack.rules import Rules
from noripan.core.game import Refusal

INSURANCE_COSTS = Fraction(1, 2)
INSURANCE_PAYS = 2

_DEALER_STANDS_ON = 17
_BLACKJACK_UPCARDS = {up for up in RANKS for hole in RANKS if Hand((up, hole)).is_blackjack}
_EARLY_SURRENDERS = ("early", "early-not-ace")
_DOUBLE_TOTALS = {"8-11": (8, 9, 10, 11), "9-11": (9, 10, 11), "10-11": (10, 11)}


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    TWENTY_ONE = "twenty-one"
    CHARLIE = "charlie"
    DEALER_BUST = "dealer-bust"
    WIN = "win"
    PUSH = "push"
    SURRENDER = "surrender"
    TIE_LOST = "tie-lost"
    LOSE = "lose"
    BUST = "bust"
    DEALER_BLACKJACK = "dealer-blackjack"
    RETURNED = "returned"
    """A split hand's stake, where the dealer's blackjack takes the opening bet alone."""


class Need(IntEnum):
    """What a result needs of the dealer, who serves the greatest need on the table."""

    NOTHING = 0
    BLACKJACK_OR_NOT = 1
    TOTAL = 2


_PAYOFFS = (
    dict.fromkeys(
        (Outcome.TWENTY_ONE, Outcome.CHARLIE, Outcome.DEALER_BUST, Outcome.WIN), Fraction(1)
    )
    | {Outcome.PUSH: Fraction(0), Outcome.RETURNED: Fraction(0), Outcome.SURRENDER: Fraction(-1, 2)}
    | dict.fromkeys(
        (Outcome.TIE_LOST, Outcome.LOSE, Outcome.BUST, Outcome.DEALER_BLACKJACK), Fraction(-1)
    )
)


def dealer_draws(hand: Hand, rules: Rules) -> bool:
    if (total := hand.total) == _DEALER_STANDS_ON:
        return hand.is_soft and rules.dealer_hits_soft_17
    return total < _DEALER_STANDS_ON


def dealer_draws_for(need: Need, dealer: Hand, rules: Rules) -> bool:
    """The dealer draws only while a result depends on it."""
    if need is Need.BLACKJACK_OR_NOT:
        return len(dealer.cards) == 1 and dealer.cards[0] in _BLACKJACK_UPCARDS
    return need is Need.TOTAL and dealer_draws(dealer, rules)


def offers_insurance(upcard: str, rules: Rules) -> bool:
    return rules.insurance and upcard == ACE


def may_surrender_against(upcard: str | None, rules: Rules) -> bool:
    return rules.surrender != "none" and not (rules.surrender == "early-not-ace" and upcard == ACE)


def offers_early_surrender(hand: Hand, upcard: str, rules: Rules) -> bool:
    """Whether the hand as dealt is asked before the peek. Any other surrender is a first move."""
    return _is_surrender_asked_first(upcard, rules) and not hand.is_blackjack


def _is_surrender_asked_first(upcard: str | None, rules: Rules) -> bool:
    return (
        rules.surrender in _EARLY_SURRENDERS
        and rules.dealer_peeks
        and upcard in _BLACKJACK_UPCARDS
        and may_surrender_against(upcard, rules)
    )


def is_charlie(hand: Hand, rules: Rules) -> bool:
    return 0 < rules.charlie <= len(hand.cards) and not hand.is_bust


def is_closed(hand: Hand, rules: Rules) -> bool:
    """Whether the player is done with a hand of two cards or more."""
    took_its_double = hand.doubled and len(hand.cards) > 2
    has_stopped = hand.stood or hand.surrendered or took_its_double
    return has_stopped or hand.total >= TWENTY_ONE or is_charlie(hand, rules)


def allowed_actions(hand: Hand, hands: int, rules: Rules, upcard: str | None) -> tuple[Action, ...]:
    """The moves that `hand_refusal` lets through. A closed hand stands."""
    if is_closed(hand, rules):
        return (Action.STAND,)
    return tuple(
        action for action in HAND_ACTIONS if not hand_refusal(action, hand, hands, rules, upcard)
    )


def hand_refusal(
    action: Action, hand: Hand, hands: int, rules: Rules, upcard: str | None
) -> Refusal | None:
    """Why an open hand, one of the player's `hands`, may not do this. Chips aside.

    With no upcard, only what is refused against all of them is refused.
    """
    if action in (Action.HIT, Action.DOUBLE) and hand.is_split_ace and not rules.hit_split_aces:
        return refusals.SPLIT_ACE_TAKES_ONE
    match action:
        case Action.DOUBLE:
            return _double_refusal(hand, rules)
        case Action.SPLIT:
            return _split_refusal(hand, hands, rules)
        case Action.SURRENDER:
            return _surrender_refusal(hand, upcard, rules)
    return None


def _surrender_refusal(hand: Hand, upcard: str | None, rules: Rules) -> Refusal | None:
    if rules.surrender == "none":
        return refusals.NO_SURRENDER
    if not may_surrender_against(upcard, rules):
        return refusals.NO_SURRENDER_TO_AN_ACE
    if hand.from_split or len(hand.cards) > 2:
        return refusals.SURRENDER_TOO_LATE
    return refusals.SURRENDER_DECLINED if _is_surrender_asked_first(upcard, rules) else None


def _double_refusal(hand: Hand, rules: Rules) -> Refusal | None:
    if rules.double_on == "none":
        return refusals.NO_DOUBLING
    if len(hand.cards) > 2:
        return refusals.DOUBLE_TOO_LATE
    if hand.from_split and not rules.double_after_split:
        return refusals.NO_DOUBLE_AFTER_SPLIT
    if hand.is_split_ace and not rules.double_split_aces:
        return refusals.NO_DOUBLING_SPLIT_ACES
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


def blackjack_comes_first(rules: Rules) -> bool:
    """Whether a dealer's blackjack settles the round as dealt, before any hand is played."""
    return rules.dealer_peeks or rules.original_bets_only


def outcome_at_once(hand: Hand, rules: Rules) -> Outcome | None:
    """The outcome of a hand that does not wait for the dealer's total."""
    if hand.is_bust:
        return Outcome.BUST
    if _surrendered_early(hand, rules):
        return Outcome.SURRENDER
    if rules.first_21_wins and hand.total == TWENTY_ONE and not hand.is_blackjack:
        return Outcome.TWENTY_ONE
    return Outcome.CHARLIE if is_charlie(hand, rules) else None


def _surrendered_early(hand: Hand, rules: Rules) -> bool:
    return hand.surrendered and rules.surrender in _EARLY_SURRENDERS


def _blackjack_undoes(hand: Hand, rules: Rules) -> bool:
    """Whether a dealer's blackjack cancels what the hand did after the deal."""
    is_found_late = rules.original_bets_only and not rules.dealer_peeks
    return is_found_late and not _surrendered_early(hand, rules)


def need_of(hand: Hand, rules: Rules) -> Need:
    """What a closed hand's result depends on."""
    if outcome_at_once(hand, rules):
        return Need.BLACKJACK_OR_NOT if _blackjack_undoes(hand, rules) else Need.NOTHING
    return Need.BLACKJACK_OR_NOT if hand.surrendered or hand.is_blackjack else Need.TOTAL


def outcomes(hands: Sequence[Hand], dealer: Hand, rules: Rules) -> list[Outcome]:
    """The outcome of each of one player's hands."""
    return [_outcome(hand, place, dealer, rules) for place, hand in enumerate(hands)]


def payoffs(hands: Sequence[Hand], dealer: Hand, rules: Rules) -> list[Fraction]:
    """What each of one player's hands wins or loses, in opening bets."""
    return [payoff(hand, place, dealer, rules) for place, hand in enumerate(hands)]


def round_payoff(hands: Sequence[Hand], dealer: Hand, rules: Rules) -> Fraction:
    net = payoff(hands[0], 0, dealer, rules)
    for place in range(1, len(hands)):
        net += payoff(hands[place], place, dealer, rules)
    return net


def payoff(hand: Hand, place: int, dealer: Hand, rules: Rules) -> Fraction:
    """For the hand at this place among the player's. The one at 0 holds the opening bet."""
    outcome = _outcome(hand, place, dealer, rules)
    if outcome is Outcome.BLACKJACK:
        return rules.blackjack_ratio
    if not hand.doubled or (dealer.is_blackjack and _blackjack_undoes(hand, rules)):
        return _PAYOFFS[outcome]
    return _PAYOFFS[outcome] * hand.stakes


def _outcome(hand: Hand, place: int, dealer: Hand, rules: Rules) -> Outcome:
    at_once = outcome_at_once(hand, rules)
    if _blackjack_undoes(hand, rules) and dealer.is_blackjack:
        if place > 0:
            return Outcome.RETURNED
    elif at_once:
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
    lead = hand.total - dealer.total
    if lead == 0:
        return Outcome.PUSH if rules.ties == "push" else Outcome.TIE_LOST
    return Outcome.WIN if lead > 0 else Outcome.LOSE


def insurance_payoff(dealer: Hand) -> Fraction:
    return INSURANCE_COSTS * (INSURANCE_PAYS if dealer.is_blackjack else -1)

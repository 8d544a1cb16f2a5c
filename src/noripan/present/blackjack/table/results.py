"""Totals and results in words."""

from fractions import Fraction

from noripan.blackjack import Hand, View
from noripan.blackjack.hand_rules import Outcome, insurance_payoff, payoff, round_payoff
from noripan.locale import N_, _
from noripan.present import words
from noripan.present.scenes import Result, Tone

_OUTCOMES = {
    Outcome.BLACKJACK: (N_("Blackjack!"), N_("Blackjack! You win.")),
    Outcome.TWENTY_ONE: (N_("Won"), N_("21! You win.")),
    Outcome.CHARLIE: (N_("Charlie!"), N_("Charlie! So many cards without a bust win at once.")),
    Outcome.DEALER_BUST: (N_("Won"), N_("The dealer busts with {dealer}. You win.")),
    Outcome.WIN: (N_("Won"), N_("Your {total} beats the dealer's {dealer}. You win.")),
    Outcome.PUSH: (N_("Tie"), N_("Both have {total}. It is a tie.")),
    Outcome.SURRENDER: (N_("Surrendered"), N_("You surrender, and lose half your bet.")),
    Outcome.TIE_LOST: (N_("Lost"), N_("Both have {total}, and the dealer wins ties. You lose.")),
    Outcome.LOSE: (N_("Lost"), N_("The dealer's {dealer} beats your {total}. You lose.")),
    Outcome.BUST: (N_("Bust"), N_("You bust with {total}. You lose.")),
    Outcome.DEALER_BLACKJACK: (N_("Lost"), N_("The dealer has blackjack. You lose.")),
    Outcome.RETURNED: (N_("Returned"), N_("The dealer's blackjack takes the opening bet alone.")),
}


def total_of(hand: Hand) -> str:
    if not hand.cards:
        return ""
    if hand.is_blackjack:
        return _("blackjack, 21")
    is_soft = hand.is_soft and len(hand.cards) > 1 and hand.total < 21
    return _("soft {total}", total=hand.total) if is_soft else str(hand.total)


def hand_result(view: View, place: int) -> Result | None:
    """In a word."""
    hand = view.hands[place]
    if view.outcomes:
        tone = _tone(payoff(hand, place, view.dealer, view.rules))
        return Result(tone, _(_OUTCOMES[view.outcomes[place]][0]))
    if hand.surrendered:
        return Result("loss", _("Surrendered"))
    return Result("loss", _("Bust")) if hand.is_bust else None


def net_result(view: View) -> Result | None:
    """The chips won or lost, or a word where there are none."""
    if view.net is None:
        return None
    tone = _tone(view.net)
    if view.rules.bets:
        return Result(tone, words.chips(view.net * view.standing.bet, signed=True))
    return Result(tone, {"win": _("Won"), "loss": _("Lost"), "tie": _("Tie")}[tone])


def table_result(view: View) -> Result | None:
    """How the round ended for the dealer, which is all that several seats have in common."""
    dealer = view.dealer
    if not view.players or view.players[0].net is None:
        return None
    if dealer.is_blackjack:
        return Result("loss", _("The dealer has blackjack."))
    if dealer.is_bust:
        return Result("win", _("The dealer busts with {total}.", total=dealer.total))
    return Result("tie", _("The dealer has {total}.", total=dealer.total))


def own_result(view: View) -> Result | None:
    """In sentences, for the seat's own player."""
    if view.net is None:
        return None
    sentences = [_hands_result(view)]
    if view.insured:
        pays = insurance_payoff(view.dealer) > 0
        sentences.append(_("Insurance pays.") if pays else _("Insurance is lost."))
    if view.rules.bets and (view.net or view.insured):
        sentences.append(f"({words.chips(view.net * view.standing.bet, signed=True)})")
    return Result(_tone(view.net), " ".join(sentences))


def _hands_result(view: View) -> str:
    hand, outcome = view.hands[0], view.outcomes[0]
    if len(view.hands) > 1:
        net = round_payoff(view.hands, view.dealer, view.rules)
        return {
            "win": _("You come out ahead on the split."),
            "loss": _("You come out behind on the split."),
            "tie": _("You break even on the split."),
        }[_tone(net)]
    if hand.is_blackjack and outcome is Outcome.DEALER_BLACKJACK:
        return _("Both have blackjack, and the dealer's wins. You lose.")
    if hand.is_blackjack and outcome is Outcome.PUSH:
        return _("Both have blackjack. It is a tie.")
    if view.insured and outcome is Outcome.DEALER_BLACKJACK:
        return _("The dealer's blackjack takes your hand.")
    return _(_OUTCOMES[outcome][1], total=hand.total, dealer=view.dealer.total)


def _tone(net: Fraction) -> Tone:
    return "win" if net > 0 else "loss" if net < 0 else "tie"

"""The blackjack table as a scene, and what happens on it as news."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import get_args

from noripan.blackjack import Action, Bet, Game, Hand, Phase, Rules, View
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.engine.game import newcomer
from noripan.blackjack.hand_rules import (
    INSURANCE_COSTS,
    Outcome,
    insurance_payoff,
    payoff,
    round_payoff,
)
from noripan.blackjack.notation import KEYS, title
from noripan.core.steps import Step
from noripan.locale import N_, _, ngettext
from noripan.present import words
from noripan.present.blackjack.scene import BetRange, BlackjackScene, HandScene, PlayingCard, Suit
from noripan.present.scenes import Choice, Frame, Result, Tone

_SUITS: tuple[Suit, ...] = get_args(Suit)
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


def scene(view: View) -> BlackjackScene:
    rules, standing = view.rules, view.standing
    dealer_cards, *hands_cards = _with_suits(view)
    is_between_rounds = view.phase in (Phase.BETTING, Phase.SETTLED)
    return BlackjackScene(
        rules=words.rules_name(rules),
        phase=view.phase,
        round=standing.rounds + (view.net is None),
        dealer=HandScene(
            title=_("Dealer"),
            cards=[*dealer_cards, *[None] * view.hole_is_down],
            total=_total(view.dealer),
        ),
        hands=[_hand(view, place, cards) for place, cards in enumerate(hands_cards)],
        choices=[Choice(action, title(action), KEYS.get(action, "")) for action in view.actions],
        question=question_for(view),
        tally=_(
            "Won {wins} · Lost {losses} · Tied {ties}",
            wins=standing.wins,
            losses=standing.losses,
            ties=standing.ties,
        ),
        chips=words.chips(standing.chips - view.staked) if rules.bets else None,
        bets=_bets(view) if rules.bets and is_between_rounds else None,
        shoe=_shoe(view),
        felt_lines=_felt_lines(view.rules),
        notes=list(_notes(view)),
        result=_result(view),
    )


def frames(steps: Sequence[Step[Game]]) -> Iterator[Frame[BlackjackScene]]:
    for step in steps:
        before = step.before.view()
        after = step.after.view()
        table = scene(after)
        news = [_card_news(before, after, step.token) if step.move is None else _move_news(step)]
        is_revealed = len(after.dealer.cards) > 1 and (
            before.hole_is_down or (after.rules.dealer_peeks and before.phase is Phase.DEALING)
        )
        if is_revealed:
            news.append(_("The dealer shows {hand}.", hand=_spoken(after.dealer)))
        if table.result and after.phase is Phase.SETTLED:
            news.append(table.result.text)
        text = " ".join(filter(None, news))
        if step.move is not None:
            yield Frame(table, "reveal" if is_revealed else "move", text)
        else:
            yield Frame(table, "deal" if _is_opening_deal(before) else "draw", text)


def _is_opening_deal(view: View) -> bool:
    """Whether the next card is one of those that open the round."""
    if view.phase is not Phase.DEALING or view.hand.from_split:
        return False
    return len(view.hand.cards) < 2 or (view.rules.dealer_peeks and not view.hole_is_down)


def _card_news(before: View, after: View, card: str) -> str:
    # The opening deal is told from the view, since one of its cards is the hole card.
    if _is_opening_deal(before):
        if _is_opening_deal(after):
            return ""
        return _(
            "You have {hand}. The dealer's upcard is {card}.",
            hand=_spoken(after.hand),
            card=after.upcard,
        )
    if before.phase is Phase.DEALER:
        return _("The dealer draws {card}: {total}.", card=card, total=_total(after.dealer))
    total = _total(after.hands[before.active])
    if len(after.hands) > 1:
        number = before.active + 1
        return _("Hand {number} draws {card}: {total}.", number=number, card=card, total=total)
    return _("You draw {card}: {total}.", card=card, total=total)


def _move_news(step: Step[Game]) -> str:
    if isinstance(step.move, Bet):
        return _("You bet {chips}.", chips=words.chips(step.move.chips))
    if step.move is Action.RESTART:
        return _("You start afresh with {chips} chips.", chips=words.chips(step.after.rules.chips))
    return ""


def _spoken(hand: Hand) -> str:
    return f"{' '.join(hand.cards)} ({_total(hand)})"


def _total(hand: Hand) -> str:
    if not hand.cards:
        return ""
    if hand.is_blackjack:
        return _("blackjack, 21")
    is_soft = hand.is_soft and len(hand.cards) > 1 and hand.total < 21
    return _("soft {total}", total=hand.total) if is_soft else str(hand.total)


def _hand(view: View, place: int, cards: list[PlayingCard]) -> HandScene:
    hand, is_split = view.hands[place], len(view.hands) > 1
    result = None
    if view.outcomes:
        tone = _tone(payoff(hand, place, view.dealer, view.rules))
        result = Result(tone, _(_OUTCOMES[view.outcomes[place]][0]))
    elif hand.is_bust:
        result = Result("loss", _("Bust"))
    has_bet = view.rules.bets and view.phase is not Phase.BETTING and bool(hand.cards)
    return HandScene(
        title=_("Hand {number}", number=place + 1) if is_split else _("Your hand"),
        cards=list(cards),
        total=str(hand.total) if result else _total(hand),
        bet=words.chips(hand.stakes * view.standing.bet) if has_bet else None,
        bet_chips=int(hand.stakes * view.standing.bet) if has_bet else 0,
        active=place == view.active and view.phase in (Phase.PLAYING, Phase.DEALING),
        result=result,
    )


def _with_suits(view: View) -> list[list[PlayingCard]]:
    """The dealer's cards and then each hand's.

    Suits are only decoration. They follow from how many of the rank have been seen, so that a
    single deck never shows a card twice, and the hole card changes none of them.
    """
    hands = [view.dealer, *view.hands]
    places = [(who, at) for who, hand in enumerate(hands) for at in range(len(hand.cards))]
    in_order_shown = sorted(places, key=lambda place: (place[1] > 0, place[0] == 0 < place[1]))
    shown = Counter(card for hand in hands for card in hand.cards)
    round_number = view.standing.rounds + (view.net is None)
    suits = {}
    earlier: Counter[str] = Counter()
    for who, at in in_order_shown:
        rank = hands[who].cards[at]
        index = RANKS.index(rank)
        at_start = (
            round_number if view.rules.decks == "infinite" else view.unseen[index] + shown[rank]
        )
        suits[who, at] = _SUITS[(index + at_start - earlier[rank]) % len(_SUITS)]
        earlier[rank] += 1
    return [
        [PlayingCard(rank, suits[who, at]) for at, rank in enumerate(hand.cards)]
        for who, hand in enumerate(hands)
    ]


def question_for(view: View) -> str:
    match view.phase:
        case Phase.BETTING:
            return _("How much do you bet?")
        case Phase.INSURANCE if view.rules.bets:
            cost = words.chips(INSURANCE_COSTS * view.standing.bet)
            return _("Insurance for {chips}? It pays 2:1 on a dealer blackjack.", chips=cost)
        case Phase.INSURANCE:
            return _("Insurance for half your stake? It pays 2:1 on a dealer blackjack.")
        case Phase.PLAYING:
            return _("Another card?") if view.rules.is_hit_or_stand else _("Your move?")
        case Phase.SETTLED if Action.RESTART in view.actions:
            fresh = words.chips(view.rules.chips)
            return _("You are out of chips. Start afresh with {chips}?", chips=fresh)
        case Phase.SETTLED:
            return _("Play again?")
    return ""


def _bets(view: View) -> BetRange:
    """The last bet is offered again unless one tap on it would stake the whole purse."""
    fresh = newcomer(view.rules)
    standing = fresh if Action.RESTART in view.actions else view.standing
    most = standing.bets(view.rules)[-1]
    is_all_in = standing.bet >= int(standing.chips)
    return BetRange(min(fresh.bet if is_all_in else standing.bet, most), most)


def _felt_lines(rules: Rules) -> list[str]:
    if rules.bets:
        winning = _("Blackjack pays {ratio}", ratio=rules.blackjack_pays)
    else:
        winning = _("21 wins at once") if rules.first_21_wins else _("Nearest to 21 wins")
    hits = rules.dealer_hits_soft_17
    return [winning, _("Dealer hits soft 17") if hits else _("Dealer stands on all 17s")]


def _shoe(view: View) -> str | None:
    if view.rules.decks == "infinite":
        return None
    left = sum(view.unseen) - view.hole_is_down
    return ngettext("{count} card in the shoe", "{count} cards in the shoe", left)


def _notes(view: View) -> Iterator[str]:
    if view.shuffled and view.rules.penetration and view.net is None:
        yield _("The shoe has been reshuffled.")
    if view.insured and view.net is None:
        yield _("You are insured.")


def _result(view: View) -> Result | None:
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

"""Positions and shoes that people describe, checked and made into what the coach takes."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from noripan.blackjack import hand_rules
from noripan.blackjack.engine.cards import RANKS, VALUES, Cards, Hand
from noripan.blackjack.engine.moves import SURRENDER_ACTIONS
from noripan.blackjack.engine.shoe import Shoe, full_shoe
from noripan.blackjack.engine.view import Phase, View
from noripan.blackjack.exact.counts import (
    CARDS,
    Counts,
    adjusted,
    any_round_could_exhaust,
    by_value,
)
from noripan.blackjack.notation import read_cards
from noripan.blackjack.rules import Rules, RulesOrSource, load_rules
from noripan.core.errors import ImpossiblePosition, MalformedInput
from noripan.core.typed import as_text, normalise, quoted
from noripan.locale import _

MOST_OF_A_VALUE = 10_000

_TEN = CARDS[-1]
_FACES = RANKS[len(CARDS) :]

TypedCards = str | Sequence[str | int]


def position(
    rules: RulesOrSource,
    hand: TypedCards,
    dealer: TypedCards | int,
    *,
    seen: TypedCards = "",
    shoe: str | Sequence[int] | None = None,
    after_peek: bool = False,
) -> View:
    """A first hand that awaits a move, after the dealer's peek if there is one.

    Where early surrender is offered before the peek, it is that offer, unless `after_peek`.

    The cards come from a full shoe less those `seen`, or from `shoe`, which counts A, 2 ... 9 and
    ten-values before the deal. On a drawn 21 or a Charlie the one move is to stand.
    """
    rules = load_rules(rules)
    player, upcards, gone = Hand(_cards(hand)), _cards(dealer), _cards(seen)
    _check_hands(player, upcards, rules)
    if gone and shoe is not None:
        raise MalformedInput(_("Give the cards seen or the counts of the shoe, not both."))
    rules, counts = shoe_before_deal(rules, shoe)
    if rules.decks != "infinite":
        _check_supply(counts, (*player.cards, *upcards, *gone), full=shoe is None)
    counts = adjusted(rules, counts, gone, -1)
    check_size(rules, counts)
    unseen = adjusted(rules, counts, (*player.cards, *upcards), -1)
    hole_cards = [card for card, count in zip(CARDS, unseen, strict=True) if count]
    is_offer = (
        len(player.cards) == 2
        and not after_peek
        and hand_rules.offers_early_surrender(player, upcards[0], rules)
    )
    has_peeked = rules.dealer_peeks and not is_offer
    if has_peeked and all(Hand((*upcards, card)).is_blackjack for card in hole_cards):
        raise ImpossiblePosition(
            _("Every card left gives the dealer blackjack, so the round ends before any move.")
        )
    return View(
        rules=rules,
        phase=Phase.SURRENDER if is_offer else Phase.PLAYING,
        hands=(player,),
        active=0,
        dealer=Hand(upcards),
        unseen=_by_rank(unseen),
        actions=SURRENDER_ACTIONS
        if is_offer
        else hand_rules.allowed_actions(player, 1, rules, upcards[0]),
        hole_is_down=rules.dealer_peeks,
    )


def read_shoe(text: str) -> Counts:
    """Ten counts with commas or spaces between them: A, 2 ... 9, ten-values."""
    return _counts(normalise(text).replace(",", " ").split())


def shoe_before_deal(rules: Rules, shoe: str | Sequence[int] | None) -> tuple[Rules, Counts]:
    """The counts of the given shoe or of a full one, and the rules to analyse it by."""
    if shoe is None:
        return rules, by_value(full_shoe(rules))
    counts = read_shoe(shoe) if isinstance(shoe, str) else _counts(list(map(str, shoe)))
    # A shoe that is counted out runs down. How many decks it came from makes no difference.
    return (replace(rules, decks=8) if rules.decks == "infinite" else rules), counts


def check_size(rules: Rules, shoe: Counts) -> None:
    if any_round_could_exhaust(rules, shoe):
        raise ImpossiblePosition(
            _(
                "The shoe is too small: one round could use up its cards ({count} in all).",
                count=sum(shoe),
            )
        )


def _cards(cards: TypedCards | int) -> Cards:
    return read_cards(as_text(cards))


def _counts(words: list[str]) -> Counts:
    if len(words) != len(CARDS):
        raise MalformedInput(
            _(
                "A shoe is ten counts, for A, 2 to 9 and the ten-values. This one has {count}.",
                count=len(words),
            )
        )
    for word in words:
        if re.fullmatch(r"[-−][0-9]+", word):
            raise MalformedInput(_("A count cannot be negative, as {text} is.", text=quoted(word)))
        if not re.fullmatch(r"[0-9]+", word):
            raise MalformedInput(_("{text} is not a whole number of cards.", text=quoted(word)))
        if float(word) > MOST_OF_A_VALUE:  # int() refuses very long numbers
            raise MalformedInput(
                _(
                    "{text} is too many: a shoe holds at most {most:,} cards of each value.",
                    text=quoted(word),
                    most=MOST_OF_A_VALUE,
                )
            )
    return tuple(int(float(word)) for word in words)


def _check_hands(hand: Hand, upcards: Cards, rules: Rules) -> None:
    if len(hand.cards) < 2:
        raise ImpossiblePosition(_("A hand has at least two cards."))
    if len(upcards) != 1:
        raise ImpossiblePosition(
            _("The dealer shows exactly one card, not {count}.", count=len(upcards))
        )
    if hand.is_bust:
        raise ImpossiblePosition(_("The hand is already bust, with {total}.", total=hand.total))
    if hand_rules.is_charlie(Hand(hand.cards[:-1]), rules):
        raise ImpossiblePosition(
            _("The hand has already won, with its first {count} cards.", count=rules.charlie)
        )
    if hand.is_blackjack:
        raise ImpossiblePosition(_("The hand is a blackjack, so there is no move to make."))


def _check_supply(shoe: Counts, cards: Cards, *, full: bool) -> None:
    """A 10 may stand for any ten-value, as people write it. J, Q and K mean themselves."""
    needed = Counter(CARDS[VALUES[card] - 1] for card in cards)
    held = dict(zip(CARDS, shoe, strict=True))
    if needed[_TEN] > held[_TEN]:
        raise ImpossiblePosition(
            _(
                "The shoe has too few ten-values: it holds {held}, and this takes {needed}.",
                held=held[_TEN],
                needed=needed[_TEN],
            )
        )
    if full:
        needed.update(card for card in cards if card in _FACES)
        held |= dict.fromkeys(_FACES, shoe[0])
    for card, count in needed.items():
        if count > held[card]:
            raise ImpossiblePosition(
                _(
                    "The shoe has too few of the card {card}: "
                    "it holds {held}, and this takes {needed}.",
                    card=card,
                    held=held[card],
                    needed=count,
                )
            )


def _by_rank(counts: Counts) -> Shoe:
    """With the ten-values shared out evenly among their ranks."""
    ranks = 1 + len(_FACES)
    return (*counts[:-1], *((counts[-1] + place) // ranks for place in range(ranks)))

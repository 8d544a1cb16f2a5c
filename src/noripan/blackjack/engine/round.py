"""The order of play in one round, from the first card to the settling of the bets."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from noripan.blackjack import hand_rules
from noripan.blackjack.engine import refusals
from noripan.blackjack.engine.cards import RANKS, Cards, Hand
from noripan.blackjack.engine.moves import (
    HAND_ACTIONS,
    INSURANCE_ACTIONS,
    SURRENDER_ACTIONS,
    Action,
    Move,
)
from noripan.blackjack.engine.shoe import Shoe, lacking, put_back, refill, without
from noripan.blackjack.engine.view import Phase, Player, Standing, View, cards_on_table
from noripan.blackjack.rules import Rules
from noripan.core.game import Refusal

# The actions that each question takes, and what is said to any other.
QUESTIONS = {
    Phase.SURRENDER: (SURRENDER_ACTIONS, refusals.SURRENDER_FIRST),
    Phase.INSURANCE: (INSURANCE_ACTIONS, refusals.INSURANCE_FIRST),
    Phase.PLAYING: (HAND_ACTIONS, refusals.HAND_FIRST),
}

# Python 3.11 takes longer to find an enum's member than to copy a whole round.
_DEALING, _PLAYING, _DEALER, _SETTLED = Phase.DEALING, Phase.PLAYING, Phase.DEALER, Phase.SETTLED
_SURRENDER, _INSURANCE = Phase.SURRENDER, Phase.INSURANCE
_HIT, _STAND = Action.HIT, Action.STAND


def dealt_in(seat: int, bet: int, chips: Fraction | None) -> Player:
    """A seat before its first card. Without `chips` it can afford anything."""
    if chips is None:
        return Player(seat, bet, math.inf)
    half_bets = 2 * chips.numerator // (chips.denominator * bet)
    return Player(seat, bet, half_bets / 2)


class Round(Struct, frozen=True):
    rules: Rules
    shoe: Shoe
    players: tuple[Player, ...] = ()
    phase: Phase = Phase.DEALING
    actions: tuple[Action, ...] = ()
    """Those open to the player who is being asked."""
    place: int = 0
    """Which of the players is being asked, or is drawing."""
    first_cards: Cards = ()
    """The opening deal so far."""
    dealer: Hand = Hand()
    hole: Cards = ()
    """The hole card, for as long as it is face down."""

    @property
    def player(self) -> Player:
        return self.players[self.place]

    @property
    def upcard(self) -> str:
        return self.dealer.cards[0]

    @property
    def first_cards_due(self) -> int:
        """How many cards of the opening deal are still to come."""
        return 2 * len(self.players) + 1 + self.rules.dealer_peeks - len(self.first_cards)

    def player_at(self, seat: int) -> Player | None:
        for player in self.players:
            if player.seat == seat:
                return player
        return None

    def view(self, own: Player, standing: Standing, shuffled: bool, rounds: int) -> View:
        acting = self.players[self.place] if self.players else own
        return View(
            self.rules,
            self.phase,
            own.hands,
            own.active,
            self.dealer,
            put_back(self.rules, self.shoe, self.hole),
            self.actions if own is acting else (),
            bool(self.hole),
            own.insured,
            shuffled,
            standing,
            own.net,
            own.seat,
            acting.seat,
            self.players,
            rounds,
        )

    def offered(self, offer: Phase, first: int) -> list[int]:
        """The places, from `first` on, that get the offer of early surrender or of insurance."""
        places = range(first, len(self.players))
        return [place for place in places if self._gets_offer(self.players[place], offer)]

    def refusal(self, move: Move) -> Refusal | None:
        """Why the player who is being asked may not do this."""
        if move in self.actions:
            return None
        asked, out_of_turn = QUESTIONS[self.phase]
        if not isinstance(move, Action) or move not in asked:
            return out_of_turn
        hand, hands = self.player.hand, len(self.player.hands)
        refusal = hand_rules.hand_refusal(move, hand, hands, self.rules, self.upcard)
        return refusal or refusals.CANNOT_AFFORD

    def apply(self, action: Action) -> Self:
        """Make a move that `refusal` allows."""
        if action is _HIT:
            return replace(self, phase=_DEALING, actions=())
        player = self.players[self.place]
        hand = player.hands[player.active]
        if action is _STAND:
            return self._with_hands(replace(hand, stood=True))._play()
        if self.phase is _SURRENDER:
            answered = self._with_hands(replace(hand, surrendered=action is Action.SURRENDER))
            return answered._offer_surrender(self.place + 1)
        if self.phase is _INSURANCE:
            answered = self._with(replace(player, insured=action is Action.INSURE))
            return answered._offer_insurance(self.place + 1)
        if action is Action.DOUBLE:
            doubled = self._with_hands(replace(hand, doubled=True))
            return replace(doubled, phase=_DEALING, actions=())
        if action is Action.SPLIT:
            return self._with_hands(
                *(Hand((card,), from_split=True) for card in hand.cards)
            )._play()
        return self._with_hands(replace(hand, surrendered=True))._play()

    def odds(self) -> Mapping[str, int]:
        """The cards that can come next, and how many there are of each."""
        return {rank: count for rank, count in zip(RANKS, self._refilled(), strict=True) if count}

    def lacking(self, cards: Cards) -> str | None:
        return lacking(self.rules, self._refilled(), cards)

    def deal(self, *cards: str) -> Self:
        """Take the next card from the shoe, or any number of those that open the round."""
        shoe = without(self.rules, self._refilled(), cards)
        if self.phase is _DEALER:
            return replace(self, shoe=shoe, dealer=Hand(self.dealer.cards + cards))._finish()
        if self.first_cards_due:
            return self._deal_first(shoe, self.first_cards + cards)
        player = self.players[self.place]
        hand = player.hands[player.active]
        return replace(self, shoe=shoe)._with_hands(replace(hand, cards=hand.cards + cards))._play()

    def _deal_first(self, shoe: Shoe, cards: Cards) -> Self:
        """Two laps of the table, with the dealer last: the upcard, and then the hole card."""
        seats = len(self.players)
        lap = seats + 1
        players = [
            replace(player, hands=(Hand(cards[place::lap]),))
            for place, player in enumerate(self.players)
        ]
        dealt = replace(
            self,
            shoe=shoe,
            players=tuple(players),
            place=min((len(cards) - 1) % lap, seats - 1),
            first_cards=cards,
            dealer=Hand(cards[seats:lap]),
            hole=cards[seats + lap :],
        )
        return dealt if dealt.first_cards_due else dealt._offer_surrender(0)

    def _offer_surrender(self, first: int) -> Self:
        if self.rules.surrender != "none" and (places := self.offered(_SURRENDER, first)):
            return replace(self, phase=_SURRENDER, actions=SURRENDER_ACTIONS, place=places[0])
        return self._offer_insurance(0)

    def _offer_insurance(self, first: int) -> Self:
        is_on_offer = hand_rules.offers_insurance(self.dealer.cards[0], self.rules)
        if is_on_offer and (places := self.offered(_INSURANCE, first)):
            return replace(self, phase=_INSURANCE, actions=INSURANCE_ACTIONS, place=places[0])
        return self._peek()

    def _gets_offer(self, player: Player, offer: Phase) -> bool:
        if offer is _SURRENDER:
            return hand_rules.offers_early_surrender(player.hand, self.upcard, self.rules)
        return not player.hand.surrendered and player.affords(hand_rules.INSURANCE_COSTS)

    def _peek(self) -> Self:
        if Hand(self.dealer.cards + self.hole).is_blackjack:
            return self._finish()
        return replace(self, place=0)._play()

    def _play(self) -> Self:
        """On to the first hand that needs a card or a decision, or else to the dealer."""
        player = self.players[self.place]
        hand, hands = player.hands[player.active], len(player.hands)
        if len(hand.cards) < 2:
            return replace(self, phase=_DEALING, actions=())
        if not hand_rules.is_closed(hand, self.rules):
            upcard = self.dealer.cards[0]
            if actions := choices(hand, hands, self.rules, upcard, player.affords(1)):
                return replace(self, phase=_PLAYING, actions=actions)
        if player.active + 1 < hands:
            return self._with(replace(player, active=player.active + 1))._play()
        if self.place + 1 < len(self.players):
            return replace(self, place=self.place + 1)._play()
        return self._finish()

    def _finish(self) -> Self:
        """Turn the hole card up, then draw for the dealer or settle."""
        dealer = Hand(self.dealer.cards + self.hole) if self.hole else self.dealer
        if self._dealer_draws(dealer):
            return replace(self, phase=_DEALER, actions=(), dealer=dealer, hole=())
        players = tuple([replace(each, net=self._net_of(each, dealer)) for each in self.players])
        return replace(self, phase=_SETTLED, actions=(), players=players, dealer=dealer, hole=())

    def _dealer_draws(self, dealer: Hand) -> bool:
        """Whether any bet on the table needs another card of the dealer's."""
        rules, draws_for = self.rules, hand_rules.dealer_draws_for
        if not hand_rules.dealer_draws(dealer, rules):
            return False
        for player in self.players:
            if player.insured and draws_for(hand_rules.Need.BLACKJACK_OR_NOT, dealer, rules):
                return True
            for hand in player.hands:
                if draws_for(hand_rules.need_of(hand, rules), dealer, rules):
                    return True
        return False

    def _net_of(self, player: Player, dealer: Hand) -> Fraction:
        net = hand_rules.round_payoff(player.hands, dealer, self.rules)
        return net + hand_rules.insurance_payoff(dealer) if player.insured else net

    def _refilled(self) -> Shoe:
        if any(self.shoe):
            return self.shoe
        return refill(self.rules, [*cards_on_table(self.players, self.dealer), *self.hole])

    def _with_hands(self, *hands: Hand) -> Self:
        """The round with these hands in the place of the one in play."""
        player = self.players[self.place]
        held, active = player.hands, player.active
        return self._with(replace(player, hands=held[:active] + hands + held[active + 1 :]))

    def _with(self, player: Player) -> Self:
        players = list(self.players)
        players[self.place] = player
        return replace(self, players=tuple(players))


@lru_cache(maxsize=2**14)
def choices(
    hand: Hand, hands: int, rules: Rules, upcard: str, affords_a_bet: bool
) -> tuple[Action, ...]:
    """What an open hand may do. Nothing, if it can neither draw nor split."""
    actions = hand_rules.allowed_actions(hand, hands, rules, upcard)
    if not affords_a_bet:
        actions = tuple(each for each in actions if each not in (Action.DOUBLE, Action.SPLIT))
    return actions if _HIT in actions or Action.SPLIT in actions else ()

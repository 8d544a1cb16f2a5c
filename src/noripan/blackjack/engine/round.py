"""The order of play in one round, from the first card to the settling of the bets."""

import math
from collections.abc import Mapping
from fractions import Fraction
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
from noripan.blackjack.engine.shoe import Shoe, refill, without
from noripan.blackjack.engine.view import Phase, Player, cards_on_table
from noripan.blackjack.rules import Rules
from noripan.core.game import Refusal
from noripan.core.typed import quoted

# The actions that each question takes, and what is said to any other.
QUESTIONS = {
    Phase.SURRENDER: (SURRENDER_ACTIONS, refusals.SURRENDER_FIRST),
    Phase.INSURANCE: (INSURANCE_ACTIONS, refusals.INSURANCE_FIRST),
    Phase.PLAYING: (HAND_ACTIONS, refusals.HAND_FIRST),
}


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
    place: int = 0
    """Which of the players is being asked, or is drawing."""
    dealt: int = 0
    """How many cards of the opening deal are out."""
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
    def is_opening_deal(self) -> bool:
        """Whether the next card is one of those that open the round."""
        return self.dealt < 2 * len(self.players) + 1 + self.rules.dealer_peeks

    def offered(self, offer: Phase, first: int) -> list[int]:
        """The places, from `first` on, that get the offer of early surrender or of insurance."""
        places = range(first, len(self.players))
        return [place for place in places if self._gets_offer(self.players[place], offer)]

    def actions(self) -> tuple[Action, ...]:
        asked = QUESTIONS[self.phase][0] if self.phase in QUESTIONS else ()
        return tuple(action for action in asked if self.refusal(action) is None)

    def refusal(self, move: Move) -> Refusal | None:
        """Why the player who is being asked may not do this."""
        asked, out_of_turn = QUESTIONS[self.phase]
        if not isinstance(move, Action) or move not in asked:
            return out_of_turn
        return self._hand_refusal(move) if self.phase is Phase.PLAYING else None

    def apply(self, action: Action) -> Self:
        """Make a move that `refusal` allows."""
        player = self.player
        hand = player.hand
        if self.phase is Phase.SURRENDER:
            answered = self._with_hands(replace(hand, surrendered=action is Action.SURRENDER))
            return answered._offer_surrender(self.place + 1)
        match action:
            case Action.HIT:
                return replace(self, phase=Phase.DEALING)
            case Action.STAND:
                return self._with_hands(replace(hand, stood=True))._play()
            case Action.DOUBLE:
                return replace(self._with_hands(replace(hand, doubled=True)), phase=Phase.DEALING)
            case Action.SPLIT:
                halves = (Hand((card,), from_split=True) for card in hand.cards)
                return self._with_hands(*halves)._play()
            case Action.SURRENDER:
                return self._with_hands(replace(hand, surrendered=True))._play()
        answered = self._with(replace(player, insured=action is Action.INSURE))
        return answered._offer_insurance(self.place + 1)

    def odds(self) -> Mapping[str, int]:
        return {rank: count for rank, count in zip(RANKS, self._refilled(), strict=True) if count}

    def deal(self, card: str) -> Self:
        shoe = self._refilled()
        if card not in RANKS or not shoe[RANKS.index(card)]:
            raise refusals.not_in_the_shoe(quoted(card)).error()
        drawn = replace(self, shoe=without(self.rules, shoe, [card]))
        if self.phase is Phase.DEALER:
            return replace(drawn, dealer=Hand((*self.dealer.cards, card)))._finish()
        if self.is_opening_deal:
            return drawn._deal_opening(card)
        return drawn._with_card(card)._play()

    def _deal_opening(self, card: str) -> Self:
        """To each seat, the upcard, to each seat again, then the hole card."""
        lap, place = divmod(self.dealt, len(self.players) + 1)
        counted = replace(self, dealt=self.dealt + 1)
        if place < len(self.players):
            dealt = replace(counted, place=place)._with_card(card)
        elif lap == 0:
            dealt = replace(counted, dealer=Hand((card,)))
        else:
            dealt = replace(counted, hole=(card,))
        return dealt if dealt.is_opening_deal else dealt._offer_surrender(0)

    def _offer_surrender(self, first: int) -> Self:
        if places := self.offered(Phase.SURRENDER, first):
            return replace(self, phase=Phase.SURRENDER, place=places[0])
        return self._offer_insurance(0)

    def _offer_insurance(self, first: int) -> Self:
        if places := self.offered(Phase.INSURANCE, first):
            return replace(self, phase=Phase.INSURANCE, place=places[0])
        return self._peek()

    def _gets_offer(self, player: Player, offer: Phase) -> bool:
        if offer is Phase.SURRENDER:
            return hand_rules.offers_early_surrender(player.hand, self.upcard, self.rules)
        return (
            hand_rules.offers_insurance(self.upcard, self.rules)
            and not player.hand.surrendered
            and player.affords(hand_rules.INSURANCE_COSTS)
        )

    def _peek(self) -> Self:
        if Hand(self.dealer.cards + self.hole).is_blackjack:
            return self._finish()
        return replace(self, place=0)._play()

    def _play(self) -> Self:
        """On to the first hand that needs a card or a decision, or else to the dealer."""
        player = self.player
        if len(player.hand.cards) < 2:
            return replace(self, phase=Phase.DEALING)
        has_choice = not hand_rules.is_closed(player.hand, self.rules) and any(
            self._hand_refusal(action) is None for action in (Action.HIT, Action.SPLIT)
        )
        if has_choice:
            return replace(self, phase=Phase.PLAYING)
        if player.active + 1 < len(player.hands):
            return self._with(replace(player, active=player.active + 1))._play()
        if self.place + 1 < len(self.players):
            return replace(self, place=self.place + 1)._play()
        return self._finish()

    def _finish(self) -> Self:
        """Turn the hole card up, then draw for the dealer or settle."""
        dealer = Hand(self.dealer.cards + self.hole)
        need = max(self._need_of(player) for player in self.players)
        if hand_rules.dealer_draws_for(need, dealer, self.rules):
            return replace(self, phase=Phase.DEALER, dealer=dealer, hole=())
        players = tuple(replace(each, net=self._net_of(each, dealer)) for each in self.players)
        return replace(self, phase=Phase.SETTLED, players=players, dealer=dealer, hole=())

    def _need_of(self, player: Player) -> hand_rules.Need:
        need = max(hand_rules.need_of(hand, self.rules) for hand in player.hands)
        return max(need, hand_rules.Need.BLACKJACK_OR_NOT) if player.insured else need

    def _net_of(self, player: Player, dealer: Hand) -> Fraction:
        net = hand_rules.round_payoff(player.hands, dealer, self.rules)
        return net + hand_rules.insurance_payoff(dealer) if player.insured else net

    def _hand_refusal(self, action: Action) -> Refusal | None:
        player = self.player
        hand, hands = player.hand, len(player.hands)
        if refusal := hand_rules.hand_refusal(action, hand, hands, self.rules, self.upcard):
            return refusal
        if action in (Action.DOUBLE, Action.SPLIT) and not player.affords(1):
            return refusals.CANNOT_AFFORD
        return None

    def _refilled(self) -> Shoe:
        if any(self.shoe):
            return self.shoe
        return refill(self.rules, [*cards_on_table(self.players, self.dealer), *self.hole])

    def _with_card(self, card: str) -> Self:
        hand = self.player.hand
        return self._with_hands(replace(hand, cards=(*hand.cards, card)))

    def _with_hands(self, *hands: Hand) -> Self:
        """The round with these hands in the place of the one in play."""
        player = self.player
        before, after = player.hands[: player.active], player.hands[player.active + 1 :]
        return self._with(replace(player, hands=(*before, *hands, *after)))

    def _with(self, player: Player) -> Self:
        before, after = self.players[: self.place], self.players[self.place + 1 :]
        return replace(self, players=(*before, player, *after))

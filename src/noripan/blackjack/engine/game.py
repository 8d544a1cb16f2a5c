"""The order of play in blackjack."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from noripan.blackjack import hand_rules, refusals
from noripan.blackjack.engine.cards import RANKS, Cards, Hand
from noripan.blackjack.engine.moves import (
    CLOSING_ACTIONS,
    HAND_ACTIONS,
    INSURANCE_ACTIONS,
    Action,
    Bet,
    Move,
    read_token,
)
from noripan.blackjack.engine.shoe import Shoe, full_shoe, needs_shuffle, put_back, without
from noripan.blackjack.engine.view import STARTING_CHIPS, Phase, Standing, View
from noripan.blackjack.rules import Rules
from noripan.core.game import CHANCE, CHANCE_IS_NEXT, GAME_OVER, MOVE_IS_NEXT, Refusal, Turn
from noripan.core.typed import quoted

# The actions that each question takes, and what is said to any other.
_QUESTIONS = {
    Phase.BETTING: ((Action.LEAVE,), refusals.BET_FIRST),
    Phase.INSURANCE: (INSURANCE_ACTIONS, refusals.INSURANCE_FIRST),
    Phase.PLAYING: (HAND_ACTIONS, refusals.HAND_FIRST),
    Phase.SETTLED: (CLOSING_ACTIONS, refusals.ROUND_OVER),
}


class Opening(Struct, frozen=True):
    """All that a round inherits from those before it."""

    shoe: Shoe
    standing: Standing = Standing()
    shuffled: bool = False


class Game(Struct, frozen=True):
    rules: Rules
    phase: Phase
    shoe: Shoe
    standing: Standing
    shuffled: bool = False
    hands: tuple[Hand, ...] = (Hand(),)
    active: int = 0
    dealer: Hand = Hand()
    hole: Cards = ()
    """The hole card, for as long as it is face down."""
    insured: bool = False
    net: Fraction | None = None

    @classmethod
    def start(cls, rules: Rules, opening: Opening | None = None) -> Self:
        opening = opening or Opening(full_shoe(rules))
        if rules.bets:
            return cls(rules, Phase.BETTING, opening.shoe, opening.standing, opening.shuffled)
        standing = replace(opening.standing, bet=1)
        return cls(rules, Phase.DEALING, opening.shoe, standing, opening.shuffled)

    @property
    def opening(self) -> Opening | None:
        """What `start` needs to rebuild this state, if it is the very start of a round."""
        first_phase = Phase.BETTING if self.rules.bets else Phase.DEALING
        if self.phase is not first_phase or self.hands[0].cards:
            return None
        return Opening(self.shoe, self.standing, self.shuffled)

    @property
    def turn(self) -> Turn:
        if self.phase is Phase.OVER:
            return None
        return 0 if self.phase in _QUESTIONS else CHANCE

    def view(self) -> View:
        return View(
            rules=self.rules,
            phase=self.phase,
            hands=self.hands,
            active=self.active,
            dealer=self.dealer,
            unseen=put_back(self.rules, self.shoe, self.hole),
            actions=self._actions(),
            hole_is_down=bool(self.hole),
            insured=self.insured,
            shuffled=self.shuffled,
            standing=self.standing,
            staked=self._staked() if self.hands[0].cards and self.net is None else Fraction(0),
            net=self.net,
        )

    def legal_moves(self) -> list[Move]:
        most = int(self.standing.chips) if self.phase is Phase.BETTING else 0
        return [*map(Bet, range(1, most + 1)), *self._actions()]

    def refusal(self, move: Move) -> Refusal | None:
        if self.phase not in _QUESTIONS:
            return GAME_OVER if self.phase is Phase.OVER else CHANCE_IS_NEXT
        actions, out_of_turn = _QUESTIONS[self.phase]
        chips = self.standing.chips
        match move:
            case Bet(bet) if self.phase is Phase.BETTING:
                if bet > chips:
                    return refusals.bet_too_large(int(chips))
                return refusals.BET_TOO_SMALL if bet < 1 else None
            case Action() if move in actions:
                return self._action_refusal(move)
        return out_of_turn

    def read_token(self, token: str) -> Move:
        return read_token(token)

    def apply(self, move: Move) -> Self:
        if refusal := self.refusal(move):
            raise refusal.error()
        hand = self.hands[self.active]
        match move:
            case Bet(bet):
                return replace(self, phase=Phase.DEALING, standing=replace(self.standing, bet=bet))
            case Action.INSURE | Action.DECLINE:
                return replace(self, insured=move is Action.INSURE)._peek()
            case Action.HIT:
                return replace(self, phase=Phase.DEALING)
            case Action.DOUBLE:
                return replace(self._with(replace(hand, doubled=True)), phase=Phase.DEALING)
            case Action.SPLIT:
                return self._with(*(Hand((card,), from_split=True) for card in hand.cards))._play()
            case Action.STAND:
                return self._with(replace(hand, stood=True))._play()
            case Action.SURRENDER:
                return self._with(replace(hand, surrendered=True))._play()
            case Action.AGAIN:
                return self._next_round(self.standing)
            case Action.RESTART:
                return self._next_round(replace(self.standing, chips=Fraction(STARTING_CHIPS)))
        return replace(self, phase=Phase.OVER)

    def odds(self) -> Mapping[str, int]:
        return {rank: count for rank, count in zip(RANKS, self._refilled(), strict=True) if count}

    def apply_chance(self, outcome: str) -> Self:
        if (turn := self.turn) is not CHANCE:
            raise (GAME_OVER if turn is None else MOVE_IS_NEXT).error()
        shoe = self._refilled()
        if outcome not in RANKS or not shoe[RANKS.index(outcome)]:
            raise refusals.not_in_the_shoe(quoted(outcome)).error()
        return replace(self, shoe=without(self.rules, shoe, [outcome]))._deal(outcome)

    def _actions(self) -> tuple[Action, ...]:
        actions = _QUESTIONS[self.phase][0] if self.phase in _QUESTIONS else ()
        return tuple(action for action in actions if self._action_refusal(action) is None)

    def _action_refusal(self, action: Action) -> Refusal | None:
        if action in HAND_ACTIONS:
            hand = self.hands[self.active]
            if refusal := hand_rules.hand_refusal(
                action, hand, len(self.hands), self.rules, self.dealer.cards[0]
            ):
                return refusal
        match action:
            case Action.DOUBLE | Action.SPLIT if not self._affords(1):
                return refusals.CANNOT_AFFORD
            case Action.AGAIN if self._is_broke():
                return refusals.OUT_OF_CHIPS
            case Action.RESTART if not self._is_broke():
                return refusals.STILL_HAS_CHIPS
        return None

    def _is_broke(self) -> bool:
        return self.standing.chips < 1

    def _staked(self) -> Fraction:
        stakes = sum(hand.stakes for hand in self.hands)
        return (stakes + hand_rules.INSURANCE_COSTS * self.insured) * self.standing.bet

    def _affords(self, bets: Fraction | int) -> bool:
        if not self.rules.bets:
            return True
        return self._staked() + bets * self.standing.bet <= self.standing.chips

    def _refilled(self) -> Shoe:
        """The shoe, or the discards if it has run out."""
        if any(self.shoe):
            return self.shoe
        on_table = [card for hand in (*self.hands, self.dealer) for card in hand.cards]
        return without(self.rules, full_shoe(self.rules), [*on_table, *self.hole])

    def _with(self, *hands: Hand) -> Self:
        """The game with these hands in the active hand's place."""
        before, after = self.hands[: self.active], self.hands[self.active + 1 :]
        return replace(self, hands=(*before, *hands, *after))

    def _deal(self, card: str) -> Self:
        if self.phase is Phase.DEALER:
            return replace(self, dealer=Hand((*self.dealer.cards, card)))._finish()
        hand = self.hands[self.active]
        with_card = self._with(replace(hand, cards=(*hand.cards, card)))
        if hand.from_split:
            return with_card._play()
        match len(hand.cards):
            case 0:
                return with_card
            case 1 if not self.dealer.cards:
                return replace(self, dealer=Hand((card,)))
            case 1:
                return with_card if self.rules.dealer_peeks else with_card._offer_insurance()
            case 2 if self.rules.dealer_peeks and not self.hole:
                return replace(self, hole=(card,))._offer_insurance()
        return with_card._play()

    def _offer_insurance(self) -> Self:
        offered = hand_rules.offers_insurance(self.dealer.cards[0], self.rules)
        if offered and self._affords(hand_rules.INSURANCE_COSTS):
            return replace(self, phase=Phase.INSURANCE)
        return self._peek()

    def _peek(self) -> Self:
        return self._finish() if Hand(self.dealer.cards + self.hole).is_blackjack else self._play()

    def _play(self) -> Self:
        """On to the first hand that needs a card or a decision, or else to the dealer."""
        hand = self.hands[self.active]
        if len(hand.cards) < 2:
            return replace(self, phase=Phase.DEALING)
        has_choice = not hand_rules.is_closed(hand, self.rules) and any(
            self._action_refusal(action) is None for action in (Action.HIT, Action.SPLIT)
        )
        if has_choice:
            return replace(self, phase=Phase.PLAYING)
        if self.active + 1 < len(self.hands):
            return replace(self, active=self.active + 1)._play()
        return self._finish()

    def _finish(self) -> Self:
        """Turn the hole card up, then draw for the dealer or settle."""
        game = replace(self, dealer=Hand(self.dealer.cards + self.hole), hole=())
        return replace(game, phase=Phase.DEALER) if game._result_needs_card() else game._settle()

    def _result_needs_card(self) -> bool:
        needs = [hand_rules.need_of(hand, self.rules) for hand in self.hands]
        if self.insured:
            needs.append(hand_rules.Need.BLACKJACK_OR_NOT)
        return hand_rules.dealer_draws_for(max(needs), self.dealer, self.rules)

    def _settle(self) -> Self:
        net = hand_rules.insurance_payoff(self.dealer) if self.insured else Fraction(0)
        net += hand_rules.round_payoff(self.hands, self.dealer, self.rules)
        before = self.standing
        standing = replace(
            before,
            chips=before.chips + net * before.bet if self.rules.bets else before.chips,
            wins=before.wins + (net > 0),
            losses=before.losses + (net < 0),
            ties=before.ties + (net == 0),
            net=before.net + net,
        )
        return replace(self, phase=Phase.SETTLED, standing=standing, net=net)

    def _next_round(self, standing: Standing) -> Self:
        shuffle = needs_shuffle(self.rules, self.shoe)
        shoe = full_shoe(self.rules) if shuffle else self.shoe
        return self.start(self.rules, Opening(shoe, standing, shuffle))

"""What a player knows. Screens and the coach get this, and never the game's state."""

import math
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import zip_longest
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from noripan.blackjack.engine import refusals
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.shoe import Shoe
from noripan.blackjack.hand_rules import INSURANCE_COSTS, Outcome, hand_refusal, outcomes
from noripan.blackjack.rules import Rules
from noripan.core.display import Row, Tabular, as_call
from noripan.core.game import Refusal

FIRST_BET = 10


class Phase(StrEnum):
    BETTING = "betting"
    DEALING = "dealing"
    SURRENDER = "surrender"
    """The offer of early surrender, before insurance and the peek."""
    INSURANCE = "insurance"
    PLAYING = "playing"
    DEALER = "dealer"
    SETTLED = "settled"
    OVER = "over"


class Presence(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting-out"
    """For one round."""
    LEFT = "left"


class Standing(Struct, frozen=True):
    """How a seat stands after the rounds settled so far."""

    chips: Fraction = Fraction(1000)
    bet: int = FIRST_BET
    """The latest bet."""
    wins: int = 0
    losses: int = 0
    ties: int = 0
    net: Fraction = Fraction(0)
    """The sum of every round's result, each in its own opening bets."""
    won: Fraction = Fraction(0)
    """The same in chips. Unlike `chips`, it carries over a fresh start."""
    presence: Presence = Presence.PLAYING

    @property
    def rounds(self) -> int:
        return self.wins + self.losses + self.ties

    def bets(self, rules: Rules) -> range:
        """The bets within the table's limits that the chips cover. None, if the seat is broke."""
        chips = math.floor(self.chips)
        return range(rules.min_bet, min(chips, rules.max_bet or chips) + 1)

    def bet_refusal(self, bet: int, rules: Rules) -> Refusal | None:
        if not (bets := self.bets(rules)):
            return refusals.TOO_FEW_CHIPS
        if bet > (most := bets[-1]):
            is_limit = most == rules.max_bet
            return refusals.bet_over_the_limit(most) if is_limit else refusals.bet_too_large(most)
        return refusals.bet_too_small(bets[0]) if bet < bets[0] else None

    def after(self, net: Fraction, rules: Rules) -> Self:
        """With one more round's result."""
        sign = net.numerator  # comparing fractions is slow
        if not sign:
            return replace(self, ties=self.ties + 1)
        wins, losses = self.wins + (sign > 0), self.losses + (sign < 0)
        tallied = replace(self, wins=wins, losses=losses, net=self.net + net)
        if not rules.bets:
            return tallied
        won = net * self.bet
        return replace(tallied, chips=self.chips + won, won=self.won + won)


def newcomer(rules: Rules) -> Standing:
    """With the starting chips, and the bet that the table first offers."""
    standing = Standing(Fraction(rules.chips), bet=1)
    if not rules.bets:
        return standing
    bets = standing.bets(rules)
    return replace(standing, bet=min(max(FIRST_BET, bets[0]), bets[-1]))


class Player(Struct, frozen=True):
    """One seat's part in a round. All of it is in plain sight."""

    seat: int
    bet: int
    bankroll: float
    """How many opening bets the seat's chips come to, rounded down to a half."""
    hands: tuple[Hand, ...] = (Hand(),)
    active: int = 0
    insured: bool = False
    net: Fraction | None = None
    """The settled round's result, in opening bets."""

    @property
    def hand(self) -> Hand:
        return self.hands[self.active]

    def affords(self, bets: Fraction | int) -> bool:
        return (
            self.bankroll == math.inf or _stakes(self.hands, self.insured) + bets <= self.bankroll
        )


class View(Tabular, Struct, frozen=True):
    """The table from one seat. `hands`, `standing` and the like are that seat's own."""

    rules: Rules
    phase: Phase
    hands: tuple[Hand, ...]
    active: int
    dealer: Hand
    """The dealer's face-up cards."""
    unseen: Shoe
    """The cards not seen since the shuffle: the shoe, and the hole card while it is down."""
    actions: tuple[Action, ...]
    """The legal moves, bets aside. None while it is another seat's turn."""
    hole_is_down: bool = False
    insured: bool = False
    shuffled: bool = False
    """Whether the shoe was reshuffled just before this round."""
    standing: Standing = Standing()
    net: Fraction | None = None
    """The settled round's result, in opening bets. None for a seat that was not in it."""
    seat: int = 0
    acting: int = 0
    """The seat that is being asked or dealt to, or was last."""
    players: tuple[Player, ...] = ()
    """Everyone who was dealt in to this round, in order of play."""
    rounds: int = 0
    """How many the table has settled, with this seat or without."""

    @property
    def hand(self) -> Hand:
        return self.hands[self.active]

    @property
    def upcard(self) -> str:
        return self.dealer.cards[0]

    @property
    def round_number(self) -> int:
        """Of the round on the table, or about to be dealt, from 1."""
        is_settled = any(player.net is not None for player in self.players)
        return self.rounds + (not is_settled)

    @property
    def is_between_rounds(self) -> bool:
        return self.phase in (Phase.BETTING, Phase.SETTLED)

    @property
    def standing_at_bet(self) -> Standing:
        """What the next bet is made from: fresh chips, if the seat is asked to start afresh."""
        return newcomer(self.rules) if Action.RESTART in self.actions else self.standing

    @property
    def others(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.seat != self.seat)

    @property
    def on_table(self) -> list[str]:
        """Every card that lies face up."""
        own = [card for hand in self.hands for card in hand.cards]
        return own + cards_on_table(self.others, self.dealer)

    @property
    def staked(self) -> Fraction:
        """The chips on the table, which `standing.chips` includes until the round is settled."""
        if self.net is not None or not self.hands[0].cards:
            return Fraction(0)
        return Fraction(_stakes(self.hands, self.insured) * self.standing.bet)

    def refusal(self, action: Action) -> Refusal | None:
        """Why a move on the active hand is not among `actions`."""
        if action in self.actions:
            return None
        refusal = hand_refusal(action, self.hand, len(self.hands), self.rules, self.upcard)
        return refusal or refusals.CANNOT_AFFORD

    @property
    def outcomes(self) -> list[Outcome]:
        """Each hand's outcome, once the round is settled."""
        if self.net is None:
            return []
        return outcomes(self.hands, self.dealer, self.rules)

    def __repr__(self) -> str:
        hands = ", ".join(" ".join(hand.cards) for hand in self.hands)
        return as_call("View", str(self.phase), hands=hands, dealer=" ".join(self.dealer.cards))

    def __iter__(self) -> Iterator[Row]:
        """A row for each hand on the table, the dealer's first."""
        seats: list[tuple[object, Sequence[Hand], bool]] = [("dealer", [self.dealer], False)]
        own = Player(self.seat, 0, 0, self.hands)
        seats += [(each.seat, each.hands, each.net is not None) for each in self.players or [own]]
        for seat, hands, is_settled in seats:
            results = outcomes(hands, self.dealer, self.rules) if is_settled else []
            for hand, outcome in zip_longest(hands, results):
                cards = " ".join(hand.cards)
                yield {"seat": seat, "cards": cards, "total": hand.total, "outcome": outcome}

    def _caption(self) -> str:
        facts, moves = [str(self.phase)], list[str](self.actions)
        if self.net is not None:
            facts.append(f"net {float(self.net):+g}")
        elif len(self.hands) > 1:
            facts.append(f"hand {self.active + 1}")
        if self.rules.bets and (self.players or self.phase is Phase.BETTING):
            facts.append(f"chips {float(self.standing.chips):.12g}")
        if self.phase is Phase.BETTING and moves and (bets := self.standing.bets(self.rules)):
            moves.insert(0, f"bet {bets[0]} to {bets[-1]}")
        return f"{', '.join(facts)}: {', '.join(moves)}".removesuffix(": ")


def cards_on_table(players: Iterable[Player], dealer: Hand) -> list[str]:
    hands = [hand for player in players for hand in player.hands]
    return [card for hand in (*hands, dealer) for card in hand.cards]


def _stakes(hands: Iterable[Hand], insured: bool) -> Fraction | int:
    """How many opening bets are on the table."""
    on_hands = sum([hand.stakes for hand in hands])
    return on_hands + INSURANCE_COSTS if insured else on_hands

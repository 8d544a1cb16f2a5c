"""What the player knows. Screens and the coach get this, and never the game's state."""

from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.refusals import CANNOT_AFFORD
from noripan.blackjack.engine.shoe import Shoe
from noripan.blackjack.hand_rules import Outcome, hand_refusal, outcomes
from noripan.blackjack.rules import Rules
from noripan.core.game import Refusal

STARTING_CHIPS = 1000
FIRST_BET = 10


class Phase(StrEnum):
    BETTING = "betting"
    DEALING = "dealing"
    INSURANCE = "insurance"
    PLAYING = "playing"
    DEALER = "dealer"
    SETTLED = "settled"
    OVER = "over"


class Standing(Struct, frozen=True):
    """How the player stands after the rounds settled so far."""

    chips: Fraction = Fraction(STARTING_CHIPS)
    bet: int = FIRST_BET
    """The latest bet."""
    wins: int = 0
    losses: int = 0
    ties: int = 0
    net: Fraction = Fraction(0)
    """The sum of every round's result, each in its own opening bets."""

    @property
    def rounds(self) -> int:
        return self.wins + self.losses + self.ties


class View(Struct, frozen=True):
    rules: Rules
    phase: Phase
    hands: tuple[Hand, ...]
    active: int
    dealer: Hand
    """The dealer's face-up cards."""
    unseen: Shoe
    """The cards not seen since the shuffle: the shoe, and the hole card while it is down."""
    actions: tuple[Action, ...]
    """The legal moves, bets aside."""
    hole_is_down: bool = False
    insured: bool = False
    shuffled: bool = False
    """Whether the shoe was reshuffled just before this round."""
    standing: Standing = Standing()
    staked: Fraction = Fraction(0)
    """The chips on the table, which `standing.chips` includes until the round is settled."""
    net: Fraction | None = None
    """The settled round's result, in opening bets."""

    @property
    def hand(self) -> Hand:
        return self.hands[self.active]

    @property
    def upcard(self) -> str:
        return self.dealer.cards[0]

    def refusal(self, action: Action) -> Refusal | None:
        """Why a move on the active hand is not among `actions`."""
        if action in self.actions:
            return None
        return (
            hand_refusal(action, self.hand, len(self.hands), self.rules, self.upcard)
            or CANNOT_AFFORD
        )

    @property
    def outcomes(self) -> list[Outcome]:
        """Each hand's outcome, once the round is settled."""
        if self.net is None:
            return []
        return outcomes(self.hands, self.dealer, self.rules)

"""What a screen is given to draw the blackjack table."""

from typing import Literal

from msgspec import Struct

from noripan.present.scenes import Choice, Result, Scene

Suit = Literal["spades", "hearts", "clubs", "diamonds"]


class PlayingCard(Struct, frozen=True):
    rank: str
    suit: Suit


class HandScene(Struct, frozen=True):
    title: str
    cards: list[PlayingCard | None]
    """None is the hole card, face down."""
    total: str
    bet: str | None = None
    bet_chips: int = 0
    active: bool = False
    result: Result | None = None


class BetRange(Struct, frozen=True):
    """The move `bet N` is open, or will be after `again`, for N from 1 to `most`."""

    suggested: int
    most: int


class BlackjackScene(Scene, frozen=True, tag="blackjack"):
    phase: str
    round: int
    dealer: HandScene
    hands: list[HandScene]
    choices: list[Choice]
    question: str
    tally: str
    chips: str | None
    """Those not on the table. None where the rules have no bets."""
    bets: BetRange | None
    shoe: str | None
    felt_lines: list[str]
    """The main rules, as a casino prints them on the felt."""

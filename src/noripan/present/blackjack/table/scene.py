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
    points: str = ""
    """The total as a bare number, for where there is little room."""


class BetRange(Struct, frozen=True):
    """The move `bet N` is open, or will be after `again`, for N from `least` to `most`."""

    suggested: int
    most: int
    least: int
    limits: str
    """The table's, in words. Empty where it has none."""


class SeatScene(Struct, frozen=True):
    """One seat. Everyone may see all of it, but `question` and `result` speak to its player."""

    seat: int
    name: str
    is_bot: bool
    hands: list[HandScene]
    """Empty if the seat is not in the round on the table."""
    chips: str | None
    """Those not on the table. None where the rules have no bets."""
    tally: str
    short_tally: str
    """Wins, losses and ties, as in 3-2-1."""
    bet: str | None
    """The opening bet, from when it is placed."""
    status: str
    """Such as "Sitting out" or "Insured". May be empty."""
    net: Result | None
    """What the round won or lost, in a word or a number."""
    result: Result | None
    question: str
    """Bets, offers and "Play again?" are shown to every seat that has yet to answer them."""
    choices: list[Choice]
    bets: BetRange | None


class Tray(Struct, frozen=True):
    """The discards, in decks."""

    decks: int
    gone: float
    text: str


class TrainerScene(Struct, frozen=True):
    """It never holds the count, which is asked for apart."""

    tray: Tray
    asks: int | None
    """The seat that the table asks for the running count just now."""
    grades_bets: bool


class BlackjackScene(Scene, frozen=True, tag="blackjack"):
    """From `hands` to `bets`, it speaks for `seat`: the one on turn, or being dealt to."""

    seat: int
    seats: list[SeatScene]
    """Those at the table, and those who have left since the round on it, in order of play."""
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
    trainer: TrainerScene | None = None

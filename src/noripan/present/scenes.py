"""The scenes of play. They hold words ready to show, and move tokens ready to send."""

from typing import Literal

from msgspec import Struct

Tone = Literal["win", "loss", "tie"]
Suit = Literal["spades", "hearts", "clubs", "diamonds"]


class Choice(Struct, frozen=True):
    move: str
    label: str
    key: str = ""


class Result(Struct, frozen=True):
    tone: Tone
    text: str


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


class BlackjackScene(Struct, frozen=True, tag_field="game", tag="blackjack"):
    rules: str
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
    notes: list[str]
    result: Result | None


class CardRow(Struct, frozen=True):
    box: str
    code: str
    title: str
    upper: bool
    scores: list[int | None]
    """One for each player."""
    preview: int | None
    """What the dice would score here, if they may go here."""
    move: str


class PlayerScene(Struct, frozen=True):
    name: str
    is_bot: bool
    subtotal: int
    bonus: int | None
    """None while it is still open."""
    extra_bonus: int
    total: int
    is_winner: bool


class YachtScene(Struct, frozen=True, tag_field="game", tag="yacht"):
    rules: str
    turn: int
    turns: int
    seat: int | None
    """Whose turn it is. None once the game is over."""
    players: list[PlayerScene]
    rows: list[CardRow]
    bonus: int
    bonus_at: int
    has_extra_bonus: bool
    dice: list[int]
    """The `kept` dice come first. Fewer than five until the rest are thrown."""
    kept: int
    rerolls: int
    status: str
    """While the game lasts, the next two together."""
    whose_turn: str
    rolls_left: str
    notes: list[str]
    result: Result | None


Scene = BlackjackScene | YachtScene


class Frame(Struct, frozen=True):
    """One thing that happened, and the table after it."""

    scene: Scene
    event: Literal["deal", "draw", "reveal", "move", "roll", "keep", "score"]
    news: str
    """A sentence to print or to read aloud. May be empty."""

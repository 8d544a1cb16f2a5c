"""What a screen is given to draw the Yacht dice and cards."""

from msgspec import Struct

from noripan.present.scenes import Scene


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


class YachtScene(Scene, frozen=True, tag="yacht"):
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
    target: int | None
    """The score that a lone player is trying to reach."""

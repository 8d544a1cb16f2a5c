"""What is settled before a game starts: its rules, and who sits where."""

import unicodedata
from collections.abc import Sequence
from enum import IntFlag

from msgspec import Struct

from noripan import yacht
from noripan.core.errors import MalformedInput
from noripan.core.game import CHANCE
from noripan.core.typed import normalise, quoted
from noripan.locale import _
from noripan.match.games import YACHT, AnyGame, AnyRules, Kind, kind_of
from noripan.yacht.bots import check_level

NAME_LIMIT = 32

_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_BLANKS = "\u115f\u1160\u3164\uffa0"  # Hangul fillers, which count as letters but show nothing
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


class Mark(IntFlag):
    """What keeps a game out of the high scores. The store holds these numbers."""

    HINTS = 1
    DEAL = 2
    SEED = 4
    REAL_DICE = 8


MARK_NAMES = {
    Mark.HINTS: "hints",
    Mark.DEAL: "deal",
    Mark.SEED: "seed",
    Mark.REAL_DICE: "real-dice",
}


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    """Empty for the unnamed player, who is the same person in every language, and for a bot."""
    bot: str | None = None
    guest: bool = False
    """A friend who joined by link, and stays out of this store's stats and drills."""

    @property
    def is_own(self) -> bool:
        return self.bot is None and not self.guest


class Habits(Struct, frozen=True, omit_defaults=True):
    """How the player asked to play, which a resumed game keeps."""

    coach: bool = False
    bet: int | None = None


class Setup(Struct, frozen=True):
    rules: AnyRules
    seats: tuple[Seat, ...] = (Seat(),)
    real_dice: bool = False
    habits: Habits = Habits()

    @property
    def kind(self) -> Kind:
        return kind_of(self.rules)

    def is_players_throw(self, state: AnyGame) -> bool:
        """Whether the state waits for a person to throw real dice."""
        if not (self.real_dice and state.turn is CHANCE):
            return False
        game: yacht.Game = state.view()
        return self.seats[game.seat].bot is None and len(game.dice) == game.kept

    def check(self) -> None:
        most = self.kind.max_players
        if not 1 <= len(self.seats) <= most:
            raise MalformedInput(
                _("This game takes one player.")
                if most == 1
                else _("This game takes 1 to {most} players, bots included.", most=most)
            )
        if self.kind is not YACHT and (self.real_dice or any(seat.bot for seat in self.seats)):
            raise MalformedInput(_("Bots and real dice are for Yacht only."))
        for seat in self.seats:
            if seat.name:
                read_name(seat.name)
            if seat.bot is not None:
                check_level(seat.bot)
        names = [normalise(seat.name) for seat in self.seats if seat.name or not seat.bot]
        for name in names:
            if names.count(name) > 1:
                raise MalformedInput(_("Two players are named {name}.", name=quoted(name)))


def read_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text).strip()
    if any(
        unicodedata.category(char) in _CONTROL_CATEGORIES
        or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
        for char in name
    ):
        raise MalformedInput(_("A name cannot hold control characters."))
    if all(char in _BLANKS or unicodedata.category(char) in ("Cf", "Zs") for char in name):
        raise MalformedInput(_("A name cannot be empty."))
    if len(name) > NAME_LIMIT:
        raise MalformedInput(_("A name can have {limit} characters at most.", limit=NAME_LIMIT))
    return name


def seats_for(names: Sequence[str], bots: Sequence[str] = ()) -> tuple[Seat, ...]:
    """The named players, or else the unnamed one, and then the bots."""
    people = [Seat(read_name(name)) for name in names] or [Seat()]
    return (*people, *(Seat(bot=normalise(level)) for level in bots))

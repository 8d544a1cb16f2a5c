"""What is settled before a game starts: its rules, and who sits where."""

import unicodedata
from collections.abc import Sequence
from enum import IntFlag

from msgspec import Struct

from noripan.core.errors import MalformedInput
from noripan.core.game import CHANCE
from noripan.core.steps import AnyGame
from noripan.core.typed import normalise, quoted
from noripan.locale import _
from noripan.match.kinds import kind_of
from noripan.match.kinds.judge import AnyRules, Judge
from noripan.match.kinds.kind import Kind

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
    late: bool = False
    """Sat down after the game had begun, at a step of its log."""

    @property
    def is_own(self) -> bool:
        return self.bot is None and not self.guest

    def is_same_player(self, other: "Seat") -> bool:
        is_same_name = normalise(self.name) == normalise(other.name)
        return is_same_name and (self.bot, self.guest) == (other.bot, other.guest)


class Counting(Struct, frozen=True, omit_defaults=True):
    """What the counting trainer holds the players to."""

    system: str
    top: int | None = None
    """How many of the most valuable indices. None is all."""
    ramp: tuple[int, ...] = ()
    """Empty for the usual one under the rules."""
    ramp_from: int = 0


class Habits(Struct, frozen=True, omit_defaults=True):
    """How the player asked to play, which a resumed game keeps."""

    coach: bool = False
    bet: int | None = None
    target: int | None = None
    """The score that a lone player is trying to reach."""
    counting: Counting | None = None

    @property
    def gives_help(self) -> bool:
        return self.coach or self.counting is not None


class Handover(Struct, frozen=True):
    """A seat changed hands when the log had this many steps."""

    step: int
    seat: int
    before: Seat


class Setup(Struct, frozen=True):
    rules: AnyRules
    seats: tuple[Seat, ...] = (Seat(),)
    """As they are held now."""
    real_dice: bool = False
    habits: Habits = Habits()
    preset: str | None = None
    """The one that the player chose, and perhaps changed. None where that is not known."""
    handovers: tuple[Handover, ...] = ()
    """Oldest first."""

    @property
    def kind(self) -> Kind:
        return kind_of(self.rules)

    @property
    def starters(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.late)

    @property
    def is_for_a_chance(self) -> bool:
        """Whether the players are after a win or a target, and not just a good result."""
        return self.habits.target is not None or (self.kind.has_winner and len(self.seats) > 1)

    def judge(self) -> Judge:
        return self.kind.judge_of(self)

    def prepare_bots(self) -> None:
        for seat in self.seats:
            if seat.bot and self.kind.bots:
                self.kind.bots.prepare(seat.bot, self.rules)

    def prepare_coach(self) -> None:
        """After the bots, since play waits for them."""
        self.prepare_bots()
        self.judge().prepare(self.rules)

    def present(self, state: AnyGame) -> Sequence[int]:
        """The seats whose players have not left the table."""
        rounds = self.kind.rounds
        return rounds.present(state) if rounds else range(len(self.seats))

    def bot_move(self, state: AnyGame) -> object:
        """What the bot on turn, or a stand-in, would play. It may wait for the solver."""
        bots, rounds, turn = self.kind.bots, self.kind.rounds, state.turn
        assert bots is not None and isinstance(turn, int)
        only_bots_remain = all(self.seats[seat].bot for seat in self.present(state))
        if rounds and only_bots_remain and (leaving := rounds.leaving(state)):
            return leaving
        level = self.seats[turn].bot
        return bots.move(level, state) if level else bots.stand_in_move(state)

    def holder(self, place: int, step: int) -> Seat:
        """Who held the seat for the step with this number, counted from 0."""
        for handover in self.handovers:
            if handover.seat == place and handover.step > step:
                return handover.before
        return self.seats[place]

    def person_in(self, place: int) -> Seat | None:
        """The person whose seat it is, unless a bot has held it throughout."""
        earlier = (handover.before for handover in self.handovers if handover.seat == place)
        return next((seat for seat in (self.seats[place], *earlier) if seat.bot is None), None)

    def is_players_throw(self, state: AnyGame) -> bool:
        """Whether the state waits for a person to throw real dice."""
        dice = self.kind.real_dice
        if dice is None or not (self.real_dice and state.turn is CHANCE):
            return False
        return self.seats[dice.thrower(state)].bot is None and dice.is_before_throw(state)

    def draws_next(self, state: AnyGame) -> bool:
        """Whether the state waits for a card or a die that the program draws."""
        return state.turn is CHANCE and not self.is_players_throw(state)

    def check(self) -> None:
        most, starters = self.kind.max_players, self.starters
        most_seats = self.kind.rounds.max_seats if self.kind.rounds else len(starters)
        if not 1 <= len(starters) <= most:
            raise MalformedInput(
                _("This game takes one player.")
                if most == 1
                else _("This game takes 1 to {most} players, bots included.", most=most)
            )
        if self.seats[: len(starters)] != starters or len(self.seats) > most_seats:
            raise MalformedInput(_("The players who joined late do not fit this game."))
        if self.real_dice and self.kind.real_dice is None:
            raise MalformedInput(_("This game cannot be played with real dice."))
        if self.habits.counting is not None:
            self.kind.check_counting(self.rules, self.habits.counting)
        if self.habits.target is not None:
            self.kind.check_target(self.habits.target)
            if len(self.seats) > 1:
                raise MalformedInput(_("A target is for one player. With others, you play to win."))
        for seat in (*self.seats, *(handover.before for handover in self.handovers)):
            if seat.name:
                read_name(seat.name)
            if seat.bot is not None:
                if self.kind.bots is None:
                    raise MalformedInput(_("This game has no bots."))
                self.kind.bots.check_level(seat.bot)
        names = [person_key(seat.name) for seat in self.seats if seat.name or not seat.bot]
        if names.count("") > 1:
            raise MalformedInput(_("Only one player can go without a name."))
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


def person_key(name: str) -> str:
    """The same for all spellings of a name, such as Ann and ann."""
    return normalise(name)


def seats_for(names: Sequence[str], bots: Sequence[str] = ()) -> tuple[Seat, ...]:
    """The named players, or else the unnamed one, and then the bots."""
    people = [Seat(read_name(name)) for name in names] or [Seat()]
    return (*people, *(Seat(bot=normalise(level)) for level in bots))

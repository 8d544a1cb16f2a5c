"""What the page and the server say to each other at a table."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from noripan.core.errors import MalformedInput
from noripan.locale import _
from noripan.present.scenes import Frame

MessageT = TypeVar("MessageT")

_MOST_DICE = 5
Faces = Annotated[list[Annotated[int, Meta(ge=1, le=6)]], Meta(max_length=_MOST_DICE)]


class Incoming(Struct, forbid_unknown_fields=True):
    pass


class Hello(Incoming):
    """The first message. Keys travel here, since addresses end up in logs and histories."""

    table: str
    key: str = ""


class _Command(Incoming, tag_field="do", tag=str.lower):
    pass


class Sync(_Command):
    """Take up any moves made in a terminal."""


class Join(_Command):
    """The seat goes to the key in the greeting, so a lost reply loses nothing."""

    name: str
    sure: bool = False
    """Whether they have said that the seat which already has this name is theirs."""


class Change(_Command):
    """A command whose meaning depends on the position. The others hold while play moves on."""

    revision: str
    """That of the table as the player saw it. On any other, the command is refused."""


class Play(Change):
    move: str
    sure: bool = False
    """Whether the player has been asked to think again, and stands by the move."""


class Hold(Change):
    """The dice picked so far, for the others to watch."""

    dice: Faces


class Throw(Change):
    dice: Faces


class Undo(Change):
    pass


class Start(Change):
    pass


class Rematch(Change):
    pass


class Withdraw(Change):
    """Take back an answer, while others have yet to give theirs."""


class AddBot(Change):
    level: str


class Remove(Change):
    seat: int


class HandOver(_Command):
    seat: int


class TakeBack(_Command):
    """From a stand-in, or after leaving."""

    seat: int | None = None
    """Whose, where all are on one device."""


class Admit(_Command):
    """Give a seat to the browser that claims it."""

    ticket: str


class TurnAway(_Command):
    ticket: str


class AllowHints(_Command):
    on: bool


class Coach(_Command):
    on: bool


Command = (
    Sync
    | Join
    | Play
    | Hold
    | Throw
    | Undo
    | Start
    | Rematch
    | Withdraw
    | AddBot
    | Remove
    | HandOver
    | TakeBack
    | Admit
    | TurnAway
    | AllowHints
    | Coach
)


class SeatView(Struct):
    name: str
    is_bot: bool
    is_guest: bool
    is_present: bool
    """Whether a window of theirs is open."""
    has_stand_in: bool
    has_left: bool
    is_removed: bool
    is_awaited: bool
    holds_up: bool
    """Whether the others are offered to play on without this person."""
    answer: list[str]
    """The moves that they will make once the others have answered too."""


class ArrivalView(Struct):
    ticket: str
    name: str
    is_claim: bool


class TableView(Struct):
    """What everyone at the table sees."""

    revision: str
    game: str
    game_id: int | None
    game_before: int | None
    title: str
    rules: str
    is_shared: bool
    hints: bool
    has_chances: bool
    """Whether there is a chance to show, of winning or of reaching a target."""
    coach: bool
    real_dice: bool
    awaits_throw: bool
    is_over: bool
    seats: list[SeatView]
    arrivals: list[ArrivalView]
    has_room: bool
    has_rounds: bool
    """Whether players come and go between rounds, and not only between games."""
    held: list[int] | None
    """The dice picked since the roll, if any have been touched."""
    frames: list[Frame]
    """What has just happened. The last shows the table as it stands. Empty before the start."""


class _Outgoing(Struct, tag_field="type", tag=str.lower):
    pass


class Update(_Outgoing):
    table: Raw
    """A TableView, encoded once for all who read its language."""
    is_host: bool
    seat: int | None
    ticket: str | None
    """That of their own arrival, while they wait."""
    played_before: bool
    """Whether they had a seat in `game_before`."""
    may_move: bool
    moves_for: int | None
    dismissal: str | None
    """Why they have no seat, if the host has decided so."""
    save_problem: str | None


class Held(_Outgoing):
    dice: list[int]


class Reply(_Outgoing, omit_defaults=True):
    """Each command gets one, in order, after any update that it caused."""

    problem: str | None = None
    question: str | None = None


class Pulse(_Outgoing):
    """Sent when there is nothing else to say, so that silence means a lost connection."""


class Closed(_Outgoing):
    """The last message: there is no point in connecting again."""

    problem: str


Outgoing = Update | Held | Reply | Pulse | Closed


def decode(data: bytes | str, shape: type[MessageT]) -> MessageT:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise MalformedInput(_("The server cannot read that request. Reload the page.")) from error
